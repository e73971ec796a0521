#include "transforms/support/data_movement.hpp"

#include "strata/layers/blocks.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/selection.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::rewriting {
namespace {

template <class... Kinds>
bool has_kind_among(const Layer& layer) {
  return (... || (layer.as<Kinds>() != nullptr));
}

template <class Scatter>
bool overwrites(const Layer& layer) {
  return layer.as<Scatter>() && layer.as<Scatter>()->reduction == ScatterReduction::none;
}

}  // namespace

Slots moved_slots(const Layer& layer) {
  if (has_kind_among<Concat, Stack>(layer)) return given_slots(layer);
  if (layer.as<Where>()) return {1, 2};
  if (layer.as<Fill>()) return {1};
  if (layer.as<OneHot>()) return {2};
  if ((layer.as<Pad>() && layer.input(2)) || overwrites<ScatterElements>(layer) ||
      overwrites<ScatterNd>(layer))
    return {0, 2};
  const bool moves_first =
      layer.descriptor().traits().use == DataUse::view || adds_zeros(layer) ||
      has_kind_among<Transpose, Slice, Split, Gather, GatherElements, GatherNd, Expand, Tile, Compress,
                     DepthToSpace, SpaceToDepth, BatchToSpaceNd, ReverseSequence>(layer);
  return moves_first && layer.input(0)->type().is_tensor() ? Slots{0} : Slots{};
}

bool adds_zeros(const Layer& layer) {
  if (const auto* pad = layer.as<Pad>()) return pad->mode != PadMode::constant || !layer.input(2);
  return has_kind_among<Triangle, CenterCropPad, SpaceToBatchNd>(layer);
}

Slots given_slots(const Layer& layer) {
  Slots slots;
  for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
    if (layer.input(slot)) slots.push_back(slot);
  }
  return slots;
}

}  // namespace strata::rewriting
