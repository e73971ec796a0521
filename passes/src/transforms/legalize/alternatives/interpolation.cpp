// Resampling between fixed sizes, where each element of the result is a mix of a few others.

#include <algorithm>
#include <cmath>

#include "strata/layers/indexing.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

/// An axis that is resized.
struct Scaling {
  std::int64_t axis;
  std::int64_t from;
  std::int64_t to;
  float scale;

  /// The scale that the sizes alone would give.
  [[nodiscard]] float ratio() const { return static_cast<float>(to) / static_cast<float>(from); }
};

struct Tap {
  std::int64_t place;
  double weight;
  friend bool operator==(const Tap&, const Tap&) = default;
};
/// For each place of the result, the same number of taps.
using Taps = std::vector<std::vector<Tap>>;

std::vector<Scaling> scalings_of(const Site& at, const Resize& layer) {
  const Tensor* given = at.input(3) ? nullptr : readable_numbers(at.layer.input(2));
  if ((!given && !at.input(3)) || !layer.axes.empty() || layer.antialias ||
      layer.aspect != AspectPolicy::stretch || layer.coordinates == CoordinateMode::tf_crop_and_resize ||
      layer.coordinates == CoordinateMode::tf_half_pixel_for_nn)
    throw Decline("it is no plain scaling by known amounts");
  const Floats scales = given ? to_floats(*given) : Floats{};
  std::vector<Scaling> all;
  for (const std::int64_t axis : counting(0, at.input(0).rank())) {
    if (given ? nth(scales, axis) == 1 : at.input(0).dim(axis) == at.output().dim(axis)) continue;
    Scaling scaling{axis, fixed(at.input(0).dim(axis)), fixed(at.output().dim(axis), largest_table), 0};
    if (scaling.from == 0 || scaling.to == 0) throw Decline("it is empty");
    scaling.scale = given ? nth(scales, axis) : scaling.ratio();
    all.push_back(scaling);
  }
  return all;
}

/// In floats, as runtimes compute it: that decides which way a tie is rounded.
float source_coordinate(CoordinateMode mode, const Scaling& scaling, std::int64_t place) {
  const auto x = static_cast<float>(place);
  const auto from = static_cast<float>(scaling.from);
  const auto to = static_cast<float>(scaling.to);
  const float centered = (x + 0.5F) / scaling.scale - 0.5F;
  switch (mode) {
    case CoordinateMode::asymmetric: return x / scaling.scale;
    case CoordinateMode::align_corners: return scaling.to == 1 ? 0 : x * (from - 1) / (to - 1);
    case CoordinateMode::pytorch_half_pixel: return scaling.to == 1 ? 0 : centered;
    case CoordinateMode::half_pixel_symmetric: return from / 2 * (1 - to / (scaling.scale * from)) + centered;
    default: return centered;
  }
}

float nearest_to(float x, NearestMode mode, float scale) {
  switch (mode) {
    case NearestMode::round_prefer_floor: return std::ceil(x - 0.5F);
    case NearestMode::round_prefer_ceil: return std::floor(x + 0.5F);
    case NearestMode::floor: return std::floor(x);
    case NearestMode::ceil: return std::ceil(x);
    default: return scale < 1 ? std::ceil(x) : std::floor(x);
  }
}

double cubic_weight(double distance, double a) {
  return distance <= 1 ? ((a + 2) * distance - (a + 3)) * distance * distance + 1
                       : ((distance - 5) * distance + 8) * distance * a - 4 * a;
}

std::vector<Tap> taps_at(const Resize& layer, const Scaling& scaling, float x) {
  const auto inside = [&](std::int64_t place) {
    return std::clamp<std::int64_t>(place, 0, scaling.from - 1);
  };
  if (layer.mode == Interpolation::nearest)
    return {{inside(static_cast<std::int64_t>(nearest_to(x, layer.nearest, scaling.scale))), 1}};
  const std::int64_t reach = layer.mode == Interpolation::linear ? 1 : 2;
  const auto below = static_cast<std::int64_t>(std::floor(x));
  std::vector<Tap> taps;
  double total = 0;
  for (const std::int64_t place : counting(below - reach + 1, below + reach + 1)) {
    const double distance = std::abs(static_cast<double>(place) - x);
    const double weight = reach == 1 ? 1 - distance : cubic_weight(distance, layer.cubic_coefficient);
    taps.push_back({inside(place), layer.exclude_outside && inside(place) != place ? 0 : weight});
    total += taps.back().weight;
  }
  for (Tap& tap : taps) tap.weight /= total;
  return taps;
}

