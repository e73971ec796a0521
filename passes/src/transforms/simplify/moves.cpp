// Reshapes and transposes that follow each other.

#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/arrangement.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

constexpr std::size_t most_moves = 6;
constexpr auto any_view = ViewPlan::Using::any_view;

/// Runtimes move 8-bit floats and the dtypes under 8 bits with few operators, so none takes another's place.
bool is_hard_to_move(const Value& value) {
  return (is_floating(value.dtype()) || is_integer(value.dtype())) && !is_number(value.dtype());
}

/// The axes whose size is not 1, and then the others.
Ints ones_last(const Shape& shape) {
  Ints axes;
  for (const bool ones : {false, true}) {
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
      if (is_one(shape[axis]) == ones) axes.push_back(static_cast<std::int64_t>(axis));
    }
  }
  return axes;
}

/// The move with axes of size 1 where `first` has them before it and `last` after it, if it has the others.
std::optional<Arrangement::Move> with_ones(const Arrangement::Move& move, const Shape& first,
                                           const Shape& last) {
  const auto fits = [&](const Shape& shape) {
    return move.view.size() + static_cast<std::size_t>(std::ranges::count_if(shape, is_one)) == shape.rank();
  };
  if (first.rank() != last.rank() || !fits(first) || !fits(last)) return std::nullopt;
  const Ints before = ones_last(first);
  const Ints after = ones_last(last);
  Arrangement::Move wider{Dims(first.rank(), 1), Ints(first.rank())};
  for (std::size_t i = 0; i < first.rank(); ++i) {
    const bool is_moved = i < move.view.size();
    if (is_moved) wider.view[static_cast<std::size_t>(before[i])] = move.view[i];
    wider.permutation[static_cast<std::size_t>(after[i])] =
        before[is_moved ? static_cast<std::size_t>(move.permutation[i]) : i];
  }
  return wider;
}

/// The moves up to the root that nothing else reads, first to last.
std::vector<const Layer*> private_moves(const Rewriter& r, const Layer& root) {
  std::vector<const Layer*> moves;
  for (const Layer* move = &root; move && moves.size() < most_moves;
       move = private_maker(r, move->input(0))) {
    if ((!move->as<Transpose>() && !is_view(*move)) || !move->input(0)->shape().has_rank() ||
        !move->output()->shape().has_rank())
      break;
    moves.insert(moves.begin(), move);
  }
  return moves;
}

const Value* with_fewer_moves(Rewriter& r, std::span<const Layer* const> moves) {
  const Value* source = moves.front()->input(0);
  const Shape& from = source->shape();
  const Shape& to = moves.back()->output()->shape();
  // Two moves can become one only if that is a transpose.
  if (moves.size() == 2 && from.rank() != to.rank()) return nullptr;
  if (std::ranges::all_of(moves, [](const Layer* move) { return is_view(*move); })) return nullptr;
  Arrangement arrangement{from.to_dims()};
  Dims nonzero;
  Values results;
  r.do_without({});
  std::size_t budget = 0;
  for (const Layer* move : moves) {
    if (move->as<Transpose>()) {
      arrangement.transpose(normalized_axes(*move).value());
    } else if (!arrangement.reshape(move->output()->shape().to_dims())) {
      return nullptr;
    }
    add_nonzero_sizes(*move, nonzero);
    budget += move_cost(r, *move);
    results.push_back(move->output());
  }
  r.do_without(results);
  if (arrangement.is_in_first_order()) {
    const ViewPlan view{r, from, to.to_dims(), nonzero, any_view, budget};
    return view.cost() < budget ? view.add(source) : nullptr;
  }
  using enum Arrangement::Grouping;
  const Arrangement::Move by_first = arrangement.as_move(within_first_axes);
  for (const auto& move : {with_ones(by_first, from, to), with_ones(by_first, from, from),
                           with_ones(arrangement.as_move(within_last_axes), to, to),
                           std::optional{arrangement.as_move(coarsest)}}) {
    if (!move) continue;
    const Shape moved = permuted(move->view, move->permutation);
    const std::size_t views = (same_dims(from, move->view) ? 0 : 1) + (same_dims(moved, to) ? 0 : 1);
    if (1 + views >= moves.size()) continue;
    const ViewPlan before{r, from, move->view, nonzero, any_view, budget - 1};
    const ViewPlan after{r, moved, to.to_dims(), nonzero, any_view, budget - 1};
    if (before.cost() + 1 + after.cost() < budget)
      return after.add(r.transpose(before.add(source), move->permutation));
  }
  return nullptr;
}

