#include "narrowing.hpp"

#include <algorithm>

namespace strata::detail {

std::optional<Symbol> narrow(const Condition& condition) {
  const auto alternatives = condition.alternatives();
  if (alternatives.size() != 1 || alternatives.front().sign != Condition::Sign::not_negative)
    return std::nullopt;
  const auto symbols = condition.symbols();
  if (symbols.size() != 1 || symbols.front()->cause != Cause::input) return std::nullopt;
  Symbol symbol = *symbols.front();
  const auto at = [&](const Dim& size) {
    return alternatives.front().dim.substitute([&](const Symbol&) { return size; });
  };
  const auto fails_at = [&](std::int64_t size) { return at(size).constant().value_or(0) < 0; };

  std::int64_t failing = symbol.bounds.low;
  if (failing < 0 || !fails_at(failing)) return std::nullopt;
  const std::int64_t highest = std::min(symbol.bounds.high, limits::input_dim);
  std::int64_t working = failing + 1;
  while (working < highest && fails_at(working)) working = std::min(2 * working, highest);
  while (working - failing > 1) {
    const std::int64_t middle = failing + (working - failing) / 2;
    (fails_at(middle) ? failing : working) = middle;
  }
  // The search took the formula to be rising. This proves the one thing that matters.
  if (working > highest || !surely_at_least(-1, at(Dim::named(symbol.name, {symbol.bounds.low, failing}))))
    return std::nullopt;
  symbol.bounds.low = working;
  symbol.low_end = LowEnd::given;
  return symbol;
}

Type with_narrowed(const Type& type, const Symbol& symbol) {
  const auto is_wider = [&](const Symbol* other) {
    return other->name == symbol.name && other->bounds.low < symbol.bounds.low;
  };
  return type.map_dims([&](const Dim& dim) {
    if (std::ranges::none_of(dim.symbols(), is_wider)) return dim;
    return dim.substitute(
        [&](const Symbol& other) { return is_wider(&other) ? std::optional{Dim{symbol}} : std::nullopt; });
  });
}

}  // namespace strata::detail
