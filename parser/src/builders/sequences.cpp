#include "builders/builders.hpp"

namespace strata::parser {

MakeSequence parse_sequence_empty(Node& node) {
  return {node.find<DataType>("dtype").value_or(DataType::float32)};
}
SplitToSequence parse_split_to_sequence(Node& node) {
  return {node.get<std::int64_t>("axis"), node.get<bool>("keepdims")};
}
ConcatFromSequence parse_concat_from_sequence(Node& node) {
  return {node.get<std::int64_t>("axis"), node.get<bool>("new_axis")};
}
MakeOptional parse_optional(Node& node) { return {node.find<Type>("type").value_or(Type{})}; }

}  // namespace strata::parser
