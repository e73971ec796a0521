#include "strata/graph/formula_reader.hpp"

#include <charconv>

namespace strata {
namespace {

/// Recursive descent, with Python's precedence. A mistake gives unknown, which absorbs the rest.
class FormulaReader {
 public:
  explicit FormulaReader(std::string_view formula) : rest_(formula) {}

  Dim whole() {
    const Dim dim = sum();
    return rest_.empty() ? dim : Dim{};
  }

 private:
  bool take(std::string_view token) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Dim sum() {
    for (Dim dim = term();;) {
      if (take("+")) {
        dim = dim + term();
      } else if (take("-")) {
        dim = dim - term();
      } else {
        return dim;
      }
    }
  }

  Dim term() {
    for (Dim dim = nested_factor();;) {
      if (take("*")) {
        dim = dim * nested_factor();
      } else if (take("//")) {
        dim = floor_div(dim, nested_factor());
      } else if (take("%")) {
        dim = mod(dim, nested_factor());
      } else {
        return dim;
      }
    }
  }

  Dim nested_factor() {
    if (depth_ == limits::expression) return {};
    ++depth_;
    Dim dim = factor();
    --depth_;
    return dim;
  }

  Dim factor() {
    if (take("-")) return -nested_factor();
    if (take("(")) return closed(sum());
    if (take("min(")) return extremum(min);
    if (take("max(")) return extremum(max);
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" +-*/%(),"));
    rest_.remove_prefix(word.size());
    if (word.empty()) return {};
    if (word.front() < '0' || word.front() > '9') return Dim::named(std::string{word}, {0, Bounds::no_high});
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && end == word.data() + word.size() ? number : Dim{};
  }

  Dim extremum(Dim (*choose)(const Dim&, const Dim&)) {
    Dim dim = sum();
    while (take(",")) dim = choose(dim, sum());
    return closed(dim);
  }

  Dim closed(const Dim& dim) { return take(")") ? dim : Dim{}; }

  std::string_view rest_;
  std::size_t depth_ = 0;
};

}  // namespace

Dim read_formula(std::string_view formula) { return FormulaReader{formula}.whole(); }

}  // namespace strata
