#include "scope.hpp"

#include <algorithm>

#include "strata/bindings/operator_choice.hpp"

namespace strata::writer {
namespace {

/// Exporters name a branch's results as the outputs of its `If`, which are not defined until it ends.
std::vector<std::string_view> output_names(const Scope& scope, const Layer& layer) {
  std::vector<std::string_view> names;
  for (const Value* output : layer.outputs()) names.push_back(scope.name(output));
  std::ranges::sort(names);
  return names;
}

}  // namespace

bool NamePool::is_taken_outside(std::string_view name) const {
  if (!outer_ || std::ranges::binary_search(lent_, name)) return false;
  return outer_->taken_.contains(name) || outer_->is_taken_outside(name);
}

bool NamePool::claim(std::string_view name) {
  return !name.empty() && !is_taken_outside(name) && taken_.insert(name);
}

std::string_view NamePool::claim_like(std::string_view name) {
  if (claim(name)) return name;
  std::string& made = made_.emplace_back();
  do {
    made = text("{}_{}", name.empty() ? "value" : name, ++last_suffix_);
  } while (!claim(made));
  return made;
}

Scope::Scope(const Graph& graph, const NewNames& names) : names_(graph.values().size()) {
  for (const auto& [before, after] : names) {
    const Value* value = graph.find(before);
    if (!value) continue;
    const bool is_vacated = !graph.find(after) || names.contains(after);
    if (!is_vacated || !pool_.claim(after))
      throw OptionError(
          printable(text("'{}' cannot be renamed to '{}', which is another tensor's name", before, after)));
    names_[value->index()] = after;
  }
  name_the_rest(graph);
}

Scope::Scope(const Graph& subgraph, const Scope& outer, const Layer& owner)
    : pool_(&outer.pool_, output_names(outer, owner)),
      names_(subgraph.values().size()),
      captured_(subgraph.values().size()) {
  const std::span inner = subgraph.inputs().last(bindings::captures_of(owner));
  const std::span read = owner.inputs().last(inner.size());
  for (std::size_t i = 0; i < inner.size(); ++i) {
    names_[inner[i]->index()] = outer.name(read[i]);
    captured_[inner[i]->index()] = outer.resolved(read[i]);
  }
  name_the_rest(subgraph);
}

void Scope::name_the_rest(const Graph& graph) {
  pool_.reserve(names_.size());
  // Where names clash, those of the interface win.
  for (const std::span values : {graph.inputs(), graph.outputs(), graph.values()}) {
    for (const Value* value : values) {
      if (name(value).empty() && pool_.claim(value->name())) names_[value->index()] = value->name();
    }
  }
  for (const Value* value : graph.values()) {
    if (name(value).empty()) names_[value->index()] = pool_.claim_like(value->name());
  }
}

const Value* Scope::resolved(const Value* value) const {
  const Value* outer = value && is_captured(*value) ? captured_[value->index()] : nullptr;
  return outer && outer->role() == Role::constant ? outer : value;
}

}  // namespace strata::writer
