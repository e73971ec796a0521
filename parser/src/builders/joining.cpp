#include <utility>

#include "builders/builders.hpp"

namespace strata::parser {

Concat parse_concat(Node& node) {
  // Before opset 4, the axis could be left out.
  return {node.find<std::int64_t>("axis").value_or(1)};
}

Split parse_split(Node& node) {
  const auto parts = node.find<std::int64_t>("num_outputs");
  if (parts && node.has_input(1))
    throw Fault(Code::bad_attribute, "it has both num_outputs and the sizes of the parts");
  if (parts && std::cmp_not_equal(*parts, node.output_count()))
    throw Fault(Code::bad_attribute, "num_outputs is {}, but it has {} outputs", *parts, node.output_count());
  node.set_input_from(1, "split");
  return {.axis = node.find<std::int64_t>("axis").value_or(0), .uneven = parts.has_value()};
}

}  // namespace strata::parser
