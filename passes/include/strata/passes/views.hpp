#pragma once

// A view has its input's elements in their order, under another shape.

#include "strata/passes/rewriter.hpp"

namespace strata {

/// Whether the ranks are known, and the sizes are the same in every run.
[[nodiscard]] bool same_dims(const Shape& a, const Shape& b);
/// A `Reshape`, `Flatten`, `Squeeze` or `ExpandDims`, or a `Transpose` that moves only axes of size 1.
[[nodiscard]] bool is_view(const Layer& layer);
/// The layers that a view or another move takes: itself, and the size computations that it alone needs.
[[nodiscard]] std::size_t move_cost(Rewriter& r, const Layer& layer);
/// Adds the sizes that are not 0 in any run in which the layer does what its rule says.
void add_nonzero_sizes(const Layer& layer, Dims& nonzero);

/// The cheapest way from one shape to another that also works for empty tensors. It is the one place that
/// chooses between the kinds of view, and between a `Reshape`'s 0, -1 and `allow_zero`.
class ViewPlan {
 public:
  enum class Using : std::uint8_t { any_view, reshape };

  /// `nonzero` are sizes that are known not to be 0. The rank of `from` may be unknown.
  /// A way that computes sizes is looked for only if it costs less than `limit`, which saves much time.
  ViewPlan(Rewriter& r, const Shape& from, const Dims& to, const Dims& nonzero = {},
           Using kinds = Using::any_view, std::size_t limit = Rewriter::impossible);

  /// The layers that it adds: none if the shapes are the same, and `Rewriter::impossible` if there is no way.
  [[nodiscard]] std::size_t cost() const { return cost_; }
  /// Whether it needs no size computation at all, not even one that is there already.
  [[nodiscard]] bool is_fixed() const { return is_fixed_; }
  /// If the target has no way, it adds a `Reshape` that the target lacks. It declines if no tensor tells the
  /// sizes.
  const Value* add(const Value* data) const;

 private:
  struct Way {
    Descriptor layer;
    std::optional<Dims> operand;
  };

  void consider(Descriptor layer, std::optional<Dims> operand);
  void consider_other_views(const Shape& from, const Dims& to);
  void consider_reshapes(const Shape& from, const Dims& to, const Dims& nonzero);

  Rewriter& r_;
  std::size_t cost_ = Rewriter::impossible;
  bool is_fixed_ = false;
  /// The best way, first; while planning, all that need sizes.
  std::vector<Way> ways_;
};

}  // namespace strata
