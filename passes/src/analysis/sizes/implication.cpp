#include "analysis/sizes/implication.hpp"

#include <algorithm>

namespace strata::sizes {
namespace {

using Comparison = Condition::Comparison;
using Sign = Condition::Sign;

/// To put in a value rebuilds a formula, which for a maximum compares all its candidates in pairs.
constexpr std::size_t most_symbols = 6;

Dim with_value(const Dim& dim, const std::string& name, const Dim& value) {
  return dim.substitute(
      [&](const Symbol& symbol) { return symbol.name == name ? std::optional{value} : std::nullopt; });
}

std::optional<Definition> solve(const Comparison& comparison) {
  const auto symbols = comparison.dim.symbols();
  if (comparison.sign != Sign::zero || symbols.size() > most_symbols) return std::nullopt;
  std::optional<Definition> found;
  for (const Symbol* symbol : symbols) {
    const Dim rest = with_value(comparison.dim, symbol->name, 0);
    const Dim term = comparison.dim - rest;
    const Dim alone{*symbol};
    if (term != alone && term != -alone) continue;
    const Dim value = term == alone ? -rest : rest;
    // A sum is a better definition than a difference, as its bounds are those of a size.
    if (!found || value.bounds().low >= 0) found = {symbol->name, value};
  }
  return found;
}

bool implies(const Comparison& a, const Comparison& b) {
  if (a == b || a.sign == Sign::not_zero) return a == b;
  if (b.dim.symbols().size() > most_symbols) return false;
  if (const auto definition = solve(a))
    return Condition{with_value(b.dim, definition->name, definition->value), b.sign}.is_true();
  const auto follows = [&](const Dim& dim) {
    return surely_at_least(dim, a.dim) || (a.sign == Sign::zero && surely_at_least(dim, -a.dim));
  };
  if (b.sign == Sign::not_zero) return follows(b.dim - 1) || follows(-b.dim - 1);
  return follows(b.dim) && (b.sign == Sign::not_negative || follows(-b.dim));
}

}  // namespace

Condition Definition::apply(const Condition& condition) const {
  return condition.substitute(
      [&](const Symbol& symbol) { return symbol.name == name ? std::optional{value} : std::nullopt; });
}

std::optional<Definition> as_definition(const Condition& condition) {
  return condition.alternatives().size() == 1 ? solve(condition.alternatives().front()) : std::nullopt;
}

bool implies(const Condition& a, const Condition& b) {
  return !a.is_true() && std::ranges::all_of(a.alternatives(), [&](const Comparison& x) {
    return std::ranges::any_of(b.alternatives(), [&](const Comparison& y) { return implies(x, y); });
  });
}

Condition without_special_cases(const Condition& condition) {
  std::vector<Comparison> kept;
  for (const Comparison& next : condition.alternatives()) {
    if (std::ranges::any_of(kept, [&](const Comparison& other) { return implies(next, other); })) continue;
    std::erase_if(kept, [&](const Comparison& other) { return implies(other, next); });
    kept.push_back(next);
  }
  if (kept.size() == condition.alternatives().size()) return condition;
  Condition any = false;
  for (const auto& [dim, sign] : kept) any = std::move(any) || Condition{dim, sign};
  return any;
}

}  // namespace strata::sizes
