#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// One way in which two models differ.
struct Change {
  /// Such as "input 'x'" or "MACs".
  std::string subject;
  /// Empty for what a model lacks.
  std::string before;
  std::string after;
  /// How much an amount grew, in percent. Other changes have none, and no tolerance covers them.
  std::optional<double> percent{};

  [[nodiscard]] bool exceeds(double tolerance_percent) const;
};

/// A text is not what `write_info_json` writes.
class BaselineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The changes in interface, accepted sizes, opsets, layer counts, size and MACs. The values of weights
/// and the names inside a model do not count.
[[nodiscard]] std::vector<Change> diff(const Graph& before, const Graph& after);

/// The same for two results of `write_info_json`. Throws a `BaselineError` for any other text.
[[nodiscard]] std::vector<Change> diff_info_json(std::string_view before, std::string_view after);

/// `MACs: 1000 -> 1100 (+10%)`, safe to show on a terminal.
[[nodiscard]] std::string to_string(const Change& change);

}  // namespace strata
