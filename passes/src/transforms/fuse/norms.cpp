// Norms are found in steps: first the division by the deviation, which gives a norm with a scale of 1, and
// then the scale, the bias and the casts that follow it.

#include <algorithm>
#include <cmath>

#include "strata/layers/normalization.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/values.hpp"
#include "transforms/support/queries.hpp"

namespace strata::fusion {
namespace {

using rewriting::is_all;

/// `(x - mean) / sqrt(variance + epsilon) * scale + bias`, where the scale and bias may be null.
struct Normalization {
  const Value* x;
  Ints axes;
  double epsilon;
  /// It subtracts no mean.
  bool rms;
  const Value* scale;
  const Value* bias;
};

/// The sorted axes of a reduction that keeps them; none for any other.
Ints kept_axes(const Layer& reduce) {
  Ints axes = reduce.as<Reduce>()->keep_dims ? normalized_axes(reduce).value_or(Ints{}) : Ints{};
  std::ranges::sort(axes);
  return axes;
}

bool is_square_root(const Layer& layer) {
  return made_by(UnaryOp::sqrt, layer.output()) ||
         (binary_op_of(layer) == BinaryOp::pow && std::abs(only_number(layer.input(1)).value_or(0)) == 0.5);
}

bool scales_a_mean(const Layer& layer) {
  return binary_op_of(layer) == BinaryOp::mul &&
         (made_by<Reduce>(layer.input(0)) || made_by<Reduce>(layer.input(1)));
}

std::optional<Normalization> normalization_at(const Rewriter& r, const Layer& root) {
  using namespace match;
  // TensorFlow multiplies the formula out, so that it ends in a sum.
  const bool is_sum = binary_op_of(root) == BinaryOp::add || binary_op_of(root) == BinaryOp::sub;
  if (!find_under(r, root, is_sum ? scales_a_mean : is_square_root)) return std::nullopt;
  const Any x;
  const Any center;
  const Any deviations;
  const Any scale;
  const Any bias;
  const Coefficient share;
  const Coefficient epsilon;
  const Made<Reduce> reduce;
  const auto by = [&](ReduceOp op) { return [&reduce, op](const Value&) { return reduce->op == op; }; };
  const Form of_squares = reduce(square(deviations));
  const Form squares = of_squares.where(by(ReduceOp::mean)) | of_squares.where(by(ReduceOp::sum)) |
                       reduce(deviations).where(by(ReduceOp::sum_square));
  const Form factor = (1 | scale) / sqrt(share * squares + epsilon);
  if (!r.match(root, is_sum ? (x - center.where([](const Value& value) { return made_by<Reduce>(&value); })) *
                                      factor +
                                  (0 | bias)
                            : deviations * factor))
    return std::nullopt;

  // The variance is the mean of the squares, so a sum must be divided by their number.
  const Ints axes = kept_axes(reduce.layer());
  Dim count = 1;
  for (const std::int64_t axis : reduce->op == ReduceOp::mean ? Ints{} : axes)
    count = count * reduce.layer().input(0)->shape()[static_cast<std::size_t>(axis)];
  const double whole = share.number() * static_cast<double>(count.constant().value_or(0));
  if (axes.empty() || !is_near(whole, 1, deviations->dtype())) return std::nullopt;

  const Made<Reduce> mean{ReduceOp::mean};
  const bool is_centered = has_form(deviations, x - mean(x)) && kept_axes(mean.layer()) == axes;
  if (is_sum && (!is_centered || mean.layer().output() != center)) return std::nullopt;
  return Normalization{is_centered ? x : deviations, axes, epsilon.number(), !is_centered, scale, bias};
}

const Value* filled(Rewriter& r, double number, DataType dtype, std::span<const Dim> dims) {
  // One element broadcasts, but runtimes are faster with a whole scale.
  constexpr std::int64_t most_elements = 1 << 15;
  const Shape whole{Dims{dims.begin(), dims.end()}};
  const Shape shape = whole.is_static() && surely_at_least(most_elements, whole.count()) ? whole : Shape{1};
  const auto count = static_cast<std::size_t>(shape.count().constant().value());
  return r.constant(tensor_of(dtype, shape, std::vector<double>(count, number)));
}

Draft plain_group_norm(Rewriter& r, const Value* x, std::optional<std::int64_t> groups, float epsilon) {
  const std::span channels = x->shape().dims().subspan(1, 1);
  return {GroupNorm{.groups = groups, .epsilon = epsilon},
          {x, filled(r, 1, x->dtype(), channels), filled(r, 0, x->dtype(), channels)}};
}

Outcome decomposed_norm(Rewriter& r, const Layer& root, bool rms) {
  const auto norm = normalization_at(r, root);
  if (!norm || norm->rms != rms) return no_match;
  const Value& result = *root.output();
  const Shape& shape = norm->x->shape();
  const Ints& axes = norm->axes;
  const auto first = static_cast<std::size_t>(axes.front());
  if (first + axes.size() != shape.rank())
    return r.decline("the mean is over the axes {}, not the last ones", axes);
  if (!have_one_shape(result, *norm->x)) return r.decline("a constant widens {}", *norm->x);

  const auto epsilon = static_cast<float>(norm->epsilon);
  const bool is_per_channel = !rms && first == 2 && shape.rank() > 3 && shape[1].is_constant();
  // Many runtimes and backends take no scale that broadcasts.
  if (!is_per_channel && !std::ranges::all_of(shape.dims().subspan(first), &Dim::is_constant))
    return r.decline("the mean is over a dynamic axis of {}, so the norm could have no whole scale",
                     *norm->x);
  const Value* made = is_per_channel
                          ? plain_group_norm(r, norm->x, std::nullopt, epsilon).add(r)
                          : r.add(LayerNorm{.axis = -std::ssize(axes), .epsilon = epsilon, .rms = rms},
                                  {norm->x, filled(r, 1, result.dtype(), shape.dims().subspan(first))});
  if (norm->scale) made = r.add(Binary{BinaryOp::mul}, {made, norm->scale});
  return norm->bias ? r.add(Binary{BinaryOp::add}, {made, norm->bias}) : made;
}

template <LayerKind Norm>
const Layer* private_norm(const Rewriter& r, const Value* value) {
  return value && value->shape().has_rank() ? private_maker<Norm>(r, value) : nullptr;
}

bool has_no_bias(const Layer& norm) { return !norm.input(2) || is_all(norm.input(2), 0); }

/// The norm with `parameter` as its scale or bias, if the root applies it along `dims` from `axis` on.
Outcome with_parameter(Rewriter& r, const Layer& root, const Layer& norm, std::size_t axis,
                       std::span<const Dim> dims) {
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
  return r.add(norm.descriptor(), inputs);
}

/// A norm of 16-bit floats computes in float32 by itself.
Outcome without_casts(Rewriter& r, const Layer& root, const Layer& norm, Consumer consumer) {
  const Value* wide = norm.input(0);
  const Value* x = made_by<Cast>(wide) ? wide->producer()->input(0) : nullptr;
  if (!x || x->dtype() != root.output()->dtype() || wide->dtype() != DataType::float32 ||
      !has_no_bias(norm) || !is_all(norm.input(1), 1))
    return no_match;
  if (x->dtype() == DataType::bfloat16 && consumer != Consumer::backend)
    return r.decline("not every runtime can normalize a {}", x->dtype());
  return r.add(norm.descriptor(), {x, filled(r, 1, x->dtype(), norm.input(1)->shape().dims())});
}

Outcome trailing_norm(Rewriter& r, const Layer& root, bool rms, Consumer consumer) {
  if (!is_fusable(root)) return no_match;
  for (const Value* input : root.inputs()) {
    const Layer* norm = private_norm<LayerNorm>(r, input);
    if (!norm || norm->as<LayerNorm>()->rms != rms) continue;
    if (root.as<Cast>()) return input == root.input(0) ? without_casts(r, root, *norm, consumer) : no_match;
    const auto axes = normalized_axes(*norm);
    if (!axes || (rms && !made_by(BinaryOp::mul, root.output()))) continue;
    const auto first = static_cast<std::size_t>(axes->front());
    if (Outcome outcome = with_parameter(r, root, *norm, first, input->shape().dims().subspan(first));
        !outcome.values.empty())
      return outcome;
  }
  return root.as<Cast>() ? no_match : decomposed_norm(r, root, rms);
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
Outcome norm_of_groups(Rewriter& r, const Layer& root) {
  const Value* grouped = root.input(0);
  const auto epsilon = epsilon_of_plain_norm(r, grouped);
  const Value* x = epsilon ? viewed_value(grouped->producer()->input(0)) : nullptr;
  if (!x || x->shape().rank() < 2 || grouped->shape().rank() < 3 || !is_fusable(root)) return no_match;
  if (!have_one_shape(*x, *root.output())) return r.decline("{} does not get its shape back", *x);
  const auto groups = grouped->shape()[1].constant();
  const auto channels = x->shape()[1].constant();
  if (groups < 1 || !channels || *channels % *groups != 0 ||
      !surely_equal(x->shape()[0], grouped->shape()[0]))
    return r.decline("{} does not hold groups of the channels of {}", *grouped, *x);
  return plain_group_norm(r, x, groups, *epsilon).add(r);
}

Outcome group_norm(Rewriter& r, const Layer& root) {
  if (!root.as<Binary>()) return norm_of_groups(r, root);
  for (const Value* input : root.inputs()) {
    const Layer* norm = private_norm<GroupNorm>(r, input);
    const auto* own = norm ? norm->as<GroupNorm>() : nullptr;
    if (!own || own->silu || own->per_group_parameters) continue;
    const std::size_t axis = own->layout == Layout::channels_last ? input->shape().rank() - 1 : 1;
    return with_parameter(r, root, *norm, axis, input->shape().dims().subspan(axis, 1));
  }
  return no_match;
}

}  // namespace

Patterns norm_fusions(Consumer consumer) {
  const auto layer_norm = [=](Rewriter& r, const Layer& root) {
    return trailing_norm(r, root, false, consumer);
  };
  const auto rms_norm = [=](Rewriter& r, const Layer& root) {
    return trailing_norm(r, root, true, consumer);
  };
  return {on<Binary, Cast>("layer-norm", layer_norm).inexact(),
          on<Binary, Cast>("rms-norm", rms_norm).inexact(),
          on<Binary, Reshape>("group-norm", group_norm).inexact()};
}

}  // namespace strata::fusion
