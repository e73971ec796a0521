#pragma once

#include "strata/graph/graph.hpp"
#include "transforms/support/arrangement.hpp"

namespace strata::rewriting {

/// What is added to, or cut from, the two ends of an axis.
struct Margin {
  Dim before = 0;
  Dim after = 0;
};

/// What a chain of layers does to a tensor: it pads with zeros, moves the elements, and crops.
struct ChainEffect {
  /// For each axis of the chain's input.
  std::vector<Margin> pads;
  Dims padded;
  Arrangement arrangement;
  /// For each axis of its output.
  Dims uncropped;
  std::vector<Margin> crops;
};

/// Whether a layer of this kind can be part of such a chain.
[[nodiscard]] bool is_link(const Layer& layer);

/// Each link reads the one before. Nothing if they do something else, or Strata cannot tell.
[[nodiscard]] std::optional<ChainEffect> effect_of(std::span<const Layer* const> links);

}  // namespace strata::rewriting
