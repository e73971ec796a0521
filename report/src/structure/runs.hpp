#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace strata::report {

/// A stretch in which each item equals the one `period` before it. It holds at least two whole periods.
struct Run {
  std::size_t begin;
  std::size_t end;
  std::size_t period;

  [[nodiscard]] std::size_t copies() const { return (end - begin) / period; }
  friend bool operator==(const Run&, const Run&) = default;
};

/// Every run that cannot be made longer, by rising period, in about n log n steps. Stretches are compared by
/// their hashes, so a caller that must be sure checks a run before it uses it.
[[nodiscard]] std::vector<Run> find_runs(std::span<const std::uint64_t> items);

}  // namespace strata::report
