#pragma once

// Which layer of the new graph stands for which of the old.
//
// Layers whose whole past or whole future is the same in both graphs are paired first. From each pair, the
// pairing spreads along the edges, to ever less alike neighbours. Whatever it ends as, each difference that
// is read from it is a true one; a better pairing only makes them fewer. Equal graphs are paired in full.

#include "layer_diff/side.hpp"

namespace strata::report {

class Alignment {
 public:
  using Partners = std::vector<std::optional<std::size_t>>;

  Alignment(const Side& before, const Side& after);

  /// For each node of the old graph, its partner in the new one.
  [[nodiscard]] const Partners& in_new() const { return partners_[0]; }
  [[nodiscard]] const Partners& in_old() const { return partners_[1]; }

 private:
  /// Some nodes of the old graph, and some of the new one.
  using Candidates = std::array<std::vector<Link>, 2>;

  [[nodiscard]] const Node& node(std::size_t side, std::size_t index) const {
    return sides_[side]->nodes()[index];
  }
  [[nodiscard]] Candidates unpaired() const;
  void pair(std::size_t before, std::size_t after);
  /// Pairs two candidates if no other that is still free has their key.
  void pair_unique(const Candidates& candidates, const auto& key_of);
  void pair_neighbours(Candidates candidates, Likeness least);
  /// Goes on from the pairs in `pairs_` from `first` on, and from those that this adds.
  void spread(std::size_t first, Likeness least);
  void spread_from_all(Likeness least);
  void pair_by_hashes(Likeness level);
  /// Layers of any kind that stand between the same neighbours.
  void pair_by_place();
  void pair_in_order(const auto& key_of);

  std::array<const Side*, 2> sides_;
  std::array<Partners, 2> partners_;
  /// The old node of each pair.
  std::vector<std::size_t> pairs_;
};

}  // namespace strata::report
