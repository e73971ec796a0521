#include "versions.hpp"

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/parser/parser.hpp"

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

std::int64_t ir_version_for(const Graph& graph, const bindings::Imports& imports,
                            const IrVersionNeeds& needs) {
  constexpr std::int64_t newest = 14;
  const std::int64_t least = std::max(needs.least, ir_version_of_contents(graph));
  const std::optional<std::int64_t> readable = detail::Assembler::origin(graph).target_ir_version;
  const std::int64_t greatest = readable.value_or(newest);
  if (needs.named && (needs.named < 3 || needs.named > greatest))
    throw OptionError(text("the IR version must be from 3 to {}, but is {}", greatest, *needs.named));
  if (const auto most = needs.named ? needs.named : readable; most && least > *most)
    throw Fault(Code::newer_version, "what the model holds needs IR version {}, and not {}", least, *most);
  if (needs.named) return *needs.named;
  const std::int64_t own = graph.model().ir_version;
  const std::int64_t usual = own > 0 && !needs.is_opset_named ? own : ir_version_of_opset(imports.opset());
  return std::max(least, std::min(usual, readable.value_or(usual)));
}

}  // namespace strata::writer
