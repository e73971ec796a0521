// Reductions, and the layers that normalize by them.

#include <algorithm>

#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/selection.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

/// In rising order, and not empty.
Ints working_axes(const Site& at) {
  Ints axes = normalized_axes(at.layer).value_or(Ints{});
  if (axes.empty()) throw Decline("its axes are not known");
  std::ranges::sort(axes);
  return axes;
}

/// Sums in 16 bits overflow early.
Operand widened(const Operand& x) {
  return is_floating(x.dtype()) && bit_width(x.dtype()) < 32 ? x.cast(DataType::float32) : x;
}

Operand as_result(const Site& at, const Operand& x) {
  return x.reshape(at.output().dims()).cast(at.output().dtype());
}

/// The data as a matrix, with a row for each element of the result.
Operand rows_to_reduce(const Site& at) {
  const Operand x = at.input(0);
  const Ints axes = working_axes(at);
  Ints order = counting(0, x.rank());
  std::ranges::stable_partition(order,
                                [&](std::int64_t axis) { return !std::ranges::binary_search(axes, axis); });
  const Operand moved = x.transpose(order);
  const std::int64_t kept = x.rank() - std::ssize(axes);
  return moved.reshape({count_between(moved, 0, kept), count_between(moved, kept, x.rank())});
}

Dim terms_of(const Site& at) {
  Dim count = 1;
  for (const std::int64_t axis : working_axes(at)) count = count * at.input(0).dim(axis);
  return count;
}

bool is_basic(ReduceOp op) {
  using enum ReduceOp;
  return op == sum || op == mean || op == min || op == max || op == prod;
}

Outcome reduce_of_one_term(const Site& at, const Reduce& layer) {
  return is_basic(layer.op) && terms_of(at) == 1 ? as_result(at, at.input(0)) : no_match;
}

Outcome reduce_with_listed_axes(const Site& at, const Reduce& layer) {
  if (at.input(1)) return no_match;
  return at.replace_by(layer, {at.input(0), at.input(0).integers(dims_of(working_axes(at)))});
}

Outcome reduce_by_sum(const Site& at, const Reduce& layer) {
  using enum ReduceOp;
  if (is_basic(layer.op)) return no_match;
  const Operand x = widened(at.input(0));
  const Ints axes = working_axes(at);
  if (layer.op == l1) return as_result(at, x.apply(UnaryOp::abs).reduce(sum, axes));
  if (layer.op == sum_square) return as_result(at, (x * x).reduce(sum, axes));
  if (!is_floating(x.dtype())) return no_match;
  if (layer.op == l2) return as_result(at, (x * x).reduce(sum, axes).apply(UnaryOp::sqrt));
  if (layer.op == log_sum) return as_result(at, x.reduce(sum, axes).apply(UnaryOp::log));
  // An infinite shift would give NaN.
  const double largest =
      x.dtype() == DataType::float64 ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max();
  const Operand shift = x.reduce(max, axes).through(Clip{}, {x.number(-largest), x.number(largest)});
  return as_result(at, (x - shift).apply(UnaryOp::exp).reduce(sum, axes).apply(UnaryOp::log) + shift);
}

Outcome reduce_by_sibling(const Site& at, const Reduce& layer) {
  using enum ReduceOp;
  const Operand x = widened(at.input(0));
  if (!is_floating(x.dtype())) return no_match;
  const auto by = [&](ReduceOp op, const Operand& data) {
    return if_supported(at, Reduce{op}, {data, x.integers(dims_of(working_axes(at)))});
  };
  const auto terms = [&] { return x.integer(terms_of(at)).cast(x.dtype()); };
  if (layer.op == mean) return as_result(at, by(sum, x) / terms());
  if (layer.op == sum && surely_at_least(terms_of(at), 1) && !at.r.rounding_matters())
    return as_result(at, by(mean, x) * terms());
  if (layer.op != min && layer.op != max) return no_match;
  return as_result(at, by(layer.op == min ? max : min, x.apply(UnaryOp::neg)).apply(UnaryOp::neg));
}

