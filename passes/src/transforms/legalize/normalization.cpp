#include "strata/layers/normalization.hpp"

#include "strata/layers/generators.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/legalize/decompositions.hpp"
#include "transforms/support/affine.hpp"

namespace strata::decomposition {
namespace {

/// A parameter, or one for each sample, lined up with the channels of `x`.
Operand along_channels(const Operand& parameter, const Operand& x) {
  return parameter && parameter.rank() <= 2 ? parameter.with_ones_after(x.rank() - 2) : parameter;
}

Outcome decompose_batch_norm(const Site& at, const BatchNorm& layer) {
  const auto& [epsilon, momentum, training, spatial] = layer;
  if (training) {
    // Newer operators do not give the batch's own mean and variance.
    if (at.layer.outputs().size() <= 3 || at.is_read(3) || at.is_read(4)) return no_match;
    return at.r.add(layer, values_of(at.inputs()), 3);
  }
  const Operand x =
      at.input(0).cast(at.input(0).dtype() == DataType::float64 ? DataType::float64 : DataType::float32);
  const auto parameter = [&](std::size_t slot) {
    const Operand given = at.input(slot).cast(x.dtype());
    return layer.spatial ? along_channels(given, x) : given;
  };
  const auto [scale, shift] =
      rewriting::batch_norm_as_affine(parameter(1), parameter(2), parameter(3), parameter(4), epsilon);
  return (x * scale + shift).cast(at.input(0).dtype());
}

/// The standard operator has one dtype for the data and the result.
Outcome layer_norm_in_one_dtype(const Site& at, const LayerNorm& layer) {
  const DataType dtype = at.output().dtype();
  if (layer.rms || dtype != layer.compute_dtype || dtype == at.input(0).dtype()) return no_match;
  return at.offer(layer, {at.input(0).cast(dtype), at.input(1), at.input(2)});
}

Outcome decompose_layer_norm(const Site& at, const LayerNorm& layer) {
  const auto& [axis, epsilon, rms, compute_dtype] = layer;
  const Operand x = at.input(0).cast(compute_dtype);
  const Ints axes = axis < 0 ? counting(axis, 0) : counting(axis, x.rank());
  const Operand mean = rms ? Operand{} : x.reduce(ReduceOp::mean, axes);
  const Operand centered = rms ? x : x - mean;
  const Operand variance = centered.apply(BinaryOp::pow, x.number(2)).reduce(ReduceOp::mean, axes);
  const Operand deviation = (variance + epsilon).apply(UnaryOp::sqrt);
  const Operand scaled = (centered / deviation).cast(at.input(1).dtype()) * at.input(1);
  const Operand result = scaled.plus_any(at.input(2)).cast(at.output().dtype());
  return values_of({result, mean, at.is_read(2) ? deviation.apply(UnaryOp::reciprocal) : Operand{}});
}

Outcome decompose_skip_layer_norm(const Site& at, const SkipLayerNorm& layer) {
  const auto& [epsilon, rms] = layer;
  const Operand sum = (at.input(0) + at.input(1)).plus_any(at.input(4));
  Values inputs = values_of({sum, at.input(2)});
  if (at.input(3)) inputs.push_back(at.layer.input(3));
  Values results =
      at.r.add(LayerNorm{.epsilon = epsilon, .rms = rms}, inputs, at.is_read(1) || at.is_read(2) ? 3 : 1);
  results.resize(3);
  results.push_back(sum.value());
  return results;
}

Outcome decompose_group_norm(const Site& at, const GroupNorm& layer) {
  const auto& [groups, epsilon, per_group_parameters, silu, compute_dtype, layout] = layer;
  const GroupNorm of_each_channel{.epsilon = epsilon};
  if (Descriptor{layer} == of_each_channel && !at.input(3) && !at.input(4) && !at.layer.output(1))
    return no_match;
  const Operand data = at.input(0);
  const Operand sum =
      data.plus_any(along_channels(at.input(3), data)).plus_any(along_channels(at.input(4), data));
  const Operand x = sum.cast(data.dtype() == DataType::float64 ? data.dtype() : compute_dtype);
  const Operand scale = at.input(1).cast(x.dtype());
  const Operand bias = at.input(2).cast(x.dtype());
  Operand result;
  if (groups) {
    const auto filled = [&](double amount) {
      return x.integers({*layer.groups}).through(Fill{}, {x.number(amount)});
    };
    const Shape& shape = x.value()->shape();
    const Operand grouped =
        shape.has_rank()
            ? x.reshape({x.dim(0), *groups, floor_div(product(shape.dims().subspan(1)), *groups)})
            : x.through(Reshape{}, {x.integers({0, *groups, -1})});
    result = grouped
                 .through(of_each_channel,
                          {per_group_parameters ? scale : filled(1), per_group_parameters ? bias : filled(0)})
                 .through(Reshape{}, {x.through(ShapeOf{})});
    if (!per_group_parameters) result = result * along_channels(scale, x) + along_channels(bias, x);
  } else {
    result = x.through(of_each_channel, {scale, bias});
  }
  return values_of({(silu ? result.apply(UnaryOp::swish) : result).cast(data.dtype()), sum});
}

Outcome decompose_gated_rms_norm(const Site& at, const GatedRmsNorm& layer) {
  const auto& [epsilon, sigmoid] = layer;
  const Operand x = at.input(0).cast(DataType::float32);
  const Operand scale = at.input(1).cast(x.dtype());
  Dims runs = x.dims();
  runs.back() = floor_div(runs.back(), scale.dim(0));
  runs.push_back(scale.dim(0));
  const Operand normalized = x.reshape(runs).through(LayerNorm{.epsilon = epsilon, .rms = true}, {scale});
  const Operand gate = at.input(2).cast(x.dtype()).apply(sigmoid ? UnaryOp::sigmoid : UnaryOp::swish);
  return (normalized.reshape(x.dims()) * gate).cast(at.input(0).dtype());
}

Outcome decompose_mean_variance_norm(const Site& at, const MeanVarianceNorm& layer) {
  const auto& [axes, epsilon, centers_only] = layer;
  const Operand data = at.input(0);
  const Operand x = bit_width(data.dtype()) < 32 ? data.cast(DataType::float32) : data;
  Ints present = axes.empty() ? counting(0, x.rank()) : axes;
  std::erase_if(present, [&](std::int64_t axis) { return axis >= x.rank(); });
  const Operand centered = x - x.reduce(ReduceOp::mean, present);
  if (centers_only) return centered.cast(data.dtype());
  const Operand deviation = (centered * centered).reduce(ReduceOp::mean, present).apply(UnaryOp::sqrt);
  return (centered / (deviation + epsilon)).cast(data.dtype());
}

Outcome decompose_image_scaler(const Site& at, const ImageScaler& layer) {
  const auto& [scale, bias] = layer;
  const Operand x = at.input(0);
  return x.times(scale) + at.constant(Tensor::of({std::ssize(bias), 1, 1}, bias)).cast(x.dtype());
}

}  // namespace

std::span<const Rule> normalization_rules() {
  static constexpr std::array all{rule<decompose_batch_norm>(),         rule<layer_norm_in_one_dtype>(),
                                  rule<decompose_layer_norm>(),         rule<decompose_skip_layer_norm>(),
                                  rule<decompose_group_norm>(),         rule<decompose_gated_rms_norm>(),
                                  rule<decompose_mean_variance_norm>(), rule<decompose_image_scaler>()};
  return all;
}

}  // namespace strata::decomposition
