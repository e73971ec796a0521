#include "strata/graph/condition.hpp"

#include <algorithm>

#include "algebra/terms.hpp"
#include "strata/graph/text.hpp"

namespace strata {

using namespace algebra;
using Sign = Condition::Sign;

namespace {

/// Divides out the factors that are surely positive, which leaves the sign as it is.
Dim without_positive_factors(const Dim& dim) {
  const Term& leading = terms_of(dim).front();
  if (leading.atom->kind != Kind::product) return dim;
  for (const AtomPtr& atom : leading.atom->factors) {
    const auto factors = factor_out(dim, atom);
    if (!factors) continue;
    const auto& [factor, cofactor] = *factors;
    if (surely_at_least(factor, 1)) return without_positive_factors(cofactor);
    if (!factor.is_constant() && surely_at_least(cofactor, 1)) return without_positive_factors(factor);
  }
  return dim;
}

/// `left op right` for `dim op 0`, with no minus sign that a move to the other side would remove.
std::string print(const Dim& dim, std::string_view op, std::string_view mirrored_op) {
  if (!dim.is_known()) return "?";
  if (const auto found = find_remainder(dim);
      found && found->rest.is_constant() && std::abs(found->scale) == 1) {
    const Dim remainder = mod(found->dividend, found->divisor);
    return found->scale > 0 ? text("{} {} {}", remainder, op, -found->rest)
                            : text("{} {} {}", remainder, mirrored_op, found->rest);
  }
  std::vector<Term> added;
  std::ranges::copy_if(terms_of(dim), std::back_inserter(added),
                       [](const Term& term) { return term.coefficient > 0; });
  const Dim left = from_terms(std::move(added), 0);
  const Dim right = left - dim;
  if (left == 0) return text("{} {} {}", right + offset_of(dim), mirrored_op, offset_of(dim));
  // A lone symbol reads best on the left: `total == past + seq`.
  if (terms_of(left).size() > 1 && terms_of(right).size() == 1 && offset_of(dim) == 0)
    return text("{} {} {}", right, mirrored_op, left);
  return text("{} {} {}", left, op, right);
}

}  // namespace

Condition::Condition(const Dim& dim, Sign sign) {
  if (!dim.is_known()) {
    alternatives_.push_back({dim, sign});
    return;
  }
  const bool never_negative = surely_at_least(dim, 0);
  if (sign == Sign::not_negative) {
    holds_ = never_negative;
    if (holds_ || surely_at_least(-1, dim)) return;
  } else {
    const bool is_zero = never_negative && surely_at_least(0, dim);
    const bool misses_zero = !dim.is_constant() && offset_of(dim) % common_coefficient(dim) != 0;
    if (is_zero || misses_zero || (never_negative ? surely_at_least(dim, 1) : surely_at_least(-1, dim))) {
      holds_ = is_zero == (sign == Sign::zero);
      return;
    }
  }
  Dim simplest = without_positive_factors(floor_div(dim, common_coefficient(dim)));
  if (sign != Sign::not_negative && terms_of(simplest).front().coefficient < 0) simplest = -simplest;
  alternatives_.push_back({std::move(simplest), sign});
}

bool Condition::is_known() const {
  return std::ranges::all_of(alternatives_, [](const Comparison& each) { return each.dim.is_known(); });
}

std::vector<const Symbol*> Condition::symbols() const {
  std::vector<const Symbol*> found;
  for (const Comparison& each : alternatives_) {
    for (const Symbol* symbol : each.dim.symbols()) {
      if (std::ranges::find(found, symbol->name, &Symbol::name) == found.end()) found.push_back(symbol);
    }
  }
  return found;
}

Condition Condition::substitute(const std::function<std::optional<Dim>(const Symbol&)>& replacement) const {
  Condition result = holds_;
  for (const auto& [dim, sign] : alternatives_) {
    if (result.is_true()) break;
    const Dim replaced = dim.substitute(replacement);
    Condition part = false;
    if (Access::terms(replaced) == Access::terms(dim) && replaced == dim) {
      part.alternatives_.push_back({dim, sign});  // It is as undecided as it was.
    } else {
      part = {replaced, sign};
    }
    result = std::move(result) || part;
  }
  return result;
}

std::optional<bool> Condition::evaluate(const Sizes& sizes) const {
  std::optional<bool> result = holds_;
  for (const auto& [dim, sign] : alternatives_) {
    const auto value = dim.evaluate(sizes);
    if (!value) {
      result.reset();
    } else if (Condition{*value, sign}.is_true()) {
      return true;
    }
  }
  return result;
}

Condition operator||(Condition a, const Condition& b) {
  if (a.holds_ || b.holds_) return true;
  for (const Condition::Comparison& each : b.alternatives_) {
    if (std::ranges::find(a.alternatives_, each) == a.alternatives_.end()) a.alternatives_.push_back(each);
  }
  return a;
}

Condition equal(const Dim& a, const Dim& b) {
  if (a.is_constant() && b.is_constant()) return a == b;
  return a == b ? Condition{true} : Condition{a - b, Sign::zero};
}

Condition not_equal(const Dim& a, const Dim& b) {
  return a.is_constant() && b.is_constant() ? Condition{a != b} : Condition{a - b, Sign::not_zero};
}

Condition at_least(const Dim& a, const Dim& b) {
  return a.is_constant() && b.is_constant() ? Condition{surely_at_least(a, b)}
                                            : Condition{a - b, Sign::not_negative};
}

Condition at_most(const Dim& a, const Dim& b) { return at_least(b, a); }

Condition divides(const Dim& divisor, const Dim& multiple) {
  return divisor == 0 ? equal(multiple, 0) : equal(mod(multiple, divisor), 0);
}

std::string to_string(const Condition& condition) {
  if (condition.alternatives().empty()) return condition.is_true() ? "True" : "False";
  std::vector<std::string> parts;
  for (const auto& [dim, sign] : condition.alternatives()) {
    const std::string_view op = sign == Sign::zero ? "==" : "!=";
    parts.push_back(sign == Sign::not_negative ? print(dim, ">=", "<=") : print(dim, op, op));
  }
  return join(parts, " or ");
}

}  // namespace strata
