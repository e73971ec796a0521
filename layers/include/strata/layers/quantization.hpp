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
  /// Unless 0, the weights' bytes are in the order of a GPU's kernel, as ONNX Runtime's `weight_prepacked`
  /// says.
  std::int64_t packing = 0;
  STRATA_LAYER(BlockQuantizedMatMul, depth, columns, bits, block_size, weight_code, stored_by_rows,
               accuracy_level, packing);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, scales, [zero points], [group indices], [bias]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

/// `data @ (weights * scales * weight scale)' + bias`, for [columns, depth] weights of small floats with a
/// scale for each block of a row. Weights of 4 bits lie two to a byte. With a data scale, weights of 8 bits
/// meet data that is rounded to their dtype at that scale.
struct BlockScaledMatMul {
  /// float4e2m1 or float8e4m3fn.
  DataType weight_dtype = DataType::float8e4m3fn;
  std::int64_t block_size = 128;
  STRATA_LAYER(BlockScaledMatMul, weight_dtype, block_size);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, scales, [weight scale], [data scale], [bias]"};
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
  /// 0 makes the whole axis of a table of small floats one block.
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

/// Checks that the operand at `slot` has one scale and zero point, or `channels` of them.
void check_operand_scales(Inference& in, std::size_t operands, std::size_t slot, const Dim& channels);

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
/// the result. A kind's `scaled_channels` tells how many of them an operand may have in place of one.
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
    for (std::size_t slot = 0; slot < operands; ++slot) {
      // ONNX Runtime broadcasts the first scale of a product that stays real against its result.
      if (!in.has_input(slot) || (slot == 0 && result == QuantizedResult::real)) continue;
      if constexpr (requires { operation.scaled_channels(in, slot); }) {
        detail::check_operand_scales(in, operands, slot, operation.scaled_channels(in, slot));
      } else if (detail::traits_of(operation).use != DataUse::general) {
        detail::check_operand_scales(in, operands, slot, 1);
      }
    }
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
