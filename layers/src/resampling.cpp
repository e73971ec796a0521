#include "strata/layers/resampling.hpp"

#include <cmath>

#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/images.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// Exporters pass an empty tensor for the one of scales and sizes that they do not use.
bool is_given(const Inference& in, std::size_t slot) {
  return in.has_input(slot) && in.shape(slot).count() != 0;
}

/// Each size times its scale, in float32 as ONNX Runtime computes it, rounded down.
Dims scaled_sizes(Inference& in, Dims sizes) {
  const Dim count = in.shape(2).count();
  in.require(equal(count, std::ssize(sizes)), "{} has {} scales, but {} axes are resized", in.input(2), count,
             sizes.size());
  const Contents scales = in.contents(2);
  if (!scales.elements()) return Dims(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const Element& scale = (*scales.elements())[i];
    const auto* number = std::get_if<double>(&scale);
    if (number && !(*number > 0))
      in.fail(Code::bad_value, "the scales {} must all be above 0", *scales.elements());
    if (number && *number == 1) continue;
    const Element size = convert(in, sizes[i], DataType::float32);
    sizes[i] =
        as_dim(convert(in, compute(in, BinaryOp::mul, size, scale, DataType::float32), DataType::int64));
  }
  return sizes;
}

/// All sizes times the one scale that brings them within, or beyond, their targets.
Dims sizes_keeping_aspect(const Shape& from, const Shape& targets, AspectPolicy policy) {
  const auto sizes = from.constants();
  const auto wanted = targets.constants();
  if (!sizes || !wanted || std::ranges::count(*sizes, 0) > 0) return Dims(from.rank());
  float scale = policy == AspectPolicy::not_larger ? HUGE_VALF : 0;
  for (std::size_t i = 0; i < sizes->size(); ++i) {
    const float ratio = static_cast<float>((*wanted)[i]) / static_cast<float>((*sizes)[i]);
    scale = policy == AspectPolicy::not_larger ? std::min(scale, ratio) : std::max(scale, ratio);
  }
  Dims result;
  for (const std::int64_t size : *sizes) {
    const float scaled = std::round(scale * static_cast<float>(size));
    result.push_back(std::abs(scaled) < 0x1p62F ? Dim{static_cast<std::int64_t>(scaled)} : Dim{});
  }
  return result;
}

}  // namespace

void Resize::infer(Inference& in) const {
  const bool by_sizes = is_given(in, 3);
  const bool surely_both = by_sizes && is_given(in, 2) && in.shape(2).is_static() && in.shape(3).is_static();
  if (surely_both || (!by_sizes && !is_given(in, 2)))
    in.fail(Code::arity, "it needs exactly one of scales and sizes");
  Shape shape = in.shape(0);
  if (!shape.has_rank()) {
    const auto rank = static_cast<std::size_t>(in.shape(by_sizes ? 3 : 2).count().constant().value_or(-1));
    if (!axes.empty() || rank > limits::rank) return in.defer(0, in.dtype(0));
    shape = Shape::of_rank(rank);
  }
  const auto chosen = in.axes(axes.empty() ? first_axes(shape.rank()) : axes, shape.rank());
  Dims sizes;
  for (const std::size_t axis : chosen) sizes.push_back(shape[axis]);
  if (!by_sizes) {
    sizes = scaled_sizes(in, std::move(sizes));
  } else if (aspect == AspectPolicy::stretch) {
    sizes = integers_of(in, 3, chosen.size());
  } else {
    sizes = sizes_keeping_aspect(sizes, integers_of(in, 3, chosen.size()), aspect);
  }
  Dims dims = shape.to_dims();
  for (std::size_t i = 0; i < chosen.size(); ++i) dims[chosen[i]] = sizes[i];
  in.set_output(0, resized(in, 0, std::move(dims)));
}

void GridSample::infer(Inference& in) const {
  if (!in.check_rank(1, 3) && !in.check_rank(0, 3)) return in.defer(0, in.dtype(0));
  const std::size_t rank = in.shape(in.shape(1).has_rank() ? 1 : 0).rank() - 2;
  const Image data = Image::of(in, 0, Layout::channels_first, rank);
  Image grid = Image::of(in, 1, Layout::channels_last, rank);
  in.require(equal(grid.channels, static_cast<std::int64_t>(rank)),
             "{} must hold {} coordinates for each point", in.input(1), rank);
  grid.batch =
      in.same(data.batch, grid.batch, "{} and {} must have the same batch", in.input(0), in.input(1));
  grid.channels = data.channels;
  in.set_output(0, grid.type(in.dtype(0), Layout::channels_first));
}

void AffineGrid::infer(Inference& in) const {
  const Shape target = shape_in(in, 1);
  if (!target.has_rank()) return in.defer(0, in.dtype(0));
  in.require(target.rank() == 4 || target.rank() == 5, "the size {} must have 4 or 5 entries", target);
  Image grid = Image::of(target, Layout::channels_first);
  grid.channels = std::ssize(grid.spatial);
  in.require_shape(0, {{}, grid.channels, grid.channels + 1});
  grid.batch =
      in.same(grid.batch, in.dim(0, 0), "{} must have the batch of the size {}", in.input(0), target);
  in.set_output(0, in.dtype(0), grid.type(in.dtype(0), Layout::channels_last).shape());
}

void ImageDecoder::infer(Inference& in) const {
  in.check_rank(0, 1, 1);
  in.set_output(0, DataType::uint8,
                {in.data_size(), in.data_size(), format == PixelFormat::grayscale ? 1 : 3});
}

}  // namespace strata
