#include "strata/layers/resampling.hpp"

#include <algorithm>
#include <cmath>

#include "evaluators.hpp"

namespace strata::kernels {
namespace {

/// One axis of a `Resize`. Coordinates are float32, as in ONNX Runtime, since they decide which element is
/// nearest.
struct ResizedAxis {
  std::size_t axis;
  std::int64_t size;
  std::int64_t results;
  float scale;

  [[nodiscard]] float coordinate(CoordinateMode mode, std::int64_t place) const {
    const auto x = static_cast<float>(place);
    const auto from = static_cast<float>(size);
    const auto to = static_cast<float>(results);
    switch (mode) {
      case CoordinateMode::asymmetric: return x / scale;
      case CoordinateMode::tf_half_pixel_for_nn: return (x + 0.5F) / scale;
      case CoordinateMode::align_corners: return results == 1 ? 0 : x * (from - 1) / (to - 1);
      case CoordinateMode::pytorch_half_pixel: return results == 1 ? 0 : (x + 0.5F) / scale - 0.5F;
      case CoordinateMode::half_pixel_symmetric:
        return static_cast<float>(from / 2 * (1 - to / (scale * from)) + (x + 0.5) / scale - 0.5);
      default: return (x + 0.5F) / scale - 0.5F;
    }
  }
  [[nodiscard]] std::int64_t clamped(double place) const {
    return static_cast<std::int64_t>(std::clamp(place, 0.0, static_cast<double>(size - 1)));
  }
};

/// The axes that change. Nothing where ONNX Runtime and the specification sample other places.
std::optional<std::vector<ResizedAxis>> resized_axes(const Site& at) {
  const Resize& layer = at.as<Resize>();
  const bool by_sizes = at.has(3) && at.operand(3).count() > 0;
  const Floats scales = by_sizes ? Floats{} : to_floats(at.operand(2));
  const Ints from = sizes_of(at.operand());
  const Ints to = at.sizes();
  std::vector<ResizedAxis> changed;
  for (std::size_t entry = 0; const std::int64_t each : at.axes()) {
    const auto axis = static_cast<std::size_t>(each);
    if (from[axis] == 0 || std::max(from[axis], to[axis]) > 1 << 22 || (!by_sizes && entry == scales.size()))
      return std::nullopt;
    const float ratio = static_cast<float>(to[axis]) / static_cast<float>(from[axis]);
    const float scale = by_sizes ? ratio : scales[entry++];
    const bool is_same = from[axis] == to[axis];
    if (!(scale > 0) || (scale != ratio && (is_same || layer.coordinates == CoordinateMode::align_corners)))
      return std::nullopt;
    // ONNX Runtime leaves an axis of scale 1 alone, though this mode shifts it by half an element.
    const bool rounds_back =
        layer.mode == Interpolation::nearest &&
        (layer.nearest == NearestMode::floor || layer.nearest == NearestMode::round_prefer_floor);
    if (is_same && layer.coordinates == CoordinateMode::tf_half_pixel_for_nn && !rounds_back)
      return std::nullopt;
    if (to[axis] == 1 && !is_same && layer.coordinates == CoordinateMode::pytorch_half_pixel &&
        (layer.mode == Interpolation::cubic || layer.antialias))
      return std::nullopt;
    if (!is_same) changed.push_back({axis, from[axis], to[axis], scale});
  }
  // Shrinking first keeps the results in between small.
  std::ranges::stable_sort(changed, {}, &ResizedAxis::scale);
  return changed;
}

Result nearest_elements(const Site& at, const std::vector<ResizedAxis>& axes) {
  using enum NearestMode;
  const Resize& layer = at.as<Resize>();
  Tracks tracks = tracks_of(at.operand());
  for (const ResizedAxis& along : axes) {
    const NearestMode mode = layer.nearest != simple ? layer.nearest : along.scale < 1 ? ceil : floor;
    Ints offsets;
    while (std::ssize(offsets) < along.results) {
      const double x = along.coordinate(layer.coordinates, std::ssize(offsets));
      const bool rounds = mode == round_prefer_floor || mode == round_prefer_ceil;
      const auto rounded = [mode](double y) {
        return mode == floor                ? std::floor(y)
               : mode == ceil               ? std::ceil(y)
               : mode == round_prefer_floor ? std::ceil(y - 0.5)
                                            : std::floor(y + 0.5);
      };
      // Some versions of ONNX Runtime take what is nearly a tie for one.
      const double tie = std::floor(x) + 0.5;
      if (rounds && std::abs(x - tie) < 2e-6 && along.clamped(rounded(x)) != along.clamped(rounded(tie)))
        return std::nullopt;
      offsets.push_back(tracks[along.axis].offset(along.clamped(rounded(x))));
    }
    tracks[along.axis] = Track::listed(std::move(offsets));
  }
  return picked(at.operand(), at.shape(), tracks);
}

/// The weight of an element at this distance.
double tap_weight(const Resize& layer, double distance) {
  if (layer.mode == Interpolation::linear) return std::max(1 - distance, 0.0);
  const double a = layer.cubic_coefficient;
  if (distance <= 1) return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
  return distance < 2 ? a * (((distance - 5) * distance + 8) * distance - 4) : 0;
}

Tensor interpolated(const Tensor& data, const Resize& layer, const ResizedAxis& along) {
  // Against aliasing, the filter is as much wider as the axis shrinks.
  const double width = layer.antialias ? std::max(1.0, 1 / double{along.scale}) : 1;
  const double radius = std::ceil(width * (layer.mode == Interpolation::linear ? 1 : 2));
  const auto taps = static_cast<std::int64_t>(2 * radius);
  Tracks tracks = tracks_of(data);
  Ints offsets;
  std::vector<double> weights;
  for (std::int64_t place = 0; place < along.results; ++place) {
    const double x = along.coordinate(layer.coordinates, place);
    double total = 0;
    for (std::int64_t tap = 1; tap <= taps; ++tap) {
      const double source = std::floor(x) - radius + static_cast<double>(tap);
      const bool counts = !layer.exclude_outside || (source >= 0 && source < static_cast<double>(along.size));
      total += weights.emplace_back(counts ? tap_weight(layer, std::abs(source - x) / width) : 0);
      offsets.push_back(tracks[along.axis].offset(along.clamped(source)));
    }
    for (double& weight : std::span{weights}.last(static_cast<std::size_t>(taps))) weight /= total;
  }
  // The axis comes last, as one track with all the taps of each result.
  tracks.erase(tracks.begin() + static_cast<std::ptrdiff_t>(along.axis));
  Ints sizes;
  for (const Track& track : tracks) sizes.push_back(track.size);
  const Tracks weight_tracks{Track::evenly(data.count() / along.size, 0),
                             Track::evenly(std::ssize(weights), 1)};
  tracks.push_back(Track::listed(std::move(offsets)));
  sizes.push_back(along.results);
  const Tensor sums = summed_products({{data, tracks}, {Tensor::list(weights), weight_tracks}}, sizes);
  return with_axis_moved(sums, sizes.size() - 1, along.axis);
}

Result resize_layer(const Site& at) {
  const Resize& layer = at.as<Resize>();
  if (layer.coordinates == CoordinateMode::tf_crop_and_resize || layer.aspect != AspectPolicy::stretch)
    return std::nullopt;
  const auto axes = resized_axes(at);
  if (!axes) return std::nullopt;
  if (layer.mode == Interpolation::nearest) return nearest_elements(at, *axes);
  // Runtimes round integers in different ways, and multiply different elements by a weight of 0.
  if (!is_floating(at.dtype()) || !is_finite(at.operand())) return std::nullopt;
  Tensor result = at.operand();
  for (const ResizedAxis& along : *axes) result = interpolated(result, layer, along);
  return at.result(result);
}

/// Each point, with a 1 after its coordinates, times each matrix.
Result affine_grid_layer(const Site& at) {
  const Ints sizes = at.sizes();
  const std::span spatial = std::span{sizes}.subspan(1, sizes.size() - 2);
  const std::int64_t count = at.shape().count().constant().value_or(0) / sizes.front() / sizes.back();
  const bool aligns = at.as<AffineGrid>().align_corners;
  if (count > most_terms / 16 || (aligns && std::ranges::count(spatial, 1) > 0)) return std::nullopt;
  std::vector<double> points;
  for (std::int64_t flat = 0; flat < count; ++flat) {
    std::int64_t rest = flat;
    for (auto size = spatial.rbegin(); size != spatial.rend(); rest /= *size++)
      points.push_back(static_cast<double>(2 * (rest % *size) + 1 - *size) /
                       static_cast<double>(aligns ? *size - 1 : *size));
    points.push_back(1);
  }
  const std::int64_t width = sizes.back() + 1;
  const Tensor all = Tensor::of({count, 1, width}, points);
  const Tensor matrices = reshaped(at.operand(), {sizes.front(), 1, sizes.back(), width});
  const Ints terms{sizes.front(), count, sizes.back(), width};
  return at.result(
      summed_products({{all, tracks_of(all, terms)}, {matrices, tracks_of(matrices, terms)}}, sizes));
}

}  // namespace

Evaluators resampling_evaluators() {
  return {{Resize::kind, resize_layer}, {AffineGrid::kind, affine_grid_layer}};
}

}  // namespace strata::kernels
