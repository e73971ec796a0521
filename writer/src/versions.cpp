#include "versions.hpp"

#include <algorithm>

namespace strata::writer {
namespace {

/// The IR version that came with an opset. Newer ones than 13 add only dtypes, and runtimes refuse them.
std::int64_t ir_version_of_opset(std::int64_t opset) {
  constexpr std::int64_t first_version = 3;
  constexpr std::array first_opsets{9, 10, 11, 12, 15, 19, 21, 23, 24, 25};
  return first_version + (std::ranges::upper_bound(first_opsets, opset) - first_opsets.begin());
}

std::int64_t ir_version_of_type(const Type& type) {
  using enum DataType;
  constexpr std::array<std::pair<DataType, std::int64_t>, 7> first_dtypes{{{float6e2m3, 14},
                                                                           {uint2, 13},
                                                                           {float8e8m0, 12},
                                                                           {float4e2m1, 11},
                                                                           {uint4, 10},
                                                                           {float8e4m3fn, 9},
                                                                           {bfloat16, 4}}};
  const std::int64_t for_kind = type.kind() == TypeKind::optional ? 8 : 1;
  for (const auto& [first, version] : first_dtypes) {
    if (type.innermost().dtype() >= first) return std::max(version, for_kind);
  }
  return for_kind;
}

std::int64_t ir_version_of_contents(const Graph& graph) {
  std::int64_t needed = 3;  // It brought the imports.
  for (const Value* value : graph.values()) {
    needed = std::max(needed, ir_version_of_type(value->type()));
    if (!value->tensor()) continue;
    if (value->role() == Role::input) needed = std::max<std::int64_t>(needed, 4);
    if (value->tensor()->sparse()) needed = std::max<std::int64_t>(needed, 6);
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs())
      needed = std::max(needed, ir_version_of_contents(subgraph));
  }
  return needed;
}

}  // namespace

std::int64_t ir_version_for(const Graph& graph, const bindings::Imports& imports) {
  const std::int64_t of_opset = ir_version_of_opset(imports.opset());
  std::int64_t version = graph.model().ir_version > 0 ? graph.model().ir_version : of_opset;
  if (imports.is_changed())
    version = imports.opset() < bindings::source_opset(graph) ? std::min(version, of_opset)
                                                              : std::max(version, of_opset);
  return std::max(version, ir_version_of_contents(graph));
}

}  // namespace strata::writer