Taps taps_of(const Resize& layer, const Scaling& scaling) {
  Taps taps;
  for (const std::int64_t place : counting(0, scaling.to))
    taps.push_back(taps_at(layer, scaling, source_coordinate(layer.coordinates, scaling, place)));
  return taps;
}

/// Sizes for scales, scales for sizes, and other coordinates or rounding, where the taps stay the same.
Outcome resize_of_another_form(const Site& at, const Resize& layer) {
  using enum CoordinateMode;
  const Operand x = at.input(0);
  const std::vector scalings = scalings_of(at, layer);
  Floats scales(static_cast<std::size_t>(x.rank()), 1);
  for (const Scaling& each : scalings) nth(scales, each.axis) = each.scale;
  // Engines differ in the precision in which they multiply.
  const bool scales_give_sizes = std::ranges::all_of(scalings, [](const Scaling& each) {
    return static_cast<std::int64_t>(static_cast<double>(each.from) * each.scale) == each.to &&
           static_cast<std::int64_t>(static_cast<float>(each.from) * each.scale) == each.to;
  });
  std::vector<std::vector<Operand>> operands;
  if (scales_give_sizes) operands.push_back({x, {}, at.constant(Tensor::list(scales))});
  if (std::ranges::all_of(scalings, [](const Scaling& each) { return each.scale == each.ratio(); }))
    operands.push_back({x, {}, {}, x.integers(at.output().dims())});

  Resize other = layer;
  const auto has_same_taps = [&](const Scaling& each) {
    return taps_of(other, each) == taps_of(layer, each);
  };
  for (const CoordinateMode coordinates :
       {layer.coordinates, half_pixel, asymmetric, pytorch_half_pixel, align_corners}) {
    for (const NearestMode nearest : {layer.nearest, NearestMode::floor, NearestMode::round_prefer_floor,
                                      NearestMode::round_prefer_ceil}) {
      other.coordinates = coordinates;
      other.nearest = nearest;
      for (const std::vector<Operand>& each : operands) {
        if (at.supports(other, each) && std::ranges::all_of(scalings, has_same_taps))
          return at.replace_by(other, each);
      }
    }
  }
  return no_match;
}

/// Each axis in turn is resized as the height of an image.
Outcome resize_as_images(const Site& at, const Resize& layer) {
  Operand x = at.input(0);
  for (const auto& [axis, from, to, scale] : scalings_of(at, layer)) {
    const Operand image =
        x.reshape({1, count_between(x, 0, axis), from, count_between(x, axis + 1, x.rank())});
    const Operand scales = at.input(3) ? Operand{} : at.constant(Tensor::list(Floats{1, 1, scale, 1}));
    const Operand sizes = at.input(3) ? x.integers(dims_with(image, 2, to)) : Operand{};
    if (layer.mode != Interpolation::nearest && !is_floating(x.dtype())) return no_match;
    x = if_supported(at, layer, {image, {}, scales, sizes}).reshape(dims_with(x, axis, to));
  }
  return x;
}

Outcome resize_by_gathers(const Site& at, const Resize& layer) {
  Operand x = at.input(0);
  if (layer.mode != Interpolation::nearest && !is_floating(x.dtype())) return no_match;
  for (const Scaling& scaling : scalings_of(at, layer)) {
    const Taps taps = taps_of(layer, scaling);
    Dims along(static_cast<std::size_t>(x.rank()), 1);
    nth(along, scaling.axis) = scaling.to;
    Operand sum;
    for (std::size_t tap = 0; tap < taps[0].size(); ++tap) {
      Ints places;
      std::vector<double> weights;
      for (const std::vector<Tap>& each : taps) {
        places.push_back(each[tap].place);
        weights.push_back(each[tap].weight);
      }
      const Operand picked = gathered(at, x, scaling.axis, places);
      sum = taps[0].size() == 1 ? picked : (picked * table(at, x.dtype(), along, weights)).plus_any(sum);
    }
    x = sum;
  }
  return x;
}

