#pragma once

#include <unordered_map>
#include <unordered_set>

#include "strata/graph/graph.hpp"

namespace strata::detail {

/// Makes the symbols u0, u1, ... for one model and its subgraphs. No two have one name, and none has the
/// name of a symbol that the model states itself.
class MadeUpSymbols {
 public:
  explicit MadeUpSymbols(const Graph& model) : model_(model) {}

  /// Names the symbol, and narrows its bounds to its limit.
  [[nodiscard]] Dim make(Symbol symbol);
  [[nodiscard]] std::size_t count() const { return serials_.size(); }
  /// Whether the symbol was made after the first `earlier` ones.
  [[nodiscard]] bool is_later_than(const Symbol& symbol, std::size_t earlier) const;

 private:
  const Graph& model_;
  /// Found when the first symbol is made.
  std::optional<std::unordered_set<std::string>> stated_;
  std::size_t next_number_ = 0;
  std::unordered_map<std::string, std::size_t> serials_;
};

}  // namespace strata::detail
