#include "builders/builders.hpp"

namespace strata::parser {

DepthToSpace parse_depth_to_space(Node& node) {
  return {node.get<std::int64_t>("blocksize"), node.choice<BlockOrder>("mode")};
}
SpaceToDepth parse_space_to_depth(Node& node) { return {node.get<std::int64_t>("blocksize")}; }

}  // namespace strata::parser
