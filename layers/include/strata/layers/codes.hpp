#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Packs numbers below `radix` into words, along an axis. Each `group_size` of them are the digits of one
/// number, which takes as few bits as it can. The lowest digits and bits come first.
struct PackCodes {
  std::int64_t axis = -1;
  std::int64_t radix = 2;
  std::int64_t group_size = 1;
  /// uint8 or uint32.
  DataType to = DataType::uint8;
  STRATA_LAYER(PackCodes, axis, radix, group_size, to);
  [[nodiscard]] LayerTraits traits() const { return {.axis = &axis}; }
};

/// The inverse of `PackCodes`, which gives `count` numbers along the axis.
struct UnpackCodes {
  std::int64_t axis = -1;
  std::int64_t radix = 2;
  std::int64_t group_size = 1;
  STRATA_LAYER(UnpackCodes, axis, radix, group_size);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "words, count", .axis = &axis}; }
};

/// Decodes the bytes of a tensor in one of GGUF's block formats, such as "gguf:q4_0".
struct DequantizePacked {
  std::string format{};
  Ints shape{};
  DataType to = DataType::float32;
  STRATA_LAYER(DequantizePacked, format, shape, to);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "bytes", .quantized_operands = 1}; }
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

}  // namespace strata
