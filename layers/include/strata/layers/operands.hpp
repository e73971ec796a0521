#pragma once

// The scales and zero points of a quantized layer, wherever its kind keeps them. The graph must be inferred.

#include <optional>

#include "strata/graph/graph.hpp"

namespace strata {

/// The real numbers that a tensor stands for: `(element - zero_point) * scale`.
struct Quantization {
  /// Null where the layer has none, as a product that gives its integer sums has no scales.
  const Value* scale = nullptr;
  const Value* zero_point = nullptr;
  /// The axis, counted from the front, with parameters for each position or block.
  /// Without one, the parameters are broadcast; they are then nearly always single numbers.
  std::optional<std::int64_t> axis{};
  std::optional<std::int64_t> block_size{};
};

/// Of an input of a `Quantized` layer, a `Dequantize` or a block-quantized kind; nothing if it is taken as it
/// is. The weights of a `BlockQuantizedMatMul` count as the [depth, columns] matrix that they encode.
[[nodiscard]] std::optional<Quantization> quantization_of(const Layer& layer, std::size_t slot);
/// The same for the slot with this name. Throws `std::out_of_range` if the kind has none.
[[nodiscard]] std::optional<Quantization> quantization_of(const Layer& layer, std::string_view slot);
/// Of the first output of a `Quantized` layer or a `Quantize`; nothing unless that is quantized anew.
[[nodiscard]] std::optional<Quantization> quantization_of_result(const Layer& layer);
/// Of a tensor of codes: as it was quantized or, for an input or a constant, as it is first read. Codes keep
/// their meaning through layers that only move them or pick among them, if they have one scale.
[[nodiscard]] std::optional<Quantization> quantization_of(const Value& value);

}  // namespace strata
