#include "builders/builders.hpp"

namespace strata::parser {

Reshape parse_reshape(Node& node) {
  node.set_input_from(1, "shape");
  return {node.find<bool>("allowzero").value_or(false)};
}

Flatten parse_flatten(Node& node) { return {node.get<std::int64_t>("axis")}; }

Squeeze parse_squeeze(Node& node) {
  node.set_input_from(1, "axes");
  return {};
}

ExpandDims parse_unsqueeze(Node& node) {
  node.set_input_from(1, "axes");
  return {};
}

Transpose parse_transpose(Node& node) { return {node.get<Ints>("perm")}; }
ShapeOf parse_shape(Node& node) {
  return {node.find<std::int64_t>("start").value_or(0), node.find<std::int64_t>("end")};
}

}  // namespace strata::parser
