#include "strata/layers/resolved.hpp"

#include "strata/layers/layers.hpp"
#include "support/dims.hpp"
#include "support/images.hpp"

namespace strata {
namespace {

/// What the layers with a window have in common.
struct Windowed {
  const Window& window;
  Layout layout = Layout::channels_first;
  Layout weight_layout = Layout::channels_first;
};

std::optional<Windowed> windowed(const Layer& layer) {
  if (const auto* pool = operation_of<Pooling>(layer)) return Windowed{pool->window, pool->layout};
  if (const auto* conv = operation_of<Convolution>(layer))
    return Windowed{conv->window, conv->layout, conv->weight_layout};
  if (const auto* conv = layer.as<TransposedConvolution>()) return Windowed{conv->window, conv->layout};
  if (const auto* conv = layer.as<DeformableConvolution>()) return Windowed{conv->window};
  return std::nullopt;
}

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

Margins axis_margins(const Layer& layer, const Window& window, std::size_t axis, const Dim& size,
                     const Dim& kernel, const Dim& result) {
  const std::int64_t stride = window.stride(axis);
  const Dim span = span_of(window, axis, kernel);
  Margins margins{window.pad_before(axis), window.pad_after(axis)};
  if (const auto* transposed = layer.as<TransposedConvolution>()) {
    if (!window.pads_to_same() && transposed->output_shape.empty()) return margins;
    return shared_out(spread_size(window, transposed->output_padding, axis, size, kernel) - result,
                      window.auto_pad);
  }
  const bool pools = operation_of<Pooling>(layer) != nullptr;
  if (window.pads_to_same()) {
    // As in its rule, pooling chooses SAME padding for the kernel as if it had no dilation.
    const Dim covered = same_padded(window, axis, size, pools ? kernel : span);
    margins = shared_out(max(covered - size, 0), window.auto_pad);
  }
  const bool fits = (window.pads_to_same() && span == kernel) ||
                    (!window.ceil_mode && surely_at_least(size + margins.before + margins.after, span));
  if (!pools || fits) return margins;
  // Any end pad from `least` up to, but not including, one more stride gives this many windows.
  const Dim least = (result - 1) * stride + span - size - margins.before;
  const bool may_exceed = window.pads_to_same() || !surely_at_least(span - 1, margins.after);
  const Dim kept = may_exceed ? min(margins.after, least + stride - 1) : margins.after;
  return {margins.before, max(kept, least), max(least - margins.after, 0)};
}

std::optional<Ints> numbers_in(const Value* value) {
  const auto dims = known_integers(value);
  return dims ? Shape{*dims}.constants() : std::nullopt;
}

std::optional<Ints> squeezed_axes(const Shape& shape) {
  Ints axes;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    const Condition is_one = equal(shape[axis], 1);
    if (is_one.is_false()) continue;
    if (!is_one.is_true()) return std::nullopt;
    axes.push_back(static_cast<std::int64_t>(axis));
  }
  return axes;
}

/// The axes as the layer states them, or its default ones. `shape` is the one that they count in.
std::optional<Ints> stated_axes(const Layer& layer, const Shape& shape) {
  const Ints all = first_axes(shape.rank());
  const auto input_or = [&](std::size_t slot, const std::optional<Ints>& absent) {
    const auto given = layer.input(slot) ? numbers_in(layer.input(slot)) : Ints{};
    return given && given->empty() ? absent : given;
  };
  if (layer.as<ExpandDims>() || layer.as<Cumulative>()) return numbers_in(layer.input(1));
  if (layer.as<Squeeze>()) return input_or(1, squeezed_axes(shape));
  if (layer.as<Dft>()) return input_or(2, Ints{-2});
  if (layer.as<Pad>()) return layer.input(3) ? numbers_in(layer.input(3)) : all;
  if (const auto* reduce = operation_of<Reduce>(layer))
    return input_or(1, reduce->skip_without_axes ? Ints{} : all);
  if (layer.as<Slice>()) {
    if (layer.input(3)) return numbers_in(layer.input(3));
    const auto count = layer.input(1) ? layer.input(1)->shape().count().constant() : std::nullopt;
    if (!count || *count > std::ssize(all)) return std::nullopt;
    return first_axes(static_cast<std::size_t>(*count));
  }
  if (const auto* transpose = layer.as<Transpose>())
    return transpose->permutation.empty() ? Ints(all.rbegin(), all.rend()) : transpose->permutation;
  if (layer.as<Opaque>()) return std::nullopt;
  for (const auto& [name, value] : layer.descriptor().fields()) {
    if (const auto* axis = std::get_if<std::int64_t>(&value); axis && name == "axis") return Ints{*axis};
    if (const auto* axes = std::get_if<Ints>(&value); axes && name == "axes")
      return axes->empty() ? all : *axes;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExplicitWindow> explicit_window(const Layer& layer) {
  const auto found = windowed(layer);
  if (!found || !layer.output() || layer.output()->shape().rank() < 3) return std::nullopt;
  const auto& [window, layout, weight_layout] = *found;
  const std::size_t count = layer.output()->shape().rank() - 2;
  // The rank may be a declared one, which no rule has held the window against.
  if (!has_spatial_rank(window, count)) return std::nullopt;
  const Dims sizes = spatial_dims(layer.input(0), layout, count);
  const Dims results = spatial_dims(layer.output(), layout, count);
  ExplicitWindow resolved{sizes, Ints(count, 1), Ints(count, 1), Dims(2 * count, 0), Dims(count, 0)};
  if (const auto* pool = operation_of<Pooling>(layer); pool && pool->global) return resolved;

  resolved.kernel = window.kernel.empty() ? spatial_dims(layer.input(1), weight_layout, count)
                                          : Dims(window.kernel.begin(), window.kernel.end());
  for (std::size_t axis = 0; axis < count; ++axis) {
    const auto [before, after, overhang] =
        axis_margins(layer, window, axis, sizes[axis], resolved.kernel.at(axis), results[axis]);
    resolved.strides[axis] = window.stride(axis);
    resolved.dilations[axis] = window.dilation(axis);
    resolved.pads[axis] = before;
    resolved.pads[count + axis] = after;
    resolved.overhang[axis] = overhang;
  }
  return resolved;
}

std::optional<Dims> explicit_pads(const Layer& layer) {
  const auto window = explicit_window(layer);
  return window ? std::optional{window->pads} : std::nullopt;
}

const Value* value_of_axes(const Layer& layer) {
  const bool adds_axes =
      layer.as<ExpandDims>() || layer.as<Stack>() || layer.as<OneHot>() || layer.as<ConcatFromSequence>();
  return adds_axes ? layer.output() : layer.input(0);
}

std::optional<Ints> normalized_axes(const Layer& layer) {
  const Value* counted = value_of_axes(layer);
  if (!counted || !counted->shape().has_rank()) return std::nullopt;
  auto axes = stated_axes(layer, counted->shape());
  if (!axes) return std::nullopt;
  const auto rank = std::ssize(counted->shape().dims());
  // Flatten cuts between axes, so it may name the place after the last.
  const std::int64_t end = layer.as<Flatten>() ? rank + 1 : rank;
  for (std::int64_t& axis : *axes) {
    if (axis < 0) axis += rank;
    if (axis < 0 || axis >= end) return std::nullopt;
  }
  return axes;
}

std::optional<Dims> known_integers(const Value* value) {
  const Contents contents = value ? value->contents() : Contents{};
  if (!contents.elements()) return std::nullopt;
  Dims dims;
  std::ranges::transform(*contents.elements(), std::back_inserter(dims), as_dim);
  return std::ranges::all_of(dims, &Dim::is_known) ? std::optional{std::move(dims)} : std::nullopt;
}

}  // namespace strata
