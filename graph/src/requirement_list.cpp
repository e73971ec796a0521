#include "requirement_list.hpp"

#include <algorithm>

#include "algebra/terms.hpp"

namespace strata::detail {

bool RequirementList::Order::operator()(const Condition& a, const Condition& b) const {
  return std::ranges::lexicographical_compare(
      a.alternatives(), b.alternatives(), [](const auto& x, const auto& y) {
        return x.sign != y.sign ? x.sign < y.sign : algebra::compare(x.dim, y.dim) < 0;
      });
}

void RequirementList::add(Requirement requirement) {
  if (listed_.insert(requirement.condition).second) findings_.requirements.push_back(std::move(requirement));
}

void RequirementList::mark_incomplete(const Layer& layer) {
  if (!findings_.incomplete_from) findings_.incomplete_from = layer.location();
}

void RequirementList::truncate(std::size_t count) {
  for (auto& all = findings_.requirements; all.size() > count; all.pop_back())
    listed_.erase(all.back().condition);
}

bool RequirementList::implies_not_negative(const Dim& dim) const {
  constexpr std::size_t recent = 16;
  const std::span all = findings_.requirements;
  return std::ranges::any_of(all.last(std::min(all.size(), recent)), [&](const Requirement& requirement) {
    const auto alternatives = requirement.condition.alternatives();
    return alternatives.size() == 1 && alternatives[0].sign == Condition::Sign::not_negative &&
           surely_at_least(dim, alternatives[0].dim);
  });
}

}  // namespace strata::detail
