// Works out what `auto_pad`, `ceil_mode` and empty lists make of a window.

#include "strata/layers/convolution.hpp"
#include "strata/layers/pooling.hpp"
#include "support/images.hpp"

namespace strata {
namespace {

/// Unknown where the value has another number of spatial axes, or no rank.
Dims spatial_dims(const Value* value, Layout layout, std::size_t count) {
  return value && value->shape().rank() == count + 2 ? Image::of(value->shape(), layout).spatial
                                                     : Dims(count);
}

struct Margins {
  Dim before;
  Dim after;
  Dim overhang = 0;
};

/// `same_upper` puts the odd one at the end, and all else at the start.
Margins shared_out(const Dim& total, AutoPad auto_pad) {
  const Dim before = floor_div(max(total, 0) + (auto_pad == AutoPad::same_upper ? 0 : 1), 2);
  return {before, total - before};
}

/// One spatial axis of a layer.
struct Sweep {
  std::size_t axis;
  Dim size;
  Dim kernel;
  Dim result;
};

/// The margins as they are stated or, for SAME padding, as a window that covers `span` needs them.
Margins margins_for(const Window& window, const Sweep& sweep, const Dim& span) {
  if (!window.pads_to_same()) return {window.pad_before(sweep.axis), window.pad_after(sweep.axis)};
  return shared_out(max(same_padded(window, sweep.axis, sweep.size, span) - sweep.size, 0), window.auto_pad);
}

Margins convolution_margins(const Window& window, const Sweep& sweep) {
  return margins_for(window, sweep, span_of(window, sweep.axis, sweep.kernel));
}

Margins pooling_margins(const Window& window, const Sweep& sweep) {
  const std::int64_t stride = window.stride(sweep.axis);
  const Dim span = span_of(window, sweep.axis, sweep.kernel);
  // As in its rule, pooling chooses SAME padding for the kernel as if it had no dilation.
  Margins margins = margins_for(window, sweep, sweep.kernel);
  if ((window.pads_to_same() && span == sweep.kernel) ||
      (!window.ceil_mode && surely_at_least(sweep.size + margins.before + margins.after, span)))
    return margins;
  // Any end pad from `least` up to, but not including, one more stride gives this many windows.
  const Dim least = (sweep.result - 1) * stride + span - sweep.size - margins.before;
  const bool may_exceed = window.pads_to_same() || !surely_at_least(span - 1, margins.after);
  const Dim kept = may_exceed ? min(margins.after, least + stride - 1) : margins.after;
  return {margins.before, max(kept, least), max(least - margins.after, 0)};
}

using MarginRule = std::function<Margins(const Window&, const Sweep&)>;

std::optional<ExplicitWindow> resolve_window(const Layer& layer, const Window& window,
                                             const MarginRule& margins) {
  if (!layer.output() || layer.output()->shape().rank() < 3) return std::nullopt;
  const std::size_t count = layer.output()->shape().rank() - 2;
  // The rank may be a declared one, which no rule has held the window against.
  if (!has_spatial_rank(window, count)) return std::nullopt;
  const LayerTraits traits = layer.descriptor().traits();
  const auto or_first = [](const Layout* layout) { return layout ? *layout : Layout::channels_first; };
  const Dims sizes = spatial_dims(layer.input(0), or_first(traits.layout), count);
  const Dims results = spatial_dims(layer.output(), or_first(traits.layout), count);
  ExplicitWindow resolved{window.kernel.empty()
                              ? spatial_dims(layer.input(1), or_first(traits.weight_layout), count)
                              : Dims(window.kernel.begin(), window.kernel.end()),
                          Ints(count), Ints(count), Dims(2 * count), Dims(count)};
  for (std::size_t axis = 0; axis < count; ++axis) {
    const auto [before, after, overhang] =
        margins(window, {axis, sizes[axis], resolved.kernel[axis], results[axis]});
    resolved.strides[axis] = window.stride(axis);
    resolved.dilations[axis] = window.dilation(axis);
    resolved.pads[axis] = before;
    resolved.pads[count + axis] = after;
    resolved.overhang[axis] = overhang;
  }
  return resolved;
}

}  // namespace

std::optional<ExplicitWindow> Convolution::explicit_window(const Layer& layer) const {
  return resolve_window(layer, window, convolution_margins);
}

std::optional<ExplicitWindow> DeformableConvolution::explicit_window(const Layer& layer) const {
  return resolve_window(layer, window, convolution_margins);
}

std::optional<ExplicitWindow> TransposedConvolution::explicit_window(const Layer& layer) const {
  return resolve_window(layer, window, [&](const Window&, const Sweep& sweep) {
    if (!window.pads_to_same() && output_shape.empty()) return convolution_margins(window, sweep);
    const Dim full = spread_size(window, output_padding, sweep.axis, sweep.size, sweep.kernel);
    return shared_out(full - sweep.result, window.auto_pad);
  });
}

std::optional<ExplicitWindow> Pooling::explicit_window(const Layer& layer) const {
  if (!global) return resolve_window(layer, window, pooling_margins);
  auto whole = resolve_window(layer, {}, convolution_margins);
  if (whole) whole->kernel = spatial_dims(layer.input(0), layout, whole->kernel.size());
  return whole;
}

}  // namespace strata
