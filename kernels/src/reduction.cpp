// Kernels that work along axes.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "evaluators.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/selection.hpp"

namespace strata::kernels {
namespace {

using Row = std::span<const double>;

double soft_maximum(Row row) {
  const double top = std::ranges::max(row);
  double sum = 0;
  for (const double x : row) sum += std::exp(x - top);
  return top + std::log(sum);
}

double with_element(ReduceOp op, double total, double x) {
  switch (op) {
    case ReduceOp::min: return std::min(total, x);
    case ReduceOp::max: return std::max(total, x);
    case ReduceOp::prod: return total * x;
    case ReduceOp::l1: return total + std::abs(x);
    case ReduceOp::l2:
    case ReduceOp::sum_square: return total + x * x;
    default: return total + x;
  }
}

double empty_total(ReduceOp op) {
  return op == ReduceOp::min ? HUGE_VAL : op == ReduceOp::max ? -HUGE_VAL : op == ReduceOp::prod ? 1 : 0;
}

/// The float64 result for each run of `length` elements, which may be too long to hold.
Tensor reduced_runs(ReduceOp op, const Tensor& runs, std::int64_t length) {
  const auto finished = [=](double total) {
    if (op == ReduceOp::mean) return total / static_cast<double>(length);
    return op == ReduceOp::l2 ? std::sqrt(total) : op == ReduceOp::log_sum ? std::log(total) : total;
  };
  return computed(DataType::float64, {runs.count() / length}, {&runs, 1}, [=](const detail::Sink& sink) {
    double total = empty_total(op);
    std::int64_t place = 0;
    std::vector<double> totals;
    for_each_block(runs, [&](Row numbers) {
      totals.clear();
      for (const double number : numbers) {
        total = with_element(op, total, number);
        if (++place < length) continue;
        totals.push_back(finished(total));
        total = empty_total(op);
        place = 0;
      }
      sink(std::as_bytes(std::span{totals}));
    });
  });
}

/// Whether doubles put the elements in the order that every runtime does.
bool is_ordered(const Tensor& tensor) {
  return is_floating(tensor.dtype()) ? !extremes(tensor).has_nan : largest_magnitude(tensor) < exact_integers;
}

/// `map_rows` along the layer's axis.
Result along_axis(const Site& at, std::int64_t width, RowFunction function) {
  if (at.operand().count() > most_terms) return std::nullopt;
  const std::size_t axis = at.axis();
  const std::size_t last = at.operand().shape().rank() - 1;
  const Tensor rows =
      map_rows(with_axis_moved(at.operand(), axis, last), at.dtype(), width, std::move(function));
  return reshaped(with_axis_moved(rows, last, axis), at.shape());
}

Result reduce_layer(const Site& at) {
  using enum ReduceOp;
  const ReduceOp op = at.as<Reduce>().op;
  // Along no axes, some runtimes still square the elements, and some do not.
  if (at.axes().empty() && op != sum && op != mean && op != min && op != max && op != prod)
    return std::nullopt;
  const Result kept = reduction(op, at.operand(), at.axes());
  return kept ? reshaped(*kept, at.shape()) : kept;
}

Result arg_reduce_layer(const Site& at) {
  if (!is_ordered(at.operand())) return std::nullopt;
  return along_axis(at, 1, [layer = at.as<ArgReduce>()](Row row, std::span<double> results) {
    const double best = layer.op == ReduceOp::max ? std::ranges::max(row) : std::ranges::min(row);
    results[0] =
        static_cast<double>(layer.last_of_equals ? row.rend() - std::find(row.rbegin(), row.rend(), best) - 1
                                                 : std::ranges::find(row, best) - row.begin());
  });
}

Result top_k_layer(const Site& at) {
  const TopK& layer = at.as<TopK>();
  const std::int64_t k = at.sizes()[at.axis()];
  if (!is_ordered(at.operand()) || (!layer.sorted && k > 1) || k > sizes_of(at.operand())[at.axis()] ||
      at.operand().count() > most_terms / 16)
    return std::nullopt;
  return along_axis(at, k, [layer, gives_values = at.slot == 0](Row row, std::span<double> results) {
    std::vector<std::size_t> order(row.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t i) { return std::pair{layer.largest ? -row[i] : row[i], i}; });
    for (std::size_t i = 0; i < results.size(); ++i)
      results[i] = gives_values ? row[order[i]] : static_cast<double>(order[i]);
  });
}

/// Each step is rounded, since runtimes all take them in this order.
Result cumulative_layer(const Site& at) {
  const Cumulative& layer = at.as<Cumulative>();
  const std::int64_t length = at.sizes()[at.axis()];
  if (layer.op != ReduceOp::sum && layer.op != ReduceOp::prod) return std::nullopt;
  if (!is_floating(at.dtype())) {
    const double largest = largest_magnitude(at.operand());
    const auto terms = static_cast<double>(length);
    if ((layer.op == ReduceOp::sum ? largest * terms : std::pow(largest, terms)) >= exact_integers)
      return std::nullopt;
  }
  return along_axis(at, length, [layer, dtype = at.dtype()](Row row, std::span<double> results) {
    double total = empty_total(layer.op);
    for (std::size_t step = 0; step < row.size(); ++step) {
      const std::size_t i = layer.reverse ? row.size() - 1 - step : step;
      const double next = accumulated(with_element(layer.op, total, row[i]), dtype);
      results[i] = layer.exclusive ? total : next;
      total = next;
    }
  });
}

Result softmax_layer(const Site& at) {
  const Softmax& layer = at.as<Softmax>();
  const auto normalize = [form = layer.form](Row row, std::span<double> results) {
    const auto top = std::ranges::max_element(row);
    std::ranges::transform(row, results.begin(), [&](double x) { return x - *top; });
    const double shift = soft_maximum(results);
    for (double& x : results)
      x = form == SoftmaxForm::log ? x - shift : form == SoftmaxForm::soft ? std::exp(x - shift) : 0;
    if (form == SoftmaxForm::hard) results[static_cast<std::size_t>(top - row.begin())] = 1;
  };
  if (!is_ordered(at.operand()) || at.operand().count() > most_terms) return std::nullopt;
  Result result;
  if (layer.over == SoftmaxOver::one_axis) {
    result = along_axis(at, at.sizes()[at.axis()], normalize);
  } else {
    const std::int64_t length = product(at.shape().dims().subspan(at.axis())).constant().value_or(1);
    result = at.result(map_rows(reshaped(at.operand(), {at.operand().count() / length, length}), at.dtype(),
                                length, normalize));
  }
  // Runtimes differ on a row whose maximum is infinite.
  return result && extremes(*result).has_nan ? std::nullopt : result;
}

}  // namespace

