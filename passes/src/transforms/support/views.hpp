#pragma once

// A view has its input's elements in their order, under another shape.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// A `Reshape`, `Flatten`, `Squeeze` or `ExpandDims`, or a `Transpose` that moves only axes of size 1.
[[nodiscard]] bool is_view(const Layer& layer);
/// The layers that a view or another move takes: itself, and the size code that it alone needs.
[[nodiscard]] std::size_t move_cost(Rewriter& r, const Layer& layer);
/// Adds the sizes that are not 0 in any run in which the layer does what its rule says.
void add_filled_sizes(const Layer& layer, Dims& filled);

/// The cheapest way from one shape to another.
class ViewPlan {
 public:
  /// `filled` are sizes that are known not to be 0. The rank of `from` may be unknown.
  ViewPlan(Rewriter& r, const Shape& from, const Dims& to, const Dims& filled = {});

  /// The layers that it adds: none if the shapes are the same, and very many if there is no way.
  [[nodiscard]] std::size_t cost() const { return cost_; }
  /// Whether it needs no size code at all, not even any that is there already.
  [[nodiscard]] bool is_fixed() const { return is_fixed_; }
  /// Throws a `Fault` if there is no way.
  const Value* add(const Value* data) const;

 private:
  void consider(Descriptor layer, std::optional<Dims> operand);
  void consider_ones(const Shape& from, const Dims& to);
  void consider_reshapes(const Shape& from, const Dims& to, const Dims& filled);

  Rewriter& r_;
  std::size_t cost_;
  bool is_fixed_;
  std::optional<Descriptor> layer_;
  std::optional<Dims> operand_;
};

/// The data under these dims. Throws a `Fault` if no value at hand tells them.
const Value* add_view(Rewriter& r, const Value* data, const Dims& dims);
/// The data itself, if the permutation moves no axis.
const Value* add_transpose(Rewriter& r, const Value* data, const Ints& permutation);

}  // namespace strata::rewriting
