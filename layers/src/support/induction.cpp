#include "support/induction.hpp"

#include "strata/graph/rule_tools.hpp"
#include "strata/graph/solving.hpp"

namespace strata {
namespace {

/// Counters and small shapes. Work grows with the square of this.
constexpr std::size_t most_unknowns = 64;

/// What `facts` has at a place of a value whose type is always within `stable`.
Dim measure(const Facts& facts, const Type& stable, std::size_t place) {
  if (facts.type.kind() != stable.kind()) return {};
  if (stable.kind() == TypeKind::sequence)
    return facts.contents.items() ? facts.contents.items()->length : Dim{};
  const Shape& shape = facts.type.shape();
  if (!shape.has_rank() || shape.rank() != stable.shape().rank()) return {};
  if (place < shape.rank()) return shape[place];
  const Elements* elements = facts.contents.elements();
  return elements && place - shape.rank() < elements->size() ? as_dim((*elements)[place - shape.rank()])
                                                             : Dim{};
}

std::size_t tracked_integers(const Type& type) {
  const auto count = static_cast<std::size_t>(type.shape().count().constant().value_or(0));
  return is_signed_integer(type.dtype()) && type.shape().is_static() && count <= limits::rank ? count : 0;
}

/// The number of the first iteration after which a clause does not hold, or less if that is the very first.
Dim last_iteration(const Condition& clause, const Dim& counter) {
  const auto cases = clause.alternatives();
  if (cases.size() != 1 || cases[0].sign != Condition::Sign::not_negative) return {};
  const Dim margin = at(counter, 0, cases[0].dim);
  const Dim loss = margin - at(counter, 1, cases[0].dim);
  const bool is_falling_line = surely_at_least(loss, 1) && margin - loss * counter == cases[0].dim;
  return is_falling_line ? floor_div(margin, loss) + 1 : Dim{};
}

}  // namespace

Induction::Induction(Inference& in, std::span<const Facts> initial, std::span<const Facts> stable)
    : stable_(stable.begin(), stable.end()) {
  for (std::size_t carried = 0; carried < stable.size(); ++carried) {
    const Type& type = stable[carried].type;
    const auto add = [&](std::size_t place, Bounds bounds) {
      Dim first = measure(initial[carried], type, place);
      if (first.is_known() && unknowns_.size() < most_unknowns)
        unknowns_.push_back({carried, place, detail::RuleTools{in}.variable(bounds), std::move(first)});
    };
    constexpr Bounds any_size{0, Bounds::no_high};
    if (type.kind() == TypeKind::sequence) add(0, any_size);
    if (!type.is_tensor()) continue;
    const std::size_t rank = type.shape().rank();
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (!type.shape()[axis].is_known()) add(axis, any_size);
    }
    for (std::size_t element = 0; element < tracked_integers(type); ++element) add(rank + element, {});
  }
}

std::vector<Facts> Induction::filled(const std::function<Dim(const Unknown&)>& value) const {
  std::vector<Facts> all = stable_;
  for (const Unknown& unknown : unknowns_) {
    auto& [type, contents] = all[unknown.carried];
    const Dim dim = value(unknown);
    if (!dim.is_known()) continue;
    if (type.kind() == TypeKind::sequence) {
      contents = Items{dim};
    } else if (const std::size_t rank = type.shape().rank(); unknown.place < rank) {
      Dims dims = type.shape().to_dims();
      dims[unknown.place] = dim;
      type = {type.dtype(), std::move(dims), type.layout()};
    } else {
      Elements elements = contents.elements() ? *contents.elements() : Elements(tracked_integers(type));
      elements[unknown.place - rank] = dim;
      contents = std::move(elements);
    }
  }
  return all;
}

std::vector<Facts> Induction::probes() const {
  return filled([](const Unknown& unknown) { return unknown.symbol; });
}

void Induction::learn(std::span<const Facts> results, const Dim& counter) {
  for (Unknown& unknown : unknowns_)
    unknown.step =
        measure(results[unknown.carried], stable_[unknown.carried].type, unknown.place) - unknown.symbol;
  // A step may speak of a value that stays as it is, but of nothing that changes.
  Dims steps;
  for (const Unknown& unknown : unknowns_) {
    Dim step = at(counter, {}, unknown.step);
    for (const Unknown& other : unknowns_)
      step = at(other.symbol, other.step == 0 ? other.first : Dim{}, step);
    steps.push_back(std::move(step));
  }
  for (std::size_t i = 0; i < steps.size(); ++i) unknowns_[i].step = steps[i];
}

std::vector<Facts> Induction::after(const Dim& iterations) const {
  return filled([&](const Unknown& unknown) { return during(iterations, unknown.symbol); });
}

bool Induction::changes(std::size_t carried) const {
  return std::ranges::any_of(unknowns_, [&](const Unknown& unknown) {
    return unknown.carried == carried && unknown.step.is_known() && unknown.step != 0;
  });
}

Dim Induction::during(const Dim& iteration, const Dim& dim) const {
  Dim result = dim;
  for (const Unknown& unknown : unknowns_)
    result = at(unknown.symbol, unknown.step == 0 ? unknown.first : unknown.first + unknown.step * iteration,
                result);
  return result;
}

Dim count_iterations(const Dim& starts, const Dim& goes_on, const Dim& counter) {
  if (goes_on == 0) return starts;
  if (!goes_on.is_known() || goes_on == 1) return {};
  std::optional<Dim> count;
  for (const Condition& clause : detail::clauses_of(at_least(goes_on, 1))) {
    const Dim allowed = last_iteration(clause, counter) + 1;
    count = count ? min(*count, allowed) : allowed;
  }
  if (!count || !count->is_known()) return {};
  // A `while` tests the same thing before its first iteration as after each.
  if (detail::clauses_of(at_least(starts, 1)) == detail::clauses_of(at_least(*count, 1)))
    return max(*count, 0);
  return starts * max(*count, 1);
}

}  // namespace strata
