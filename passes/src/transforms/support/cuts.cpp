#include "transforms/support/cuts.hpp"

#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {

std::optional<std::vector<Cut>> cuts_of(const Layer& layer) {
  const auto axes = layer.as<Slice>() && layer.output() ? normalized_axes(layer) : std::nullopt;
  if (!axes) return std::nullopt;
  const auto starts = known_integers(layer.input(1));
  const auto ends = known_integers(layer.input(2));
  const auto steps = layer.input(4) ? known_numbers_in(layer.input(4)) : Ints(axes->size(), 1);
  const auto fits = [&](const auto& list) { return list && list->size() == axes->size(); };
  if (!fits(starts) || !fits(ends) || !fits(steps) || !layer.output()->shape().has_rank())
    return std::nullopt;
  std::vector<Cut> cuts;
  for (std::size_t i = 0; i < axes->size(); ++i)
    cuts.push_back({static_cast<std::size_t>((*axes)[i]), (*starts)[i], (*ends)[i], (*steps)[i]});
  return cuts;
}

std::optional<Stretch> stretch_of(const Layer& layer) {
  const auto cuts = cuts_of(layer);
  if (!cuts || cuts->size() != 1 || cuts->front().step != 1) return std::nullopt;
  const std::size_t axis = cuts->front().axis;
  const Dim first = first_place(cuts->front(), layer.input(0)->shape()[axis]);
  const Dim end = first + layer.output()->shape()[axis];
  return end.is_known() ? std::optional{Stretch{axis, first, end}} : std::nullopt;
}

Dim first_place(const Cut& cut, const Dim& size) {
  if (surely_at_least(cut.start, 0)) return min(cut.start, size);
  return surely_at_least(-1, cut.start) ? max(size + cut.start, 0) : Dim{};
}

}  // namespace strata::rewriting
