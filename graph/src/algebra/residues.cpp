// Shortens a formula in one symbol by looking at each remainder of that symbol in turn. Where padding to a
// multiple meets clamps and comparisons, these are decided for each remainder, though not for all at once.

#include <algorithm>
#include <numeric>

#include "strata/graph/solving.hpp"
#include "terms.hpp"

namespace strata::detail {
namespace {

using namespace algebra;

constexpr std::int64_t longest_period = 64;

/// The least common multiple of the divisors in a formula, or one past `longest_period`.
std::int64_t period_of(const Dim& dim) {
  std::int64_t period = 1;
  for (const Term& term : terms_of(dim)) {
    for (const AtomPtr& atom : factors_of(term.atom)) {
      const std::int64_t divisor = std::clamp<std::int64_t>(constant_divisor(*atom), 1, longest_period + 1);
      for (const Dim& operand : atom->operands)
        period = std::min(std::lcm(period, divisor * period_of(operand)), longest_period + 1);
    }
  }
  return period;
}

/// The formula that is `first` at 0, and rises by `steps[r]` from each size with remainder r to the next.
Dim staircase(const Dim& size, const Dim& first, std::span<const Dim> steps) {
  for (std::size_t shorter = 1; shorter < steps.size(); ++shorter) {
    if (steps.size() % shorter == 0 &&
        std::equal(steps.begin() + std::ptrdiff_t(shorter), steps.end(), steps.begin()))
      return staircase(size, first, steps.first(shorter));
  }
  // The rise that most remainders share is one term.
  const Dim usual = *std::ranges::max_element(
      steps, {}, [&](const Dim& step) { return 2 * std::ranges::count(steps, step) + (step == 0 ? 1 : 0); });
  Dim sum = first + usual * size;
  std::int64_t shift = std::ssize(steps);
  for (const Dim& step : steps) sum = sum + (step - usual) * floor_div(size + --shift, std::ssize(steps));
  return sum;
}

}  // namespace

Dim shortened_by_remainders(const Dim& dim) {
  const std::int64_t period = period_of(dim);
  const auto symbols = period > 1 && period <= longest_period ? dim.symbols() : std::vector<const Symbol*>{};
  if (symbols.size() != 1) return dim;
  const Symbol& symbol = *symbols.front();
  if (symbol.bounds.low < 0 || symbol.bounds.high - symbol.bounds.low < 2 * period) return dim;

  // At the size `period * k + r`, the formula must be `slope * k + starts[r]`.
  Dim slope;
  Dims starts;
  for (std::int64_t r = 0; r < period; ++r) {
    const Dim k = Dim::named(symbol.name, {floor_quotient(symbol.bounds.low - r + period - 1, period),
                                           floor_quotient(symbol.bounds.high - r, period)});
    const Dim line = dim.substitute([&](const Symbol&) { return period * k + r; });
    if (!line.is_known()) return dim;
    if (r == 0) slope = terms_of(line).empty() ? 0 : terms_of(line).front().coefficient;
    starts.push_back(line - slope * k);
    if (!starts.back().is_constant()) return dim;
  }
  starts.push_back(starts.front() + slope);
  Dims steps;
  for (std::size_t r = 0; r + 1 < starts.size(); ++r) steps.push_back(starts[r + 1] - starts[r]);
  const Dim shorter = staircase(Dim{symbol}, starts.front(), steps);
  const bool gains = shorter.is_constant() || Access::terms(shorter)->size < Access::terms(dim)->size;
  return shorter.is_known() && gains ? shorter : dim;
}

}  // namespace strata::detail
