#include "strata/graph/dim.hpp"

#include <algorithm>

#include "algebra/intervals.hpp"
#include "algebra/terms.hpp"

namespace strata {

using namespace algebra;

namespace {

using Replacement = std::function<std::optional<Dim>(const Symbol&)>;

void collect_symbols(const Dim& dim, std::vector<const Symbol*>& found) {
  for (const Term& term : terms_of(dim)) {
    for (const AtomPtr& atom : factors_of(term.atom)) {
      for (const Dim& operand : atom->operands) collect_symbols(operand, found);
      const auto is_same = [&](const Symbol* other) { return other->name == atom->symbol->name; };
      if (atom->symbol && std::ranges::none_of(found, is_same)) found.push_back(atom->symbol.get());
    }
  }
}

Dim substitute_atom(const AtomPtr& atom, const Replacement& replacement) {
  if (atom->symbol) {
    auto replaced = replacement(*atom->symbol);
    return replaced ? *std::move(replaced) : from_atom(atom);
  }
  const auto combine = combiner(atom->kind);
  Dim result = atom->operands.front().substitute(replacement);
  for (const Dim& operand : std::span{atom->operands}.subspan(1))
    result = combine(result, operand.substitute(replacement));
  return result;
}

}  // namespace

Dim::Dim(Symbol symbol) {
  const Bounds bounds = symbol.bounds;
  // The sample follows from the name alone, so that it is the same for a symbol with narrower bounds.
  const auto point = static_cast<std::int64_t>(4096 + std::hash<std::string>{}(symbol.name) % 4096);
  const bool is_possible = bounds.low <= point && point <= bounds.high && !symbol.limit.is_known();
  *this = from_atom(
      std::make_shared<const Atom>(Atom{.bounds = bounds,
                                        .sample = is_possible ? Sample{point} : std::nullopt,
                                        .symbol = std::make_unique<const Symbol>(std::move(symbol))}));
}

Dim Dim::named(std::string name, Bounds bounds) {
  return bounds.low == bounds.high ? Dim{bounds.low} : Dim{Symbol{.name = std::move(name), .bounds = bounds}};
}

Bounds Dim::bounds() const {
  return is_constant() ? Bounds{offset_, offset_} : add(terms_->bounds, {offset_, offset_});
}

std::vector<const Symbol*> Dim::symbols() const {
  std::vector<const Symbol*> found;
  collect_symbols(*this, found);
  return found;
}

bool Dim::follows_from_inputs() const {
  return is_known() && std::ranges::all_of(terms_of(*this), [](const Term& term) {
           return std::ranges::all_of(factors_of(term.atom), [](const AtomPtr& atom) {
             return atom->symbol ? atom->symbol->cause == Cause::input
                                 : std::ranges::all_of(atom->operands, &Dim::follows_from_inputs);
           });
         });
}

Dim Dim::substitute(const Replacement& replacement) const {
  if (!is_known()) return {};
  Dim sum = offset_;
  for (const Term& term : terms_of(*this)) {
    Dim value = term.coefficient;
    for (const AtomPtr& atom : factors_of(term.atom)) value = value * substitute_atom(atom, replacement);
    sum = sum + value;
  }
  return sum;
}

std::optional<std::int64_t> Dim::evaluate(const Sizes& sizes) const {
  const auto size_of = [&](const Symbol& symbol) {
    const auto size = sizes.find(symbol.name);
    return size == sizes.end() ? Dim{} : Dim{size->second};
  };
  return substitute(size_of).constant();
}

}  // namespace strata
