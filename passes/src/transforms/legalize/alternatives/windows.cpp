// Pads and ranks of windows.

#include "transforms/legalize/alternatives/windows.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/convolution.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::decomposition {
namespace {

bool is_zero(std::int64_t amount) { return amount == 0; }

/// Whether an average would count what is there only to complete the last window.
bool counts_overhang(const Site& at) {
  const auto* pooling = at.layer.as<Pooling>();
  const auto window = explicit_window(at.layer);
  return pooling && pooling->op == PoolOp::average && pooling->count_padding && window &&
         !std::ranges::all_of(window->overhang, [](const Dim& extra) { return extra == 0; });
}

/// The layer with a `plain_window`.
template <class Kind>
Kind with_plain_window(const Site& at, Kind layer) {
  layer.window = plain_window(at);
  if constexpr (std::same_as<Kind, TransposedConvolution>) layer.output_shape.clear();
  if (std::ranges::any_of(layer.window.pads, [](std::int64_t pad) { return pad < 0; }))
    throw Decline("a pad would be negative");
  return layer;
}

template <class Kind>
Outcome with_explicit_pads(const Site& at, const Kind& layer) {
  return counts_overhang(at) ? no_match : at.offer(with_plain_window(at, layer));
}

template <class Kind>
Outcome line_as_image(const Site& at, const Kind& layer) {
  const Operand x = at.input(0);
  if (x.rank() != 3 || at.is_read(1) || at.input(3) || layer.layout == Layout::channels_last) return no_match;
  const auto raised = [](const Operand& line) { return Dims{line.dim(0), line.dim(1), 1, line.dim(2)}; };
  Kind image = layer;
  std::vector<Operand> others;
  const auto raise = [](Ints& list, std::int64_t entry) {
    if (!list.empty()) list.insert(list.begin(), entry);
  };
  for (Ints* list : {&image.window.kernel, &image.window.strides, &image.window.dilations}) raise(*list, 1);
  if (const Ints& pads = layer.window.pads; !pads.empty()) image.window.pads = {0, pads.at(0), 0, pads.at(1)};
  if constexpr (std::same_as<Kind, TransposedConvolution>) {
    if (layer.output_shape.size() > 1) return no_match;
    raise(image.output_padding, 0);
    raise(image.output_shape, 1);
  }
  if constexpr (std::same_as<Kind, Convolution>) {
    if (layer.weight_layout == Layout::channels_last) return no_match;
  }
  if (at.input(1)) others = {reshaped_weights(at, at.input(1), raised(at.input(1))), at.input(2)};
  return x.reshape(raised(x)).through(image, others).reshape(at.output().dims());
}

/// `x` with the pads of a window.
Operand with_border(const Operand& x, const Ints& pads, PadMode mode = PadMode::constant,
                    const Operand& value = {}) {
  if (std::ranges::all_of(pads, is_zero)) return x;
  Dims all = dims_of(pads);
  all.insert(all.begin() + std::ssize(pads) / 2, 2, 0);
  all.insert(all.begin(), 2, 0);
  return x.through(Pad{mode}, {x.integers(all), value});
}

/// Takes the pads out of a window, or just what one end has more than the other.
Ints take_pads(Window& window, bool leaves_even) {
  Ints taken = window.pads;
  const std::size_t count = taken.size() / 2;
  for (std::size_t axis = 0; axis < count; ++axis) {
    const std::int64_t left = leaves_even ? std::min(taken[axis], taken[axis + count]) : 0;
    for (const std::size_t end : {axis, axis + count}) taken[end] -= window.pads[end] = left;
  }
  if (std::ranges::all_of(taken, is_zero)) throw Decline("it has no such pads");
  return taken;
}

template <bool LeavesEven>
Outcome convolution_after_pad(const Site& at, const Convolution& layer) {
  Convolution inner = with_plain_window(at, layer);
  const Ints pads = take_pads(inner.window, LeavesEven);
  return with_border(at.input(0), pads).through(inner, {at.input(1), at.input(2), at.input(3)});
}

/// A window without gaps holds the edge too, so copies of that change no maximum.
template <PadMode Mode>
Outcome max_pooling_after_pad(const Site& at, const Pooling& layer) {
  const Operand x = at.input(0);
  if (layer.op != PoolOp::max || at.is_read(1) || !is_floating(x.dtype())) return no_match;
  Pooling inner = with_plain_window(at, layer);
  const Ints pads = take_pads(inner.window, false);
  if (Mode == PadMode::constant)
    return with_border(x, pads, Mode, x.number(-std::numeric_limits<double>::infinity())).through(inner);
  return std::ranges::max(inner.window.dilations) == 1 ? with_border(x, pads, Mode).through(inner) : no_match;
}

/// For each window along a spatial axis, its size over the number of its taps that an average counts.
std::vector<double> corrections(const Site& at, const Pooling& layer, const Window& window,
                                std::int64_t axis) {
  const auto place = static_cast<std::size_t>(axis);
  const std::int64_t size = fixed(at.input(0).dim(axis + 2));
  const std::int64_t overhang =
      fixed(explicit_window(at.layer).value_or(ExplicitWindow{}).overhang.at(place));
  const std::int64_t first = layer.count_padding ? -window.pad_before(place) : 0;
  const std::int64_t end = size + (layer.count_padding ? window.pad_after(place) - overhang : 0);
  const std::int64_t taps = window.kernel.at(place);
  fixed(at.output().dim(axis + 2) * taps, largest_table);
  std::vector<double> factors;
  for (const std::int64_t step : counting(0, fixed(at.output().dim(axis + 2)))) {
    const auto counted = std::ranges::count_if(counting(0, taps), [&](std::int64_t tap) {
      const std::int64_t read =
          step * window.stride(place) + tap * window.dilation(place) - window.pad_before(place);
      return read >= first && read < end;
    });
    if (counted == 0) throw Decline("a window holds only padding");
    factors.push_back(static_cast<double>(taps) / static_cast<double>(counted));
  }
  return factors;
}

/// Averages as `wanted` counts them, from those over whole windows or, if there is one, as `had` counts them.
Operand recounted(const Site& at, Operand averages, const Pooling& wanted, const Pooling* had = nullptr) {
  const Window window = plain_window(at);
  for (const std::int64_t axis : counting(0, averages.rank() - 2)) {
    std::vector factors = corrections(at, wanted, window, axis);
    if (had)
      std::ranges::transform(factors, corrections(at, *had, window, axis), factors.begin(), std::divides{});
    Dims dims(static_cast<std::size_t>(averages.rank()), 1);
    nth(dims, axis + 2) = std::ssize(factors);
    if (std::ranges::any_of(factors, [](double factor) { return factor != 1; }))
      averages = averages * table(at, averages.dtype(), dims, factors);
  }
  return averages;
}

Outcome summing_pooling_after_pad(const Site& at, const Pooling& layer) {
  if (layer.op == PoolOp::max) return no_match;
  Pooling inner = with_plain_window(at, layer);
  inner.count_padding = false;
  const Ints pads = take_pads(inner.window, false);
  const Operand result = with_border(at.input(0), pads).through(inner);
  const bool is_done = layer.op == PoolOp::lp || (layer.count_padding && !counts_overhang(at));
  return is_done ? result : recounted(at, result, layer);
}

Outcome average_without_padding(const Site& at, const Pooling& layer) {
  if (layer.op != PoolOp::average || !layer.count_padding) return no_match;
  Pooling inner = with_plain_window(at, layer);
  inner.count_padding = false;
  return recounted(at, at.input(0).through(inner), layer, &inner);
}

Outcome average_by_convolution(const Site& at, const Pooling& layer) {
  if (layer.op != PoolOp::average) return no_match;
  const Operand x = at.input(0);
  Convolution sums{with_plain_window(at, layer).window};
  sums.groups = fixed(x.dim(1));
  Dims dims = dims_of(sums.window.kernel);
  const auto taps = static_cast<double>(fixed(product(dims)));
  dims.insert(dims.begin(), {sums.groups, 1});
  fixed(product(dims), largest_table);
  return recounted(at, x.through(sums, {filled(at, x.number(1 / taps), dims)}), layer);
}

/// Each plane is pooled, and then the depth.
Outcome volume_pooling_by_planes(const Site& at, const Pooling& layer) {
  const Operand x = at.input(0);
  if (x.rank() != 5 || at.is_read(1) || counts_overhang(at)) return no_match;
  const Pooling whole = with_plain_window(at, layer);
  const auto along = [&](const Ints& axes) {
    Pooling part = whole;
    part.window = window_along(whole.window, axes);
    return part;
  };
  const Operand planes =
      x.reshape({x.dim(0), x.dim(1) * x.dim(2), x.dim(3), x.dim(4)}).through(along({1, 2}));
  return planes.reshape({x.dim(0), x.dim(1), x.dim(2), planes.dim(2) * planes.dim(3)})
      .through(along({0, -1}))
      .reshape(at.output().dims());
}

Outcome global_pooling_by_window(const Site& at, const Pooling& layer) {
  if (!layer.global || layer.layout == Layout::channels_last) return no_match;
  Pooling windowed = layer;
  windowed.global = false;
  for (const std::int64_t axis : counting(2, at.input(0).rank()))
    windowed.window.kernel.push_back(fixed(at.input(0).dim(axis)));
  return at.offer(windowed);
}

}  // namespace

