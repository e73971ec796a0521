#include "strata/layers/quantization.hpp"

#include <bit>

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

void check_bits(const Inference& in, std::int64_t bits) {
  if (bits != 2 && bits != 4 && bits != 8)
    in.fail(Code::bad_attribute, "bits is {}, but must be 2, 4 or 8", bits);
}

void check_block_size(const Inference& in, std::int64_t size) {
  if (size < 16 || !std::has_single_bit(static_cast<std::uint64_t>(size)))
    in.fail(Code::bad_attribute, "block_size is {}, but must be a power of 2, from 16 on", size);
}

/// Exporters give these parameters several shapes, so only their number is checked.
void require_count(Inference& in, std::size_t slot, const Dim& count, std::string_view reason) {
  if (in.has_input(slot) && in.shape(slot).has_rank())
    in.require(equal(in.shape(slot).count(), count), "{} has {} elements, but must have {}, {}",
               in.input(slot), in.shape(slot).count(), count, reason);
}

void check_integer_blocks(Inference& in, const BlockQuantizedMatMul& layer) {
  check_bits(in, layer.bits);
  check_block_size(in, layer.block_size);
  // Empty weights stand for zeros.
  if (layer.packing != 0 || in.shape(1).count() == 0) return;
  const Dim blocks = ceil_div(layer.depth, layer.block_size);
  const Dim all_blocks = blocks * layer.columns;
  require_count(in, 1, all_blocks * (layer.block_size / 8) * layer.bits,
                "for the bytes of each column and block");
  require_count(in, 2, all_blocks, "one for each column and block");
  if (!in.has_input(3) || in.dtype(3) == DataType::undefined) return;
  require_count(
      in, 3, in.dtype(3) == DataType::uint8 ? ceil_div(blocks * layer.bits, 8) * layer.columns : all_blocks,
      "for a zero point of each column and block");
}

/// Codes of 4 bits, in blocks that run on from one column into the next.
void check_float_blocks(Inference& in, const BlockQuantizedMatMul& layer) {
  check_positive(in, "block_size", layer.block_size);
  const Dim weights = Dim{layer.depth} * layer.columns;
  require_count(in, 1, ceil_div(weights, 2), "one for two weights");
  require_count(in, 2, ceil_div(weights, layer.block_size), "one for each block");
}

/// The first input with `columns` in place of its last dim, which must be `depth`.
void project_rows(Inference& in, const Dim& depth, const Dim& columns) {
  in.require_shape(5, {columns});
  if (!in.check_rank(0, 1)) return in.defer(0, in.dtype(0));
  in.require(equal(in.dim(0, -1), depth), "{} has an inner dim of {}, but the weights have {}", in.input(0),
             in.dim(0, -1), depth);
  in.set_output(0, in.dtype(0), replaced(in.shape(0).to_dims(), in.shape(0).rank() - 1, columns));
}

/// `table` is the shape of the entries, of which an element holds `packed`.
void check_table_blocks(Inference& in, const BlockQuantizedGather& layer, Dims table, std::int64_t packed) {
  const bool is_float = is_floating(in.dtype(0));
  if (!is_float || layer.block_size != 0) check_block_size(in, layer.block_size);
  const std::size_t along = in.axis(layer.quantize_axis, table.size());
  table[along] = layer.block_size == 0 ? 1 : ceil_div(table[along], layer.block_size);
  if (is_float) {
    if (in.has_input(3))
      in.fail(Code::arity, "it has zero points, but the table {} can have none", in.input(0));
    in.require_shape(2, replaced(Dims(table.size()), along, table[along]));
    return in.require_broadcast(in.shape(2), table);
  }
  in.require_shape(2, table);
  if (packed > 1) table.back() = along + 1 == table.size() ? ceil_div(table.back(), packed) : Dim{};
  in.require_shape(3, table);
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
  weight_code == WeightCode::integer ? check_integer_blocks(in, *this) : check_float_blocks(in, *this);
  project_rows(in, depth, columns);
}

void BlockScaledMatMul::infer(Inference& in) const {
  check_positive(in, "block_size", block_size);
  const auto [columns, bytes] = in.dims<2>(1);
  const Dim depth = bytes * (weight_dtype == DataType::float4e2m1 ? 2 : 1);
  in.require_shape(2, {columns, ceil_div(depth, block_size)});
  for (const std::size_t slot : {3U, 4U}) require_count(in, slot, 1, "as it is for the whole tensor");
  project_rows(in, depth, columns);
}

void BlockQuantizedGather::infer(Inference& in) const {
  if (!is_floating(in.dtype(0))) check_bits(in, bits);
  if (!in.check_rank(0, 1) || in.dtype(0) == DataType::undefined) return in.defer(0, in.dtype(2));
  // A uint8 holds several entries of the last axis.
  const std::int64_t packed = in.dtype(0) == DataType::uint8 ? 8 / bits : 1;
  Dims table = in.shape(0).to_dims();
  table.back() = table.back() * packed;
  check_table_blocks(in, *this, table, packed);
  if (!in.shape(1).has_rank()) return in.defer(0, in.dtype(2));
  const std::size_t along = in.axis(axis, table.size());
  const std::span dims{table};
  in.set_output(0, in.dtype(2), joined({dims.first(along), in.shape(1).dims(), dims.subspan(along + 1)}));
}

void detail::check_operand_scales(Inference& in, std::size_t operands, std::size_t slot,
                                  const Dim& channels) {
  for (const std::size_t parameter : {operands + 2 * slot, operands + 2 * slot + 1}) {
    if (!in.has_input(parameter) || !in.shape(parameter).has_rank() || !channels.is_known()) continue;
    // One of a higher rank is for each channel of several matrices.
    if (in.shape(parameter).rank() > 1 && (channels != 1 || in.shape(slot).rank() > 2)) continue;
    const Dim count = in.shape(parameter).count();
    in.require(equal(count, 1) || equal(count, channels), "{} has {} elements, but {} takes 1{}",
               in.input(parameter), count, in.input(slot), channels == 1 ? "" : text(" or {}", channels));
  }
}

void detail::finish_quantized(Inference& in, std::size_t operands, QuantizedResult result) {
  const std::size_t scales = operands;
  const std::size_t result_scale = 3 * operands;
  for (const std::size_t slot : {result_scale, result_scale + 1})
    require_count(in, slot, 1, "as it is for the whole result");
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
