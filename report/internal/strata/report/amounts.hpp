#pragma once

#include <array>
#include <cmath>

#include "strata/graph/dim.hpp"
#include "strata/graph/text.hpp"

namespace strata::report::amounts {

/// To three digits.
inline std::string rounded(double number) {
  const double scale = number < 10 ? 100 : number < 100 ? 10 : 1;
  return text("{}", std::round(number * scale) / scale);
}

struct Units {
  double step;
  std::array<std::string_view, 4> names;
};

inline constexpr Units counts{1000, {"k", "M", "G", "T"}};
inline constexpr Units bytes{1024, {"KiB", "MiB", "GiB", "TiB"}};

/// `4.09 G`, or a formula.
inline std::string briefly(const Dim& value, const Units& units) {
  auto number = static_cast<double>(value.constant().value_or(0));
  std::size_t steps = 0;
  for (; number >= units.step && steps < units.names.size(); ++steps) number /= units.step;
  return steps == 0 ? to_string(value) : text("{} {}", rounded(number), units.names[steps - 1]);
}

}  // namespace strata::report::amounts
