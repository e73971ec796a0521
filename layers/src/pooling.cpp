#include "strata/layers/pooling.hpp"

#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// ONNX Runtime's count of windows. Unlike a convolution's, a window may be larger than its input:
/// the division truncates, and only a negative count is a fault.
Dim pooled_size(Inference& in, const Window& window, std::size_t axis, const Dim& size) {
  const std::int64_t stride = window.stride(axis);
  const Dim kernel = window.kernel[axis];
  const Dim span = span_of(window, axis, kernel);
  // SAME padding is chosen for the kernel as if it had no dilation.
  const Dim padded =
      window.pads_to_same() ? same_padded(window, axis, size, kernel) : size + padding_of(window, axis);
  const Dim slack = padded - span;
  const Dim least_slack = 1 - Dim{2} * stride;
  in.require(at_least(slack, least_slack),
             "spatial axis {} of {} is {} long with padding, but the window spans {}", axis, in.input(0),
             padded, span);
  if (!window.ceil_mode) return trunc_div(slack, stride) + 1;
  // A last window that would start past the input's end is left out.
  Dim windows = ceil_div(slack, stride) + 1;
  if (window.pads_to_same()) return windows;
  return max(windows - 1, min(windows, ceil_div(size + window.pad_before(axis), stride)));
}

Image pool_regions(Inference& in, std::int64_t columns, std::int64_t height, std::int64_t width) {
  check_positive(in, "the output height", height);
  check_positive(in, "the output width", width);
  in.require_shape(1, {{}, columns});
  return {in.dim(1, 0), in.dims<4>(0)[1], {height, width}};
}

}  // namespace

void Pooling::infer(Inference& in) const {
  const bool ranked = in.check_rank(0, 3);
  if (!global && window.kernel.empty())
    in.fail(Code::bad_attribute, "kernel_shape is empty, but needs a size for each spatial axis");
  Type type{in.dtype(0), {}, layout};
  if (ranked || !global) {
    const std::size_t rank = ranked ? in.shape(0).rank() - 2 : window.kernel.size();
    check_window(in, window, rank);
    Image image = Image::of(in, 0, layout, rank);
    for (std::size_t axis = 0; axis < rank; ++axis) {
      Dim& size = image.spatial[axis];
      if (!surely_at_least(size, 1))
        in.require(at_least(size, 1) || equal(image.batch, 0), "spatial axis {} of {} is empty", axis,
                   in.input(0));
      size = global ? 1 : pooled_size(in, window, axis, size);
    }
    type = image.type(in.dtype(0), layout);
  }
  in.set_output(1, Type{DataType::int64, type.shape(), layout});
  in.set_output(0, std::move(type));
}

void Unpooling::infer(Inference& in) const {
  const std::size_t rank = window.kernel.size();
  check_window(in, window, rank);
  Image image = Image::of(in, 0, Layout::channels_first, rank);
  if (in.shape(0).has_rank()) in.require_shape(1, in.shape(0).to_dims());
  if (in.has_input(2))
    return in.set_output(0, Type{in.dtype(0), integers_of(in, 2, rank + 2), Layout::channels_first});
  for (std::size_t axis = 0; axis < rank; ++axis) {
    image.spatial[axis] =
        (image.spatial[axis] - 1) * window.stride(axis) + window.kernel[axis] - padding_of(window, axis);
  }
  in.set_output(0, image.type(in.dtype(0), Layout::channels_first));
}

void RoiPooling::infer(Inference& in) const {
  in.set_output(0, pool_regions(in, 5, height, width).type(in.dtype(0), Layout::channels_first));
}

void RoiAlign::infer(Inference& in) const {
  check_op(in, op, PoolOp::average, PoolOp::max);
  Image image = pool_regions(in, 4, height, width);
  image.batch = in.same(image.batch, in.dims<1>(2)[0], "{} needs an entry for each region in {}", in.input(2),
                        in.input(1));
  in.set_output(0, image.type(in.dtype(0), Layout::channels_first));
}

}  // namespace strata
