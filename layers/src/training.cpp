#include "strata/layers/training.hpp"

#include "support/dims.hpp"
#include "support/inputs.hpp"

namespace strata {

void Loss::infer(Inference& in) const {
  Shape each = in.shape(1);
  if (in.check_rank(0, 2)) {
    each = erased(in.shape(0).to_dims(), 1);
    in.require_shape(1, each.to_dims());
    in.require_shape(2, {in.dim(0, 1)});
  }
  in.set_output(0, in.dtype(0), reduction == LossReduction::none ? each : Shape::scalar());
  in.set_output(1, tensor_like(in, 0));
}

void Optimizer::infer(Inference& in) const {
  const std::size_t groups = method == OptimizerMethod::adam ? 4 : 3;
  const std::size_t tensors = in.input_count() / groups;
  if (in.input_count() != 2 + groups * tensors)
    in.fail(Code::arity, "it has {} inputs, but takes 2 and then {} for each tensor", in.input_count(),
            groups);
  for (std::size_t slot = 0; slot < (groups - 1) * tensors; ++slot)
    in.set_output(slot, tensor_like(in, 2 + slot + (slot < tensors ? 0 : tensors)));
}

void Gradient::infer(Inference& in) const {
  for (std::size_t slot = 0; slot < variables.size(); ++slot) in.set_output(slot, tensor_like(in, slot));
}

}  // namespace strata
