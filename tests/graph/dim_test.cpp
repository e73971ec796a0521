#include "strata/graph/dim.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/graph/divisibility.hpp"
#include "strata/graph/expression.hpp"
#include "strata/graph/text.hpp"
#include "support/formulas.hpp"

namespace strata::test {
namespace {

const Dim n = Dim::named("n");
const Dim h = Dim::named("h");
const Dim w = Dim::named("w");
const Dim past = Dim::named("past", {0, 4096});
constexpr std::int64_t largest = Bounds::no_high;
constexpr std::int64_t smallest = Bounds::no_low;

Dim halved(Dim size, int times) {
  while (times-- > 0) size = floor_div(size - 1, 2) + 1;
  return size;
}

/// Calls `holds(formula, sizes, value)` wherever one of many random formulas is defined.
template <class Property>
void check_formulas(Property holds) {
  RandomFormulas random{1};
  int checked = 0;
  for (int i = 0; i < 3000; ++i) {
    const Formula formula = random.formula(1 + i % 5);
    for (int j = 0; j < 8 && formula.dim.is_known(); ++j) {
      const Sizes sizes = random.sizes();
      const auto value = evaluate_python(formula.recipe, sizes);
      if (!value) continue;
      ++checked;
      if (holds(formula, sizes, *value)) continue;
      FAIL(text("{} became {}, but is {} at a={} b={} c={} k={}", formula.recipe, formula.dim, *value,
                sizes.at("a"), sizes.at("b"), sizes.at("c"), sizes.at("k")));
    }
  }
  CHECK(checked > 15000);
}

TEST_CASE("Formulas are simplified, and print as a person would write them", "[dim]") {
  const auto [dim, expected] = GENERATE(table<Dim, std::string>({
      {Dim{-3}, "-3"},
      {w + h - w, "h"},
      {1 - n, "1 - n"},
      {-n - 1, "-n - 1"},
      {w * 3 * h, "3 * h * w"},
      {(h + 1) * w, "(h + 1) * w"},
      {(h - 2) * (w - 2) * 4, "4 * (h - 2) * (w - 2)"},
      {halved(h, 1), "(h + 1) // 2"},
      {halved(h, 5), "(h + 31) // 32"},
      {floor_div(h - 3, 2) + 1, "(h - 1) // 2"},
      {floor_div(4 * h + 2, 2), "2 * h + 1"},
      {floor_div(2 * h + 1, 4), "h // 2"},
      {floor_div(h, 2) * floor_div(w, 2), "(h // 2) * (w // 2)"},
      {floor_div(n * h * 768, n * 64), "12 * h"},
      {floor_div(n * h, n * w), "h // w"},
      {floor_div(h * h - 1, h + 1), "h - 1"},
      {floor_div(h, h + 1), "0"},
      {ceil_div(h, 8), "(h + 7) // 8"},
      {trunc_div(h, 2), "h // 2"},
      {trunc_div(-7, 2), "-3"},
      {mod(h, 8), "h % 8"},
      {mod(8 * h + 3, 4), "3"},
      {mod(h, w), "h % w"},
      {mod(h * w, w), "0"},
      {floor_div(h, 8) * 8 + mod(h, 8), "h"},
      {min(h, h + past), "h"},
      {max(h, 1), "h"},
      {min(h, largest), "h"},
      {min(min(h, 512), 128), "min(128, h)"},
      {max(max(w, h), w), "max(h, w)"},
      {min(h, floor_div(h, 2)), "h // 2"},
  }));
  CHECK(to_string(dim) == expected);
}

TEST_CASE("What has no value in 64 bits is unknown", "[dim]") {
  const Dim dim = GENERATE(values<Dim>({
      Dim{} + 1,
      Dim{} * n,
      min(Dim{}, n),
      floor_div(n, 0),
      mod(n, 0),
      ceil_div(n, 0),
      trunc_div(n, 0),
      Dim{largest} + 1,
      -Dim{smallest},
      floor_div(smallest, -1),
      trunc_div(smallest, -1),
      n * (largest / 2) * 4,
  }));
  CHECK(to_string(dim) == "?");
  CHECK_FALSE(dim == Dim{dim});
}

TEST_CASE("A formula that keeps growing becomes unknown", "[dim]") {
  Dim dim = n;
  for (int i = 0; i < 64; ++i) dim = floor_div(dim * (dim + h), w + i);
  CHECK_FALSE(dim.is_known());
}

TEST_CASE("Evaluating needs a size for every symbol", "[dim]") {
  const Dim dim = floor_div(h, past) + h;
  CHECK(dim.symbols().size() == 2);
  CHECK(dim.evaluate({{"h", 7}, {"past", 2}}) == 10);
  CHECK_FALSE(dim.evaluate({{"h", 7}}));
  CHECK_FALSE(dim.evaluate({{"h", 7}, {"past", 0}}));
}

TEST_CASE("Order is proven from bounds and from the form of a formula", "[dim]") {
  const Dim found{Symbol{.name = "found", .cause = Cause::data, .limit = n}};
  const auto [a, b, proven] = GENERATE_COPY(table<Dim, Dim, bool>({
      {h + past, h, true},
      {h * w, h, true},
      {h * past, h, false},
      {h, w, false},
      {h, 2 * floor_div(h, 2), true},
      {8 * ceil_div(h, 8), h, true},
      {w - 1, mod(h, w), true},
      {max(h, w), min(h, n), true},
      {n, found, true},
      {found, 1, false},
      {Dim{}, Dim{}, false},
  }));
  CAPTURE(to_string(a), to_string(b));
  CHECK(surely_at_least(a, b) == proven);
}

TEST_CASE("A simplified formula has the value of the operations that made it", "[dim]") {
  check_formulas([](const Formula& formula, const Sizes& sizes, std::int64_t value) {
    return formula.dim.evaluate(sizes) == value;
  });
}

TEST_CASE("A printed formula has that value in Python", "[dim]") {
  check_formulas([](const Formula& formula, const Sizes& sizes, std::int64_t value) {
    return evaluate_python(to_string(formula.dim), sizes) == value;
  });
}

TEST_CASE("The tree of a formula stands for that formula", "[dim]") {
  check_formulas([](const Formula& formula, const Sizes& sizes, std::int64_t value) {
    return detail::value_of(detail::expression_of(formula.dim)).evaluate(sizes) == value;
  });
}

TEST_CASE("A formula stays within its bounds", "[dim]") {
  check_formulas([](const Formula& formula, const Sizes&, std::int64_t value) {
    return formula.dim.bounds().low <= value && value <= formula.dim.bounds().high;
  });
}

TEST_CASE("No order is proven that some size refutes", "[dim]") {
  RandomFormulas rivals{2};
  check_formulas([&](const Formula& formula, const Sizes& sizes, std::int64_t value) {
    if (surely_at_least(formula.dim, value + 1) || surely_at_least(value - 1, formula.dim)) return false;
    const Formula rival = rivals.formula(2);
    const auto other = evaluate_python(rival.recipe, sizes);
    // Shifted so that the formula loses by exactly one here.
    return !other || !surely_at_least(formula.dim, rival.dim + (value - *other + 1));
  });
}

TEST_CASE("A formula is a factor of its products, and of nothing near them", "[dim]") {
  const Dim factor = GENERATE(Dim{n}, 2 * h, h - 3, halved(h, 2), -w);
  const Dim other = GENERATE(Dim{1}, Dim{-6}, Dim{past}, h * w + 1, halved(w, 1));
  CAPTURE(factor, other);
  CHECK(detail::is_factor(factor, factor * other));
  CHECK_FALSE(detail::is_factor(factor, factor * other + 1));
  CHECK_FALSE(detail::is_factor(factor * n, factor * other));
}

TEST_CASE("Substituting a formula for a symbol keeps the value", "[dim]") {
  RandomFormulas replacements{3};
  check_formulas([&](const Formula& formula, const Sizes& sizes, std::int64_t value) {
    const Formula replacement = replacements.formula(1);
    const auto other = evaluate_python(replacement.recipe, sizes);
    if (!other || !replacement.dim.is_known()) return true;
    const Dim substituted = formula.dim.substitute([&](const Symbol& symbol) {
      const Dim same_here = replacement.dim + (sizes.at(symbol.name) - *other);
      return symbol.name == "b" || symbol.name == "c" ? std::optional{same_here} : std::nullopt;
    });
    return substituted.evaluate(sizes) == value;
  });
}

}  // namespace
}  // namespace strata::test
