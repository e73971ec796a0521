// What is settled before a run.

#include <cmath>
#include <utility>

#include "strata/layers/convolution.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/simplify/tied_weights.hpp"
#include "transforms/support/literals.hpp"

namespace strata::rewriting {
namespace {

/// A constant of this size takes no more room than a node.
constexpr std::int64_t node_bytes = 128;

/// Whether the layer is the step that widens weights which are stored in fewer bits.
bool unpacks_weights(const Layer& root) {
  const Tensor* stored = root.as<Cast>() ? root.input(0)->tensor() : nullptr;
  if (!stored || bit_width(root.output()->dtype()) <= bit_width(stored->dtype())) return false;
  if (stored->dtype() == DataType::boolean || bit_width(stored->dtype()) > 16) return false;
  const bool is_quantized =
      bit_width(stored->dtype()) <= 8 && stored->shape().rank() > 1 && stored->count() > 1;
  return is_quantized || std::cmp_greater(stored->count(), limits::contents);
}

/// The bytes of the constants that go with the layer.
std::int64_t freed_bytes(const Rewriter& r, const Layer& root) {
  Values inputs{root.inputs().begin(), root.inputs().end()};
  std::ranges::sort(inputs);
  std::int64_t bytes = 0;
  for (auto first = inputs.begin(); first != inputs.end();) {
    const auto end = std::upper_bound(first, inputs.end(), *first);
    const Tensor* tensor = *first ? (*first)->tensor() : nullptr;
    if (tensor && !tensor->sparse() && std::cmp_less_equal(r.readers(*first), end - first))
      bytes += constant_bytes(tensor->type());
    first = end;
  }
  return bytes;
}

bool has_known_numbers(const Value* output) {
  const Contents contents = output ? output->contents() : Contents{};
  const auto is_a_number = [](const Element& each) {
    return std::holds_alternative<double>(each) || as_dim(each).is_constant();
  };
  return !output || (contents.elements() && std::ranges::all_of(*contents.elements(), is_a_number));
}

/// Whether no sum of products of the layer's float operands is rounded. Each such sum is a multiple of the
/// product of the operands' units, and has no more terms than the largest has elements.
bool has_exact_sums(const Layer& root) {
  double most_units = 1;
  double terms = 1;
  for (const Value* input : root.inputs()) {
    const Tensor* tensor = readable_numbers(input);
    if (!tensor || !is_floating(tensor->dtype())) continue;
    const auto is_unit = [&](double unit) {
      return all_numbers(*tensor, [=](double x) { return std::fmod(x, unit) == 0; });
    };
    constexpr std::array units{1.0, 0x1p-2, 0x1p-8};
    const auto unit = std::ranges::find_if(units, is_unit);
    if (unit == units.end()) return false;
    most_units *= std::max({1.0, -extremes(*tensor).least, extremes(*tensor).greatest}) / *unit;
    terms = std::max(terms, static_cast<double>(tensor->count()));
  }
  return most_units * terms * spacing_at_one(root.output()->dtype()) <= 1;
}

/// Whether the last place of the layer's result depends on the order in which an engine adds or multiplies,
/// or on how it approximates a function.
bool rounds_by_engine(const Layer& root) {
  if (!is_floating(root.output()->dtype())) return false;
  if (const auto* unary = root.as<Unary>()) {
    using enum UnaryOp;
    constexpr std::array exact{abs,   neg,  relu,  leaky_relu, thresholded_relu, shrink, sign,
                               floor, ceil, round, sqrt,       reciprocal};
    return std::ranges::count(exact, unary->op) == 0;
  }
  if (const auto* pooling = root.as<Pooling>()) return pooling->op != PoolOp::max;
  if (const auto* resize = root.as<Resize>()) return resize->mode != Interpolation::nearest;
  if (const auto* reduce = root.as<Reduce>()) {
    if (reduce->op == ReduceOp::min || reduce->op == ReduceOp::max) return false;
    return (reduce->op != ReduceOp::sum && reduce->op != ReduceOp::l1) || !has_exact_sums(root);
  }
  if (const auto* gemm = root.as<Gemm>(); gemm && (gemm->alpha != 1 || gemm->beta != 1)) return true;
  if (root.as<BatchNorm>() || root.as<AffineGrid>()) return true;
  return (root.as<MatMul>() || root.as<Gemm>() || root.as<Einsum>() || root.as<Convolution>() ||
          root.as<TransposedConvolution>() || root.as<Range>()) &&
         !has_exact_sums(root);
}

Outcome evaluated(Rewriter& r, const Layer& root) {
  if (r.rounding_matters() && rounds_by_engine(root))
    return r.decline("a later step would magnify how its result is rounded");
  const std::vector<Tensor> results = evaluate(root);
  if (results.empty()) return no_match;
  Values constants;
  for (auto next = results.begin(); const Value* output : root.outputs())
    constants.push_back(output ? r.constant(*next++) : nullptr);
  return constants;
}

/// By how many bytes the file grows if constants of these values' types replace the layer. An unknown size is
/// 0.
std::int64_t growth_with(const Rewriter& r, const Layer& root, std::span<const Value* const> values) {
  std::int64_t growth = -node_bytes;
  for (const Value* value : values)
    growth += value && value->shape().is_static() ? constant_bytes(value->type()) : 0;
  return growth > 0 ? growth - freed_bytes(r, root) : growth;
}

/// Constants for the outputs, if the rules know their elements or a kernel can compute them.
Outcome computed_constants(Rewriter& r, const Layer& root) {
  const bool is_known = std::ranges::all_of(root.outputs(), has_known_numbers);
  if (!is_known && !can_evaluate(root)) return no_match;
  if (unpacks_weights(root)) return r.decline("it would unpack the weights {}", *root.input(0));
  if (root.as<Transpose>() && is_large_matrix(root.input(0)) && r.readers(root.input(0)) > 1)
    return r.decline("it would store {} a second time", *root.input(0));

  const auto checked_growth = [&](std::span<const Value* const> values) {
    const std::int64_t growth = growth_with(r, root, values);
    if (growth > 0 && !r.may_grow(growth)) throw Decline("the file would grow by {} bytes", growth);
    return growth;
  };
  std::int64_t growth = checked_growth(root.outputs());
  Outcome constants = is_known ? known_numbers(r, root) : no_match;
  if (constants.values.empty() && can_evaluate(root)) constants = evaluated(r, root);
  if (constants.values.empty()) return no_match;
  // The size of some results, such as a `NonZero`'s, shows only now.
  if (root.output() && !root.output()->shape().is_static()) growth = checked_growth(constants.values);
  if (std::abs(growth) > node_bytes) r.grow(growth);
  return constants;
}

}  // namespace

Patterns constant_rewrites() {
  return {
      on_any("constants", computed_constants),
      tied_weights(),
  };
}

}  // namespace strata::rewriting
