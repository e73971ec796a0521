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

std::optional<Dim> substituted(const Dim& dim, const Replacement& replacement);

/// Nothing if no symbol in it is replaced: simplifying it again could only cost time.
std::optional<Dim> substituted(const AtomPtr& atom, const Replacement& replacement) {
  if (atom->symbol) return replacement(*atom->symbol);
  const bool is_product = atom->kind == Kind::product;
  const std::size_t count = is_product ? atom->factors.size() : atom->operands.size();
  std::vector<std::optional<Dim>> parts(count);
  for (std::size_t i = 0; i < count; ++i)
    parts[i] =
        is_product ? substituted(atom->factors[i], replacement) : substituted(atom->operands[i], replacement);
  if (std::ranges::none_of(parts, [](const auto& part) { return part.has_value(); })) return std::nullopt;
  Dim result;
  for (std::size_t i = 0; i < count; ++i) {
    const Dim part = parts[i] ? *parts[i] : is_product ? from_atom(atom->factors[i]) : atom->operands[i];
    result = i == 0 ? part : is_product ? result * part : combiner(atom->kind)(result, part);
  }
  return result;
}

std::optional<Dim> substituted(const Dim& dim, const Replacement& replacement) {
  std::optional<Dim> sum;
  const auto terms = terms_of(dim);
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    const auto value = substituted(term->atom, replacement);
    if (value && !sum) sum = from_terms({terms.begin(), term}, offset_of(dim));
    if (sum) sum = *sum + (value ? term->coefficient * *value : from_atom(term->atom, term->coefficient));
  }
  return sum;
}

}  // namespace

Dim::Dim(Symbol symbol) {
  const Bounds bounds = symbol.bounds;
  // The sample follows from the name alone, so that it is the same for a symbol with narrower bounds.
  const auto point = static_cast<std::int64_t>(4096 + std::hash<std::string>{}(symbol.name) % 4096);
  const bool is_possible = bounds.low <= point && point <= bounds.high && !symbol.limit.is_known();
  *this = from_atom(finished({.bounds = bounds,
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
  return substituted(*this, replacement).value_or(*this);
}

std::optional<std::int64_t> Dim::evaluate(const Sizes& sizes) const {
  const auto size_of = [&](const Symbol& symbol) {
    const auto size = sizes.find(symbol.name);
    return size == sizes.end() ? Dim{} : Dim{size->second};
  };
  return substitute(size_of).constant();
}

}  // namespace strata
