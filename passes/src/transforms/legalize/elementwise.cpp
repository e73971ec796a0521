#include <numbers>

#include "strata/layers/generators.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

/// Few kernels compare these.
bool is_narrow_integer(DataType dtype) { return is_integer(dtype) && bit_width(dtype) < 32; }

Outcome decompose_infinity_test(const Site& at, UnaryOp op) {
  const Operand x = at.input(0);
  if (bit_width(x.dtype()) < 32) return x.cast(DataType::float32).apply(op);
  const double largest =
      x.dtype() == DataType::float64 ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max();
  if (op == UnaryOp::is_negative_inf) return x < -largest;
  return (op == UnaryOp::is_inf ? x.apply(UnaryOp::abs) : x) > largest;
}

Outcome decompose_unary(const Site& at, const Unary& layer) {
  using enum UnaryOp;
  const Operand x = at.input(0);
  const auto& [op, given_alpha, beta] = layer;
  const double alpha = given_alpha.value_or(1);
  switch (op) {
    // Halving first keeps the product in range.
    case gelu: return x * 0.5 * ((x / std::numbers::sqrt2).apply(erf) + 1);
    case gelu_tanh:
      return x * 0.5 * (((x + x * x * x * 0.044715) * std::sqrt(2 / std::numbers::pi)).apply(tanh) + 1);
    case hard_swish: return x * x.through(Unary{hard_sigmoid, 1.0F / 6, 0.5F});
    case mish: return x * x.apply(softplus).apply(tanh);
    case swish: return x * x.times(alpha).apply(sigmoid);
    case celu:
      if (alpha > 0) return (x / alpha).apply(elu) * alpha;
      return x.apply(relu) + (((x / alpha).apply(exp) + -1.0) * alpha).apply(BinaryOp::min, x.number(0));
    case thresholded_relu: return (x > alpha).choose(x, x.number(0));
    case affine: return beta.value_or(0) == 0 ? x.times(alpha) : x.times(alpha) + *beta;
    case scaled_tanh: return activate(x, {Activation::scaled_tanh, given_alpha, beta});
    case parametric_softplus: return activate(x, {Activation::parametric_softplus, given_alpha, beta});
    case relu:
      if (is_narrow_integer(x.dtype())) return x.cast(DataType::int32).apply(relu).cast(x.dtype());
      return (x < 0).choose(x.number(0), x);
    case always_false: return x.apply(BinaryOp::less, x);
    case is_nan: return bit_width(x.dtype()) < 32 ? x.cast(DataType::float32).apply(op) : no_match;
    case is_inf:
    case is_negative_inf:
    case is_positive_inf: return decompose_infinity_test(at, op);
    default: return no_match;
  }
}

Outcome decompose_binary(const Site& at, const Binary& layer) {
  using enum BinaryOp;
  const Operand a = at.input(0);
  const Operand b = at.input(1);
  const auto& [op, align_axis] = layer;
  if (align_axis) {
    if (b.value()->shape().count() == 1 && b.rank() <= a.rank()) return a.apply(op, b);
    return a.apply(op, b.with_ones_after(a.rank() - a.axis(*align_axis) - b.rank()));
  }
  switch (op) {
    case min: return a.through(Variadic{VariadicOp::min}, {b});
    case max: return a.through(Variadic{VariadicOp::max}, {b});
    case pow: return is_floating(a.dtype()) ? at.replace_by(layer, {a, b.cast(a.dtype())}) : no_match;
    case mod: {
      if (!is_floating(a.dtype())) return no_match;
      const Operand rest = a.apply(fmod, b);
      return (rest * b.apply(UnaryOp::sign) < 0).choose(rest + b, rest);
    }
    case less_equal:
    case greater_equal:
      // A NaN is neither.
      if (is_floating(a.dtype()))
        return (op == less_equal ? a < b : a > b).apply(logical_or, a.apply(equal, b));
      return (op == less_equal ? a > b : a < b).apply(UnaryOp::logical_not);
    default: return no_match;
  }
}

Outcome decompose_variadic(const Site& at, const Variadic& layer) {
  const bool adds = layer.op == VariadicOp::sum || layer.op == VariadicOp::mean;
  const DataType dtype = at.input(0).dtype();
  if (!adds && !is_integer(dtype)) return no_match;
  Operand result = at.input(0).cast(is_narrow_integer(dtype) ? DataType::int32 : dtype);
  const std::size_t count = at.layer.inputs().size();
  for (std::size_t slot = 1; slot < count; ++slot) {
    const Operand next = at.input(slot).cast(result.dtype());
    result = adds ? result + next
                  : (layer.op == VariadicOp::min ? next < result : next > result).choose(next, result);
  }
  return layer.op == VariadicOp::mean ? result / static_cast<double>(count) : result.cast(dtype);
}