Outcome reduce_by_pooling(const Site& at, const Reduce& layer) {
  if ((layer.op != ReduceOp::mean && layer.op != ReduceOp::max) || !surely_at_least(terms_of(at), 1))
    return no_match;
  const Operand rows = rows_to_reduce(at);
  const Pooling whole{.op = layer.op == ReduceOp::max ? PoolOp::max : PoolOp::average, .global = true};
  return as_result(at, if_supported(at, whole, {rows.reshape({1, rows.dim(0), rows.dim(1), 1})}));
}

Outcome reduce_by_product(const Site& at, const Reduce& layer) {
  if ((layer.op != ReduceOp::sum && layer.op != ReduceOp::mean) || !is_floating(at.output().dtype()))
    return no_match;
  const std::int64_t terms = fixed(terms_of(at), largest_table);
  const Operand rows = widened(rows_to_reduce(at));
  const Operand sums = if_supported(at, MatMul{}, {rows, filled(at, rows.number(1), {terms, 1})});
  return as_result(at, layer.op == ReduceOp::mean ? sums / static_cast<double>(terms) : sums);
}

/// Each round joins the two halves of each row.
Outcome reduce_by_halves(const Site& at, const Reduce& layer) {
  using enum ReduceOp;
  std::int64_t length = fixed(terms_of(at));
  if (!is_basic(layer.op) || layer.op == mean || length == 0) return no_match;
  const auto join = [&](const Operand& a, const Operand& b) {
    if (layer.op == sum || layer.op == prod) return layer.op == sum ? a + b : a * b;
    return a.through(Variadic{layer.op == min ? VariadicOp::min : VariadicOp::max}, {b});
  };
  Operand rows = widened(rows_to_reduce(at));
  std::vector<Operand> odd_ends;
  for (; length > 1; length /= 2) {
    if (length % 2 == 1) odd_ends.push_back(rows.slice(1, length - 1, length));
    rows = join(rows.slice(1, 0, length / 2), rows.slice(1, length / 2, length / 2 * 2));
  }
  for (const Operand& end : odd_ends) rows = join(rows, end);
  return as_result(at, rows);
}

Outcome arg_reduce_by_opposite(const Site& at, const ArgReduce& layer) {
  const Operand x = at.input(0);
  if (!is_floating(x.dtype())) return no_match;
  ArgReduce other = layer;
  other.op = layer.op == ReduceOp::min ? ReduceOp::max : ReduceOp::min;
  return if_supported(at, other, {x.apply(UnaryOp::neg)});
}

/// The zeros of the triangle drop only finite numbers.
Outcome running_sum_by_product(const Site& at, const Cumulative& layer) {
  constexpr std::int64_t longest = 512;
  const auto& [op, exclusive, reverse] = layer;
  const Operand x = at.input(0);
  if (op != ReduceOp::sum || !is_floating(x.dtype()) || !is_finite(x)) return no_match;
  const std::int64_t axis = working_axes(at).front();
  const std::int64_t length = fixed(x.dim(axis), longest);
  std::vector<double> triangle;
  for (const std::int64_t from : counting(0, length)) {
    for (const std::int64_t to : counting(0, length))
      triangle.push_back((from == to ? !exclusive : (from < to) != reverse) ? 1 : 0);
  }
  return x.move_axis(axis, -1)
      .through(MatMul{}, {table(at, x.dtype(), {length, length}, triangle)})
      .move_axis(-1, axis);
}

/// Each round joins the results so far with those twice as far back as the round before.
Outcome running_by_doubling(const Site& at, const Cumulative& layer) {
  if (layer.op != ReduceOp::sum && layer.op != ReduceOp::prod) return no_match;
  Operand x = at.input(0);
  const std::int64_t axis = working_axes(at).front();
  const std::int64_t length = fixed(x.dim(axis));
  const auto shifted = [&](std::int64_t by) {
    const Operand neutral = filled(at, x.number(layer.op == ReduceOp::sum ? 0 : 1), dims_with(x, axis, by));
    if (by == length) return neutral;
    return layer.reverse ? concatenated({x.slice(axis, by, length), neutral}, axis)
                         : concatenated({neutral, x.slice(axis, 0, length - by)}, axis);
  };
  if (layer.exclusive && length > 0) x = shifted(1);
  for (std::int64_t by = 1; by < length; by += std::min(by, length - by))
    x = layer.op == ReduceOp::sum ? x + shifted(by) : x * shifted(by);
  return x;
}

