#include "rewriter/rounding.hpp"

#include <algorithm>

#include "strata/layers/attention.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/recurrent.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resampling.hpp"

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

/// Whether the result jumps where the input in this slot crosses some number.
bool steps_at(const Layer& layer, std::size_t slot) {
  if (!may_hold_floats(layer.input(slot))) return false;
  if (const auto* unary = layer.as<Unary>()) {
    using enum UnaryOp;
    return is_among(unary->op, {floor, ceil, round, sign, thresholded_relu, shrink});
  }
  if (const auto* binary = layer.as<Binary>()) {
    using enum BinaryOp;
    return is_among(binary->op, {mod, fmod, equal, less, less_equal, greater, greater_equal});
  }
  if (layer.as<Cast>()) return slot == 0 && !may_hold_floats(layer.output());
  // These floor what they are given into a size.
  return layer.as<Range>() || (layer.as<Resize>() && slot > 0);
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
    return is_among(unary->op, {abs, neg, relu, leaky_relu, sqrt, reciprocal, hard_sigmoid, hard_swish,
                                softsign, affine})
               ? after
               : 0;
  }
  if (layer.as<Softmax>() || layer.as<LayerNorm>() || layer.as<GroupNorm>() || layer.as<Attention>() ||
      layer.as<Recurrent>())
    return 0;
  const bool is_product = layer.as<MatMul>() || layer.as<Gemm>() || layer.as<Einsum>() ||
                          layer.as<Convolution>() || layer.as<TransposedConvolution>();
  return is_product ? after - 1 : after;
}

}  // namespace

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
    matters[index] = after > 0;
    const Reach before = reach_before(layer, after);
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot)
      raise(layer.input(slot), steps_at(layer, slot) ? full_reach : before);
  }
  return matters;
}

}  // namespace strata::rewriting
