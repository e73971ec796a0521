#include "analysis/sizes/size_set.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace strata::sizes {
namespace {

using Sign = Condition::Sign;

/// A curved formula is tried at each size, if there are no more than this.
constexpr std::int64_t most_tried = 256;
constexpr std::int64_t longest_period = 4096;

/// The sizes with an index in [begin, end).
Progression part(const Progression& sizes, std::int64_t begin, std::int64_t end) {
  return {begin < end ? sizes.at(begin) : 0, sizes.step, end - begin};
}

/// The indices [begin, end) of the values that are not negative or, for the other signs, 0.
std::pair<std::int64_t, std::int64_t> matching(const Progression& values, Sign sign) {
  const auto& [first, step, count] = values;
  const auto clamped = [&](std::int64_t index) { return std::clamp<std::int64_t>(index, 0, values.count); };
  if (step == 0) return {0, first == 0 || (first > 0 && sign == Sign::not_negative) ? count : 0};
  if (sign != Sign::not_negative) {
    const std::int64_t root = -first / step;
    return {clamped(root), clamped(first % step == 0 ? root + 1 : root)};
  }
  if (step > 0) return {clamped((step - 1 - first) / step), count};
  return {0, first < 0 ? 0 : clamped(first / -step + 1)};
}

}  // namespace

SizeSet::SizeSet(Bounds range) { add({range.low, 1, range.high - range.low + 1}); }

void SizeSet::add(const Progression& piece) {
  if (piece.count > 0) pieces_.push_back(piece);
}

void SizeSet::join_pieces() {
  if (pieces_.size() > 1 && hull().count == count()) pieces_ = {hull()};
}

std::int64_t SizeSet::count() const {
  std::int64_t total = 0;
  for (const Progression& piece : pieces_) total += piece.count;
  return total;
}

std::optional<std::int64_t> SizeSet::at_or_above(std::int64_t size) const {
  std::optional<std::int64_t> best;
  for (const Progression& piece : pieces_) {
    if (piece.last() < size) continue;
    const std::int64_t found =
        piece.last() - (piece.last() - std::max(size, piece.first)) / piece.step * piece.step;
    best = std::min(best.value_or(found), found);
  }
  return best;
}

std::optional<std::int64_t> SizeSet::at_or_below(std::int64_t size) const {
  std::optional<std::int64_t> best;
  for (const Progression& piece : pieces_) {
    if (piece.first <= size)
      best = std::max(best.value_or(0), piece.at((std::min(size, piece.last()) - piece.first) / piece.step));
  }
  return best;
}

Progression SizeSet::hull() const {
  const std::int64_t low = *at_or_above(0);
  std::int64_t step = 0;
  for (const Progression& piece : pieces_)
    step = std::gcd(step, std::gcd(piece.first - low, piece.count > 1 ? piece.step : 0));
  step = std::max<std::int64_t>(step, 1);
  return {low, step, (*at_or_below(Bounds::no_high) - low) / step + 1};
}

Ints SizeSet::list() const {
  Ints sizes;
  for (const Progression& piece : pieces_) {
    for (std::int64_t i = 0; i < piece.count; ++i) sizes.push_back(piece.at(i));
  }
  std::ranges::sort(sizes);
  return sizes;
}

bool SizeSet::sort_into(Parts& parts, const Condition::Comparison& comparison, Budget& budget) const {
  SizeSet& inside = comparison.sign == Sign::not_zero ? parts.refused : parts.kept;
  SizeSet& outside = comparison.sign == Sign::not_zero ? parts.kept : parts.refused;
  std::vector<Progression> open = pieces_;
  while (!open.empty()) {
    const Progression sizes = open.back();
    open.pop_back();
    const auto course = budget.spend(1) ? detail::follow(comparison.dim, sizes) : std::nullopt;
    if (!course || (course->is_curved && sizes.count > most_tried)) return false;
    if (const std::int64_t period = std::min(course->period, sizes.count); period > 1) {
      if (period > longest_period / sizes.step && sizes.count > most_tried) return false;
      for (std::int64_t i = 0; i < period; ++i)
        open.push_back({sizes.at(i), sizes.step * period, (sizes.count - i + period - 1) / period});
      continue;
    }
    const auto [begin, end] = matching(course->values, comparison.sign);
    outside.add(part(sizes, 0, begin));
    inside.add(part(sizes, begin, end));
    outside.add(part(sizes, end, course->values.count));
    if (course->values.count < sizes.count) open.push_back(part(sizes, course->values.count, sizes.count));
  }
  return true;
}

std::optional<SizeSet::Parts> SizeSet::split(const Condition& condition, Budget& budget) const {
  Parts parts{{}, condition.is_true() ? SizeSet{} : *this};
  for (const Condition::Comparison& comparison : condition.alternatives()) {
    const SizeSet undecided = std::exchange(parts.refused, {});
    if (!undecided.sort_into(parts, comparison, budget)) return std::nullopt;
    parts.refused.join_pieces();
  }
  if (parts.refused.empty()) parts.kept = *this;
  parts.kept.join_pieces();
  return parts;
}

}  // namespace strata::sizes
