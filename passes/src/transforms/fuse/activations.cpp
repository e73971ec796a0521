// Activations that are decomposed into arithmetic. Most are `x * gate(x)`, for a gate that rises from 0 to 1.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "transforms/fuse/families.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

using match::Any;
using match::Coefficient;
using match::Made;
using Function = std::optional<Draft>;

/// Nothing if a constant with axes of its own has widened the result.
Function function_of(const Layer& root, const Value* x, const Unary& function) {
  return have_one_shape(*root.output(), *x) ? Function{{function, {x}}} : std::nullopt;
}

Function gelu(const Rewriter& r, const Layer& root) {
  using match::about;
  const Any x;
  if (!r.match(root, x / 2 * (1 + erf(x / about(std::numbers::sqrt2))))) return std::nullopt;
  return function_of(root, x, {UnaryOp::gelu});
}

Function gelu_tanh(const Rewriter& r, const Layer& root) {
  using match::about;
  constexpr double slope = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  const Any x;
  if (!r.match(root, x / 2 * (1 + tanh(about(slope) * (x + about(0.044715) * x * x * x)))))
    return std::nullopt;
  return function_of(root, x, {UnaryOp::gelu_tanh});
}

Function mish(const Rewriter& r, const Layer& root) {
  const Any x;
  if (!r.match(root, x * tanh(unary(UnaryOp::softplus, x)))) return std::nullopt;
  return function_of(root, x, {UnaryOp::mish});
}

Function logistic(const Rewriter& r, const Layer& root) {
  const Any x;
  if (!r.match(root, 1 / (1 + exp(-x)))) return std::nullopt;
  return function_of(root, x, {UnaryOp::sigmoid});
}

Function swish(const Rewriter& r, const Layer& root) {
  const Any x;
  const Coefficient alpha;
  if (!r.match(root, x * sigmoid(alpha * x) | x / (1 + exp(-alpha * x)))) return std::nullopt;
  const auto parameter = static_cast<float>(alpha.number());
  return std::isnormal(parameter) ? function_of(root, x, {UnaryOp::swish, parameter}) : std::nullopt;
}

/// `scale * clip(slope * x + offset, 0, high)`, which is a hard sigmoid if it rises to 1.
struct Ramp {
  [[nodiscard]] match::Form form() const { return scale * Made<Clip>{}(slope * x + offset, 0, high); }

  [[nodiscard]] std::optional<Unary> as_hard_sigmoid() const {
    if (high.number() <= 0 || !is_near(high.number() * scale.number(), 1, x->dtype())) return std::nullopt;
    return Unary{UnaryOp::hard_sigmoid, static_cast<float>(slope.number() / high.number()),
                 static_cast<float>(offset.number() / high.number())};
  }

  Any x;
  Coefficient scale;
  Coefficient slope;
  Coefficient offset;
  Coefficient high;
};

Function hard_sigmoid(const Rewriter& r, const Layer& root) {
  const Ramp ramp;
  const auto function = r.match(root, ramp.form()) ? ramp.as_hard_sigmoid() : std::nullopt;
  // A plain clip is simpler as it is.
  if (!function || !std::isnormal(*function->alpha) || (function->alpha == 1 && function->beta == 0))
    return std::nullopt;
  // `alpha * x` is rounded at the size of beta, which it then cancels.
  if (std::abs(*function->beta) > 1) return std::nullopt;
  return function_of(root, ramp.x, *function);
}

Function hard_swish(const Rewriter& r, const Layer& root) {
  const Ramp ramp;
  const Made<Unary> whole{UnaryOp::hard_sigmoid};
  if (!r.match(root, ramp.x * whole(ramp.x) | ramp.x * ramp.form())) return std::nullopt;
  const auto gate = whole ? *whole.layer().as<Unary>() : ramp.as_hard_sigmoid();
  const DataType dtype = ramp.x->dtype();
  if (!gate || !is_near(gate->alpha.value_or(0.2F), 1.0 / 6, dtype) ||
      !is_near(gate->beta.value_or(0.5F), 0.5, dtype))
    return std::nullopt;
  return function_of(root, ramp.x, {UnaryOp::hard_swish});
}

