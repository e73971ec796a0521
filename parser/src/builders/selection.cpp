#include "builders/builders.hpp"

namespace strata::parser {

Compress parse_compress(Node& node) { return {node.find<std::int64_t>("axis")}; }
Unique parse_unique(Node& node) { return {node.find<std::int64_t>("axis"), node.get<bool>("sorted")}; }

TopK parse_top_k(Node& node) {
  node.set_input_from(1, "k");
  return {node.get<std::int64_t>("axis"), node.find<bool>("largest").value_or(true),
          node.find<bool>("sorted").value_or(true)};
}

NonMaxSuppression parse_non_max_suppression(Node& node) { return {node.get<bool>("center_point_box")}; }

}  // namespace strata::parser
