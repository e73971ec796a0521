#pragma once

#include "strata/graph/inference.hpp"

namespace strata {

/// `saturate(round(data / scale) + zero point)`, with ties to even. The zero point is 0 if it is omitted.
/// Parameters are per tensor, per `axis`, or per block along it.
struct Quantize {
  std::int64_t axis = 1;
  std::optional<std::int64_t> block_size{};
  /// If not set: the zero point's dtype, else uint8.
  std::optional<DataType> to{};
  bool saturate = true;
  std::optional<DataType> compute_dtype{};
  STRATA_LAYER(Quantize, axis, block_size, to, saturate, compute_dtype);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, scale, [zero point]",
            .use = DataUse::along_axes,
            .axis = &axis,
            .quantized_operands = 1};
  }
};

/// `(data - zero point) * scale`, with parameters as for `Quantize`.
struct Dequantize {
  std::int64_t axis = 1;
  std::optional<std::int64_t> block_size{};
  /// If not set: the scale's dtype.
  std::optional<DataType> to{};
  STRATA_LAYER(Dequantize, axis, block_size, to);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, scale, [zero point]",
            .use = DataUse::along_axes,
            .axis = &axis,
            .quantized_operands = 1};
  }
};

/// Quantizes to uint8 over the data's own range, widened to include 0.
struct DynamicQuantize {
  STRATA_LAYER(DynamicQuantize);
  [[nodiscard]] LayerTraits traits() const { return {.outputs = "result, scale, zero point"}; }
};

STRATA_ENUM(WeightCode, integer, fp4, nf4);

/// `data @ ((weights - zero points) * scales) + bias`, for a [depth, columns] matrix that is stored in blocks
/// of a few bits. Without zero points, an integer code has its zero in the middle: at 8 for 4 bits.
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
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, scales, [zero points], [group indices], [bias]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

/// `Gather` from `(table - zero points) * scales`, which is stored in blocks of a few bits. Without zero
/// points, a table that is packed in uint8 has its zero in the middle, at 8 for 4 bits, and any other at 0.
struct BlockQuantizedGather {
  std::int64_t axis = 0;
  std::int64_t quantize_axis = 1;
  std::int64_t bits = 4;
  std::int64_t block_size = 128;
  STRATA_LAYER(BlockQuantizedGather, axis, quantize_axis, bits, block_size);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "table, indices, scales, [zero points]", .axis = &axis};
  }
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

/// What a quantized layer gives: numbers quantized anew, its int32 sums, or real numbers.
STRATA_ENUM(QuantizedResult, requantized, accumulator, real);

namespace detail {

/// Gives the outputs of the plain layer, whose rule has run, the dtypes of `result`.
void finish_quantized(Inference& in, std::size_t operands, QuantizedResult result);

inline constexpr std::string_view quantized_prefix = "Quantized";

template <class Operation>
inline constexpr auto quantized_kind = [] {
  std::array<char, quantized_prefix.size() + Operation::kind.size()> name{};
  std::ranges::copy(Operation::kind, std::ranges::copy(quantized_prefix, name.begin()).out);
  return name;
}();

}  // namespace detail

/// Any layer on quantized operands, such as `Quantized<Convolution>`, whose kind is "QuantizedConvolution".
/// It is `Quantize(operation(Dequantize(operands)))`, or as much of that as `result` says. An operand without
/// a scale is taken as it is, but the int32 bias of a product is added to the sums, before any scale or
/// `alpha`. Inputs: the `operands` inputs of the layer, then a [scale] and [zero point] for each, then for
/// the result.
template <LayerKind Operation>
struct Quantized {
  Operation operation{};
  std::size_t operands = 1;
  QuantizedResult result = QuantizedResult::requantized;

  static constexpr std::string_view kind{detail::quantized_kind<Operation>.data(),
                                         detail::quantized_kind<Operation>.size()};
  STRATA_FIELDS(operation, operands, result);

  void infer(Inference& in) const {
    in.on_operands(operands, [&](Inference& plain) { operation.infer(plain); });
    detail::finish_quantized(in, operands, result);
  }

  [[nodiscard]] LayerTraits traits() const {
    LayerTraits found = detail::traits_of(operation);
    found.operands = std::exchange(found.inputs, "operands..., scales and zero points...");
    found.operand_use = std::exchange(found.use, DataUse::general);
    found.quantized_operands = operands;
    if (found.axes_input >= operands) found.axes_input.reset();
    return found;
  }
  [[nodiscard]] bool is_pure(const Layer& layer) const { return detail::purity_of(operation, layer); }
  [[nodiscard]] Dim macs(const Layer& layer) const { return detail::macs_of(operation, layer); }
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const {
    return detail::window_of(operation, layer);
  }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const
    requires detail::StatesAxes<Operation>
  {
    return operation.working_axes(layer);
  }
};

/// The descriptor of a layer of kind `T`, whether its operands are quantized or not; null for other kinds.
template <LayerKind T>
[[nodiscard]] const T* operation_of(const Layer& layer) {
  const auto* quantized = layer.as<Quantized<T>>();
  return quantized ? &quantized->operation : layer.as<T>();
}

}  // namespace strata
