#include "strata/graph/dim_hash.hpp"
#include "strata/graph/flat_hash.hpp"
#include "terms.hpp"

namespace strata {

algebra::AtomPtr algebra::finished(Atom atom) {
  atom.hash = atom.symbol ? detail::flat_hash(atom.symbol->name) : static_cast<std::uint64_t>(atom.kind);
  for (const Dim& operand : atom.operands) atom.hash = detail::mix(atom.hash, flat_hash(operand));
  for (const AtomPtr& factor : atom.factors) atom.hash = detail::mix(atom.hash, factor->hash);
  return std::make_shared<const Atom>(std::move(atom));
}

std::uint64_t flat_hash(const Dim& dim) {
  std::uint64_t state = detail::flat_hash(algebra::offset_of(dim));
  for (const auto& [coefficient, atom] : algebra::terms_of(dim))
    state = detail::mix(state + static_cast<std::uint64_t>(coefficient), atom->hash);
  return state;
}

}  // namespace strata
