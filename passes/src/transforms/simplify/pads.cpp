// Convolutions and average pools can pad with zeros themselves.

#include "strata/layers/convolution.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

/// What a `Pad` of zeros adds to the spatial axes: the starts, then the ends.
Dims spatial_pads(const Layer& pad, Layout layout) {
  const auto axes = normalized_axes(pad);
  const auto amounts = known_integers(pad.input(1));
  if (pad.as<Pad>()->mode != PadMode::constant || (pad.input(2) && !is_all(pad.input(2), 0)))
    throw Decline("the padding is not zeros");
  if (!axes || !amounts) throw Decline("the pads are not known");
  const auto spatial = std::ssize(pad.output()->shape().dims()) - 2;
  Dims pads(static_cast<std::size_t>(2 * spatial), 0);
  for (std::size_t entry = 0; entry < amounts->size(); ++entry) {
    const Dim& amount = (*amounts)[entry];
    const std::int64_t axis = (*axes)[entry % axes->size()] - (layout == Layout::channels_last ? 1 : 2);
    if (amount == 0) continue;
    if (const std::int64_t number = amount.constant().value_or(0); number < 0 || number > limits::input_dim)
      throw Decline("the pads {} crop or are huge", *amounts);
    if (axis < 0 || axis >= spatial) throw Decline("the batch or the channels are padded");
    pads[static_cast<std::size_t>(axis + (entry < axes->size() ? 0 : spatial))] = amount;
  }
  return pads;
}

/// Whether a convolution without padding of its own reads these pads as it would read `same_upper`.
/// Runtimes do not all have that with dilations, or with strides past the kernel.
bool pads_to_same(const Layer& convolution, const Dims& pads, const Shape& unpadded) {
  const auto window = explicit_window(convolution);
  const auto is_zero = [](const Dim& amount) { return amount == 0; };
  if (!window || !std::ranges::all_of(window->pads, is_zero) || !unpadded.has_rank()) return false;
  const std::size_t first = convolution.as<Convolution>()->layout == Layout::channels_last ? 1 : 2;
  const std::size_t spatial = pads.size() / 2;
  for (std::size_t axis = 0; axis < spatial; ++axis) {
    const Dim& size = unpadded[first + axis];
    const std::int64_t stride = window->strides[axis];
    const Dim total = (ceil_div(size, stride) - 1) * stride + window->kernel[axis] - size;
    if (window->dilations[axis] != 1 || !surely_at_least(window->kernel[axis], stride) ||
        !surely_equal(pads[axis], floor_div(total, 2)) ||
        !surely_equal(pads[axis] + pads[spatial + axis], total))
      return false;
  }
  return true;
}

/// An average must count the zeros, which it can only do for all its padding, and within its kernel.
void count_zeros(Pooling& pooling, const Window& before) {
  const Window& window = pooling.window;
  const auto is_zero = [](std::int64_t amount) { return amount == 0; };
  if (pooling.op != PoolOp::average) throw Decline("only an average can count padding as zeros");
  if (window.ceil_mode ||
      (!pooling.count_padding && before.has_pads() && !std::ranges::all_of(before.pads, is_zero)))
    throw Decline("the average does not count its own padding");
  for (std::size_t entry = 0; entry < window.pads.size(); ++entry) {
    if (window.pads[entry] >= window.kernel.at(entry % window.kernel.size()))
      throw Decline("the pads are as large as the kernel");
  }
  pooling.count_padding = true;
}

/// The reader with the pad in its window.
Descriptor padding_itself(Rewriter& r, const Layer& reader, const Layer& pad) {
  const Pooling* pooling = reader.as<Pooling>();
  if (pooling ? pooling->global : !reader.as<Convolution>())
    throw Decline("{} cannot pad", reader.location());
  const LayerTraits traits = reader.descriptor().traits();
  const Window& before = *traits.window;
  if (before.pads_to_same()) throw Decline("the layer's own padding depends on the size");
  Window window = before;
  const Dims pads = spatial_pads(pad, *traits.layout);
  const auto numbers = Shape{pads}.constants();
  if (!numbers && (pooling || !pads_to_same(reader, pads, pad.input(0)->shape())))
    throw Decline("the pads depend on the size");
  window.auto_pad = numbers ? AutoPad::notset : AutoPad::same_upper;
  window.pads = numbers.value_or(Ints{});
  for (std::size_t entry = 0; before.has_pads() && entry < window.pads.size(); ++entry)
    window.pads[entry] += std::min(before.pads.at(entry), limits::input_dim);
  Descriptor wider = reader.descriptor().with(traits.window, window);
  if (!pooling) return wider;
  Pooling counting = *wider.as<Pooling>();
  count_zeros(counting, before);
  // Runtimes pool no empty image, but do pool its padding.
  const auto was_not_empty = [&](const Dim& from, const Dim& to) {
    return from == to || !r.may_be_zero(from);
  };
  if (!std::ranges::equal(pad.input(0)->shape(), pad.output()->shape(), was_not_empty))
    throw Decline("{} may be empty", *pad.input(0));
  return counting;
}

/// A pad goes into all of its readers or into none. Else it would stay anyway, and a runtime's optimizer may
/// put one that is left with a max pool into that, where zeros are wrong.
Outcome pad_into_window(Rewriter& r, const Layer& root) {
  constexpr std::size_t most_readers = 16;
  const Value* padded = root.input(0);
  const Layer* pad = made_by<Pad>(padded);
  if (!pad || padded->shape().rank() < 3) return no_match;
  const Descriptor wider = padding_itself(r, root, *pad);
  if (r.readers(padded) > 1) {
    const Value* original = r.original_of(*padded);
    if (!original || original->consumers().size() > most_readers ||
        r.readers(padded) > original->consumers().size())
      return r.decline("others read {} too", *padded);
    for (const Layer* reader : original->consumers()) {
      if (reader->descriptor().traits().use != DataUse::shape_only)
        std::ignore = padding_itself(r, *reader, *pad);
    }
  }
  Values inputs{root.inputs().begin(), root.inputs().end()};
  inputs[0] = pad->input(0);
  return r.add(wider, inputs);
}

}  // namespace

Patterns pad_rewrites() { return {on<Convolution, Pooling>("pads", pad_into_window)}; }

}  // namespace strata::rewriting