Window plain_window(const Site& at) {
  const LayerTraits traits = at.layer.descriptor().traits();
  const auto is_last = [](const Layout* layout) { return layout && *layout == Layout::channels_last; };
  const auto* pooling = at.layer.as<Pooling>();
  const auto window = explicit_window(at.layer);
  if (!window || is_last(traits.layout) || is_last(traits.weight_layout) || (pooling && pooling->global))
    throw Decline("it has no window over known last axes");
  Window plain{.strides = window->strides, .dilations = window->dilations};
  for (const Dim& size : window->kernel) plain.kernel.push_back(fixed(size));
  for (const Dim& pad : window->pads) plain.pads.push_back(fixed(pad));
  return plain;
}

Window window_along(const Window& window, const Ints& axes) {
  Window part;
  Ints ends;
  for (const std::int64_t axis : axes) {
    part.kernel.push_back(axis < 0 ? 1 : nth(window.kernel, axis));
    part.strides.push_back(axis < 0 ? 1 : nth(window.strides, axis));
    part.dilations.push_back(axis < 0 ? 1 : nth(window.dilations, axis));
    part.pads.push_back(axis < 0 ? 0 : nth(window.pads, axis));
    ends.push_back(axis < 0 ? 0 : nth(window.pads, axis + std::ssize(window.kernel)));
  }
  part.pads.insert(part.pads.end(), ends.begin(), ends.end());
  return part;
}

std::span<const Rule> window_alternatives() {
  static constexpr std::array all{rule<with_explicit_pads<Convolution>>(),
                                  rule<with_explicit_pads<TransposedConvolution>>(),
                                  rule<with_explicit_pads<Pooling>>(),
                                  rule<line_as_image<Convolution>>(),
                                  rule<line_as_image<TransposedConvolution>>(),
                                  rule<line_as_image<Pooling>>(),
                                  rule<volume_pooling_by_planes>(),
                                  rule<convolution_after_pad<true>>(),
                                  rule<convolution_after_pad<false>>(),
                                  rule<max_pooling_after_pad<PadMode::edge>>(),
                                  rule<max_pooling_after_pad<PadMode::constant>>(),
                                  rule<summing_pooling_after_pad>(),
                                  rule<average_without_padding>(),
                                  rule<average_by_convolution>(),
                                  rule<global_pooling_by_window>()};
  return all;
}

}  // namespace strata::decomposition
