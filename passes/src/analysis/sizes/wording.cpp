#include "analysis/sizes/wording.hpp"

#include <algorithm>
#include <numeric>

namespace strata::sizes {
namespace {

/// More sizes, remainders or exceptions than this are not spelled out.
constexpr std::int64_t most_listed = 8;
constexpr std::size_t most_statements = 5;
constexpr std::int64_t longest_pattern = 4096;

Condition one_of(const Dim& dim, const Ints& numbers) {
  Condition any = false;
  for (const std::int64_t number : numbers) any = std::move(any) || equal(dim, number);
  return any;
}

/// Which remainders the sizes have, over their shortest period, in the middle of their longest stretch.
std::vector<bool> pattern_of(const SizeSet& sizes) {
  std::int64_t period = 1;
  for (const Progression& piece : sizes.pieces()) {
    if (piece.count == 1) continue;
    if (piece.step > longest_pattern) return {true};
    period = std::lcm(period, piece.step);
    if (period > longest_pattern) return {true};
  }
  const Progression longest = std::ranges::max(sizes.pieces(), {}, &Progression::count);
  const std::int64_t middle = longest.at((longest.count - 1) / 2);
  std::vector<bool> allowed(static_cast<std::size_t>(period));
  for (const Progression& piece : sizes.pieces()) {
    std::int64_t i = std::max<std::int64_t>(middle - piece.first + piece.step - 1, 0) / piece.step;
    for (; i < piece.count && piece.at(i) < middle + period; ++i)
      allowed[static_cast<std::size_t>(piece.at(i) % period)] = true;
  }
  std::int64_t shortest = 1;
  while (period % shortest != 0 || !std::equal(allowed.begin() + shortest, allowed.end(), allowed.begin()))
    ++shortest;
  allowed.resize(static_cast<std::size_t>(shortest));
  return allowed;
}

/// That the remainder is one of those allowed; true if there is no short way to say so.
Condition has_remainder(const Dim& dim, const std::vector<bool>& allowed) {
  const auto period = std::ssize(allowed);
  Ints good;
  Ints bad;
  for (std::int64_t i = 0; i < period; ++i) (allowed[static_cast<std::size_t>(i)] ? good : bad).push_back(i);
  if (bad.empty()) return true;
  const Dim remainder = mod(dim, period);
  if (good.size() == 1) return one_of(remainder, good);
  if (bad.size() == 1) return not_equal(remainder, bad.front());
  const auto is_run = [](const Ints& list) { return list.back() - list.front() + 1 == std::ssize(list); };
  if (is_run(bad)) {
    const auto compare = [&](auto beyond, std::int64_t edge, std::int64_t end) {
      return edge == end ? equal(remainder, edge) : beyond(remainder, edge);
    };
    return compare(at_most, bad.front() - 1, 0) || compare(at_least, bad.back() + 1, period - 1);
  }
  if (is_run(good) && good.size() > 2) return at_most(mod(dim - good.front(), period), std::ssize(good) - 1);
  return std::ssize(good) <= most_listed ? one_of(remainder, good) : true;
}

/// Adds statements, each of which every solved size meets, until they let no other size through.
class Wording {
 public:
  Wording(const Solved& solved, Budget& budget)
      : solved_(solved), budget_(budget), allowed_(solved.dim.bounds()) {}

  /// Starts from `pattern`. The few sizes that break it become exceptions.
  std::optional<std::vector<Requirement>> around(const Condition& pattern) {
    const Dim& dim = solved_.dim;
    const auto parts = solved_.sizes.split(pattern, budget_);
    if (!parts || parts->kept.empty() || parts->refused.count() > most_listed) return std::nullopt;
    exceptions_ = parts->refused.list();
    const SizeSet& regular = parts->kept;
    const Progression hull = regular.hull();
    if (!state(pattern, hull.at(hull.count / 2))) return std::nullopt;
    while (said_.size() <= most_statements) {
      if (allowed_.count() == solved_.sizes.count()) return said_;
      const auto wrong = first_wrongly_allowed();
      if (!wrong) break;
      const auto below = regular.at_or_below(*wrong);
      const auto above = regular.at_or_above(*wrong);
      Condition outside = false;
      if (below) outside = below == hull.first && above ? equal(dim, *below) : at_most(dim, *below);
      if (above)
        outside = outside || (above == hull.last() && below ? equal(dim, *above) : at_least(dim, *above));
      if (below && above && *above - *below == 2) outside = not_equal(dim, *wrong);
      if (!state(outside, below.value_or(above.value_or(0)))) break;
    }
    return std::nullopt;
  }

 private:
  std::optional<std::int64_t> first_wrongly_allowed() {
    std::optional<std::int64_t> first;
    for (const Requirement& need : solved_.needs) {
      const auto parts = allowed_.split(need.condition, budget_);
      if (!parts) return std::nullopt;
      if (const auto size = parts->refused.at_or_above(0)) first = std::min(first.value_or(*size), *size);
    }
    return first;
  }

  /// The statement is put down to the first layer that breaks at the refused size next to `edge`.
  bool state(Condition condition, std::int64_t edge) {
    const std::string name = solved_.dim.symbols().front()->name;
    for (const std::int64_t size : exceptions_) {
      if (condition.evaluate({{name, size}}) != true) condition = condition || equal(solved_.dim, size);
    }
    auto parts = allowed_.split(condition, budget_);
    if (!parts || parts->refused.empty()) return parts.has_value();
    allowed_ = std::move(parts->kept);
    const auto above = parts->refused.at_or_above(edge);
    const Sizes refused{{name, above ? *above : *parts->refused.at_or_below(edge)}};
    const auto breaks = [&](const Requirement& need) { return need.condition.evaluate(refused) == false; };
    const auto need = std::ranges::find_if(solved_.needs, breaks);
    if (need == solved_.needs.end()) return false;
    said_.push_back({std::move(condition), need->location});
    return true;
  }

  const Solved& solved_;
  Budget& budget_;
  SizeSet allowed_;
  Ints exceptions_;
  std::vector<Requirement> said_;
};

std::size_t length_of(const std::vector<Requirement>& requirements) {
  std::size_t length = 0;
  for (const Requirement& requirement : requirements) length += to_string(requirement.condition).size();
  return length;
}

}  // namespace

std::vector<Requirement> in_words(const Solved& solved, Budget& budget) {
  if (solved.needs.empty() || solved.sizes.empty()) return solved.needs;
  std::vector<Condition> patterns{has_remainder(solved.dim, pattern_of(solved.sizes))};
  if (solved.sizes.count() <= most_listed)
    patterns = {one_of(solved.dim, solved.sizes.list()), patterns[0], true};
  std::optional<std::vector<Requirement>> best;
  for (const Condition& pattern : patterns) {
    auto words = Wording{solved, budget}.around(pattern);
    if (words && (!best || length_of(*words) < length_of(*best))) best = std::move(words);
  }
  return best.value_or(solved.needs);
}

}  // namespace strata::sizes
