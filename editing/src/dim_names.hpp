#pragma once

// A dim has two names: the model's, which may be any text, and that of its symbol, which is an identifier.

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::editing {

[[nodiscard]] std::string_view name_in_file(const Symbol& symbol);
/// The symbol, if the dim is nothing else; otherwise null.
[[nodiscard]] const Symbol* as_symbol(const Dim& dim);
/// The dim of an input that has either name.
[[nodiscard]] std::optional<Dim> find_input_dim(const Graph& graph, std::string_view name);
/// Whether a rule has made up a symbol in it, which is another one each time that the rule runs.
[[nodiscard]] bool is_made_up(const Dim& dim);
/// Visits each size that a formula holds, in subgraphs too.
void for_each_folded_size(const Graph& graph, const std::function<void(const Value&, const Dim&)>& visit);
/// Throws `std::invalid_argument` for a type that no value can have.
void require_possible(const Type& type, std::string_view owner);

/// Hands out symbols that are apart from those of a graph, and from each other.
class DimNames {
 public:
  explicit DimNames(const Graph& graph) { read(graph); }

  /// A symbol like this one, with a number after each name that is taken.
  [[nodiscard]] Dim apart(Symbol symbol);
  /// One that has this very name in a file.
  [[nodiscard]] Dim named(Symbol symbol, const std::string& name);

 private:
  void read(const Graph& graph);
  std::string claim(const std::string& stem);

  /// Each has the number that was last put after it.
  detail::FlatMap<std::string, std::size_t> taken_;
};

}  // namespace strata::editing
