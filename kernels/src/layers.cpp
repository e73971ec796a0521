#include "strata/kernels/layers.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/indexing.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/selection.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::kernels {
namespace {

using Result = std::optional<Tensor>;

/// The most products in a matrix product that is computed, and the most elements of a running sum.
constexpr std::int64_t most_terms = std::int64_t{1} << 22;

const Tensor& operand(const Layer& layer, std::size_t slot = 0) { return *layer.input(slot)->tensor(); }
Ints result_sizes(const Layer& layer) { return layer.output()->shape().constants().value(); }
std::size_t axis_of(const Layer& layer) {
  return static_cast<std::size_t>(normalized_axes(layer).value().at(0));
}

Result view_layer(const Layer& layer) { return detail::reshaped(operand(layer), layer.output()->shape()); }
Result transpose_layer(const Layer& layer) {
  return transposed(operand(layer), normalized_axes(layer).value());
}
Result expand_layer(const Layer& layer) { return broadcast(operand(layer), result_sizes(layer)); }

Result fill_layer(const Layer& layer) {
  return broadcast(detail::reshaped(operand(layer, 1), Shape::scalar()), result_sizes(layer));
}

Result concat_layer(const Layer& layer) {
  std::vector<Tensor> parts;
  for (const Value* input : layer.inputs()) {
    if (input->tensor()->count() > 0) parts.push_back(*input->tensor());
  }
  if (bit_width(layer.output()->dtype()) < 8 || parts.empty()) return std::nullopt;
  return joined(std::move(parts), axis_of(layer));
}

Result unary_layer(const Layer& layer) { return unary(layer.as<Unary>()->op, operand(layer)); }
Result cast_layer(const Layer& layer) { return cast(operand(layer), layer.output()->dtype()); }
Result where_layer(const Layer& layer) {
  return chosen(operand(layer), operand(layer, 1), operand(layer, 2));
}

Result binary_layer(const Layer& layer) {
  const Binary& parameters = *layer.as<Binary>();
  return parameters.align_axis ? std::nullopt : binary(parameters.op, operand(layer), operand(layer, 1));
}

Result variadic_layer(const Layer& layer) {
  const VariadicOp op = layer.as<Variadic>()->op;
  if (op == VariadicOp::mean) return std::nullopt;
  const BinaryOp pairwise = op == VariadicOp::sum   ? BinaryOp::add
                            : op == VariadicOp::min ? BinaryOp::min
                                                    : BinaryOp::max;
  Result result = operand(layer);
  for (std::size_t slot = 1; result && slot < layer.inputs().size(); ++slot)
    result = binary(pairwise, *result, operand(layer, slot));
  return result;
}

Result clip_layer(const Layer& layer) {
  Result result = operand(layer);
  for (const auto& [slot, op] : {std::pair{1U, BinaryOp::max}, std::pair{2U, BinaryOp::min}}) {
    if (result && layer.input(slot))
      result = binary(op, *result, detail::reshaped(operand(layer, slot), Shape::scalar()));
  }
  return result;
}

Result reduce_layer(const Layer& layer) {
  const Result kept = reduction(layer.as<Reduce>()->op, operand(layer), normalized_axes(layer).value());
  return kept ? detail::reshaped(*kept, layer.output()->shape()) : kept;
}

Result running_sum_layer(const Layer& layer) {
  const Cumulative& parameters = *layer.as<Cumulative>();
  const Tensor& data = operand(layer);
  if (parameters.op != ReduceOp::sum || parameters.exclusive || parameters.reverse ||
      data.count() > most_terms || bit_width(data.dtype()) < 32)
    return std::nullopt;
  const auto stride = static_cast<std::size_t>(strides_of(data)[axis_of(layer)]);
  const auto length = static_cast<std::size_t>(sizes_of(data)[axis_of(layer)]);
  std::vector<double> sums = numbers_of<double>(data);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (i / stride % length > 0) sums[i] += sums[i - stride];
    if (is_integer(data.dtype()) && std::abs(sums[i]) >= 0x1p52) return std::nullopt;
  }
  return tensor_of(data.dtype(), data.shape(), sums);
}

