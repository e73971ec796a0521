#include "analysis/memory/arena.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "strata/graph/overflow.hpp"

namespace strata::memory {
namespace {

void add_range(std::map<std::int64_t, std::int64_t>& ranges, std::int64_t start, std::int64_t end) {
  auto next = ranges.upper_bound(start);
  const bool extends = next != ranges.begin() && std::prev(next)->second >= start;
  std::int64_t& merged_end = (extends ? std::prev(next) : ranges.emplace_hint(next, start, end))->second;
  merged_end = std::max(merged_end, end);
  for (; next != ranges.end() && next->first <= merged_end; next = ranges.erase(next))
    merged_end = std::max(merged_end, next->second);
}

}  // namespace

std::int64_t add_bytes(std::int64_t a, std::int64_t b) {
  if (detail::sum_overflows(a, b, a)) throw std::overflow_error("the activations need more than 2^63 bytes");
  return a;
}

Arena::Arena(std::size_t steps) : leaves_(std::bit_ceil(steps)), nodes_(2 * leaves_) {}

void Arena::visit(std::size_t first, std::size_t last, const auto& visitor) {
  const auto descend = [&](const auto& self, std::size_t node, std::size_t start, std::size_t count) -> void {
    if (start > last || start + count <= first) return;
    const bool is_covered = first <= start && start + count - 1 <= last;
    visitor(nodes_[node], is_covered);
    if (is_covered) return;
    self(self, 2 * node, start, count / 2);
    self(self, 2 * node + 1, start + count / 2, count / 2);
  };
  descend(descend, 1, 0, leaves_);
}

std::int64_t Arena::take(std::int64_t bytes, std::size_t first, std::size_t last) {
  if (bytes == 0) return 0;
  std::vector<const Ranges*> taken;
  visit(first, last, [&](const Node& node, bool is_covered) {
    if (const Ranges& ranges = is_covered ? node.sometime : node.throughout; !ranges.empty())
      taken.push_back(&ranges);
  });
  std::int64_t offset = 0;
  for (std::int64_t tried = -1; tried != offset;) {
    tried = offset;
    for (const Ranges* ranges : taken) {
      const auto past = ranges->lower_bound(add_bytes(offset, bytes));
      if (past != ranges->begin()) offset = std::max(offset, std::prev(past)->second);
    }
  }
  const std::int64_t end = add_bytes(offset, bytes);
  visit(first, last, [&](Node& node, bool is_covered) {
    add_range(node.sometime, offset, end);
    if (is_covered) add_range(node.throughout, offset, end);
  });
  return offset;
}

}  // namespace strata::memory
