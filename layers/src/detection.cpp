#include "strata/layers/detection.hpp"

#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace strata {

void CropAndResize::infer(Inference& in) const {
  const auto [count] = in.dims<1>(2);
  in.require_shape(1, {count, 4});
  const Dims size = integers_of(in, 3, 2);
  for (const Dim& side : size)
    in.require(Code::bad_value, at_least(side, 1), "the size {} must be positive", size);
  in.set_output(
      0, Type{in.dtype(0), {in.dim(1, 0), in.dims<4>(0)[1], size[0], size[1]}, Layout::channels_first});
}

void PyramidRoiAlign::infer(Inference& in) const {
  check_positive(in, "pooled_size", side);
  in.require_shape(0, {{}, {}, 4});
  const Dim batch = in.dim(0, 0);
  const Dim channels = in.dims<4>(1)[1];
  for (const std::size_t slot : {1U, 2U, 3U, 4U}) in.require_shape(slot, {batch, channels, {}, {}});
  in.set_output(0, in.dtype(0), {batch, in.dim(0, 1), channels, side, side});
}

void BestDetections::infer(Inference& in) const {
  check_positive(in, "max_output_boxes", most);
  // The boxes may have an axis for the classes, and the scores a last one of size 1.
  for (const std::size_t slot : {0U, 1U}) in.check_rank(slot, 3, 4);
  for (const std::int64_t axis : {0, 1})
    in.require(equal(in.dim(0, axis), in.dim(1, axis)), "{} and {} must agree on axis {}", in.input(0),
               in.input(1), axis);
  const Dim batch = in.dim(0, 0);
  in.set_output(0, DataType::int32, {batch, 1});
  in.set_output(1, in.dtype(0), {batch, most, 4});
  in.set_output(2, in.dtype(0), {batch, most});
  in.set_output(3, DataType::int32, {batch, most});
}

}  // namespace strata
