// Convolutions and poolings. Once the data is padded, a window's element lies at the sum of its place and its
// tap.

#include <algorithm>
#include <cmath>

#include "evaluators.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::kernels {
namespace {

/// How windows move along one spatial axis.
struct Sweep {
  std::int64_t results;
  std::int64_t stride;
  std::int64_t taps;
  std::int64_t dilation;
  std::int64_t pad_before;
  /// Each element of the data lies this far from the next, with padding between them.
  std::int64_t spacing = 1;

  [[nodiscard]] std::int64_t span() const { return (taps - 1) * dilation + 1; }
};

using Sweeps = std::vector<Sweep>;

/// Throws a `Fault` unless each number is known, and too small for its products to overflow.
Sweeps sweeps_of(const Site& at) {
  const auto checked = [](const Dim& dim, std::int64_t least) {
    const std::int64_t number = dim.constant().value_or(-1);
    if (number < least || number > most_terms) throw Fault(Code::limit, "its window is unknown or too large");
    return number;
  };
  const ExplicitWindow window = explicit_window(at.layer).value_or(ExplicitWindow{});
  if (window.kernel.size() + 2 != at.operand().shape().rank() || window.kernel.empty())
    throw Fault(Code::limit, "its window is unknown");
  Sweeps sweeps;
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    sweeps.push_back({checked(at.shape()[axis + 2], 1), checked(window.strides[axis], 1),
                      checked(window.kernel[axis], 1), checked(window.dilations[axis], 1),
                      checked(window.pads[axis], 0)});
  }
  return sweeps;
}

/// The padded data, with tracks for its batch, its channels, the results' spatial axes, and the taps.
Factor windows_of(const Tensor& data, const Sweeps& sweeps, double filler) {
  Tracks tracks = tracks_of(data);
  for (std::size_t axis = 2; const Sweep& sweep : sweeps) {
    const Track plain = tracks[axis];
    tracks[axis++] = {(sweep.results - 1) * sweep.stride + sweep.span(), [=](std::int64_t place) {
                        place -= sweep.pad_before;
                        const bool is_inside =
                            place >= 0 && place % sweep.spacing == 0 && place / sweep.spacing < plain.size;
                        return is_inside ? plain.offset(place / sweep.spacing) : Track::gap;
                      }};
  }
  if (count_of(tracks) > 0x1p24 + 4 * static_cast<double>(data.count()))
    throw Fault(Code::limit, "its padding is too large");
  Dims dims;
  for (const Track& track : tracks) dims.emplace_back(track.size);
  const Tensor padded =
      picked(data, dims, tracks, tensor_of(data.dtype(), Shape::scalar(), std::vector{filler}));

  const Ints strides = strides_of(padded);
  tracks = tracks_of(padded);
  for (std::size_t axis = 2; const Sweep& sweep : sweeps) {
    tracks[axis] = Track::evenly(sweep.results, sweep.stride * strides[axis]);
    tracks.push_back(Track::evenly(sweep.taps, sweep.dilation * strides[axis++]));
  }
  return {padded, tracks};
}

/// `weights` has tracks for a group, its filters, its channels, and the taps.
Result convolved(const Site& at, const Sweeps& sweeps, Factor weights) {
  // Runtimes differ on whether the padding meets an infinite weight.
  if (!is_floating(at.dtype()) || !is_finite(at.operand()) || !is_finite(weights.tensor)) return std::nullopt;
  const auto still = [](const Track& other) { return Track::evenly(other.size, 0); };
  Factor data = windows_of(at.operand(), sweeps, 0);
  const std::int64_t channel_stride = strides_of(data.tensor)[1];
  const std::int64_t channels = weights.tracks[2].size;
  const auto spatial = std::ssize(sweeps);
  // Both get the same axes: batch, group, filter, the results' places, channel, taps.
  data.tracks.insert(data.tracks.end() - spatial, Track::evenly(channels, channel_stride));
  data.tracks[1] = Track::evenly(weights.tracks[0].size, channels * channel_stride);
  data.tracks.insert(data.tracks.begin() + 2, still(weights.tracks[1]));
  weights.tracks.insert(weights.tracks.begin(), still(data.tracks[0]));
  for (std::ptrdiff_t axis = 3; axis < 3 + spatial; ++axis)
    weights.tracks.insert(weights.tracks.begin() + axis, still(*(data.tracks.begin() + axis)));
  const Tensor sums = summed_products({std::move(data), std::move(weights)}, at.sizes());
  return at.result(at.has(2) ? sums + per_channel(at.operand(2), at.shape().rank()) : sums);
}

