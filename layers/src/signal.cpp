#include "strata/layers/signal.hpp"

#include "support/checks.hpp"

namespace strata {
namespace {

void require_parts(Inference& in) {
  const Dim parts = in.dim(0, -1);
  in.require(equal(parts, 1) || equal(parts, 2), "{} must have a last axis of size 1, for real numbers, or 2",
             in.input(0));
}

Dim positive_input(Inference& in, std::size_t slot) {
  Dim value = in.integer(slot);
  in.require(Code::bad_value, at_least(value, 1), "{} is {}, but must be at least 1", in.input(slot), value);
  return value;
}

Dim one_sided_bins(const Dim& length) { return floor_div(length, 2) + 1; }

}  // namespace

void Dft::infer(Inference& in) const {
  if (!in.check_rank(0, 2)) return in.defer(0, in.dtype(0));
  require_parts(in);
  Dims dims = in.shape(0).to_dims();
  if (const auto axis = in.has_input(2) ? in.integer(2).constant() : -2) {
    const std::size_t along = in.axis(*axis, dims.size());
    if (along + 1 == dims.size())
      in.fail(Code::bad_axis, "axis {} holds the real and imaginary parts", *axis);
    const Dim length = in.has_input(1)        ? positive_input(in, 1)
                       : inverse && one_sided ? 2 * (dims[along] - 1)
                                              : dims[along];
    dims[along] = one_sided && !inverse ? one_sided_bins(length) : length;
  } else if (one_sided || in.has_input(1)) {
    dims = Dims(dims.size());
  }
  dims.back() = inverse && one_sided ? 1 : 2;
  in.set_output(0, in.dtype(0), std::move(dims));
}

void Stft::infer(Inference& in) const {
  // ONNX Runtime takes a real signal without the last axis, too.
  if (in.check_rank(0, 2, 3) && in.shape(0).rank() == 3) require_parts(in);
  if (!in.has_input(2) && !in.has_input(3)) in.fail(Code::arity, "it needs a window or a frame length");
  Dim frame = in.has_input(3) ? positive_input(in, 3) : Dim{};
  if (in.has_input(2))
    frame =
        in.same(in.dims<1>(2)[0], frame, "the window {} must have the frame length {}", in.input(2), frame);
  const Dim samples = in.dim(0, 1);
  in.require(at_least(samples, frame), "{} is shorter than a frame of {}", in.input(0), frame);
  const Dim frames = floor_div(samples - frame, positive_input(in, 1)) + 1;
  in.set_output(0, in.dtype(0), {in.dim(0, 0), frames, one_sided ? one_sided_bins(frame) : frame, 2});
}

void Taper::infer(Inference& in) const { in.set_output(0, dtype, {in.integer(0)}); }

void MelWeights::infer(Inference& in) const {
  in.set_output(0, dtype, {one_sided_bins(in.integer(1)), in.integer(0)});
}

void DynamicTimeWarping::infer(Inference& in) const {
  if (in.check_rank(0, 2, 3) && in.shape(0).rank() == 3) in.require_shape(0, {1, {}, {}});
  in.set_output(0, DataType::int32, {2, in.data_size(in.dim(0, -2) + in.dim(0, -1) - 1)});
}

}  // namespace strata
