#include "rewriter/naming.hpp"

#include <utility>

#include "strata/graph/assembler.hpp"

namespace strata::rewriting {

std::string FreshNames::make(std::string_view base, std::string_view label) {
  if (unread_) read(*std::exchange(unread_, nullptr));
  std::string stem{base};
  stem.append(":").append(label);
  std::string name = stem;
  while (!taken_.insert(name, 1)) name = stem + "_" + std::to_string(++taken_[stem]);
  return name;
}

void FreshNames::read(const Graph& graph) {
  for (const Value* value : graph.values()) {
    if (value->name().find(':') != std::string_view::npos) taken_.insert(value->name(), 1);
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) read(subgraph);
  }
}

void Naming::set(const Value& value, NameIs firmness) {
  if (value.index() >= names_.size()) names_.resize(2 * value.index() + 1);
  names_[value.index()] = firmness;
}

const Value* Naming::new_value(std::string_view label) {
  const Value* value = detail::Assembler::add_undefined(graph_, fresh_.make(base, label));
  set(*value, NameIs::provisional);
  return value;
}

const Value* Naming::new_formula(const Type& type, const Dims& elements) {
  const Value* value = graph_.add_formula(fresh_.make(base, "formula"), type, elements);
  set(*value, NameIs::provisional);
  return value;
}

void Naming::take_name_from(const Value& value) {
  graph_.rename(&value, fresh_.make(value.name(), value.producer() ? value.producer()->kind() : "constant"));
  set(value, NameIs::inherited);
}

}  // namespace strata::rewriting
