#pragma once

#include <map>
#include <span>

#include "structure/structure.hpp"

namespace strata::report {

/// Makes a list of boxes short enough to look at. It goes by the graph alone, and reads no name.
class Folder {
 public:
  /// No group is left with more children.
  static constexpr std::size_t most_children = 40;

  /// `has_box` has an entry for each layer.
  Folder(const Graph& graph, const std::vector<bool>& has_box);

  /// The same layers in the same order, with repeats folded, and cut into parts if they are still too many.
  [[nodiscard]] std::vector<Box> fold(std::vector<Box> boxes);

 private:
  /// Hashes of some boxes: of their operations and inner wiring, and of their fields and types.
  struct Print {
    std::uint64_t form = 0;
    std::uint64_t sizes = 0;
  };

  struct Repeat {
    std::size_t end;
    std::size_t period;
    bool is_uniform;
  };

  /// Where a layer was last seen, and in which walk.
  struct Place {
    std::size_t walk = 0;
    std::size_t position = 0;
  };

  [[nodiscard]] Print print_of(std::span<const Box> boxes);
  /// For each gap between two boxes, and for both ends, how many values cross it.
  [[nodiscard]] std::vector<std::size_t> cut_widths(std::span<const Box> boxes);
  /// By where they begin. No two overlap.
  [[nodiscard]] std::map<std::size_t, Repeat> choose_repeats(std::span<const Box> boxes);
  [[nodiscard]] Box fold_repeat(std::span<Box> boxes, const Repeat& repeat);
  [[nodiscard]] std::vector<Box> cut_into_parts(std::vector<Box> boxes);
  [[nodiscard]] std::vector<Box> cut_evenly(std::vector<Box> boxes);

  std::vector<Print> of_layer_;
  std::vector<Place> places_;
  std::size_t walk_ = 0;
};

/// A group of these boxes.
[[nodiscard]] Box group_of(BoxKind kind, std::vector<Box> children);

}  // namespace strata::report
