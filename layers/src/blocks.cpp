#include "strata/layers/blocks.hpp"

#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// The amounts at the start and the end of each spatial axis, added up.
Dims margins(Inference& in, const Ints& block_shape) {
  const std::size_t count = block_shape.size();
  if (count == 0)
    in.fail(Code::bad_attribute, "the block shape is empty, but needs a size for each spatial axis");
  for (const std::int64_t block : block_shape) check_positive(in, "a block size", block);
  Dims amounts = in.has_input(1) ? integers_of(in, 1, 2 * count) : Dims(2 * count, 0);
  for (const Dim& amount : amounts)
    in.require(Code::bad_value, at_least(amount, 0), "the margins {} must not be negative", amounts);
  for (std::size_t axis = 0; axis < count; ++axis) amounts[axis] = amounts[axis] + amounts[count + axis];
  amounts.resize(count);
  return amounts;
}

/// The batch, channels, height and width.
std::array<Dim, 4> planar_dims(Inference& in, Layout layout) {
  const auto [first, second, third, last] = in.dims<4>(0);
  return layout == Layout::channels_last ? std::array{first, last, second, third}
                                         : std::array{first, second, third, last};
}

Dim positions(const Ints& block_shape) { return product(Dims(block_shape.begin(), block_shape.end())); }

}  // namespace

void DepthToSpace::infer(Inference& in) const {
  check_positive(in, "blocksize", block);
  const auto [batch, channels, height, width] = planar_dims(in, layout);
  const Dim cells = Dim{block} * block;
  in.require(divides(cells, channels), "{} has {} channels, but block size {} needs a multiple of {}",
             in.input(0), channels, block, cells);
  in.set_output(
      0, Image{batch, floor_div(channels, cells), {height * block, width * block}}.type(in.dtype(0), layout));
}

void SpaceToDepth::infer(Inference& in) const {
  check_positive(in, "blocksize", block);
  const auto [batch, channels, height, width] = planar_dims(in, layout);
  for (const Dim& size : {height, width}) {
    in.require(divides(block, size), "{} has a side of {}, but needs a multiple of the block size {}",
               in.input(0), size, block);
  }
  in.set_output(
      0, Image{batch, channels * block * block, {floor_div(height, block), floor_div(width, block)}}.type(
             in.dtype(0), layout));
}

void SpaceToBatchNd::infer(Inference& in) const {
  const Dims pads = margins(in, block_shape);
  Image image = Image::of(in, 0, layout, block_shape.size());
  image.batch = image.batch * positions(block_shape);
  for (std::size_t axis = 0; axis < pads.size(); ++axis) {
    const Dim padded = image.spatial[axis] + pads[axis];
    in.require(divides(block_shape[axis], padded),
               "spatial axis {} of {} is {} long with padding, but needs a multiple of {}", axis, in.input(0),
               padded, block_shape[axis]);
    image.spatial[axis] = floor_div(padded, block_shape[axis]);
  }
  in.set_output(0, image.type(in.dtype(0), layout));
}

void BatchToSpaceNd::infer(Inference& in) const {
  const Dims crops = margins(in, block_shape);
  Image image = Image::of(in, 0, layout, block_shape.size());
  const Dim cells = positions(block_shape);
  in.require(divides(cells, image.batch), "{} has a batch of {}, but block shape {} needs a multiple of {}",
             in.input(0), image.batch, block_shape, cells);
  image.batch = floor_div(image.batch, cells);
  for (std::size_t axis = 0; axis < crops.size(); ++axis) {
    const Dim whole = image.spatial[axis] * block_shape[axis];
    in.require(at_least(whole, crops[axis]), "spatial axis {} becomes {} long, but {} are to be cropped",
               axis, whole, crops[axis]);
    image.spatial[axis] = whole - crops[axis];
  }
  in.set_output(0, image.type(in.dtype(0), layout));
}

}  // namespace strata
