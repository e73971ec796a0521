// Activations that are spelled out in arithmetic. Most are `x * gate(x)`, for a gate that rises from 0 to 1.

#include <cmath>
#include <numbers>

#include "strata/kernels/numbers.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/polynomial.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

/// `slope * x + offset`.
struct Line {
  const Value* x;
  double slope = 1;
  double offset = 0;
};

Line line_in(const Rewriter& r, const Value* value) {
  const Polynomial formula = Polynomial::of(r, value);
  const std::vector<Factor> factors = formula.factors();
  if (factors.size() != 1 || factors[0].power != 1) return {value};
  const Line line{factors[0].value, formula.coefficient(factors), formula.coefficient({})};
  const bool is_all = line.slope != 0 && formula.terms().size() == (line.offset == 0 ? 1 : 2);
  return is_all ? line : Line{value};
}

/// The line that `scale * gate` clamps to [0, 1].
std::optional<Line> clamped_line(const Rewriter& r, const Value* gate, double scale) {
  const Layer* layer = gate->producer();
  if (made_by(UnaryOp::hard_sigmoid, gate) && scale == 1) {
    const Unary& function = *layer->as<Unary>();
    return Line{layer->input(0), function.alpha.value_or(0.2F), function.beta.value_or(0.5F)};
  }
  if (!made_by<Clip>(gate) || kernels::only_number(layer->input(1)) != 0) return std::nullopt;
  const double high = kernels::only_number(layer->input(2)).value_or(0);
  if (high <= 0 || !is_near(high * scale, 1, gate->dtype())) return std::nullopt;
  const Line line = line_in(r, layer->input(0));
  return Line{line.x, line.slope / high, line.offset / high};
}

/// The line whose sigmoid the factor is.
std::optional<Line> logistic_line(const Rewriter& r, const Factor& gate) {
  if (const Layer* sigmoid = made_by(UnaryOp::sigmoid, gate.value); sigmoid && gate.power == 1)
    return line_in(r, sigmoid->input(0));
  if (gate.power != -1) return std::nullopt;
  const Line sum = line_in(r, gate.value);
  const Layer* exp = made_by(UnaryOp::exp, sum.x);
  if (!exp || sum.slope != 1 || sum.offset != 1 || r.readers(sum.x) != 1) return std::nullopt;
  const Line negated = line_in(r, exp->input(0));
  return Line{negated.x, -negated.slope, -negated.offset};
}

/// x / 2 * (1 + gate), where the gate is erf(x / sqrt(2)) or tanh(sqrt(2 / pi) * (x + 0.044715 * x ^ 3)).
std::optional<Unary> gelu_of(const Rewriter& r, const Value* x, const Value* gate) {
  const auto takes = [&](UnaryOp op, const std::vector<Monomial>& terms) {
    const Layer* layer = made_by(op, gate);
    return layer && Polynomial::of(r, layer->input(0)).is(terms, x->dtype());
  };
  constexpr double slope = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  if (takes(UnaryOp::erf, {{1 / std::numbers::sqrt2, {{x}}}})) return Unary{UnaryOp::gelu};
  if (takes(UnaryOp::tanh, {{slope, {{x}}}, {slope * 0.044715, {{x}, {x}, {x}}}}))
    return Unary{UnaryOp::gelu_tanh};
  return std::nullopt;
}

std::optional<Unary> gated(const Rewriter& r, const Polynomial& formula, const Value* x, const Factor& gate) {
  const DataType dtype = x->dtype();
  if (r.readers(gate.value) != 1) return std::nullopt;
  if (gate.power == 1 && formula.is({{0.5, {{x}}}, {0.5, {{x}, gate}}}, dtype))
    return gelu_of(r, x, gate.value);
  const double scale = formula.coefficient({{x}, gate});
  if (formula.terms().size() != 1) return std::nullopt;
  if (const auto line = gate.power == 1 ? clamped_line(r, gate.value, scale) : std::nullopt) {
    const bool fits =
        line->x == x && is_near(line->slope, 1.0 / 6, dtype) && is_near(line->offset, 0.5, dtype);
    return fits ? std::optional{Unary{UnaryOp::hard_swish}} : std::nullopt;
  }
  if (scale != 1) return std::nullopt;
  if (const auto line = logistic_line(r, gate); line && line->x == x && line->offset == 0)
    return Unary{UnaryOp::swish, static_cast<float>(line->slope)};
  const Layer* tanh = gate.power == 1 ? made_by(UnaryOp::tanh, gate.value) : nullptr;
  const Layer* softplus = tanh ? made_by(UnaryOp::softplus, tanh->input(0)) : nullptr;
  return softplus && softplus->input(0) == x ? std::optional{Unary{UnaryOp::mish}} : std::nullopt;
}

