#include "formulas.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <stdexcept>

#include "strata/graph/text.hpp"

namespace strata::test {
namespace {

constexpr Bounds a_bounds{1, 12};
constexpr Bounds b_bounds{0, 9};
constexpr Bounds c_bounds{-7, 7};

/// One method for each level of Python's precedence, the loosest first.
class PythonExpression {
 public:
  PythonExpression(std::string_view source, const Sizes& sizes) : rest_(source), sizes_(sizes) {}

  std::optional<std::int64_t> value() {
    std::int64_t result = comparison();
    while (take("or ")) result = comparison() != 0 || result != 0;
    if (!rest_.empty()) throw std::invalid_argument(text("not Python: {}", rest_));
    return divided_by_zero_ ? std::nullopt : std::optional{result};
  }

 private:
  std::int64_t comparison() {
    const std::int64_t left = sum();
    if (take("==")) return left == sum();
    if (take("!=")) return left != sum();
    if (take(">=")) return left >= sum();
    if (take("<=")) return left <= sum();
    return left;
  }

  std::int64_t sum() {
    for (std::int64_t left = product();;) {
      if (take("+")) {
        left += product();
      } else if (take("-")) {
        left -= product();
      } else {
        return left;
      }
    }
  }

  std::int64_t product() {
    for (std::int64_t left = negation();;) {
      if (take("*")) {
        left *= negation();
      } else if (take("//")) {
        left = call("floor_div", left, negation());
      } else if (take("%")) {
        const std::int64_t right = negation();
        left -= right * call("floor_div", left, right);
      } else {
        return left;
      }
    }
  }

  std::int64_t negation() { return take("-") ? -negation() : primary(); }

  std::int64_t primary() {
    if (take("(")) return closed(sum());
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const std::string word{rest_.begin(), std::ranges::find_if_not(rest_, in_word)};
    rest_.remove_prefix(word.size());
    if (word == "True" || word == "False") return word == "True";
    if (!take("(")) return sizes_.contains(word) ? sizes_.at(word) : std::stoll(word);
    std::int64_t result = sum();
    while (take(",")) result = call(word, result, sum());
    return closed(result);
  }

  std::int64_t call(std::string_view function, std::int64_t x, std::int64_t y) {
    if (function == "min") return std::min(x, y);
    if (function == "max") return std::max(x, y);
    divided_by_zero_ |= y == 0;
    if (y == 0) return 0;
    if (function == "trunc_div") return x / y;
    const long double ratio = static_cast<long double>(x) / y;
    return std::llround(function == "ceil_div" ? std::ceil(ratio) : std::floor(ratio));
  }

  std::int64_t closed(std::int64_t inner) {
    if (!take(")")) throw std::invalid_argument(text("no ')' before: {}", rest_));
    return inner;
  }

  bool take(std::string_view token) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view rest_;
  const Sizes& sizes_;
  bool divided_by_zero_ = false;
};

struct Operation {
  std::string_view recipe;
  Dim (*apply)(const Dim&, const Dim&);
};

constexpr auto operations = std::to_array<Operation>({
    {"({} + {})", strata::operator+},
    {"({} - {})", strata::operator-},
    {"({} * {})", strata::operator*},
    {"({} // {})", floor_div},
    {"({} % {})", mod},
    {"ceil_div({}, {})", ceil_div},
    {"trunc_div({}, {})", trunc_div},
    {"min({}, {})", min},
    {"max({}, {})", max},
});

}  // namespace

std::optional<std::int64_t> evaluate_python(std::string_view expression, const Sizes& sizes) {
  return PythonExpression{expression, sizes}.value();
}

// The standard's distributions differ between libraries, and a seed should mean the same everywhere.
std::int64_t RandomFormulas::between(std::int64_t low, std::int64_t high) {
  return low + static_cast<std::int64_t>(engine_()) % (high - low + 1);
}

Formula RandomFormulas::leaf() {
  static const Dim a = Dim::named("a", a_bounds);
  static const Dims symbols{a, a, Dim::named("b", b_bounds), Dim::named("c", c_bounds),
                            Dim{Symbol{.name = "k", .cause = Cause::data, .limit = a}}};
  const Dim dim = between(0, 3) == 0 ? Dim{between(-4, 8)} : symbols[between(0, std::ssize(symbols) - 1)];
  return {dim, to_string(dim)};
}

Formula RandomFormulas::formula(int depth) {
  if (depth == 0) return leaf();
  const Operation& operation = operations[between(0, std::ssize(operations) - 1)];
  const Formula left = formula(depth - 1);
  // Most rewrites need a number on the right.
  const std::int64_t number = between(-3, 8);
  const Formula right = between(0, 1) == 0 ? Formula{number, std::to_string(number)}
                                           : formula(static_cast<int>(between(0, depth - 1)));
  return {operation.apply(left.dim, right.dim), text(operation.recipe, left.recipe, right.recipe)};
}

Sizes RandomFormulas::sizes() {
  const auto size = [&](Bounds bounds) {
    return std::clamp(between(bounds.low - 2, bounds.high + 2), bounds.low, bounds.high);
  };
  const std::int64_t a = size(a_bounds);
  return {{"a", a}, {"b", size(b_bounds)}, {"c", size(c_bounds)}, {"k", size({0, a})}};
}

}  // namespace strata::test
