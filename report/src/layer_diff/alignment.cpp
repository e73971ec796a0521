#include "layer_diff/alignment.hpp"

#include <algorithm>

namespace strata::report {

using detail::combine;

Alignment::Candidates Alignment::unpaired() const {
  Candidates free;
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t index = 0; index < partners_[side].size(); ++index) {
      if (!partners_[side][index]) free[side].push_back({index, 0});
    }
  }
  return free;
}

void Alignment::pair(std::size_t before, std::size_t after) {
  if (partners_[0][before] || partners_[1][after]) return;
  partners_[0][before] = after;
  partners_[1][after] = before;
  pairs_.push_back(before);
}

void Alignment::pair_unique(const Candidates& candidates, const auto& key_of) {
  struct Holders {
    std::array<std::optional<std::size_t>, 2> node;
    bool are_many = false;
  };
  detail::FlatMap<std::uint64_t, Holders> by_key;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Link& link : candidates[side]) {
      if (partners_[side][link.node]) continue;
      Holders& holders = by_key[key_of(node(side, link.node), link.slot)];
      holders.are_many = holders.are_many || holders.node[side].value_or(link.node) != link.node;
      holders.node[side] = link.node;
    }
  }
  for (const auto& [key, holders] : by_key) {
    if (!holders.are_many && holders.node[0] && holders.node[1]) pair(*holders.node[0], *holders.node[1]);
  }
}

void Alignment::pair_neighbours(Candidates candidates, Likeness least) {
  for (std::size_t side = 0; side < 2; ++side)
    std::erase_if(candidates[side], [&](const Link& link) { return partners_[side][link.node].has_value(); });
  if (candidates[0].empty() || candidates[1].empty()) return;
  const auto by_slot_then_without = [&](const auto& hash_of) {
    pair_unique(candidates, [&](const Node& each, std::size_t slot) { return combine(hash_of(each), slot); });
    pair_unique(candidates, [&](const Node& each, std::size_t /*slot*/) { return hash_of(each); });
  };
  // The same past goes before the same slot, so that swapped operands show as such.
  for (const Likeness level : {exact, same_form, same_operation}) {
    if (level > least) return;
    if (level != same_operation) by_slot_then_without([&](const Node& each) { return each.upstream[level]; });
    by_slot_then_without([&](const Node& each) { return each.own[level]; });
  }
}

void Alignment::spread(std::size_t first, Likeness least) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = first; i < pairs_.size(); ++i) {
    const Node& before = node(0, pairs_[i]);
    const Node& after = node(1, *partners_[0][pairs_[i]]);
    pair_neighbours({before.sources, after.sources}, least);
    pair_neighbours({before.readers, after.readers}, least);
  }
}

void Alignment::spread_from_all(Likeness least) {
  spread(0, least);
  const std::size_t done = pairs_.size();
  pair_neighbours({sides_[0]->end_links(), sides_[1]->end_links()}, least);
  spread(done, least);
}

void Alignment::pair_by_hashes(Likeness level) {
  const Candidates free = unpaired();
  pair_unique(free,
              [&](const Node& each, auto) { return combine(each.upstream[level], each.downstream[level]); });
  pair_unique(free, [&](const Node& each, auto) { return each.upstream[level]; });
  // Weights that occur once tell a layer wherever it has moved. The other layers get keys of their own.
  pair_unique(free, [&](const Node& each, auto) {
    return each.own[level] != each.own[same_form] ? each.own[level] : detail::flat_hash(&each);
  });
  pair_unique(free, [&](const Node& each, auto) { return each.downstream[level]; });
  spread_from_all(level);
}

void Alignment::pair_by_place() {
  Candidates places = unpaired();
  for (std::size_t side = 0; side < 2; ++side) {
    std::vector<std::uint64_t> ends(partners_[side].size());
    for (const auto [index, slot] : sides_[side]->end_links()) ends[index] += detail::flat_hash(slot);
    for (auto& [index, place] : places[side]) {
      place = ends[index];
      for (const auto* links : {&node(side, index).sources, &node(side, index).readers}) {
        for (const Link& link : *links) {
          // A new neighbour without a partner gets a number that no old node has.
          const std::size_t other = side == 0 ? link.node : partners_[1][link.node].value_or(~link.node);
          place += combine(detail::flat_hash(other), link.slot);
        }
      }
    }
  }
  pair_unique(places, [](const Node& /*each*/, std::size_t place) { return place; });
}

void Alignment::pair_in_order(const auto& key_of) {
  const Candidates free = unpaired();
  detail::FlatMap<std::uint64_t, std::vector<std::size_t>> waiting;
  for (const Link& link : free[1]) waiting[key_of(node(1, link.node))].push_back(link.node);
  for (std::size_t i = free[0].size(); i-- > 0;) {
    const std::size_t before = free[0][i].node;
    std::vector<std::size_t>& alike = waiting[key_of(node(0, before))];
    while (!alike.empty() && partners_[1][alike.back()]) alike.pop_back();
    if (alike.empty()) continue;
    const std::size_t done = pairs_.size();
    pair(before, alike.back());
    spread(done, same_operation);
  }
}

Alignment::Alignment(const Side& before, const Side& after)
    : sides_{&before, &after}, partners_{Partners(before.nodes().size()), Partners(after.nodes().size())} {
  pair_by_hashes(exact);
  // Only layers that no output needs can still have a twin.
  pair_in_order([](const Node& each) { return combine(each.upstream[exact], each.downstream[exact]); });
  pair_by_hashes(same_form);
  spread_from_all(same_operation);
  pair_by_place();
  pair_unique(unpaired(), [](const Node& each, auto) { return each.own[same_form]; });
  spread_from_all(same_operation);
  pair_in_order([](const Node& each) { return each.own[same_form]; });
  pair_by_place();
}

}  // namespace strata::report