std::optional<Proposal> hard_sigmoid(const Rewriter& r, const Value* gate, double scale) {
  const auto line = made_by<Clip>(gate) ? clamped_line(r, gate, scale) : std::nullopt;
  if (!line || (line->slope == 1 && line->offset == 0)) return std::nullopt;
  return Proposal{
      Unary{UnaryOp::hard_sigmoid, static_cast<float>(line->slope), static_cast<float>(line->offset)},
      {line->x}};
}

std::optional<Proposal> in_arithmetic(const Rewriter& r, const Value* value) {
  const Polynomial formula = Polynomial::at(r, value);
  const std::vector<Factor> factors = formula.factors();
  if (factors.size() == 2) {
    for (const auto& [x, gate] : {std::pair{factors[0], factors[1]}, std::pair{factors[1], factors[0]}}) {
      if (const auto unary = x.power == 1 ? gated(r, formula, x.value, gate) : std::nullopt)
        return Proposal{*unary, {x.value}};
    }
  }
  if (factors.size() != 1 || formula.terms().size() != 1 || r.readers(factors[0].value) != 1)
    return std::nullopt;
  const double scale = formula.coefficient(factors);
  if (factors[0].power == 1) return hard_sigmoid(r, factors[0].value, scale);
  const auto line = logistic_line(r, factors[0]);
  if (!line || scale != 1 || line->slope != 1 || line->offset != 0) return std::nullopt;
  return Proposal{Unary{UnaryOp::sigmoid}, {line->x}};
}

/// `x` where it is positive, and `below` elsewhere.
std::optional<Proposal> rectifier(const Rewriter& r, const Value* x, const Value* below) {
  if (kernels::only_number(below) == 0) return Proposal{Unary{UnaryOp::relu}, {x}};
  const Line line = line_in(r, below);
  if (line.x != x || line.offset != 0 || line.slope <= 0 || line.slope >= 1) return std::nullopt;
  return Proposal{Unary{UnaryOp::leaky_relu, static_cast<float>(line.slope)}, {x}};
}

std::optional<Proposal> in_choice(const Rewriter& r, const Layer& layer) {
  if (!layer.as<Where>()) {
    const auto found = rectifier(r, layer.input(0), layer.input(1));
    return found ? found : rectifier(r, layer.input(1), layer.input(0));
  }
  // A choice between x and 0 is left alone: it makes 0 of NaN, and Relu does not.
  for (const BinaryOp op : {BinaryOp::greater, BinaryOp::greater_equal}) {
    const Layer* test = made_by(op, layer.input(0));
    if (test && test->input(0) == layer.input(1) && kernels::only_number(test->input(1)) == 0 &&
        layer.input(2)->producer())
      return rectifier(r, layer.input(1), layer.input(2));
  }
  return std::nullopt;
}

Outcome activation_of_family(Rewriter& r, const Layer& root, const Target& target, std::string_view family) {
  const auto found = spelled_activation(r, root.output());
  return found && family_of(*found) == family ? target.add(r, *found) : no_match;
}

}  // namespace

std::optional<Proposal> spelled_activation(const Rewriter& r, const Value* value) {
  const Layer* layer = value->producer();
  if (!layer || !is_fusable(value->dtype())) return std::nullopt;
  const bool is_choice = layer->as<Where>() || is_pairwise(*layer, BinaryOp::max, VariadicOp::max);
  auto found = is_choice           ? in_choice(r, *layer)
               : layer->as<Clip>() ? hard_sigmoid(r, value, 1)
                                   : in_arithmetic(r, value);
  // A constant with axes of its own may have widened the result.
  return found && have_one_shape(*value, *found->inputs[0]) ? found : std::nullopt;
}

std::string_view family_of(const Proposal& activation) {
  const UnaryOp op = activation.descriptor.as<Unary>()->op;
  return op == UnaryOp::gelu || op == UnaryOp::gelu_tanh ? "gelu" : "activation";
}

Outcome gelu(Rewriter& r, const Layer& root, const Target& target) {
  return activation_of_family(r, root, target, "gelu");
}

Outcome activation(Rewriter& r, const Layer& root, const Target& target) {
  return activation_of_family(r, root, target, "activation");
}

}  // namespace strata::fusion
