#pragma once

#include <string>

namespace strata::detail {

/// Only ASCII letters change, whatever the locale.
[[nodiscard]] inline std::string lower_case(std::string_view word) {
  std::string lower{word};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace strata::detail
