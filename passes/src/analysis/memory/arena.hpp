#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace strata::memory {

/// Which bytes are taken at each step of a run.
///
/// It is a segment tree over the steps, so a block is compared with a few sets of merged ranges, and not with
/// each block that is alive beside it.
class Arena {
 public:
  explicit Arena(std::size_t steps);

  /// Takes the lowest bytes that are free from step `first` to step `last`, and returns their offset.
  std::int64_t take(std::int64_t bytes, std::size_t first, std::size_t last);

 private:
  /// The end of each range, by its start. No two touch.
  using Ranges = std::map<std::int64_t, std::int64_t>;

  struct Node {
    /// What is taken at all of the node's steps, and what at any of them by blocks that no node above holds.
    Ranges throughout;
    Ranges sometime;
  };

  /// Calls `visitor(node, is_covered)` for the nodes that the steps cover, and for those above them.
  void visit(std::size_t first, std::size_t last, const auto& visitor);

  std::size_t leaves_;
  std::vector<Node> nodes_;
};

/// Throws `std::overflow_error` if the sum does not fit.
[[nodiscard]] std::int64_t add_bytes(std::int64_t a, std::int64_t b);

}  // namespace strata::memory
