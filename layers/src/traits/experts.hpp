#pragma once

#include <array>

#include "strata/layers/transformer.hpp"

namespace strata {

struct ExpertMatrix {
  std::size_t slot;
  /// Of a weight, where an element has 8.
  std::int64_t bits;
};

/// The inputs that hold the experts' matrices; the last may be omitted.
inline std::array<ExpertMatrix, 3> expert_matrices(const MixtureOfExperts& mixture) {
  if (!mixture.weight_bits) return {{{2, 8}, {4, 8}, {6, 8}}};
  const auto bits = [&](std::optional<std::int64_t> own) -> std::int64_t {
    if (mixture.weight_code == ExpertCode::integer) return own.value_or(*mixture.weight_bits);
    return mixture.weight_code == ExpertCode::fp8 ? 8 : 4;
  };
  return {{{2, bits(mixture.first_bits)}, {5, bits(mixture.second_bits)}, {8, bits(mixture.third_bits)}}};
}

}  // namespace strata
