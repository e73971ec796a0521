#include "strata/layers/tiled.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/images.hpp"

namespace strata {
namespace {

/// The channels are not where the shape has them.
void forget_layout(Inference& in) {
  if (!in.has_output(0)) return;
  const Type plain = in.output_type(0);
  in.set_output(0, plain.dtype(), plain.shape());
}

}  // namespace

void ReorderChannels::infer(Inference& in) const {
  if (!in.check_rank(0, 3)) return in.defer(0, in.dtype(0));
  Image image = Image::of(in.shape(0), channels ? Layout::channels_first : layout);
  if (channels) {
    check_positive(in, "channels", *channels);
    in.require(at_most(*channels, image.channels), "channels is {}, but {} has {}", *channels, in.input(0),
               image.channels);
    image.channels = *channels;
    return in.set_output(0, image.type(in.dtype(0), layout));
  }
  constexpr std::int64_t largest_block = 16;
  if (!divides(largest_block, image.channels).is_true()) image.channels = {};
  in.set_output(0, in.dtype(0), image.type(in.dtype(0), Layout::channels_first).shape());
}

void TiledConvolution::infer(Inference& in) const {
  operation.infer(in);
  forget_layout(in);
}

void TiledPooling::infer(Inference& in) const {
  operation.infer(in);
  forget_layout(in);
}

void TiledUpsample::infer(Inference& in) const {
  if (scales.size() != 4 || scales[0] != 1 || scales[1] != 1 || std::ranges::min(scales) < 1)
    in.fail(Code::bad_attribute, "scales is {}, but must be 1, 1 and two positive factors", scales);
  const auto [batch, channels, height, width] = in.dims<4>(0);
  in.set_output(0, in.dtype(0), {batch, channels, height * scales[2], width * scales[3]});
}

void OrderedCast::infer(Inference& in) const { in.set_output(0, to, in.shape(0)); }

void OrderedMatMul::infer(Inference& in) const {
  if (!in.check_rank(0, 2, 3) || !in.check_rank(2, 2, 3)) return in.defer(0, in.dtype(0));
  in.require(equal(in.dim(0, -1), in.dim(2, -2)), "{} and {} have different inner dims", in.input(0),
             in.input(2));
  in.require_shape(5, {in.dim(2, -1)});
  // A kernel takes a stack of second operands only beside one of first operands.
  if (in.shape(2).rank() > in.shape(0).rank()) return in.defer(0, in.dtype(0));
  in.set_output(0, in.dtype(0), replaced(in.shape(0).to_dims(), in.shape(0).rank() - 1, in.dim(2, -1)));
}

void OrderedAttention::infer(Inference& in) const {
  check_positive(in, "num_heads", heads);
  const auto [batch, length, features] = in.dims<3>(0);
  for (const std::size_t slot : {5U, 6U, 7U}) in.require_shape(slot, {features, {}});
  in.set_output(0, in.dtype(0), {batch, length, in.dim(7, 1)});
}

}  // namespace strata
