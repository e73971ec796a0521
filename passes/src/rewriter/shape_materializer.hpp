#pragma once

// Turns formulas into layers. It first plans, so that a caller can weigh the plan against what it has.
//
// A plan takes, in this order: a constant, a value that is there already, the shape of a tensor that has the
// sizes, and only then arithmetic or a `Concat`, whichever needs fewer layers. What it builds is remembered,
// so each term is computed once for the whole graph.
//
// The search is a branch and bound: each step takes a `limit`, and gives up on plans that cost as much or
// more.

#include "rewriter/term.hpp"
#include "strata/graph/dim_hash.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

class Sweep;

/// The elements of an int64 value that has one axis, or none.
struct SizeList {
  Dims entries;
  bool is_scalar = false;

  friend bool operator==(const SizeList&, const SizeList&) = default;
};

[[nodiscard]] std::uint64_t flat_hash(const SizeList& list);

/// A value of the graph that is being built, or of the one `depth` levels around it.
struct Source {
  const Value* value = nullptr;
  std::size_t depth = 0;
};

/// How to get a value: it is at `source`, or `layer` makes it of the operands, or else it is a constant.
struct Recipe {
  SizeList result;
  Source source{};
  std::optional<Descriptor> layer{};
  std::vector<Recipe> operands{};
  /// The target has no operator for the layer, or none that takes integers, or an engine might overflow in
  /// it.
  bool is_lacking = false;

  /// The layers that it adds. One that the target lacks makes it impossible.
  [[nodiscard]] std::size_t cost() const;
};

class ShapeMaterializer {
 public:
  explicit ShapeMaterializer(Sweep& sweep) : sweep_(sweep) {}

  /// Nothing if no value at hand tells one of the sizes, or if the best plan costs `limit` or more.
  [[nodiscard]] std::optional<Recipe> plan(const SizeList& list,
                                           std::size_t limit = std::numeric_limits<std::size_t>::max());
  const Value* build(const Recipe& recipe);
  /// Both at once. Declines if there is no plan.
  const Value* materialize(const SizeList& list);

  /// Lets plans use a value that the graph computes anyway, if it is such a list.
  void offer(const Value& value);
  [[nodiscard]] bool was_offered(const Value& value) const { return offered_.contains(&value); }

  /// Plans measure none of these tensors, which a pattern means to do without.
  Values avoided;

 private:
  using Plan = std::optional<Recipe>;

  [[nodiscard]] Plan search(const SizeList& list, std::span<const Term> terms, std::size_t limit);
  [[nodiscard]] Plan plan(std::span<const Term> terms, bool is_scalar, std::size_t limit);
  [[nodiscard]] std::vector<Term> terms_of(const Dims& entries);
  [[nodiscard]] Plan at_hand(const SizeList& list) const;
  [[nodiscard]] Plan picked(const SizeList& list);
  [[nodiscard]] Plan computed(std::span<const Term> terms, const SizeList& list, std::size_t limit);
  [[nodiscard]] Plan joined(std::span<const Term> terms, const SizeList& list, std::size_t limit);
  [[nodiscard]] std::vector<Source> tensors_with(const Dim& dim);
  void remember(const SizeList& list, const Value& value);

  Sweep& sweep_;
  detail::FlatMap<Dim, Term> terms_;
  detail::FlatMap<SizeList, const Value*> by_entries_;
  /// For each size, the lists that hold it and the tensors that have it as a dim, oldest first.
  detail::FlatMap<Dim, Values> lists_;
  detail::FlatMap<Dim, Values> tensors_;
  detail::FlatMap<Dim, const Value*> inputs_;
  std::size_t indexed_values_ = 0;
  detail::FlatSet<const Value*> offered_;
};

}  // namespace strata::rewriting
