#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/graph/inference.hpp"

namespace strata {

/// Inputs: data, scale, [zero point]. Parameters are per tensor, per `axis`, or per block along it.
struct Quantize {
  std::int64_t axis = 1;
  std::int64_t block_size = 0;
  /// If not set: the zero point's dtype, else uint8.
  std::optional<DataType> to{};
  bool saturate = true;
  std::optional<DataType> compute_dtype{};
  STRATA_LAYER(Quantize, axis, block_size, to, saturate, compute_dtype);
};

/// Inputs: data, scale, [zero point].
struct Dequantize {
  std::int64_t axis = 1;
  std::int64_t block_size = 0;
  /// If not set: the scale's dtype.
  std::optional<DataType> to{};
  STRATA_LAYER(Dequantize, axis, block_size, to);
};

/// Quantizes to uint8 over the data's own range. Outputs: data, scale, zero point.
struct DynamicQuantize {
  STRATA_LAYER(DynamicQuantize);
};

STRATA_ENUM(WeightCode, integer, fp4, nf4);

/// A product with a [depth, columns] matrix that is stored in blocks of a few bits.
/// Inputs: data, packed weights, scales, [zero points], [group indices], [bias].
struct BlockQuantizedMatMul {
  std::int64_t depth = 0;
  std::int64_t columns = 0;
  std::int64_t bits = 4;
  std::int64_t block_size = 0;
  WeightCode code = WeightCode::integer;
  std::int64_t accuracy_level = 0;
  STRATA_LAYER(BlockQuantizedMatMul, depth, columns, bits, block_size, code, accuracy_level);
};

/// `Gather` from a table that is stored in blocks of a few bits. Inputs: table, indices, scales, [zero
/// points].
struct BlockQuantizedGather {
  std::int64_t axis = 0;
  std::int64_t quantize_axis = 1;
  std::int64_t bits = 4;
  std::int64_t block_size = 128;
  STRATA_LAYER(BlockQuantizedGather, axis, quantize_axis, bits, block_size);
};

/// What a quantized layer gives: numbers quantized anew, its int32 sums, or real numbers.
STRATA_ENUM(QuantizedResult, requantized, accumulator, real);

namespace detail {

void finish_quantized(Inference& in, std::size_t operands, QuantizedResult result);

template <class Operation>
inline constexpr auto quantized_kind = [] {
  constexpr std::string_view prefix = "Quantized";
  std::array<char, prefix.size() + Operation::kind.size()> name{};
  std::ranges::copy(Operation::kind, std::ranges::copy(prefix, name.begin()).out);
  return name;
}();

}  // namespace detail

/// Any layer on quantized operands, such as `Quantized<Convolution>`, whose kind is "QuantizedConvolution".
/// Inputs: the `operands` inputs of the layer, then a [scale] and [zero point] for each, then for the result.
template <LayerKind Operation>
struct Quantized {
  Operation operation{};
  std::size_t operands = 1;
  QuantizedResult result = QuantizedResult::requantized;

  static constexpr std::string_view kind{detail::quantized_kind<Operation>.data(),
                                         detail::quantized_kind<Operation>.size()};
  STRATA_FIELDS(operation, operands, result);

  void infer(Inference& in) const {
    in.infer_as(operation, operands);
    detail::finish_quantized(in, operands, result);
  }
};

}  // namespace strata
