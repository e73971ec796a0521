#include "rewriter/rounding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "strata/layers/attention.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/recurrent.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/selection.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/magnifying.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::rewriting {
namespace {

/// Through how many more products a value's rounding matters; 0 where it does not.
using Reach = std::uint8_t;
constexpr Reach full_reach = 3;

template <class Op>
bool is_among(Op op, std::initializer_list<Op> ops) {
  return std::ranges::find(ops, op) != ops.end();
}

bool may_hold_floats(const Value* value) {
  const DataType dtype = value ? value->type().innermost().dtype() : DataType::boolean;
  return dtype == DataType::undefined || is_floating(dtype);
}

/// Whether an element that is near 0 makes one of the result so.
bool passes_zeros(const Layer& layer) {
  if (const auto* unary = layer.as<Unary>()) {
    using enum UnaryOp;
    return is_among(unary->op, {abs, neg, relu, leaky_relu, sqrt, tanh});
  }
  if (const auto op = match::binary_op_of(layer)) return is_among(*op, {BinaryOp::mul, BinaryOp::div});
  return layer.descriptor().traits().use == DataUse::view || layer.as<Identity>() || layer.as<Cast>() ||
         layer.as<Where>() || layer.as<Transpose>() || layer.as<Expand>() || layer.as<Tile>() ||
         layer.as<Slice>() || layer.as<Gather>() || layer.as<Concat>() || layer.as<Split>();
}

bool has_step(const Layer& layer) {
  for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
    if (steps_at(layer, slot)) return true;
  }
  return std::ranges::any_of(layer.subgraphs(), [](const Graph& subgraph) {
    return std::ranges::any_of(subgraph.layers(), [](const Layer* inner) { return has_step(*inner); });
  });
}

Reach reach_before(const Layer& layer, Reach after) {
  if (after == 0 || layer.descriptor().traits().use == DataUse::shape_only) return 0;
  if (const auto* unary = layer.as<Unary>()) {
    using enum UnaryOp;
    const bool is_algebraic = is_among(unary->op, {abs, neg, relu, leaky_relu, sqrt, reciprocal, hard_sigmoid,
                                                   hard_swish, softsign, affine});
    // Most of these give a large number back as it is. Exp and Log are exact at 0 and 1, and undo each other.
    const bool is_exact_somewhere =
        is_among(unary->op, {elu, celu, selu, softplus, gelu, gelu_tanh, mish, swish, exp, log});
    return is_algebraic || is_exact_somewhere ? after : 0;
  }
  if (layer.as<Softmax>() || layer.as<LayerNorm>() || layer.as<GroupNorm>() || layer.as<Attention>() ||
      layer.as<Recurrent>())
    return 0;
  const bool is_product = layer.as<MatMul>() || layer.as<Gemm>() || layer.as<Einsum>() ||
                          layer.as<Convolution>() || layer.as<TransposedConvolution>();
  return is_product ? after - 1 : after;
}

}  // namespace

bool steps_at(const Layer& layer, std::size_t slot) {
  if (!may_hold_floats(layer.input(slot))) return false;
  if (const auto* unary = layer.as<Unary>()) {
    using enum UnaryOp;
    return is_among(unary->op, {floor, ceil, round, sign, thresholded_relu, shrink});
  }
  if (const auto* binary = layer.as<Binary>()) {
    using enum BinaryOp;
    if (binary->op == add || binary->op == sub) return is_large_offset(layer.input(1 - slot));
    return is_among(binary->op, {mod, fmod, equal, less, less_equal, greater, greater_equal});
  }
  if (layer.as<Cast>()) return slot == 0 && !may_hold_floats(layer.output());
  if (const auto* sample = layer.as<GridSample>()) return slot == 1 && sample->mode == Interpolation::nearest;
  if (layer.as<BitCast>() || layer.as<NonZero>() || layer.as<Unique>()) return true;
  // These floor what they are given into a size or an index.
  return layer.as<Range>() || (layer.as<Resize>() && slot > 0) || (layer.as<OneHot>() && slot < 2);
}

bool has_pole_at(const Layer& layer, std::size_t slot) {
  if (const auto* unary = layer.as<Unary>()) return is_among(unary->op, {UnaryOp::log, UnaryOp::reciprocal});
  const auto op = match::binary_op_of(layer);
  if (op == BinaryOp::pow) return slot == 0 && only_number(layer.input(1)).value_or(-1) < 0;
  return op == BinaryOp::div && slot == 1;
}

bool is_large_offset(const Value* value) {
  const Tensor* tensor = readable_numbers(value);
  return tensor && is_floating(tensor->dtype()) && std::cmp_less_equal(tensor->count(), limits::contents) &&
         all_numbers(*tensor, [](double x) { return std::isfinite(x) && std::abs(x) > 0x1p10; });
}

std::vector<bool> where_rounding_matters(const Graph& graph, bool outputs_matter) {
  std::vector<Reach> reach(graph.values().size());
  const auto raise = [&](const Value* value, Reach least) {
    if (least > 0 && may_hold_floats(value)) reach[value->index()] = std::max(reach[value->index()], least);
  };
  std::vector<bool> is_read(graph.values().size());
  for (const Value* output : graph.outputs()) {
    is_read[output->index()] = true;
    raise(output, outputs_matter ? full_reach : 0);
  }
  std::vector<bool> meets_pole(graph.values().size());
  std::vector<bool> matters(graph.layers().size());
  for (std::size_t index = matters.size(); index-- > 0;) {
    const Layer& layer = *graph.layers()[index];
    if (std::ranges::none_of(layer.outputs(),
                             [&](const Value* each) { return each && is_read[each->index()]; }))
      continue;
    for (const Value* input : layer.inputs()) {
      if (input) is_read[input->index()] = true;
    }
    // A step in a subgraph may read any of its inputs, and in a loop any of its outputs.
    Reach after = !layer.subgraphs().empty() && has_step(layer) ? full_reach : 0;
    for (const Value* output : layer.outputs())
      after = output ? std::max(after, reach[output->index()]) : after;
    const bool is_before_pole = std::ranges::any_of(
        layer.outputs(), [&](const Value* each) { return each && meets_pole[each->index()]; });
    matters[index] = after > 0 || is_before_pole;
    const Reach before = reach_before(layer, after);
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
      const Value* input = layer.input(slot);
      raise(input, steps_at(layer, slot) ? full_reach : before);
      if (may_hold_floats(input) && input->depends_on_data() &&
          (has_pole_at(layer, slot) || (is_before_pole && passes_zeros(layer))))
        meets_pole[input->index()] = true;
    }
  }
  return matters;
}

}  // namespace strata::rewriting
