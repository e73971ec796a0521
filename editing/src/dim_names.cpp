#include "dim_names.hpp"

#include <algorithm>

namespace strata::editing {
namespace {

std::string identifier_like(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string word;
  for (const char c : name) {
    const bool fits = c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (fits || !word.ends_with('_')) word += fits ? c : '_';
  }
  return word.empty() || is_digit(word.front()) ? "dim_" + word : word;
}

}  // namespace

std::string_view name_in_file(const Symbol& symbol) {
  return symbol.spelling ? *symbol.spelling : symbol.name;
}

const Symbol* as_symbol(const Dim& dim) {
  const std::vector<const Symbol*> symbols = dim.symbols();
  return symbols.size() == 1 && dim == Dim{*symbols.front()} ? symbols.front() : nullptr;
}

std::optional<Dim> find_input_dim(const Graph& graph, std::string_view name) {
  for (const Value* input : graph.inputs()) {
    for (const Dim& dim : input->type().innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        if (symbol->name == name || name_in_file(*symbol) == name) return Dim{*symbol};
      }
    }
  }
  return std::nullopt;
}

bool is_made_up(const Dim& dim) {
  return std::ranges::any_of(dim.symbols(), [](const Symbol* symbol) {
    return symbol->cause != Cause::input && symbol->cause != Cause::declared;
  });
}

void for_each_folded_size(const Graph& graph, const std::function<void(const Value&, const Dim&)>& visit) {
  for (const Value* value : graph.values()) {
    if (value->role() != Role::formula) continue;
    const Contents contents = value->contents();
    for (const Element& element : *contents.elements()) visit(*value, as_dim(element));
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) for_each_folded_size(subgraph, visit);
  }
}

void require_possible(const Type& type, std::string_view owner) {
  const Shape& shape = type.innermost().shape();
  const auto is_negative = [](const Dim& dim) { return dim.constant().value_or(0) < 0; };
  if (shape.rank() > limits::rank || std::ranges::any_of(shape, is_negative))
    throw std::invalid_argument(printable(text("'{}' cannot have the shape {}", owner, shape)));
}

void DimNames::read(const Graph& graph) {
  const auto note = [&](const Type& type) {
    for (const Dim& dim : type.innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        taken_.insert(symbol->name, 1);
        taken_.insert(name_in_file(*symbol), 1);
      }
    }
  };
  for (const Value* input : graph.inputs()) note(input->type());
  for (const Value* value : graph.values()) {
    if (value->declared()) note(*value->declared());
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) read(subgraph);
  }
}

std::string DimNames::claim(const std::string& stem) {
  std::string name = stem;
  while (!taken_.insert(name, 1)) name = text("{}_{}", stem, ++taken_[stem]);
  return name;
}

Dim DimNames::apart(Symbol symbol) {
  const std::string identifier = identifier_like(symbol.name);
  std::string in_file{name_in_file(symbol)};
  const bool has_two_names = in_file != identifier;
  symbol.name = claim(identifier);
  symbol.spelling.reset();
  if (has_two_names) symbol.spelling = in_file.empty() ? in_file : claim(in_file);
  return Dim{std::move(symbol)};
}

Dim DimNames::named(Symbol symbol, const std::string& name) {
  symbol.name = claim(identifier_like(name.empty() ? symbol.name : name));
  symbol.spelling = symbol.name == name ? std::nullopt : std::optional{name};
  return Dim{std::move(symbol)};
}

}  // namespace strata::editing