/// Some runtimes add the step again and again, so floats are computed only where no sum is rounded.
Result range_layer(const Layer& layer) {
  const DataType dtype = layer.output()->dtype();
  const auto count = static_cast<double>(result_sizes(layer).at(0));
  const double start = only_number(layer.input(0)).value();
  const double step = only_number(layer.input(2)).value_or(1);
  const double reach = std::abs(start) + count * std::abs(step);
  const double unit =
      is_floating(dtype) ? std::exp2(std::ceil(std::log2(reach + 1))) * spacing_at_one(dtype) : 1;
  if (reach >= 0x1p53 || std::fmod(start, unit) != 0 || std::fmod(step, unit) != 0) return std::nullopt;
  std::vector<double> numbers(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = start + static_cast<double>(i) * step;
  return tensor_of(dtype, layer.output()->shape(), numbers);
}

/// `a[..., m, k, 1] * b[..., 1, k, n]`, summed over k.
Result matmul_layer(const Layer& layer) {
  Dims a = operand(layer).shape().to_dims();
  Dims b = operand(layer, 1).shape().to_dims();
  if (layer.descriptor() != MatMul{} || layer.inputs().size() != 2 || a.size() < 2 || b.size() < 2 ||
      !is_floating(layer.output()->dtype()) ||
      !surely_at_least(most_terms, layer.output()->shape().count() * a.back()))
    return std::nullopt;
  a.emplace_back(1);
  b.insert(b.end() - 2, 1);
  const Tensor terms = binary(BinaryOp::mul, detail::reshaped(cast(operand(layer), DataType::float64), a),
                              detail::reshaped(operand(layer, 1), b))
                           .value();
  const Result sums = reduction(ReduceOp::sum, terms, {std::ssize(terms.shape().dims()) - 2});
  return sums ? cast(detail::reshaped(*sums, layer.output()->shape()), layer.output()->dtype()) : sums;
}

/// For a layer with one output, whose shape is known.
template <Result (*Evaluate)(const Layer&)>
Result moving(const Layer& layer, std::size_t /*slot*/) {
  return layer.output()->shape().is_static() ? Evaluate(layer) : std::nullopt;
}

/// The same, if it reads and makes only numbers.
template <Result (*Evaluate)(const Layer&)>
Result computing(const Layer& layer, std::size_t slot) {
  const auto is_numeric = [](const Value* value) { return !value || is_number(value->dtype()); };
  if (!is_numeric(layer.output()) || !std::ranges::all_of(layer.inputs(), is_numeric)) return std::nullopt;
  return moving<Evaluate>(layer, slot);
}

struct EvaluatorRow {
  bool (*accepts)(const Layer&);
  Evaluator evaluator;
};

template <LayerKind... Kinds>
constexpr EvaluatorRow for_kinds(Evaluator evaluator) {
  return {[](const Layer& layer) { return ((layer.as<Kinds>() != nullptr) || ...); }, evaluator};
}

constexpr std::array evaluators{
    for_kinds<Reshape, Flatten, Squeeze, ExpandDims>(moving<view_layer>),
    for_kinds<Transpose>(moving<transpose_layer>),
    for_kinds<Expand>(moving<expand_layer>),
    for_kinds<Fill>(moving<fill_layer>),
    for_kinds<Concat>(moving<concat_layer>),
    for_kinds<Split>(split_layer),
    for_kinds<Slice>(moving<slice_layer>),
    for_kinds<Pad>(moving<pad_layer>),
    for_kinds<Tile>(moving<tile_layer>),
    for_kinds<Triangle>(moving<triangle_layer>),
    for_kinds<Gather>(moving<gather_layer>),
    for_kinds<GatherElements>(moving<gather_elements_layer>),
    for_kinds<GatherNd>(moving<gather_nd_layer>),
    for_kinds<ScatterNd>(moving<scatter_nd_layer>),
    for_kinds<NonZero>([](const Layer& layer, std::size_t) { return non_zero_layer(layer); }),
    for_kinds<Cast>(computing<cast_layer>),
    for_kinds<Unary>(computing<unary_layer>),
    for_kinds<Binary>(computing<binary_layer>),
    for_kinds<Variadic>(computing<variadic_layer>),
    for_kinds<Where>(computing<where_layer>),
    for_kinds<Clip>(computing<clip_layer>),
    for_kinds<Reduce>(computing<reduce_layer>),
    for_kinds<Cumulative>(computing<running_sum_layer>),
    for_kinds<Range>(computing<range_layer>),
    for_kinds<MatMul>(computing<matmul_layer>),
};

}  // namespace

Evaluator evaluator_of(const Layer& layer) {
  const auto found =
      std::ranges::find_if(evaluators, [&](const EvaluatorRow& row) { return row.accepts(layer); });
  return found == evaluators.end() ? nullptr : found->evaluator;
}

}  // namespace strata::kernels

namespace strata {

bool can_evaluate(const Layer& layer) {
  const auto is_constant = [](const Value* input) { return !input || input->role() == Role::constant; };
  return std::ranges::all_of(layer.inputs(), is_constant) && layer.output() && kernels::evaluator_of(layer);
}

std::optional<Tensor> evaluate(const Layer& layer, std::size_t slot) {
  if (!can_evaluate(layer) || !layer.output(slot)) return std::nullopt;
  for (const Value* input : layer.inputs()) {
    if (input && input->tensor()->sparse()) return std::nullopt;
    if (input && !input->tensor()->has_data())
      throw Fault(Code::missing_weights, "the data of '{}' is absent", input->name());
  }
  return kernels::evaluator_of(layer)(layer, slot);
}

}  // namespace strata