std::optional<Tensor> reduction(ReduceOp op, const Tensor& source, const Ints& axes) {
  using enum ReduceOp;
  const bool is_whole = !is_floating(source.dtype());
  if (source.count() == 0 || (is_whole && (op == l2 || op == log_sum || op == log_sum_exp)))
    return std::nullopt;
  Ints sizes = sizes_of(source);
  if (std::ranges::any_of(axes, [&](std::int64_t axis) { return axis < 0 || axis >= std::ssize(sizes); }))
    throw Fault(Code::bad_axis, "{} are not all axes of {}", axes, source.type());
  Ints order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_kept = [&](std::int64_t axis) { return std::ranges::find(axes, axis) == axes.end(); };
  std::int64_t length = 1;
  for (const std::int64_t axis : std::ranges::stable_partition(order, is_kept))
    length *= std::exchange(sizes[static_cast<std::size_t>(axis)], 1);

  const bool compares = op == min || op == max;
  if (compares && !is_ordered(source)) return std::nullopt;
  if (is_whole && !compares && largest_magnitude(source) * static_cast<double>(length) >= exact_integers)
    return std::nullopt;
  if (op == log_sum_exp && (!is_finite(source) || length > most_terms)) return std::nullopt;
  const Tensor runs = std::ranges::is_sorted(order) ? source : transposed(source, order);
  const Tensor totals =
      op != log_sum_exp
          ? reduced_runs(op, runs, length)
          : map_rows(reshaped(runs, {runs.count() / length, length}), DataType::float64, 1,
                     [](Row row, std::span<double> results) { results[0] = soft_maximum(row); });
  if (is_whole && largest_magnitude(totals) >= exact_integers) return std::nullopt;
  return reshaped(cast(totals, source.dtype()), shape_of(sizes));
}

Evaluators reduction_evaluators() {
  return {
      {Reduce::kind, reduce_layer},         {ArgReduce::kind, arg_reduce_layer}, {TopK::kind, top_k_layer},
      {Cumulative::kind, cumulative_layer}, {Softmax::kind, softmax_layer},
  };
}

}  // namespace strata::kernels
