#include "transforms/support/chain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "strata/layers/blocks.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::rewriting {
namespace {

using Links = std::span<const Layer* const>;

bool is_zero(const Value& value) {
  const Contents contents = value.contents();
  if (!contents.elements() || contents.elements()->size() != 1) return false;
  const auto* number = std::get_if<double>(&contents.elements()->front());
  return number ? *number == 0 && !std::signbit(*number) : as_dim(contents.elements()->front()) == 0;
}

/// Adds a `Pad`'s zeros to `pads`. `origins` are the axes of the chain's input that its own axes are.
bool add_pads(const Layer& layer, const Ints& origins, std::vector<Margin>& pads) {
  const auto axes = normalized_axes(layer);
  const auto amounts = known_integers(layer.input(1));
  if (layer.as<Pad>()->mode != PadMode::constant || (layer.input(2) && !is_zero(*layer.input(2))) || !axes ||
      !amounts || !std::ranges::all_of(*amounts, [](const Dim& dim) { return surely_at_least(dim, 0); }))
    return false;
  std::size_t entry = 0;
  for (const std::int64_t origin : permuted(origins, *axes)) {
    Margin& pad = pads[static_cast<std::size_t>(origin)];
    pad = {pad.before + amounts->at(entry), pad.after + amounts->at(axes->size() + entry)};
    ++entry;
  }
  return true;
}

/// The pads of the `Pad`s that only transposes lie between, on the axes of the chain's input.
std::optional<std::vector<Margin>> leading_pads(Links links, std::size_t rank) {
  std::vector<Margin> pads(rank);
  Ints origins(rank);
  std::iota(origins.begin(), origins.end(), 0);
  bool axes_are_whole = true;
  for (const Layer* link : links) {
    if (link->as<Pad>()) {
      if (!axes_are_whole || !add_pads(*link, origins, pads)) return std::nullopt;
    } else if (link->as<Transpose>() && axes_are_whole) {
      origins = permuted(origins, normalized_axes(*link).value());
    } else {
      axes_are_whole = false;
    }
  }
  return pads;
}

bool add_crops(const Layer& slice, std::vector<Margin>& crops) {
  const auto axes = normalized_axes(slice);
  const auto starts = known_integers(slice.input(1));
  const auto steps = slice.input(4) ? known_integers(slice.input(4)) : Dims{};
  if (!axes || !starts || !steps || std::ranges::any_of(*steps, [](const Dim& step) { return step != 1; }))
    return false;
  for (std::size_t entry = 0; entry < axes->size(); ++entry) {
    const auto axis = static_cast<std::size_t>((*axes)[entry]);
    const Dim& size = slice.input(0)->shape()[axis];
    const Dim& start = starts->at(entry);
    const Dim first = surely_at_least(start, 0)    ? min(start, size)
                      : surely_at_least(-1, start) ? max(size + start, 0)
                                                   : Dim{};
    crops[axis] = {crops[axis].before + first,
                   crops[axis].after + size - first - slice.output()->shape()[axis]};
  }
  return true;
}

/// `SpaceToDepth` and `DepthToSpace` are each a transpose between two reshapes; this does the first two.
bool move_blocks(const Layer& layer, Arrangement& arrangement) {
  const Shape& from = layer.input(0)->shape();
  const Shape& to = layer.output()->shape();
  const auto move = [&](const Dims& view, const Ints& permutation) {
    if (!arrangement.reshape(view, true)) return false;
    arrangement.transpose(permutation);
    return true;
  };
  if (const auto* gather = layer.as<SpaceToDepth>())
    return move({from[0], from[1], to[2], gather->block, to[3], gather->block},
                gather->order == BlockOrder::dcr ? Ints{0, 3, 5, 1, 2, 4} : Ints{0, 1, 3, 5, 2, 4});
  const auto* spread = layer.as<DepthToSpace>();
  if (!spread) return true;
  return spread->order == BlockOrder::dcr
             ? move({from[0], spread->block, spread->block, to[1], from[2], from[3]}, {0, 3, 4, 1, 5, 2})
             : move({from[0], to[1], spread->block, spread->block, from[2], from[3]}, {0, 1, 4, 2, 5, 3});
}

}  // namespace

bool is_link(const Layer& layer) {
  const bool moves = layer.as<Reshape>() || layer.as<Transpose>() || layer.as<ExpandDims>() ||
                     layer.as<Squeeze>() || layer.as<Flatten>() ||
                     ((layer.as<SpaceToDepth>() || layer.as<DepthToSpace>()) &&
                      *layer.descriptor().traits().layout != Layout::channels_last);
  return (moves || layer.as<Pad>() || layer.as<Slice>()) && layer.input(0)->shape().has_rank() &&
         layer.output()->shape().has_rank();
}

std::optional<ChainEffect> effect_of(Links links) {
  Dims dims = links.front()->input(0)->shape().to_dims();
  const auto pads = leading_pads(links, dims.size());
  if (!pads) return std::nullopt;
  for (std::size_t axis = 0; axis < dims.size(); ++axis)
    dims[axis] = dims[axis] + (*pads)[axis].before + (*pads)[axis].after;

  ChainEffect effect{*pads, dims, Arrangement{dims}, dims, std::vector<Margin>(dims.size())};
  bool is_cropped = false;
  for (const Layer* link : links) {
    if (link->as<Transpose>()) {
      const Ints permutation = normalized_axes(*link).value();
      effect.arrangement.transpose(permutation);
      effect.uncropped = permuted(effect.uncropped, permutation);
      effect.crops = permuted(effect.crops, permutation);
    } else if (link->as<Slice>()) {
      if (!add_crops(*link, effect.crops)) return std::nullopt;
      is_cropped = true;
    } else if (!link->as<Pad>()) {
      effect.uncropped = link->output()->shape().to_dims();
      effect.crops.resize(effect.uncropped.size());
      if (is_cropped || !move_blocks(*link, effect.arrangement) ||
          !effect.arrangement.reshape(effect.uncropped))
        return std::nullopt;
    }
  }
  return effect;
}

}  // namespace strata::rewriting
