#pragma once

#include <set>

#include "graph_data.hpp"

namespace strata::detail {

/// Keeps the requirements of one graph: each condition once, with the first layer that needed it.
class RequirementList {
 public:
  explicit RequirementList(Findings& findings) : findings_(findings) {}

  [[nodiscard]] bool contains(const Condition& condition) const { return listed_.contains(condition); }
  void add(Requirement requirement);
  /// Notes that the layer may need more than is listed.
  void mark_incomplete(const Layer& layer);
  /// Forgets all but the first `count`.
  void truncate(std::size_t count);

  /// Whether one of the latest requirements shows that `dim >= 0`.
  [[nodiscard]] bool implies_not_negative(const Dim& dim) const;

 private:
  struct Order {
    bool operator()(const Condition& a, const Condition& b) const;
  };

  Findings& findings_;
  std::set<Condition, Order> listed_;
};

}  // namespace strata::detail
