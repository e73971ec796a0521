#include "strata/layers/normalization.hpp"

#include <numeric>

#include "evaluators.hpp"

namespace strata::kernels {
namespace {

Tensor deviation_of(const Tensor& variance, float epsilon) {
  return elementwise(UnaryOp::sqrt, variance + Tensor::scalar(epsilon));
}

/// Of float64 elements, over the axes from `first` on.
struct Moments {
  Moments(const Tensor& x, std::size_t first, float epsilon, bool centers)
      : mean(centers ? mean_from(x, first) : Tensor::scalar(0.0)),
        centered(x - mean),
        deviation(deviation_of(mean_from(centered * centered, first), epsilon)) {}

  [[nodiscard]] static Tensor mean_from(const Tensor& x, std::size_t first) {
    Ints axes(x.shape().rank() - first);
    std::iota(axes.begin(), axes.end(), static_cast<std::int64_t>(first));
    return reduced(ReduceOp::mean, x, axes);
  }

  Tensor mean;
  Tensor centered;
  Tensor deviation;
};

Result batch_norm_layer(const Site& at) {
  const BatchNorm& layer = at.as<BatchNorm>();
  if (layer.training || !layer.spatial || at.layer.outputs().size() > 1) return std::nullopt;
  const auto parameter = [&](std::size_t slot) { return per_channel(at.doubles(slot), at.shape().rank()); };
  return at.result((at.doubles() - parameter(3)) / deviation_of(parameter(4), layer.epsilon) * parameter(1) +
                   parameter(2));
}

Result layer_norm_layer(const Site& at) {
  const LayerNorm& layer = at.as<LayerNorm>();
  if (!is_finite(at.operand()) || (layer.rms && at.slot == 1)) return std::nullopt;
  const Moments moments{at.doubles(), at.axis(), layer.epsilon, !layer.rms};
  if (at.slot > 0) return at.result(at.slot == 1 ? moments.mean : Tensor::scalar(1.0) / moments.deviation);
  const Tensor scaled = moments.centered / moments.deviation * at.operand(1);
  return at.result(at.has(2) ? scaled + at.operand(2) : scaled);
}

Result group_norm_layer(const Site& at) {
  const GroupNorm& layer = at.as<GroupNorm>();
  const Ints sizes = at.sizes();
  if (layer.silu || layer.layout != Layout::channels_first || at.has(3) || at.has(4) || at.slot > 0 ||
      sizes.size() < 2 || at.operand(1).count() == 0 || !is_finite(at.operand()))
    return std::nullopt;
  const auto in_parts = [&](const Tensor& x, std::int64_t parts) {
    return reshaped(x, {sizes[0], parts, x.count() / sizes[0] / parts});
  };
  const Moments moments{in_parts(at.doubles(), layer.groups.value_or(sizes[1])), 2, layer.epsilon, true};
  const Tensor normalized = in_parts(moments.centered / moments.deviation, at.operand(1).count());
  return at.result(normalized * per_channel(at.operand(1), 3) + per_channel(at.operand(2), 3));
}

Result lp_norm_layer(const Site& at) {
  const std::int64_t p = at.as<LpNorm>().p;
  if ((p != 1 && p != 2) || !is_finite(at.operand())) return std::nullopt;
  const Tensor norms = reduced(p == 1 ? ReduceOp::l1 : ReduceOp::l2, at.operand(), at.axes());
  // Runtimes make zeros or NaNs of a row of zeros.
  return extremes(norms).least > 0 && is_finite(norms) ? Result{at.operand() / norms} : std::nullopt;
}

}  // namespace

Evaluators normalization_evaluators() {
  return {
      {BatchNorm::kind, batch_norm_layer},
      {LayerNorm::kind, layer_norm_layer},
      {GroupNorm::kind, group_norm_layer},
      {LpNorm::kind, lp_norm_layer},
  };
}

}  // namespace strata::kernels
