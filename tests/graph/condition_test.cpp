#include "strata/graph/condition.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/graph/text.hpp"
#include "support/formulas.hpp"

namespace strata::test {
namespace {

const Dim n = Dim::named("n");
const Dim h = Dim::named("h");
const Dim w = Dim::named("w");

TEST_CASE("Conditions are decided, or print in their simplest form", "[condition]") {
  const auto [condition, expected] = GENERATE(table<Condition, std::string>({
      {equal(h + 1, 1 + h), "True"},
      {equal(h + 1, h), "False"},
      {equal(2 * h, 7), "False"},
      {not_equal(h, 0), "True"},
      {at_least(h * w, h), "True"},
      {divides(4, 8 * h), "True"},
      {divides(0, h), "False"},
      {equal(w, h), "h == w"},
      {equal(h + w, n), "n == h + w"},
      {equal(4 * h, 12), "h == 3"},
      {equal(n * h, n * 5), "h == 5"},
      {not_equal(h, 2), "h != 2"},
      {at_least(2 * h, 7), "h >= 4"},
      {at_most(h, 512), "h <= 512"},
      {divides(8, h), "h % 8 == 0"},
      {divides(w, h), "h % w == 0"},
      {equal(2 * floor_div(h, 2), h), "h % 2 == 0"},
      {equal(h, w) || equal(h, 1) || equal(w, h), "h == w or h == 1"},
      {equal(h, w) || at_least(h, 1), "True"},
      {equal(Dim{}, h), "?"},
  }));
  CHECK(to_string(condition) == expected);
}

TEST_CASE("A condition is evaluated as far as the sizes tell", "[condition]") {
  const Condition either = equal(h, 1) || equal(h, w);
  CHECK(either.symbols().size() == 2);
  CHECK(either.evaluate({{"h", 1}}) == true);
  CHECK(either.evaluate({{"h", 2}}) == std::nullopt);
  CHECK(either.evaluate({{"h", 2}, {"w", 3}}) == false);
}

TEST_CASE("A condition, its text and its substitution agree with plain integers", "[condition]") {
  using Compare = Condition (*)(const Dim&, const Dim&);
  const auto [recipe, compare] = GENERATE(table<std::string, Compare>({
      {"{} == {}", equal},
      {"{} != {}", not_equal},
      {"{} >= {}", at_least},
      {"{} <= {}", at_most},
      {"{} % {} == 0", +[](const Dim& a, const Dim& b) { return divides(b, a); }},
  }));
  RandomFormulas random{4};
  int checked = 0;
  for (int i = 0; i < 1500; ++i) {
    const Formula left = random.formula(1 + i % 4);
    const Formula right = random.formula(i % 3);
    const Condition condition = compare(left.dim, right.dim);
    const std::string source = text(recipe, left.recipe, right.recipe);
    for (int j = 0; j < 8 && condition.is_known(); ++j) {
      const Sizes sizes = random.sizes();
      const auto expected = evaluate_python(source, sizes);
      if (!expected) continue;
      ++checked;
      const bool holds = *expected != 0;
      const Condition decided = condition.substitute([&](const Symbol& s) { return Dim{sizes.at(s.name)}; });
      if (condition.evaluate(sizes) != holds || decided != Condition{holds} ||
          evaluate_python(to_string(condition), sizes) != expected) {
        FAIL(text("{} became {}, but is {} at a={} b={} c={} k={}", source, condition, holds, sizes.at("a"),
                  sizes.at("b"), sizes.at("c"), sizes.at("k")));
      }
    }
  }
  CHECK(checked > 6000);
}

}  // namespace
}  // namespace strata::test
