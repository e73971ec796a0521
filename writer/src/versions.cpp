#include "versions.hpp"

#include <algorithm>

namespace strata::writer {
namespace {

constexpr std::int64_t opset_of_new_graphs = 21;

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

std::optional<std::int64_t> own_opset(const Graph& graph) {
  const auto& opsets = graph.model().opsets;
  const auto own = std::ranges::find(opsets.rbegin(), opsets.rend(), "", &ModelInfo::Opset::domain);
  if (own != opsets.rend()) return own->version;
  // Before IR version 3 there were no imports.
  return opsets.empty() && graph.model().ir_version > 0 ? std::optional{1} : std::nullopt;
}

}  // namespace

Imports::Imports(const Graph& graph, std::optional<std::int64_t> opset)
    : opset_(opset.value_or(own_opset(graph).value_or(opset_of_new_graphs))),
      is_changed_(opset && opset != own_opset(graph)) {
  const auto& stated = graph.model().opsets;
  for (const auto& [domain, version] : stated) {
    // Of two imports of one domain, the parser takes the last.
    const auto last = std::ranges::find(stated.rbegin(), stated.rend(), domain, &ModelInfo::Opset::domain);
    add(domain, domain.empty() ? opset_ : last->version);
  }
  if (opset || all_.empty()) add("", opset_);
}

std::optional<std::int64_t> Imports::find(std::string_view domain) const {
  const auto found = std::ranges::find(all_, domain, &ModelInfo::Opset::domain);
  return found == all_.end() ? std::nullopt : std::optional{found->version};
}

void Imports::add(std::string_view domain, std::int64_t version) {
  if (!find(domain)) all_.push_back({std::string{domain}, version});
}

std::int64_t ir_version_for(const Graph& graph, const Imports& imports) {
  const std::int64_t of_opset = ir_version_of_opset(imports.opset());
  std::int64_t version = graph.model().ir_version > 0 ? graph.model().ir_version : of_opset;
  if (imports.is_changed())
    version = imports.opset() < own_opset(graph) ? std::min(version, of_opset) : std::max(version, of_opset);
  return std::max(version, ir_version_of_contents(graph));
}

}  // namespace strata::writer
