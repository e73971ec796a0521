#include "strata/graph/dim_hash.hpp"
#include "strata/graph/flat_hash.hpp"
#include "terms.hpp"

namespace strata {
namespace {

std::uint64_t hash_of_atom(const algebra::Atom& atom) {
  if (atom.symbol) return detail::flat_hash(atom.symbol->name);
  auto state = static_cast<std::uint64_t>(atom.kind);
  for (const Dim& operand : atom.operands) state = detail::mix(state, flat_hash(operand));
  for (const algebra::AtomPtr& factor : atom.factors) state = detail::mix(state, hash_of_atom(*factor));
  return state;
}

}  // namespace

std::uint64_t flat_hash(const Dim& dim) {
  std::uint64_t state = detail::flat_hash(algebra::offset_of(dim));
  for (const auto& [coefficient, atom] : algebra::terms_of(dim))
    state = detail::mix(state + static_cast<std::uint64_t>(coefficient), hash_of_atom(*atom));
  return state;
}

}  // namespace strata
