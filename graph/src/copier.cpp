#include "strata/graph/copier.hpp"

#include "strata/graph/assembler.hpp"

namespace strata::detail {

const Value* Copier::copy(const Value* original) {
  if (!original) return nullptr;
  const Value*& copy = copies_[original->index()];
  if (!copy) copy = Assembler::add_copy(target_, *original);
  return copy;
}

Values Copier::copy(std::span<const Value* const> originals) {
  Values copies;
  copies.reserve(originals.size());
  for (const Value* original : originals) copies.push_back(copy(original));
  return copies;
}

const Layer* Copier::copy(const Layer& original) {
  const Values inputs = copy(original.inputs());
  return Assembler::add_copy(target_, original, inputs, copy(original.outputs()));
}

}  // namespace strata::detail
