#include "strata/graph/premises.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

bool needs_other_range(Premises premises, const Symbol& symbol) {
  return premises == Premises::for_reports ? symbol.low_end == LowEnd::lowered : has_default_range(symbol);
}

bool needs_other_ranges(Premises premises, const Dim& dim) {
  return !dim.is_constant() && std::ranges::any_of(dim.symbols(), [&](const Symbol* symbol) {
    return needs_other_range(premises, *symbol);
  });
}

}  // namespace

bool has_default_range(const Symbol& symbol) {
  return symbol.cause == Cause::input && symbol.low_end == LowEnd::by_default &&
         symbol.bounds == Bounds{1, limits::input_dim};
}

Dim with_ranges_for(Premises premises, const Dim& dim) {
  if (!needs_other_ranges(premises, dim)) return dim;
  return dim.substitute([&](Symbol symbol) -> std::optional<Dim> {
    if (!needs_other_range(premises, symbol)) return std::nullopt;
    const bool lowers = premises == Premises::for_saving;
    symbol.bounds.low = lowers ? 0 : 1;
    symbol.low_end = lowers ? LowEnd::lowered : LowEnd::by_default;
    return Dim{std::move(symbol)};
  });
}

Type with_ranges_for(Premises premises, const Type& type) {
  // An unchanged shape keeps its address, by which rules' results are remembered.
  const auto changes = [&](const Dim& dim) { return needs_other_ranges(premises, dim); };
  if (std::ranges::none_of(type.innermost().shape(), changes)) return type;
  return type.map_dims([&](const Dim& dim) { return with_ranges_for(premises, dim); });
}

}  // namespace strata::detail
