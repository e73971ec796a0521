#include "builders/builders.hpp"

namespace strata::parser {

Reduce parse_reduce(Node& node, ReduceOp op) {
  node.set_input_from(1, "axes");
  return {op, node.get<bool>("keepdims"), node.find<bool>("noop_with_empty_axes").value_or(false)};
}

ArgReduce parse_arg_reduce(Node& node, ReduceOp op) {
  return {op, node.get<std::int64_t>("axis"), node.get<bool>("keepdims"),
          node.find<bool>("select_last_index").value_or(false)};
}

Cumulative parse_cumulative(Node& node, ReduceOp op) {
  return {op, node.get<bool>("exclusive"), node.get<bool>("reverse")};
}

Softmax parse_softmax(Node& node, SoftmaxForm form) {
  // Before opset 13, `axis` and every axis after it were normalized together.
  // QLinearSoftmax says which it replaced.
  const std::int64_t opset = node.find<std::int64_t>("opset").value_or(node.opset());
  return {form, node.get<std::int64_t>("axis"),
          opset < 13 ? SoftmaxOver::trailing_axes : SoftmaxOver::one_axis};
}

}  // namespace strata::parser
