#pragma once

#include <string>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The module that each layer belongs to, as its metadata, its function calls or its name tell. A layer that
/// tells nothing belongs to the innermost scope that is around both what it reads and what reads it.
class Scopes {
 public:
  using Id = std::uint32_t;
  static constexpr Id root = 0;

  explicit Scopes(const Graph& graph);

  [[nodiscard]] std::size_t size() const { return scopes_.size(); }
  /// Such as "encoder/layer.0"; empty for the root.
  [[nodiscard]] const std::string& name(Id scope) const { return scopes_[scope].name; }
  /// The scope directly inside `outer` that holds the layer, or `outer` if there is none.
  [[nodiscard]] Id step_toward(Id outer, const Layer& layer) const;
  [[nodiscard]] bool holds(Id scope, const Layer& layer) const;

 private:
  struct Scope {
    std::string name;
    Id parent;
    std::size_t depth;
  };

  [[nodiscard]] Id enclosing(Id scope, std::size_t depth) const;
  [[nodiscard]] std::optional<Id> common(std::optional<Id> a, std::optional<Id> b) const;
  void place_the_rest(const Graph& graph, const std::vector<std::optional<Id>>& told);

  std::vector<Scope> scopes_{{"", root, 0}};
  std::vector<Id> of_layer_;
};

}  // namespace strata::report
