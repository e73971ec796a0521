#include "builders/builders.hpp"

namespace strata::parser {

Fill parse_constant_of_shape(Node& node) {
  node.set_input(1, "value", node.find<Tensor>("value").value_or(Tensor::scalar(0.0F)));
  return {};
}

Range parse_range(Node& node) { return {node.find<DataType>("stash_type").value_or(DataType::float32)}; }
EyeLike parse_eye_like(Node& node) { return {node.find<DataType>("dtype"), node.get<std::int64_t>("k")}; }

Random parse_random(Node& node, Distribution distribution) {
  Floats parameters;  // A distribution has both of a pair, by default if need be, or neither.
  for (const std::string_view name : {"mean", "scale", "low", "high"}) {
    if (const auto value = node.find<float>(name)) parameters.push_back(*value);
  }
  return {distribution, std::move(parameters), node.get<Ints>("shape"), node.find<DataType>("dtype"),
          node.find<float>("seed")};
}

Multinomial parse_multinomial(Node& node) {
  return {node.get<std::int64_t>("sample_size"), node.get<DataType>("dtype"), node.find<float>("seed")};
}

}  // namespace strata::parser
