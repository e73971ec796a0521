#include "strata/layers/convolution.hpp"

#include "strata/graph/rule_tools.hpp"
#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/images.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// The number of spatial axes, from whichever of the data, the weights and the window tells.
std::optional<std::size_t> spatial_rank(const Inference& in, const Window& window) {
  if (in.check_rank(0, 3)) return in.shape(0).rank() - 2;
  if (in.check_rank(1, 3)) return in.shape(1).rank() - 2;
  return window.kernel.empty() ? std::nullopt : std::optional{window.kernel.size()};
}

/// The weights, read as an image whose spatial axes are the kernel.
Image read_weights(Inference& in, const Window& window, Layout layout, std::size_t rank) {
  check_window(in, window, rank);
  Image weights = Image::of(in, 1, layout, rank);
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    weights.spatial[axis] = in.same(weights.spatial[axis], window.kernel[axis],
                                    "kernel_shape is {}, but the weights are {}", window.kernel, in.input(1));
  }
  return weights;
}

void require_bias(Inference& in, std::size_t slot, const Dim& filters) {
  if (in.has_input(slot))
    in.require(equal(in.dims<1>(slot)[0], filters), "the bias is {}, but there are {} filters",
               in.input(slot), filters);
}

Image convolve(Inference& in, const Convolution& layer, std::size_t rank) {
  check_positive(in, "group", layer.groups);
  Image image = Image::of(in, 0, layer.layout, rank);
  const Image weights = read_weights(in, layer.window, layer.weight_layout, rank);
  const Dim expected = weights.channels * layer.groups;
  in.require(equal(image.channels, expected),
             "{} has {} channels, but the weights {} with group={} expect {}", in.input(0), image.channels,
             in.input(1), layer.groups, expected);
  in.require(divides(layer.groups, weights.batch), "{} has {} filters, which {} groups do not divide",
             in.input(1), weights.batch, layer.groups);
  image.channels = weights.batch;
  for (std::size_t axis = 0; axis < rank; ++axis)
    image.spatial[axis] = fitting_windows(in, layer.window, axis, image.spatial[axis], weights.spatial[axis]);
  return image;
}

}  // namespace

void Convolution::infer(Inference& in) const {
  const DataType dtype = in.common_dtype(0, 4);
  const auto rank = spatial_rank(in, window);
  if (!rank) return in.set_output(0, Type{dtype, {}, layout});
  const Image image = convolve(in, *this, *rank);
  require_bias(in, 2, image.channels);
  const Type type = image.type(dtype, layout);
  if (in.has_input(3)) in.require_shape(3, type.shape().to_dims());
  in.set_output(0, type);
}

void TransposedConvolution::infer(Inference& in) const {
  const DataType dtype = in.common_dtype(0, 3);
  const auto rank = spatial_rank(in, window);
  if (!rank) return in.set_output(0, Type{dtype, {}, layout});
  check_positive(in, "group", groups);
  Image image = Image::of(in, 0, layout, *rank);
  const Image weights = read_weights(in, window, Layout::channels_first, *rank);
  in.require(equal(image.channels, weights.batch), "{} has {} channels, but the weights {} expect {}",
             in.input(0), image.channels, in.input(1), weights.batch);
  in.require(divides(groups, image.channels), "{} has {} channels, which {} groups do not divide",
             in.input(0), image.channels, groups);
  if (!output_padding.empty() && output_padding.size() != *rank) {
    const std::string message = text("output_padding {} needs {} entries", output_padding, *rank);
    in.require(output_padding.size() > *rank && !output_shape.empty(), "{}", message);
    detail::RuleTools{in}.warn(Code::bad_attribute,
                               message + "; the others are ignored, as ONNX Runtime does");
  }
  in.require(Code::bad_attribute, output_padding.empty() || std::ranges::min(output_padding) >= 0,
             "output_padding {} must not be negative", output_padding);
  // Some exporters put the batch and the channels before the spatial sizes.
  in.require(output_shape.empty() || output_shape.size() == *rank || output_shape.size() == *rank + 2,
             "output_shape {} needs {} entries", output_shape, *rank);
  image.channels = weights.channels * groups;
  require_bias(in, 2, image.channels);

  for (std::size_t axis = 0; axis < *rank; ++axis) {
    Dim& size = image.spatial[axis];
    const Dim full = spread_size(window, output_padding, axis, size, weights.spatial[axis]);
    if (!output_shape.empty()) {
      size = output_shape[output_shape.size() - *rank + axis];
    } else {
      size = window.pads_to_same() ? min(size * window.stride(axis), full) : full - padding_of(window, axis);
    }
    in.require(at_least(size, 1), "spatial axis {} of the output would have size {}", axis, size);
  }
  in.set_output(0, image.type(dtype, layout));
}

