#include "layer_diff/graph_pair.hpp"

#include <algorithm>
#include <map>

namespace strata::report {
namespace {

std::vector<std::size_t> places_in(std::span<const Value* const> values, bool skips_defaults) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!skips_defaults || !values[i]->tensor()) places.push_back(i);
  }
  return places;
}

std::vector<Places> pair_by_position(const std::vector<std::size_t>& before,
                                     const std::vector<std::size_t>& after) {
  std::vector<Places> pairs(std::max(before.size(), after.size()));
  for (std::size_t i = 0; i < before.size(); ++i) pairs[i].first = before[i];
  for (std::size_t i = 0; i < after.size(); ++i) pairs[i].second = after[i];
  return pairs;
}

/// By name, unless both lists are as long and only some names are shared. The rest go by position.
std::vector<Places> pair_by_name(std::span<const Value* const> before, std::span<const Value* const> after,
                                 bool skips_defaults) {
  const std::vector old_places = places_in(before, skips_defaults);
  const std::vector new_places = places_in(after, skips_defaults);
  std::multimap<std::string_view, std::size_t> unclaimed;
  for (const std::size_t place : new_places) unclaimed.emplace(after[place]->name(), place);
  std::vector<Places> pairs;
  std::vector<std::size_t> old_rest;
  for (const std::size_t place : old_places) {
    if (const auto found = unclaimed.extract(before[place]->name())) {
      pairs.emplace_back(place, found.mapped());
    } else {
      old_rest.push_back(place);
    }
  }
  if (!old_rest.empty() && old_places.size() == new_places.size())
    return pair_by_position(old_places, new_places);
  std::vector<std::size_t> new_rest;
  for (const auto& [name, place] : unclaimed) new_rest.push_back(place);
  std::ranges::sort(new_rest);
  std::ranges::copy(pair_by_position(old_rest, new_rest), std::back_inserter(pairs));
  return pairs;
}

GraphPair with_keys(GraphPair pair) {
  auto& [before, after] = pair.ends;
  for (std::size_t side = 0; side < 2; ++side) {
    pair.ends[side].inputs.resize(pair.graphs[side]->inputs().size());
    pair.ends[side].outputs.resize(pair.graphs[side]->outputs().size());
  }
  std::uint64_t key = detail::flat_hash(pair.graphs[0]);
  for (const auto& [a, b] : pair.inputs) {
    key = detail::flat_hash(key);
    if (a) before.inputs[*a].key = key;
    if (b) after.inputs[*b].key = key;
  }
  for (const auto& [a, b] : pair.outputs) {
    key = detail::flat_hash(key);
    if (a) before.outputs[*a] = key;
    if (b) after.outputs[*b] = key;
  }
  return pair;
}

}  // namespace

GraphPair GraphPair::of_models(const Graph& before, const Graph& after) {
  return with_keys({{&before, &after},
                    pair_by_name(before.inputs(), after.inputs(), true),
                    pair_by_name(before.outputs(), after.outputs(), false)});
}

GraphPair GraphPair::of_subgraphs(const Layer& before, const Layer& after, std::size_t index) {
  const auto own_inputs = [&](const Layer& layer) {
    const std::span all = layer.subgraphs()[index].inputs();
    return places_in(all.first(all.size() - capture_count(layer)), true);
  };
  const Graph& a = before.subgraphs()[index];
  const Graph& b = after.subgraphs()[index];
  return with_keys({{&a, &b},
                    pair_by_position(own_inputs(before), own_inputs(after)),
                    pair_by_position(places_in(a.outputs(), false), places_in(b.outputs(), false))});
}

}  // namespace strata::report
