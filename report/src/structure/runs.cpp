#include "structure/runs.hpp"

#include <algorithm>

namespace strata::report {
namespace {

/// Compares any two stretches of a list in one step, by polynomial hashes.
class Stretches {
 public:
  explicit Stretches(std::span<const std::uint64_t> items) {
    constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
    for (const std::uint64_t item : items) {
      prefixes_.push_back(prefixes_.back() * base + item);
      powers_.push_back(powers_.back() * base);
    }
  }

  [[nodiscard]] bool same(std::size_t a, std::size_t b, std::size_t length) const {
    return hash(a, length) == hash(b, length);
  }

 private:
  [[nodiscard]] std::uint64_t hash(std::size_t begin, std::size_t length) const {
    return prefixes_[begin + length] - prefixes_[begin] * powers_[length];
  }

  std::vector<std::uint64_t> prefixes_{0};
  std::vector<std::uint64_t> powers_{1};
};

/// The greatest length up to `most` that `matches`, which holds for all shorter ones too.
std::size_t longest_match(std::size_t most, const auto& matches) {
  std::size_t length = 0;
  std::size_t step = 1;
  for (; length + step <= most && matches(length + step); step *= 2) length += step;
  while ((step /= 2) > 0) {
    if (length + step <= most && matches(length + step)) length += step;
  }
  return length;
}

}  // namespace

std::vector<Run> find_runs(std::span<const std::uint64_t> items) {
  const Stretches stretches{items};
  std::vector<Run> runs;
  for (std::size_t period = 1; 2 * period <= items.size(); ++period) {
    // A run's first period holds a multiple of the period, so it is enough to grow runs from those.
    for (std::size_t at = 0; at + period < items.size(); at += period) {
      const std::size_t next = at + period;
      if (items[at] != items[next]) continue;
      const std::size_t ahead = longest_match(
          items.size() - next, [&](std::size_t length) { return stretches.same(at, next, length); });
      const std::size_t behind = longest_match(
          at, [&](std::size_t length) { return stretches.same(at - length, next - length, length); });
      if (behind + ahead >= period) runs.push_back({at - behind, next + ahead, period});
      at += ahead / period * period;
    }
  }
  return runs;
}

}  // namespace strata::report