void DeformableConvolution::infer(Inference& in) const {
  const auto rank = spatial_rank(in, window);
  if (!rank) return in.defer(0, in.dtype(0));
  check_positive(in, "offset_group", offset_groups);
  const Image image = convolve(in, {.window = window, .groups = groups}, *rank);
  const Dim taps = product(read_weights(in, window, Layout::channels_first, *rank).spatial) * offset_groups;
  in.require_shape(2, joined({Dims{image.batch, taps * static_cast<std::int64_t>(*rank)}, image.spatial}));
  require_bias(in, 3, image.channels);
  in.require_shape(4, joined({Dims{image.batch, taps}, image.spatial}));
  in.set_output(0, image.type(in.dtype(0), Layout::channels_first));
}

void CausalConvolution::infer(Inference& in) const {
  check_positive(in, "dilation", dilation);
  const bool is_last = layout == Layout::channels_last;
  if (!in.check_rank(0, 3, is_last && !channels ? limits::rank : 3) && is_last) {
    for (const std::size_t slot : {0U, 1U, 2U}) in.defer(slot, in.dtype(0));
    return;
  }
  const Dim batch = in.dim(0, 0);
  const Dim length = in.dim(0, is_last ? 1 : 2);
  Dims features = is_last ? joined({in.shape(0).dims().subspan(2)}) : Dims{in.dim(0, 1)};
  if (channels) {
    in.require(at_most(Dim{first_channel} + *channels, features[0]),
               "{} has no {} channels from channel {} on", in.input(0), *channels, first_channel);
    features = {*channels};
  }
  const Dim width = product(features);
  in.require_shape(1, {width, 1, {}});
  require_bias(in, 2, width);

  const Dim reach = (in.dim(1, 2) - 1) * dilation;
  if (state_length)
    in.require(at_least(*state_length, reach), "state_length is {}, but the kernel looks back {}",
               *state_length, reach);
  const auto laid_out = [&](Layout order, const Dim& positions) {
    return order == Layout::channels_last ? joined({Dims{batch, positions}, features})
                                          : Dims{batch, width, positions};
  };
  Dims state = laid_out(state_layout.value_or(layout), state_length ? *state_length : reach);
  if (state_window) state = inserted(std::move(state), 0, *state_window);
  in.require_shape(3, state);
  in.set_output(0, in.dtype(0), laid_out(layout, length));
  in.set_output(1, in.dtype(0), state);
  in.set_output(2, in.dtype(0), {batch, update_capacity, width});
}

void Col2Im::infer(Inference& in) const {
  const auto [batch, rows, columns] = in.dims<3>(0);
  const Shape sides = shape_in(in, 1);
  if (!sides.has_rank()) return in.defer(0, in.dtype(0));
  const Dims block = integers_of(in, 2, sides.rank());
  check_window(in, window, sides.rank());
  Dim places = 1;
  for (std::size_t axis = 0; axis < sides.rank(); ++axis)
    places = places * fitting_windows(in, window, axis, sides[axis], block[axis]);
  in.require(equal(columns, places), "{} has {} columns, but blocks of {} have {} places in {}", in.input(0),
             columns, block, places, sides);
  in.require(divides(product(block), rows), "{} has {} rows, which blocks of {} do not divide", in.input(0),
             rows, block);
  in.set_output(0, Image{batch, floor_div(rows, product(block)), sides.to_dims()}.type(
                       in.dtype(0), Layout::channels_first));
}

}  // namespace strata
