#include "strata/layers/quantization.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

void check_parameters(Inference& in, std::int64_t axis, std::optional<std::int64_t> block_size) {
  if (block_size) check_positive(in, "block_size", *block_size);
  const Shape& data = in.shape(0);
  for (const std::size_t slot : {1U, 2U}) {
    if (!in.has_input(slot) || !data.has_rank() || !in.shape(slot).has_rank()) continue;
    const Condition per_tensor = equal(in.shape(slot).count(), 1);
    if (per_tensor.is_true()) continue;
    if (const auto rank = std::ssize(data.dims()); !per_tensor.is_false() && (axis < -rank || axis >= rank)) {
      in.require(per_tensor, "{} must have one element", in.input(slot));
      continue;
    }
    const std::size_t along = in.axis(axis, data.rank());
    if (block_size) {
      in.require_shape(slot, replaced(data.to_dims(), along, ceil_div(data[along], *block_size)));
    } else {
      in.require(equal(in.dims<1>(slot)[0], data[along]) || per_tensor,
                 "{} needs an entry for each of the {} on axis {} of {}", in.input(slot), data[along], along,
                 in.input(0));
    }
  }
}

/// The dtype of the first connected input among `first`, `first + 2`, ... before `last`.
std::optional<DataType> first_dtype(const Inference& in, std::size_t first, std::size_t last) {
  for (std::size_t slot = first; slot < last; slot += 2) {
    if (in.has_input(slot)) return in.dtype(slot);
  }
  return std::nullopt;
}

}  // namespace

void Quantize::infer(Inference& in) const {
  check_parameters(in, axis, block_size);
  const DataType implied = in.has_input(2) ? in.dtype(2) : to.value_or(DataType::uint8);
  if (to && implied != *to && implied != DataType::undefined)
    in.fail(Code::dtype_mismatch, "the output is to be {}, but the zero point is {}", *to, in.input(2));
  in.set_output(0, Type{to.value_or(implied), in.shape(0), in.type(0).layout()});
}

void Dequantize::infer(Inference& in) const {
  check_parameters(in, axis, block_size);
  in.set_output(0, Type{to.value_or(in.dtype(1)), in.shape(0), in.type(0).layout()});
}

void DynamicQuantize::infer(Inference& in) const {
  in.set_output(0, Type{DataType::uint8, in.shape(0), in.type(0).layout()});
  in.set_output(1, DataType::float32, Shape::scalar());
  in.set_output(2, DataType::uint8, Shape::scalar());
}

void BlockQuantizedMatMul::infer(Inference& in) const {
  check_positive(in, "block_size", block_size);
  in.require_shape(5, {columns});
  if (!in.check_rank(0, 1)) return in.defer(0, in.dtype(0));
  in.require(equal(in.dim(0, -1), depth), "{} has an inner dim of {}, but the weights have {}", in.input(0),
             in.dim(0, -1), depth);
  in.set_output(0, in.dtype(0), replaced(in.shape(0).to_dims(), in.shape(0).rank() - 1, columns));
}

void BlockQuantizedGather::infer(Inference& in) const {
  if (bits != 2 && bits != 4 && bits != 8)
    in.fail(Code::bad_attribute, "bits is {}, but must be 2, 4 or 8", bits);
  const Shape& table = in.shape(0);
  if (!table.has_rank() || !in.shape(1).has_rank() || in.dtype(0) == DataType::undefined)
    return in.defer(0, in.dtype(2));
  Dims dims = gathered_dims(in, in.axis(axis, table.rank()));
  // A uint8 holds several entries of the last axis.
  if (in.dtype(0) == DataType::uint8 && !dims.empty()) dims.back() = dims.back() * (8 / bits);
  in.set_output(0, in.dtype(2), std::move(dims));
}

void detail::finish_quantized(Inference& in, std::size_t operands, QuantizedResult result) {
  const std::size_t scales = operands;
  const std::size_t result_scale = 3 * operands;
  DataType dtype = DataType::int32;
  if (result == QuantizedResult::real)
    dtype = first_dtype(in, scales, result_scale).value_or(DataType::float32);
  if (result == QuantizedResult::requantized)
    dtype = in.dtype(in.has_input(result_scale + 1) ? result_scale + 1 : 0);
  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    if (!in.has_output(slot)) continue;
    const Type& plain = in.output_type(slot);
    // Further outputs are real states, or counts, which keep their dtype.
    if (slot == 0 || plain.dtype() != DataType::int32)
      in.set_output(slot, Type{dtype, plain.shape(), plain.layout()});
  }
}

}  // namespace strata
