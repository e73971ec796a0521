// min and max, as flat lists of candidates from which those that never win are dropped.

#include <algorithm>

#include "terms.hpp"

namespace strata {

using namespace algebra;

namespace {

Kind opposite(Kind kind) { return kind == Kind::maximum ? Kind::minimum : Kind::maximum; }

/// c * max(x, y) + k == max(c * x + k, c * y + k), for c > 0; a negative c turns max into min.
Dims candidates_of(Kind kind, const Dim& dim) {
  if (terms_of(dim).size() != 1) return {dim};
  const auto& [c, atom] = terms_of(dim).front();
  if (atom->kind != (c > 0 ? kind : opposite(kind))) return {dim};
  Dims candidates;
  for (const Dim& operand : atom->operands) candidates.push_back(c * operand + offset_of(dim));
  return candidates;
}

Dim extremum(Kind kind, const Dim& a, const Dim& b) {
  if (!a.is_known() || !b.is_known()) return {};
  const bool is_max = kind == Kind::maximum;
  const auto wins = [&](const Dim& x, const Dim& y) {
    return is_max ? surely_at_least(x, y) : surely_at_least(y, x);
  };
  if (wins(a, b)) return a;
  if (wins(b, a)) return b;

  Dims kept = candidates_of(kind, a);
  Dims added = candidates_of(kind, b);
  if (kept.size() + added.size() > 2) {
    const auto drop_beaten = [&](Dims& losers, const Dims& rivals) {
      std::erase_if(losers, [&](const Dim& x) {
        return std::ranges::any_of(rivals, [&](const Dim& y) { return wins(y, x); });
      });
    };
    drop_beaten(added, kept);
    drop_beaten(kept, added);
  }
  kept.insert(kept.end(), added.begin(), added.end());
  if (kept.size() == 1) return kept.front();
  std::ranges::sort(kept, [](const Dim& x, const Dim& y) { return compare(x, y) < 0; });

  const auto pick = [&](std::int64_t x, std::int64_t y) { return is_max ? std::max(x, y) : std::min(x, y); };
  const Bounds bounds{pick(a.bounds().low, b.bounds().low), pick(a.bounds().high, b.bounds().high)};
  return operation(kind, std::move(kept), bounds);
}

}  // namespace

Dim min(const Dim& a, const Dim& b) { return extremum(Kind::minimum, a, b); }
Dim max(const Dim& a, const Dim& b) { return extremum(Kind::maximum, a, b); }

}  // namespace strata