Function relu(const Rewriter& r, const Layer& root) {
  const Any x;
  // A choice between x and 0 is left alone: it makes 0 of NaN, and Relu does not.
  return r.match(root, binary(BinaryOp::max, x, 0)) ? function_of(root, x, {UnaryOp::relu}) : std::nullopt;
}

Function leaky_relu(const Rewriter& r, const Layer& root) {
  const Any x;
  const Coefficient slope;
  const match::Form is_positive = binary(BinaryOp::greater, x, 0) | binary(BinaryOp::greater_equal, x, 0);
  const match::Form below =
      (slope * x).where([&](const Value&) { return slope.number() > 0 && slope.number() < 1; });
  if (!r.match(root, binary(BinaryOp::max, x, below) | Made<Where>{}(is_positive, x, below)))
    return std::nullopt;
  return function_of(root, x, {UnaryOp::leaky_relu, static_cast<float>(slope.number())});
}

template <UnaryOp... Ops>
bool applies(const Layer& layer) {
  const auto* unary = layer.as<Unary>();
  return unary && ((unary->op == Ops) || ...);
}

bool is_gate(const Layer& layer) {
  return applies<UnaryOp::tanh, UnaryOp::sigmoid, UnaryOp::exp, UnaryOp::hard_sigmoid>(layer) ||
         layer.as<Clip>();
}

Function any_gelu(const Rewriter& r, const Layer& root) {
  const Layer* gate = is_fusable(root) ? find_under(r, root, applies<UnaryOp::erf, UnaryOp::tanh>) : nullptr;
  if (!gate || gate == &root) return std::nullopt;
  return applies<UnaryOp::erf>(*gate) ? gelu(r, root) : gelu_tanh(r, root);
}

Function any_activation(const Rewriter& r, const Layer& root) {
  const auto either = [&](auto first, auto second) {
    Function found = first(r, root);
    return found ? found : second(r, root);
  };
  if (!is_fusable(root)) return std::nullopt;
  if (binary_op_of(root) == BinaryOp::max) return either(relu, leaky_relu);
  if (root.as<Where>()) return made_by<Binary>(root.input(2)) ? leaky_relu(r, root) : std::nullopt;
  if (root.as<Clip>())
    return private_maker<Binary>(r, root.input(0)) && only_number(root.input(2)) == 1 ? hard_sigmoid(r, root)
                                                                                      : std::nullopt;
  const Layer* gate = find_under(r, root, is_gate);
  if (!gate || gate == &root) return std::nullopt;
  if (gate->as<Clip>()) return either(hard_swish, hard_sigmoid);
  switch (gate->as<Unary>()->op) {
    case UnaryOp::tanh: return mish(r, root);
    case UnaryOp::sigmoid: return swish(r, root);
    case UnaryOp::exp: return either(swish, logistic);
    default: return hard_swish(r, root);
  }
}

template <Function (*Find)(const Rewriter&, const Layer&)>
Outcome as_one_layer(Rewriter& r, const Layer& root) {
  const Function found = Find(r, root);
  return found ? found->add(r) : no_match;
}

}  // namespace

std::optional<Draft> decomposed_activation(const Rewriter& r, const Layer& last, const Strings& skipped) {
  Function found = std::ranges::count(skipped, "gelu") == 0 ? any_gelu(r, last) : std::nullopt;
  return found || std::ranges::count(skipped, "activation") > 0 ? found : any_activation(r, last);
}

Patterns activation_fusions() {
  return {on<Binary>("gelu", as_one_layer<any_gelu>).inexact(),
          on<Binary, Unary, Clip, Variadic, Where>("activation", as_one_layer<any_activation>).inexact()};
}

}  // namespace strata::fusion
