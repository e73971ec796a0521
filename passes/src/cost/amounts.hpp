#pragma once

#include <array>

#include "strata/layers/quantization.hpp"
#include "strata/layers/transformer.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata::costs {

/// What the kind of each `Quantized` layer starts with.
inline constexpr std::string_view quantized_prefix = "Quantized";

/// The inputs that hold the experts' matrices; the last may be omitted.
inline std::array<std::size_t, 3> expert_weight_slots(const MixtureOfExperts& mixture) {
  if (mixture.weight_bits) return {2, 5, 8};
  return {2, 4, 6};
}

/// Adds the graph's constants and the tables in its descriptors, those of subgraphs too.
void add_weights(const Graph& graph, Total& parameters, Total& bytes);

Total peak_activation_bytes(const Graph& graph);

}  // namespace strata::costs
