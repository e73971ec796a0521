// Norms are found in steps: first the division by the deviation, which gives a norm with a scale of 1, and
// then the scale, the bias and the casts that follow it.

#include <algorithm>

#include "strata/kernels/numbers.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/views.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/polynomial.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

/// `mean(deviations ^ 2) + epsilon`.
struct Variance {
  const Value* deviations;
  Ints axes;
  double epsilon;
};

/// `(x - mean) / sqrt(variance) * scale + bias`, where the mean, scale and bias may be null.
struct Normalization {
  const Value* x;
  const Value* mean;
  Variance variance;
  const Value* scale = nullptr;
  const Value* bias = nullptr;
};

std::optional<Ints> kept_axes(const Value* value) {
  const Layer* reduce = made_by<Reduce>(value);
  auto axes = reduce && reduce->as<Reduce>()->keep_dims ? normalized_axes(*reduce) : std::nullopt;
  if (axes) std::ranges::sort(*axes);
  return axes && !axes->empty() ? axes : std::nullopt;
}

std::optional<Variance> variance_in(const Rewriter& r, const Value* value) {
  const Polynomial formula = Polynomial::of(r, value);
  const std::vector<Factor> factors = formula.factors();
  const double epsilon = formula.coefficient({});
  if (factors.size() != 1 || factors[0].power != 1 || formula.terms().size() != (epsilon == 0 ? 1 : 2))
    return std::nullopt;
  const Value* reduced = factors[0].value;
  const auto axes = kept_axes(reduced);
  if (!axes) return std::nullopt;
  const Value* operand = reduced->producer()->input(0);
  const ReduceOp op = reduced->producer()->as<Reduce>()->op;
  Dim divisor = 1;
  for (const std::int64_t axis : op == ReduceOp::mean ? Ints{} : *axes)
    divisor = divisor * operand->shape()[static_cast<std::size_t>(axis)];
  if (!is_near(formula.coefficient(factors) * static_cast<double>(divisor.constant().value_or(0)), 1,
               value->dtype()))
    return std::nullopt;
  if (op == ReduceOp::sum_square) return Variance{operand, *axes, epsilon};
  const Polynomial square = Polynomial::of(r, operand);
  const std::vector<Factor> base = square.factors();
  if ((op != ReduceOp::mean && op != ReduceOp::sum) || base.size() != 1 || base[0].power != 1 ||
      !square.is({{1, {base[0], base[0]}}}, value->dtype()))
    return std::nullopt;
  return Variance{base[0].value, *axes, epsilon};
}

/// The norm whose variance this is: a layer norm if the deviations are from the mean over the same axes.
Normalization normalization_by(Variance variance) {
  const Layer* difference = made_by(BinaryOp::sub, variance.deviations);
  const Value* mean = difference ? difference->input(1) : nullptr;
  const bool is_centered = kept_axes(mean) == variance.axes &&
                           mean->producer()->as<Reduce>()->op == ReduceOp::mean &&
                           mean->producer()->input(0) == difference->input(0);
  if (is_centered) return {difference->input(0), mean, std::move(variance)};
  return {variance.deviations, nullptr, std::move(variance)};
}

/// A product of `1 / sqrt(variance)`, perhaps a scale and, if asked for, the deviations.
std::optional<Normalization> in_product(const Rewriter& r, const Polynomial& formula, bool has_deviations) {
  if (formula.terms().size() != 1 || formula.terms()[0].coefficient != 1) return std::nullopt;
  std::vector<Factor> factors = formula.terms()[0].factors;
  const auto take = [&](auto found) { return found != factors.end() && (factors.erase(found), true); };
  const auto root = std::ranges::find(factors, -0.5, &Factor::power);
  const auto variance = root == factors.end() ? std::nullopt : variance_in(r, root->value);
  if (!variance || !take(root)) return std::nullopt;
  if (has_deviations && !take(std::ranges::find(factors, Factor{variance->deviations}))) return std::nullopt;
  if (factors.size() > 1 || (factors.size() == 1 && factors[0].power != 1)) return std::nullopt;
  Normalization norm = normalization_by(*variance);
  if (!factors.empty()) norm.scale = factors[0].value;
  return norm;
}