Outcome transpose_of_transpose(Rewriter& r, const Layer& root) {
  const auto permutation = normalized_axes(root);
  if (!permutation) return no_match;
  if (std::ranges::is_sorted(*permutation)) return root.input(0);
  const Layer* inner = made_by<Transpose>(root.input(0));
  const auto first = inner ? normalized_axes(*inner) : std::nullopt;
  return first ? r.transpose(inner->input(0), permuted(*first, *permutation)) : no_match;
}

/// Only the first and the last shape of a row of views matter, and there are many ways to state the last.
Outcome view_of_view(Rewriter& r, const Layer& root) {
  const Value* data = root.input(0);
  const Shape& to = root.output()->shape();
  if (!is_view(root) || !to.has_rank()) return no_match;
  if (same_dims(data->shape(), to)) return data;
  if (computes_sizes(root) || is_hard_to_move(*data)) return no_match;
  const Layer* inner = data->producer() && is_view(*data->producer()) ? data->producer() : nullptr;
  const bool is_computed = root.input(1) && root.input(1)->role() != Role::constant;
  if (!inner && !is_computed) return no_match;

  Dims nonzero;
  add_nonzero_sizes(root, nonzero);
  if (inner) add_nonzero_sizes(*inner, nonzero);
  const std::size_t own = move_cost(r, root);
  const ViewPlan alone{r, data->shape(), to.to_dims(), nonzero, any_view, own};
  if (inner) {
    r.do_without({data});
    const std::size_t budget = std::min(own, alone.cost()) + (private_maker(r, data) ? 1 : 0);
    const ViewPlan both{r, inner->input(0)->shape(), to.to_dims(), nonzero, any_view, budget + 1};
    if (both.cost() <= budget) return both.add(inner->input(0));
    r.do_without({});
  }
  return alone.cost() < own || (is_computed && alone.is_fixed()) ? alone.add(data) : no_match;
}

/// A chain of views and transposes is at most one transpose between two views, unless it cuts across axes.
Outcome shorter_chain(Rewriter& r, const Layer& root) {
  if (is_hard_to_move(*root.output())) return no_match;
  const std::vector<const Layer*> moves = private_moves(r, root);
  for (std::size_t first = 0; first + 1 < moves.size(); ++first) {
    if (const Value* result = with_fewer_moves(r, std::span{moves}.subspan(first))) return result;
  }
  return no_match;
}

/// A reduction can keep or drop its axes itself.
Outcome view_of_reduce(Rewriter& r, const Layer& root) {
  const Layer* inner = private_maker(r, root.input(0));
  if (!inner || (!inner->as<Reduce>() && !inner->as<ArgReduce>())) return no_match;
  const auto axes = normalized_axes(*inner);
  if (!axes) return no_match;
  const bool* keeps =
      inner->as<Reduce>() ? &inner->as<Reduce>()->keep_dims : &inner->as<ArgReduce>()->keep_dims;
  Dims other;
  for (std::int64_t axis = 0; const Dim& size : inner->input(0)->shape()) {
    const bool is_reduced = std::ranges::find(*axes, axis++) != axes->end();
    if (!is_reduced || !*keeps) other.push_back(is_reduced ? 1 : size);
  }
  if (!same_dims(other, root.output()->shape())) return no_match;
  return r.add(inner->descriptor().with(keeps, !*keeps), {inner->inputs().begin(), inner->inputs().end()});
}

}  // namespace

Patterns move_rewrites() {
  return {
      on<Transpose>("transposes", transpose_of_transpose),
      on<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("reshapes", view_of_view),
      on<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("move-chains", shorter_chain),
      on<Reshape, Flatten, Squeeze, ExpandDims>("kept-axes", view_of_reduce),
  };
}

}  // namespace strata::rewriting
