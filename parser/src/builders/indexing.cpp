#include "builders/builders.hpp"

namespace strata::parser {

GatherNd parse_gather_nd(Node& node) { return {node.find<std::int64_t>("batch_dims").value_or(0)}; }
ScatterElements parse_scatter_elements(Node& node) {
  return {node.get<std::int64_t>("axis"), node.choice<ScatterReduction>("reduction")};
}
ScatterNd parse_scatter_nd(Node& node) { return {node.choice<ScatterReduction>("reduction")}; }
TensorScatter parse_tensor_scatter(Node& node) {
  return {node.get<std::int64_t>("axis"), node.choice<CacheMode>("mode")};
}

}  // namespace strata::parser