/// `x * f - mean * f + bias`, with `f = scale / sqrt(variance)`, as TensorFlow writes it.
std::optional<Normalization> in_sum(const Rewriter& r, const Polynomial& formula) {
  for (const Factor& shared : formula.factors()) {
    auto norm = shared.power == 1 ? in_product(r, Polynomial::at(r, shared.value), false) : std::nullopt;
    if (!norm || !norm->mean) continue;
    std::vector<Monomial> terms{{1, {{norm->x}, shared}}, {-1, {{norm->mean}, shared}}};
    for (const Monomial& term : formula.terms()) {
      if (term.factors.size() == 1 && term.factors[0].power == 1) norm->bias = term.factors[0].value;
    }
    if (norm->bias) terms.push_back({1, {{norm->bias}}});
    if (formula.is(terms, norm->x->dtype())) return norm;
  }
  return std::nullopt;
}

const Value* filled(Rewriter& r, double number, DataType dtype, std::span<const Dim> dims) {
  // One element broadcasts, but runtimes are faster with a whole scale.
  constexpr std::int64_t most_elements = 1 << 15;
  const Shape whole{Dims{dims.begin(), dims.end()}};
  const Shape shape = whole.is_static() && surely_at_least(most_elements, whole.count()) ? whole : Shape{1};
  const auto count = static_cast<std::size_t>(shape.count().constant().value());
  return r.constant(kernels::tensor_of(dtype, shape, std::vector<double>(count, number)));
}

Proposal plain_group_norm(Rewriter& r, const Value* x, std::optional<std::int64_t> groups, float epsilon) {
  const std::span channels = x->shape().dims().subspan(1, 1);
  return {GroupNorm{.groups = groups, .epsilon = epsilon},
          {x, filled(r, 1, x->dtype(), channels), filled(r, 0, x->dtype(), channels)}};
}

Outcome spelled_norm(Rewriter& r, const Layer& root, const Target& target, bool rms) {
  const Value& result = *root.output();
  if (!is_fusable(result.dtype())) return no_match;
  const Polynomial formula = Polynomial::at(r, &result);
  const bool is_sum = formula.terms().size() > 1 && formula.terms().size() <= 3;
  const auto norm = is_sum ? in_sum(r, formula) : in_product(r, formula, true);
  if (!norm || rms != !norm->mean) return no_match;
  const Shape& shape = norm->x->shape();
  const Ints& axes = norm->variance.axes;
  const auto first = static_cast<std::size_t>(axes.front());
  if (first + axes.size() != shape.rank())
    return r.decline("the mean is over the axes {}, not the last ones", axes);
  if (!have_one_shape(result, *norm->x)) return r.decline("a constant widens {}", *norm->x);

  const auto epsilon = static_cast<float>(norm->variance.epsilon);
  const bool is_per_channel = !rms && first == 2 && shape.rank() > 3 && shape[1].is_constant();
  // Many runtimes and backends take no scale that broadcasts.
  if (!is_per_channel && !std::ranges::all_of(shape.dims().subspan(first), &Dim::is_constant))
    return r.decline("the mean is over a dynamic axis of {}, so the norm could have no whole scale",
                     *norm->x);
  const Outcome plain = target.add(
      r, is_per_channel ? plain_group_norm(r, norm->x, std::nullopt, epsilon)
                        : Proposal{LayerNorm{.axis = -std::ssize(axes), .epsilon = epsilon, .rms = rms},
                                   {norm->x, filled(r, 1, result.dtype(), shape.dims().subspan(first))}});
  if (plain.values.empty()) return no_match;
  const Value* made = plain.values[0];
  if (norm->scale) made = r.add(Binary{BinaryOp::mul}, {made, norm->scale});
  return norm->bias ? r.add(Binary{BinaryOp::add}, {made, norm->bias}) : made;
}

template <LayerKind Norm>
const Layer* private_norm(const Rewriter& r, const Value* value) {
  return value && value->shape().has_rank() ? private_maker<Norm>(r, value) : nullptr;
}

bool has_no_bias(const Layer& norm) { return !norm.input(2) || is_all(norm.input(2), 0); }

/// The norm with `parameter` as its scale or bias, if the root applies it along `dims` from `axis` on.
Outcome with_parameter(Rewriter& r, const Layer& root, const Target& target, const Layer& norm,
                       std::size_t axis, std::span<const Dim> dims) {
  const Value* parameter = root.input(root.input(0) == norm.output() ? 1 : 0);
  const bool is_scale = made_by(BinaryOp::mul, root.output()) != nullptr;
  if (!is_scale && !made_by(BinaryOp::add, root.output())) return no_match;
  if (parameter->dtype() != norm.input(0)->dtype() ||
      !lies_along(*parameter, dims, axis, norm.output()->shape().rank()) || !has_no_bias(norm) ||
      (is_scale && !is_all(norm.input(1), 1)))
    return no_match;
  Values inputs{norm.inputs().begin(), norm.inputs().end()};
  if (!is_scale && inputs.size() < 3) inputs.resize(3);
  inputs[is_scale ? 1 : 2] = r.view(parameter, {dims.begin(), dims.end()});
  return target.add(r, {norm.descriptor(), inputs});
}