/// The last resort, as an element that is not finite spreads along the whole axis.
Outcome resize_by_products(const Site& at, const Resize& layer) {
  Operand x = at.input(0);
  if (!is_floating(x.dtype())) return no_match;
  if (!is_finite(x)) at.r.assume("the data of a Resize is finite");
  for (const Scaling& scaling : scalings_of(at, layer)) {
    std::vector<double> matrix(
        static_cast<std::size_t>(fixed(Dim{scaling.from} * scaling.to, largest_table)));
    for (std::int64_t column = 0; const std::vector<Tap>& taps : taps_of(layer, scaling)) {
      for (const auto& [place, weight] : taps) nth(matrix, place * scaling.to + column) += weight;
      ++column;
    }
    x = x.move_axis(scaling.axis, -1)
            .through(MatMul{}, {table(at, x.dtype(), {scaling.from, scaling.to}, matrix)})
            .move_axis(-1, scaling.axis);
  }
  return x;
}

/// Zeros around the image are the border of a padded one. Each point then mixes four pixels inside it.
Outcome grid_sample_by_gathers(const Site& at, const GridSample& layer) {
  const auto& [mode, padding, align_corners] = layer;
  const Operand x = at.input(0);
  if (x.rank() != 4 || mode != Interpolation::linear || padding == GridPadding::reflection ||
      x.dtype() != DataType::float32)
    return no_match;
  const std::int64_t margin = padding == GridPadding::zeros ? 1 : 0;
  const Operand image = padded(padded(x, 2, margin, margin), 3, margin, margin);
  // A float holds each place exactly.
  const std::int64_t pixels = fixed(image.dim(2) * image.dim(3));
  const std::int64_t all_pixels = fixed(x.dim(0) * pixels, largest_table);
  if (all_pixels == 0) return no_match;
  const Dim points = count_between(at.input(1), 1, 3);
  const Dim count = x.dim(0) * points;
  const Operand rows = image.transpose({0, 2, 3, 1}).reshape({all_pixels, x.dim(1)});
  const Operand grid = at.input(1).cast(x.dtype()).reshape({count, 2});

  struct Neighbours {
    Operand before;
    Operand after;
    Operand fraction;
  };
  const auto neighbours = [&, aligns = align_corners](std::int64_t axis) {
    const auto size = static_cast<double>(fixed(x.dim(axis)));
    const auto inside = [&](const Operand& place) {
      return place.through(Clip{}, {x.number(0), x.number(static_cast<double>(fixed(image.dim(axis)) - 1))});
    };
    const Operand place = inside(grid.slice(1, 3 - axis, 4 - axis) * ((aligns ? size - 1 : size) / 2) +
                                 ((size - 1) / 2 + static_cast<double>(margin)));
    const Operand before = place.apply(UnaryOp::floor);
    return Neighbours{before, inside(before + 1), place - before};
  };
  const Neighbours down = neighbours(2);
  const Neighbours across = neighbours(3);
  std::vector<double> starts;
  for (const std::int64_t point : counting(0, fixed(count, largest_table))) {
    const std::int64_t sample = point / fixed(points);
    starts.push_back(static_cast<double>(sample * pixels));
  }
  const Operand start = table(at, x.dtype(), {count, 1}, starts);
  const auto mixed = [](const Neighbours& pair, auto read) {
    const Operand first = read(pair.before);
    return first + (read(pair.after) - first) * pair.fraction;
  };
  const Operand samples = mixed(down, [&](const Operand& row) {
    const Operand row_start = row * static_cast<double>(fixed(image.dim(3))) + start;
    return mixed(across, [&](const Operand& column) {
      return rows.through(Gather{}, {(row_start + column).reshape({count}).cast(DataType::int32)});
    });
  });
  return samples.reshape({x.dim(0), points, x.dim(1)}).transpose({0, 2, 1}).reshape(at.output().dims());
}

}  // namespace

std::span<const Rule> interpolation_alternatives() {
  static constexpr std::array all{rule<resize_of_another_form>(), rule<resize_as_images>(),
                                  rule<resize_by_gathers>(), rule<resize_by_products>(),
                                  rule<grid_sample_by_gathers>()};
  return all;
}

}  // namespace strata::decomposition