/// A bound that was an attribute is a float, whatever the data is.
Outcome decompose_clip(const Site& at, const Clip& layer) {
  Operand x = at.input(0);
  const Operand low = at.input(1).cast(x.dtype());
  const Operand high = at.input(2).cast(x.dtype());
  if (Outcome typed = at.replace_by(layer, {x, low, high}); !typed.values.empty()) return typed;
  if (low) x = x.through(Variadic{VariadicOp::max}, {low.reshape({})});
  return high ? x.through(Variadic{VariadicOp::min}, {high.reshape({})}) : x;
}

Outcome decompose_cast(const Site& at, const Cast& layer) {
  const DataType to = layer.to.value_or(at.layer.output()->dtype());
  if (to == DataType::undefined) return no_match;
  Cast plain{to};
  if (is_floating(to) && bit_width(to) <= 8) plain.saturate = layer.saturate;
  if (to == DataType::float8e8m0) plain.round_mode = layer.round_mode;
  return at.replace_by(plain, {at.input(0)});
}

Outcome decompose_dropout(const Site& at, const Dropout& layer) {
  const Operand x = at.input(0);
  if (at.input(2) && known_numbers(at.input(2)) != Ints{0}) return at.r.decline("it may be in training");
  if (!at.is_read(1)) return x;
  const Operand kept{at.r, at.r.scalar(1, layer.numeric_mask ? x.dtype() : DataType::boolean)};
  return values_of({x, x.through(ShapeOf{}).through(Fill{}, {kept})});
}

Outcome decompose_bias_activation(const Site& at, const BiasActivation& layer) {
  const auto& [activation, gated] = layer;
  const auto activated = [&](const Operand& x) { return layer.activation ? x.apply(*layer.activation) : x; };
  const Operand sum = at.input(0).plus_any(at.input(1));
  if (!gated) return activated(sum).plus_any(at.input(2));
  const Dim half = floor_div(sum.dim(-1), 2);
  return (sum.slice(-1, 0, half) * activated(sum.slice(-1, half, open_end))).plus_any(at.input(2));
}

Outcome decompose_gated_activation(const Site& at, const GatedActivation& layer) {
  const auto& [activation, alpha] = layer;
  return at.input(0).through(Unary{activation, alpha}) * at.input(1);
}

Outcome decompose_gated_add(const Site& at, const GatedAdd& /*layer*/) {
  const Operand gate =
      at.input(3) ? at.input(2).through(MatMul{}, {at.input(3)}).apply(UnaryOp::sigmoid) : at.input(2);
  return at.input(0) + at.input(1) * gate;
}

Outcome decompose_bernoulli(const Site& at, const Random& layer) {
  if (layer.distribution != Distribution::bernoulli) return no_match;
  const Operand chance = at.input(0);
  const Operand drawn = chance.through(Random{.distribution = Distribution::uniform, .seed = layer.seed});
  return (drawn < chance).cast(layer.dtype.value_or(chance.dtype()));
}

}  // namespace

Operand activate(const Operand& x, const FusedActivation& fused) {
  const auto& [activation, alpha, beta] = fused;
  const auto bound = [&](std::optional<float> end) { return end ? x.number(*end) : Operand{}; };
  switch (activation) {
    case Activation::none: return x;
    case Activation::clip: return x.through(Clip{}, {bound(alpha), bound(beta)});
    case Activation::quick_gelu: return x.through(Unary{UnaryOp::swish, alpha.value_or(1.702F)});
    case Activation::scaled_tanh:
      return x.times(beta.value_or(1)).apply(UnaryOp::tanh).times(alpha.value_or(1));
    case Activation::parametric_softplus:
      return x.times(beta.value_or(1)).apply(UnaryOp::softplus).times(alpha.value_or(1));
    default: break;
  }
  const auto op = detail::enumerator<UnaryOp>(
      [&](UnaryOp each) { return to_string(each) == to_string(fused.activation); });
  return x.through(Unary{op.value(), alpha, beta});
}

std::span<const Rule> elementwise_rules() {
  static constexpr std::array all{rule<decompose_unary>(),
                                  rule<decompose_binary>(),
                                  rule<decompose_variadic>(),
                                  rule<decompose_clip>(),
                                  rule<decompose_cast>(),
                                  rule<decompose_dropout>(),
                                  rule<decompose_bias_activation>(),
                                  rule<decompose_gated_activation>(),
                                  rule<decompose_gated_add>(),
                                  rule<decompose_bernoulli>()};
  return all;
}

}  // namespace strata::decomposition
