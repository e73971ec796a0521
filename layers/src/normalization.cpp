#include "strata/layers/normalization.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// The shape of statistics over the axes from `axis` on.
Shape statistics_shape(const Inference& in, std::int64_t axis) {
  if (!in.shape(0).has_rank()) return {};
  Dims dims = in.shape(0).to_dims();
  std::fill(dims.begin() + static_cast<std::ptrdiff_t>(in.axis(axis, dims.size())), dims.end(), 1);
  return dims;
}

}  // namespace

void BatchNorm::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (in.check_rank(0, 1)) {
    const Dims parameters =
        shape.rank() == 1 ? Dims{1} : joined({shape.dims().subspan(1, spatial ? 1 : std::dynamic_extent)});
    for (std::size_t slot = 1; slot <= 4; ++slot) in.require_shape(slot, parameters);
  }
  in.set_output(0, Type{in.dtype(0), shape, Layout::channels_first});
  for (std::size_t slot = 1; slot <= 4; ++slot) in.set_output(slot, tensor_like(in, 3));
}

void GroupNorm::infer(Inference& in) const {
  in.check_rank(0, 2);
  const Dim channels = in.dim(0, layout == Layout::channels_last ? -1 : 1);
  if (groups) {
    check_positive(in, "the number of groups", *groups);
    in.require(divides(*groups, channels), "{} has {} channels, which {} groups do not divide", in.input(0),
               channels, *groups);
  }
  for (const std::size_t slot : {1U, 2U})
    in.require_shape(slot, {groups && per_group_parameters ? *groups : channels});
  in.require_shape(4, {channels});
  for (const std::size_t slot : {0U, 1U}) in.set_output(slot, Type{in.dtype(0), in.shape(0), layout});
}

void LayerNorm::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const Dim normalized =
      shape.has_rank() ? product(shape.dims().subspan(in.axis(axis, shape.rank()))) : Dim{};
  for (const std::size_t slot : {1U, 2U}) {
    // ONNX Runtime also takes parameters of any shape that has the right number of elements.
    if (in.has_input(slot) && in.shape(slot).count() != normalized)
      in.require_broadcast(in.shape(slot), shape);
  }
  in.set_output(0, Type{in.dtype(1), shape, in.type(0).layout()});
  for (const std::size_t slot : {1U, 2U}) {
    if (in.has_output(slot)) in.set_output(slot, compute_dtype, statistics_shape(in, axis));
  }
}

void SkipLayerNorm::infer(Inference& in) const {
  in.check_rank(0, 2, 3);
  in.require_broadcast(in.shape(1), in.shape(0));
  for (const std::int64_t axis : {-2, -1}) {
    in.require(equal(in.dim(1, axis), in.dim(0, axis)),
               "the residual {} may differ from {} only in its batch", in.input(1), in.input(0));
  }
  for (const std::size_t slot : {2U, 3U, 4U}) in.require_shape(slot, {in.dim(0, -1)});
  for (const std::size_t slot : {0U, 3U}) in.set_output(slot, tensor_like(in, 0));
  for (const std::size_t slot : {1U, 2U}) in.set_output(slot, DataType::float32, statistics_shape(in, -1));
}

void GatedRmsNorm::infer(Inference& in) const {
  const auto [run] = in.dims<1>(1);
  if (in.check_rank(0, 1)) {
    in.require(divides(run, in.dim(0, -1)), "the last dim of {} must be a multiple of the length of {}",
               in.input(0), in.input(1));
    in.require_shape(2, in.shape(0).to_dims());
  }
  in.set_output(0, tensor_like(in, 0));
}

void EmbedLayerNorm::infer(Inference& in) const {
  const auto [batch, length] = in.dims<2>(0);
  const Dim hidden = in.dims<2>(2)[1];
  for (const std::size_t slot : {1U, 7U}) in.require_shape(slot, {batch, length});
  for (const std::size_t slot : {3U, 4U}) in.require_shape(slot, {{}, hidden});
  for (const std::size_t slot : {5U, 6U}) in.require_shape(slot, {hidden});
  if (!in.has_input(8))
    in.require(Code::bad_index, at_most(length, in.dim(3, 0)), "{} has more positions than {}", in.input(0),
               in.input(3));
  for (const std::size_t slot : {0U, 2U}) in.set_output(slot, in.dtype(2), {batch, length, hidden});
  in.set_output(1, DataType::int32, {batch});
}

void LocalResponseNorm::infer(Inference& in) const {
  check_positive(in, "size", size);
  in.check_rank(0, 3);
  in.set_output(0, Type{in.dtype(0), in.shape(0), Layout::channels_first});
}

void LpNorm::infer(Inference& in) const {
  if (p != 1 && p != 2) in.fail(Code::bad_attribute, "p is {}, but must be 1 or 2", p);
  check_axis(in, axis);
  in.set_output(0, tensor_like(in, 0));
}

void MeanVarianceNorm::infer(Inference& in) const {
  // ONNX Runtime skips the default axes that a lower rank lacks.
  if (axes != MeanVarianceNorm{}.axes) {
    for (const std::int64_t axis : axes) check_axis(in, axis);
  }
  in.set_output(0, tensor_like(in, 0));
}

void ImageScaler::infer(Inference& in) const {
  const auto [batch, channels, height, width] = in.dims<4>(0);
  in.require(equal(channels, std::ssize(bias)), "bias has {} entries, but {} has {} channels", bias.size(),
             in.input(0), channels);
  in.set_output(0, Type{in.dtype(0), {batch, channels, height, width}, Layout::channels_first});
}

}  // namespace strata