/// A norm of 16-bit floats computes in float32 by itself.
Outcome without_casts(Rewriter& r, const Layer& root, const Target& target, const Layer& norm) {
  const Value* wide = norm.input(0);
  const Value* x = made_by<Cast>(wide) ? wide->producer()->input(0) : nullptr;
  if (!x || x->dtype() != root.output()->dtype() || !is_fusable(x->dtype()) ||
      wide->dtype() != DataType::float32 || !has_no_bias(norm) || !is_all(norm.input(1), 1))
    return no_match;
  return target.add(r, {norm.descriptor(), {x, filled(r, 1, x->dtype(), norm.input(1)->shape().dims())}});
}

Outcome trailing_norm(Rewriter& r, const Layer& root, const Target& target, bool rms) {
  for (const Value* input : root.inputs()) {
    const Layer* norm = private_norm<LayerNorm>(r, input);
    if (!norm || norm->as<LayerNorm>()->rms != rms) continue;
    if (root.as<Cast>()) return input == root.input(0) ? without_casts(r, root, target, *norm) : no_match;
    const auto axes = normalized_axes(*norm);
    if (!axes || (rms && !made_by(BinaryOp::mul, root.output()))) continue;
    const auto first = static_cast<std::size_t>(axes->front());
    if (Outcome outcome = with_parameter(r, root, target, *norm, first, input->shape().dims().subspan(first));
        !outcome.values.empty())
      return outcome;
  }
  return root.as<Cast>() ? no_match : spelled_norm(r, root, target, rms);
}

/// The epsilon of a layer that only normalizes each [i, j, ...] of a value.
std::optional<float> epsilon_of_plain_norm(const Rewriter& r, const Value* value) {
  const Layer* instance = private_norm<GroupNorm>(r, value);
  const Layer* norm = instance ? instance : private_norm<LayerNorm>(r, value);
  if (!norm || norm->input(3) || norm->input(4) || !has_no_bias(*norm) || !is_all(norm->input(1), 1))
    return std::nullopt;
  if (const auto* layer = norm->as<LayerNorm>())
    return !layer->rms && normalized_axes(*norm) == Ints{2} ? std::optional{layer->epsilon} : std::nullopt;
  const float epsilon = norm->as<GroupNorm>()->epsilon;
  return norm->descriptor() == GroupNorm{.epsilon = epsilon} ? std::optional{epsilon} : std::nullopt;
}

/// [batch, channels, ...] is viewed as [batch, groups, ...], normalized, and viewed as before.
Outcome norm_of_groups(Rewriter& r, const Layer& root, const Target& target) {
  const Value* grouped = root.input(0);
  const auto epsilon = epsilon_of_plain_norm(r, grouped);
  const Value* x = epsilon ? viewed_value(grouped->producer()->input(0)) : nullptr;
  if (!x || x->shape().rank() < 2 || grouped->shape().rank() < 3 || !is_fusable(x->dtype())) return no_match;
  if (!have_one_shape(*x, *root.output())) return r.decline("{} does not get its shape back", *x);
  const auto groups = grouped->shape()[1].constant();
  const auto channels = x->shape()[1].constant();
  if (groups < 1 || !channels || *channels % *groups != 0 ||
      !surely_equal(x->shape()[0], grouped->shape()[0]))
    return r.decline("{} does not hold groups of the channels of {}", *grouped, *x);
  return target.add(r, plain_group_norm(r, x, groups, *epsilon));
}

}  // namespace

Outcome layer_norm(Rewriter& r, const Layer& root, const Target& target) {
  return trailing_norm(r, root, target, false);
}

Outcome rms_norm(Rewriter& r, const Layer& root, const Target& target) {
  return trailing_norm(r, root, target, true);
}

Outcome group_norm(Rewriter& r, const Layer& root, const Target& target) {
  if (!root.as<Binary>()) return norm_of_groups(r, root, target);
  for (const Value* input : root.inputs()) {
    const Layer* norm = private_norm<GroupNorm>(r, input);
    const auto* own = norm ? norm->as<GroupNorm>() : nullptr;
    if (!own || own->silu || own->per_group_parameters) continue;
    const std::size_t axis = own->layout == Layout::channels_last ? input->shape().rank() - 1 : 1;
    return with_parameter(r, root, target, *norm, axis, input->shape().dims().subspan(axis, 1));
  }
  return no_match;
}

}  // namespace strata::fusion
