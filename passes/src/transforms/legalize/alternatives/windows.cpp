// Pads and ranks of windows.

#include "transforms/legalize/alternatives/windows.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/convolution.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::decomposition {
namespace {

bool is_zero(std::int64_t amount) { return amount == 0; }

std::int64_t first_spatial_axis(const Layout* layout) {
  return layout && *layout == Layout::channels_last ? 1 : 2;
}
std::int64_t first_spatial_axis(const Site& at) {
  return first_spatial_axis(at.layer.descriptor().traits().layout);
}

/// The layer with another operation, on other data.
template <class Kind>
Operand applied_to(const Site& at, const Kind& operation, const Operand& data) {
  const std::vector inputs = at.inputs();
  return data.through(with_operation(at, operation), {inputs.begin() + 1, inputs.end()});
}

/// Whether an average would count what is there only to complete the last window.
bool counts_overhang(const Site& at) {
  const auto* pooling = operation_of<Pooling>(at.layer);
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
  const LayerTraits traits = at.layer.descriptor().traits();
  const std::size_t operands = traits.quantized_operands.value_or(at.layer.inputs().size());
  if (x.rank() != 3 || at.is_read(1) || (operands > 3 && at.input(3))) return no_match;
  const auto raised = [](const Operand& line, const Layout* layout) {
    Dims dims = line.dims();
    dims.insert(dims.begin() + first_spatial_axis(layout), 1);
    return dims;
  };
  Kind image = layer;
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
  std::vector others = at.inputs();
  others.erase(others.begin());
  if (operands > 1) others[0] = reshaped_weights(at, others[0], raised(others[0], traits.weight_layout));
  return x.reshape(raised(x, traits.layout))
      .through(with_operation(at, image), others)
      .reshape(at.output().dims());
}

/// The layer's data with the pads of a window. Without a value they are zeros, or the code for that.
Operand with_border(const Site& at, const Ints& pads, PadMode mode = PadMode::constant, Operand value = {}) {
  const Operand x = at.input(0);
  if (std::ranges::all_of(pads, is_zero)) return x;
  if (const auto codes = quantization_of(at.layer, 0); codes && codes->zero_point && !value) {
    const auto zero = only_number(codes->zero_point);
    if (!zero) throw Decline("its zero point is not one constant");
    value = x.number(*zero);
  }
  Dims all(2 * x.dims().size(), 0);
  const std::int64_t count = std::ssize(pads) / 2;
  for (const std::int64_t end : counting(0, 2 * count))
    nth(all, end / count * x.rank() + first_spatial_axis(at) + end % count) = nth(pads, end);
  return x.through(Pad{mode}, {x.integers(all), value});
}

/// Whether a clamp has just made it 0 or more.
bool is_rectified(const Operand& x) {
  const Layer* maker = x.value()->producer();
  if (!maker) return false;
  if (const auto* convolution = maker->as<Convolution>())
    return convolution->fused.activation == Activation::relu;
  return maker->descriptor() == Unary{UnaryOp::relu};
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
  return applied_to(at, inner, with_border(at, pads));
}

/// A window without gaps holds the edge too, so copies of that change no maximum.
template <PadMode Mode>
Outcome max_pooling_after_pad(const Site& at, const Pooling& layer) {
  const Operand x = at.input(0);
  const bool has_codes = x.dtype() == DataType::int8 || x.dtype() == DataType::uint8;
  if (layer.op != PoolOp::max || at.is_read(1) || !at.layer.as<Pooling>() ||
      (!is_floating(x.dtype()) && !has_codes))
    return no_match;
  Pooling inner = with_plain_window(at, layer);
  const Ints pads = take_pads(inner.window, false);
  const bool has_gaps = std::ranges::max(inner.window.dilations) > 1;
  if (Mode != PadMode::constant) return has_gaps ? no_match : with_border(at, pads, Mode).through(inner);
  // Engines pad with zeros faster than with another number.
  if (layer.layout == Layout::channels_last && is_rectified(x) && !has_gaps)
    return with_border(at, pads).through(inner);
  const double least = !has_codes ? -HUGE_VAL : x.dtype() == DataType::int8 ? -128 : 0;
  return with_border(at, pads, Mode, x.number(least)).through(inner);
}

/// For each window along a spatial axis, its size over the number of its taps that an average counts.
std::vector<double> corrections(const Site& at, const Pooling& layer, const Window& window,
                                std::int64_t axis) {
  const auto place = static_cast<std::size_t>(axis);
  const std::int64_t size = fixed(at.input(0).dim(axis + first_spatial_axis(at)));
  const Dim windows = at.output().dim(axis + first_spatial_axis(at));
  const std::int64_t overhang =
      fixed(explicit_window(at.layer).value_or(ExplicitWindow{}).overhang.at(place));
  const std::int64_t first = layer.count_padding ? -window.pad_before(place) : 0;
  const std::int64_t end = size + (layer.count_padding ? window.pad_after(place) - overhang : 0);
  const std::int64_t taps = window.kernel.at(place);
  fixed(windows * taps, largest_table);
  std::vector<double> factors;
  for (const std::int64_t step : counting(0, fixed(windows))) {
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
    nth(dims, axis + first_spatial_axis(at)) = std::ssize(factors);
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
  const Operand result = applied_to(at, inner, with_border(at, pads));
  const bool is_done = layer.op == PoolOp::lp || (layer.count_padding && !counts_overhang(at));
  if (is_done) return result;
  return at.layer.as<Pooling>() ? recounted(at, result, layer) : no_match;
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

Outcome transposed_before_slice(const Site& at, const TransposedConvolution& layer) {
  if (!layer.output_shape.empty()) return no_match;
  TransposedConvolution inner = with_plain_window(at, layer);
  const Ints pads = take_pads(inner.window, false);
  Operand result = applied_to(at, inner, at.input(0));
  for (const std::int64_t entry : counting(0, std::ssize(pads) / 2)) {
    const std::int64_t axis = first_spatial_axis(at) + entry;
    result = result.slice(axis, nth(pads, entry), nth(pads, entry) + at.output().dim(axis));
  }
  return result;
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

/// Along one axis after the other, the greatest of a slice for each tap.
Outcome max_pooling_by_slices(const Site& at, const Pooling& layer) {
  if (layer.op != PoolOp::max || at.is_read(1) || !is_floating(at.input(0).dtype())) return no_match;
  const Window window = with_plain_window(at, layer).window;
  Operand x = with_border(at, window.pads, PadMode::constant, at.input(0).number(-HUGE_VAL));
  for (std::size_t place = 0; place < window.kernel.size(); ++place) {
    const std::int64_t axis = static_cast<std::int64_t>(place) + 2;
    const Dim reach = (at.output().dim(axis) - 1) * window.stride(place) + 1;
    Operand greatest;
    for (const std::int64_t tap : counting(0, fixed(window.kernel[place], most_pieces))) {
      const std::int64_t first = tap * window.dilation(place);
      const Operand part = x.slice(axis, first, first + reach, window.stride(place));
      greatest = greatest ? greatest.apply(BinaryOp::max, part) : part;
    }
    x = greatest;
  }
  return x;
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
  const auto* pooling = operation_of<Pooling>(at.layer);
  const auto window = explicit_window(at.layer);
  if (!window || (pooling && pooling->global)) throw Decline("it has no known window");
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

std::span<const Rule> window_rules_in_place() {
  static constexpr std::array all{in_place<line_as_image<Convolution>>(),
                                  in_place<line_as_image<TransposedConvolution>>(),
                                  in_place<line_as_image<Pooling>>(),
                                  in_place<convolution_after_pad<false>>(),
                                  in_place<max_pooling_after_pad<PadMode::constant>>(),
                                  in_place<summing_pooling_after_pad>(),
                                  in_place<transposed_before_slice>()};
  return all;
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
                                  rule<global_pooling_by_window>(),
                                  rule<max_pooling_by_slices>()};
  return all;
}

}  // namespace strata::decomposition
