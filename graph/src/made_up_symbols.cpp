#include "made_up_symbols.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

constexpr char made_up_prefix = 'u';

/// The symbols of the inputs and of declared types that could be taken for made-up ones.
std::unordered_set<std::string> stated_names(const Graph& model) {
  std::unordered_set<std::string> names;
  const auto collect = [&](const Type& type) {
    for (const Dim& dim : type.innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        if (symbol->name.starts_with(made_up_prefix)) names.insert(symbol->name);
      }
    }
  };
  for (const Value* input : model.inputs()) collect(input->type());
  for (std::vector graphs{&model}; !graphs.empty();) {
    const Graph& graph = *graphs.back();
    graphs.pop_back();
    for (const Value* value : graph.values()) {
      if (value->declared()) collect(*value->declared());
    }
    for (const Layer* layer : graph.layers()) {
      for (const Graph& subgraph : layer->subgraphs()) graphs.push_back(&subgraph);
    }
  }
  return names;
}

}  // namespace

Dim MadeUpSymbols::make(Symbol symbol) {
  if (!stated_) stated_ = stated_names(model_);
  while (symbol.name.empty() || stated_->contains(symbol.name))
    symbol.name = made_up_prefix + std::to_string(next_number_++);
  serials_.emplace(symbol.name, count());
  symbol.bounds.high = std::max<std::int64_t>(std::min(symbol.bounds.high, symbol.limit.bounds().high), 1);
  // A limit keeps its symbols alive, so a chain of limits would be as long as the graph.
  if (!symbol.limit.follows_from_inputs()) symbol.limit = {};
  return Dim{std::move(symbol)};
}

bool MadeUpSymbols::is_later_than(const Symbol& symbol, std::size_t earlier) const {
  const auto found = serials_.find(symbol.name);
  return found != serials_.end() && found->second >= earlier;
}

}  // namespace strata::detail
