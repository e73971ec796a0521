#pragma once

#include <functional>

#include "strata/graph/inference.hpp"

namespace strata {

/// Inputs: data, scale, [zero point]. Parameters are per tensor, per `axis`, or per block along it.
struct Quantize {
  std::int64_t axis = 1;
  std::optional<std::int64_t> block_size{};
  /// If not set: the zero point's dtype, else uint8.
  std::optional<DataType> to{};
  bool saturate = true;
  std::optional<DataType> compute_dtype{};
  STRATA_LAYER(Quantize, axis, block_size, to, saturate, compute_dtype);
};

/// Inputs: data, scale, [zero point].
struct Dequantize {
  std::int64_t axis = 1;
  std::optional<std::int64_t> block_size{};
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
  WeightCode weight_code = WeightCode::integer;
  /// The weights are stored column by column, unless this is set.
  bool stored_by_rows = false;
  /// The narrowest dtype that the data may be computed in: 1 float, 2 float16, 3 bfloat16, 4 int8; 0 its own.
  std::int64_t accuracy_level = 0;
  STRATA_LAYER(BlockQuantizedMatMul, depth, columns, bits, block_size, weight_code, stored_by_rows,
               accuracy_level);
};

/// `Gather` from a table that is stored in blocks of a few bits.
/// Inputs: table, indices, scales, [zero points].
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

struct QuantizedRule {
  /// Runs the rule of the plain layer on the operands, then gives its outputs the dtypes of `result`.
  static void infer(Inference& in, const std::function<void()>& plain_rule, std::size_t operands,
                    QuantizedResult result);
};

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
    detail::QuantizedRule::infer(in, [&] { operation.infer(in); }, operands, result);
  }
};

/// The descriptor of a layer of kind `T`, whether its operands are quantized or not; null for other kinds.
template <LayerKind T>
[[nodiscard]] const T* operation_of(const Layer& layer) {
  const auto* quantized = layer.as<Quantized<T>>();
  return quantized ? &quantized->operation : layer.as<T>();
}

}  // namespace strata
