#pragma once

#include <array>

#include "strata/layers/transformer.hpp"

namespace strata {

/// The inputs that hold the experts' matrices; the last may be omitted.
inline std::array<std::size_t, 3> expert_weight_slots(const MixtureOfExperts& mixture) {
  if (mixture.weight_bits) return {2, 5, 8};
  return {2, 4, 6};
}

}  // namespace strata
