#pragma once

#include <map>

#include "rewriter/common_subexpressions.hpp"
#include "rewriter/growth_budget.hpp"
#include "rewriter/naming.hpp"
#include "rewriter/nonzero_dims.hpp"
#include "strata/passes/translation.hpp"

namespace strata::rewriting {

/// The layers that make sizes and views cheaper, and that a target may lack.
enum class SizeOperator : std::uint8_t { shape_range, integer_extrema, mod, flatten, allow_zero };

/// What all sweeps of one call of `rewrite` or `translate` share.
class Run {
 public:
  Run(const Graph& graph, const Patterns& patterns, const RewriteOptions& given);

  [[nodiscard]] std::span<const Pattern* const> patterns_for(std::string_view kind) const {
    const auto* own = by_kind_.find(kind);
    return own ? *own : for_any_kind_;
  }

  // Each of these is worked out when a pattern first asks.
  /// The target of the options, or else the opset.
  [[nodiscard]] const Target& target();
  [[nodiscard]] bool has(SizeOperator wanted);
  [[nodiscard]] GrowthBudget& growth_budget() {
    return growth_budget_ ? *growth_budget_ : growth_budget_.emplace(model);
  }

  const Graph& model;
  const RewriteOptions& options;
  Translation* translation = nullptr;
  FreshNames names;
  EqualTensors tensors;
  NonzeroDims nonzero_dims;
  std::vector<Rewrite> made;
  std::vector<Rewrite> declined;

 private:
  detail::FlatMap<std::string_view, std::vector<const Pattern*>> by_kind_;
  std::vector<const Pattern*> for_any_kind_;
  std::unique_ptr<Target> opset_;
  std::map<SizeOperator, bool> size_operators_;
  std::optional<GrowthBudget> growth_budget_;
};

}  // namespace strata::rewriting
