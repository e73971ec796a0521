#include "rewriter/names.hpp"

#include <utility>

namespace strata::rewriting {

std::string Names::make(std::string_view base, std::string_view label) {
  if (unread_) read(*std::exchange(unread_, nullptr));
  std::string stem{base};
  stem.append(":").append(label);
  std::string name = stem;
  while (!taken_.insert(name, 1)) name = stem + "_" + std::to_string(++taken_[stem]);
  return name;
}

void Names::read(const Graph& graph) {
  for (const Value* value : graph.values()) {
    if (value->name().find(':') != std::string_view::npos) taken_.insert(value->name(), 1);
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) read(subgraph);
  }
}

}  // namespace strata::rewriting