/// The weights, with their first axis cut into groups.
Factor grouped_weights(const Site& at, std::int64_t groups) {
  Dims dims = at.operand(1).shape().to_dims();
  dims.front() = floor_div(dims.front(), groups);
  dims.insert(dims.begin(), groups);
  const Tensor weights = reshaped(at.operand(1), dims);
  return {weights, tracks_of(weights)};
}

Result convolution_layer(const Site& at) {
  const Convolution& layer = at.as<Convolution>();
  if (layer.layout != Layout::channels_first || layer.weight_layout != Layout::channels_first ||
      layer.fused.activation != Activation::none || at.has(3))
    return std::nullopt;
  return convolved(at, sweeps_of(at), grouped_weights(at, layer.groups));
}

/// It is a convolution, with the taps reversed, of data that is spread out by the strides.
Result transposed_convolution_layer(const Site& at) {
  const TransposedConvolution& layer = at.as<TransposedConvolution>();
  // Runtimes work out the pads in different ways.
  if (layer.layout != Layout::channels_first || layer.window.pads_to_same() || !layer.output_shape.empty())
    return std::nullopt;
  Sweeps sweeps = sweeps_of(at);
  for (Sweep& sweep : sweeps)
    sweep = {sweep.results, 1, sweep.taps, sweep.dilation, sweep.span() - 1 - sweep.pad_before, sweep.stride};
  Factor weights = grouped_weights(at, layer.groups);
  std::swap(weights.tracks[1], weights.tracks[2]);
  for (Track& taps : std::span{weights.tracks}.subspan(3))
    taps.offset = [forward = taps](std::int64_t tap) { return forward.offset(forward.size - 1 - tap); };
  return convolved(at, sweeps, std::move(weights));
}

Result pooling_layer(const Site& at) {
  const Pooling& layer = at.as<Pooling>();
  const Window& window = layer.window;
  // Runtimes differ on what is counted past the end, and on the pads of a dilated window.
  const bool is_dilated = std::ranges::any_of(window.dilations, [](std::int64_t each) { return each != 1; });
  if (at.slot > 0 || layer.layout != Layout::channels_first || (layer.count_padding && window.ceil_mode) ||
      (window.pads_to_same() && is_dilated) || !is_finite(at.operand()))
    return std::nullopt;
  const Sweeps sweeps = sweeps_of(at);
  // Runtimes differ on whether a stride beyond the window makes the automatic pads negative.
  if (window.pads_to_same() &&
      std::ranges::any_of(sweeps, [](const Sweep& sweep) { return sweep.stride > sweep.taps; }))
    return std::nullopt;
  const auto pooled = [&](ReduceOp op, const Tensor& data, double filler) {
    const Factor windows = windows_of(data, sweeps, filler);
    if (count_of(windows.tracks) > most_terms)
      throw Fault(Code::limit, "its windows hold more than {} elements", most_terms);
    const auto taps = static_cast<std::int64_t>(count_of(std::span{windows.tracks}.last(sweeps.size())));
    return reduced(op, picked(windows.tensor, {at.shape().count(), taps}, windows.tracks), {1});
  };
  const Tensor ones = broadcast(Tensor::scalar(1.0), sizes_of(at.operand()));
  const Tensor counts = pooled(ReduceOp::sum, ones, 0);
  if (extremes(counts).least == 0) return std::nullopt;
  switch (layer.op) {
    case PoolOp::max: return at.result(pooled(ReduceOp::max, at.doubles(), -HUGE_VAL));
    case PoolOp::average:
      return at.result(layer.count_padding ? pooled(ReduceOp::mean, at.doubles(), 0)
                                           : pooled(ReduceOp::sum, at.doubles(), 0) / counts);
    case PoolOp::lp: break;
  }
  const Tensor powers =
      elementwise(BinaryOp::pow, elementwise(UnaryOp::abs, at.doubles()), Tensor::scalar(layer.p));
  return at.result(
      elementwise(BinaryOp::pow, pooled(ReduceOp::sum, powers, 0), Tensor::scalar(1 / double{layer.p})));
}

}  // namespace

Evaluators window_evaluators() {
  return {
      {Convolution::kind, convolution_layer},
      {TransposedConvolution::kind, transposed_convolution_layer},
      {Pooling::kind, pooling_layer},
  };
}

}  // namespace strata::kernels