Outcome top_k_along_last(const Site& at, const TopK& layer) {
  const Operand x = at.input(0);
  const std::int64_t axis = x.axis(layer.axis);
  const std::int64_t last = x.rank() - 1;
  // The least integer has no opposite.
  if (layer.largest ? axis == last : !is_floating(x.dtype())) return no_match;
  const auto signed_as_asked = [&](const Operand& y) { return layer.largest ? y : y.apply(UnaryOp::neg); };
  const std::vector found =
      at.add(TopK{-1, true, layer.sorted}, {signed_as_asked(x.move_axis(axis, last)), at.input(1)});
  Values results{signed_as_asked(found[0]).move_axis(last, axis).value()};
  if (found.size() > 1) results.push_back(found[1].move_axis(last, axis).value());
  return results;
}

Outcome softmax_by_exp(const Site& at, const Softmax& layer) {
  const auto& [form, axis, over] = layer;
  if (form == SoftmaxForm::hard) return no_match;
  const Operand x = at.input(0);
  const Ints axes = counting(x.axis(axis), over == SoftmaxOver::one_axis ? x.axis(axis) + 1 : x.rank());
  const Operand shifted = x - x.reduce(ReduceOp::max, axes);
  const Operand powers = shifted.apply(UnaryOp::exp);
  const Operand total = powers.reduce(ReduceOp::sum, axes);
  return form == SoftmaxForm::soft ? powers / total : shifted - total.apply(UnaryOp::log);
}

Outcome instance_norm_by_means(const Site& at, const GroupNorm& layer) {
  if (Descriptor{layer} != GroupNorm{.epsilon = layer.epsilon} || at.input(3) || at.input(4) || at.is_read(1))
    return no_match;
  const Operand x = widened(at.input(0));
  const Ints spatial = counting(2, x.rank());
  if (spatial.empty()) return no_match;
  const auto parameter = [&](std::size_t slot) {
    return at.input(slot).cast(x.dtype()).with_ones_after(x.rank() - 2);
  };
  const Operand centered = x - x.reduce(ReduceOp::mean, spatial);
  const Operand deviation =
      ((centered * centered).reduce(ReduceOp::mean, spatial) + layer.epsilon).apply(UnaryOp::sqrt);
  return (centered / deviation * parameter(1) + parameter(2)).cast(at.output().dtype());
}

/// Where the norm is 0, so is the result.
Outcome lp_norm_by_reduction(const Site& at, const LpNorm& layer) {
  const auto& [axis, p] = layer;
  if (p != 1 && p != 2) return no_match;
  const Operand x = at.input(0);
  const Operand norm = x.reduce(p == 1 ? ReduceOp::l1 : ReduceOp::l2, {axis});
  return x / norm.apply(BinaryOp::equal, x.number(0))
                 .choose(x.number(std::numeric_limits<double>::infinity()), norm);
}

Outcome global_pooling_by_reduction(const Site& at, const Pooling& layer) {
  const Operand x = at.input(0);
  if (!layer.global || layer.layout == Layout::channels_last || x.rank() < 3) return no_match;
  if (layer.op == PoolOp::lp && layer.p != 1 && layer.p != 2) return no_match;
  const ReduceOp norm = layer.p == 1 ? ReduceOp::l1 : ReduceOp::l2;
  const ReduceOp op = layer.op == PoolOp::max  ? ReduceOp::max
                      : layer.op == PoolOp::lp ? norm
                                               : ReduceOp::mean;
  return x.reduce(op, counting(2, x.rank()));
}

}  // namespace

std::span<const Rule> reduction_alternatives() {
  static constexpr std::array all{
      rule<reduce_of_one_term>(),     rule<reduce_with_listed_axes>(), rule<reduce_by_sum>(),
      rule<reduce_by_sibling>(),      rule<reduce_by_pooling>(),       rule<reduce_by_product>(),
      rule<reduce_by_halves>(),       rule<arg_reduce_by_opposite>(),  rule<running_sum_by_product>(),
      rule<running_by_doubling>(),    rule<top_k_along_last>(),        rule<softmax_by_exp>(),
      rule<instance_norm_by_means>(), rule<lp_norm_by_reduction>(),    rule<global_pooling_by_reduction>()};
  return all;
}

}  // namespace strata::decomposition
