#include "scope.hpp"

#include "strata/bindings/operator_choice.hpp"
#include "strata/parser/parser.hpp"

namespace strata::writer {

bool NamePool::is_in_sight(std::string_view name) const {
  if (!outer_) return false;
  // Exporters name a branch's results as the outputs of its `If`, which are not defined until it ends.
  const std::size_t* made_at = outer_->made_at_.find(name);
  return (made_at && (sees_later_steps_ ? *made_at != step_ : *made_at < step_)) || outer_->is_in_sight(name);
}

bool NamePool::is_taken_anywhere(std::string_view name) const {
  return made_at_.contains(name) || (outer_ && outer_->is_taken_anywhere(name));
}

bool NamePool::claim(std::string_view name, std::size_t step) {
  return !name.empty() && !is_in_sight(name) && made_at_.insert(name, step);
}

std::string_view NamePool::claim_like(std::string_view name) {
  if (claim(name)) return name;
  std::string& made = invented_.emplace_back();
  do {
    made = text("{}_{}", name.empty() ? "value" : name, ++last_suffix_);
  } while (is_taken_anywhere(made));
  made_at_.insert(std::string_view{made}, 0);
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

Scope::Scope(const Graph& subgraph, const Scope& outer, const Layer& owner, bool keeps_names)
    : pool_(&outer.pool_, owner.index() + 1, !keeps_names),
      names_(subgraph.values().size()),
      captured_(subgraph.values().size()) {
  const std::span inner = subgraph.inputs().last(bindings::captures_of(owner));
  const std::span read = owner.inputs().last(inner.size());
  for (std::size_t i = 0; i < inner.size(); ++i) {
    names_[inner[i]->index()] = outer.name(read[i]);
    captured_[inner[i]->index()] = outer.resolved(read[i]);
    // Another subgraph of the layer may be its only reader.
    if (!inner[i]->consumers().empty()) pool_.shadow(name(inner[i]));
  }
  for (const Value* output : subgraph.outputs()) {
    if (is_captured(*output)) pool_.shadow(name(output));
  }
  for (const Value* input : subgraph.inputs()) {
    if (!is_captured(*input) && pool_.shadow(input->name())) names_[input->index()] = input->name();
  }
  name_the_rest(subgraph);
}

void Scope::name_the_rest(const Graph& graph) {
  pool_.reserve(names_.size());
  // Where names clash, those of the interface win.
  for (const std::span values : {graph.inputs(), graph.outputs(), graph.values()}) {
    for (const Value* value : values) {
      const std::size_t step = value->producer() ? value->producer()->index() + 1 : 0;
      if (name(value).empty() && pool_.claim(value->name(), step)) names_[value->index()] = value->name();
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
