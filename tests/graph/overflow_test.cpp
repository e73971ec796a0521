#include "strata/graph/overflow.hpp"

#include <cstdint>

#include <catch2/catch_test_macros.hpp>

namespace strata::detail {
namespace {

TEST_CASE("Overflow is told for every pair of small integers", "[overflow]") {
  using Small = std::int8_t;
  const auto agrees = [](bool overflows, Small result, int exact) {
    return overflows ? exact < -128 || exact > 127 : result == exact;
  };
  int wrong = 0;
  for (int a = -128; a < 128; ++a) {
    for (int b = -128; b < 128; ++b) {
      const auto tells = [&](auto function, int exact) {
        Small result = 0;
        const bool overflows = function(static_cast<Small>(a), static_cast<Small>(b), result);
        return agrees(overflows, result, exact);
      };
      const bool all_tell = tells(sum_overflows<Small>, a + b) && tells(difference_overflows<Small>, a - b) &&
                            tells(product_overflows<Small>, a * b) &&
                            tells(product_overflows_by_division<Small>, a * b);
      wrong += all_tell ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace strata::detail
