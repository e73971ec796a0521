#include "model_state.hpp"

#include "algebra/terms.hpp"

namespace strata::detail {
namespace {

/// Pads for a tensor of rank 8.
constexpr std::size_t longest_short_list = 16;

/// Roughly: formulas may share their terms, and the atoms of a term are mostly shared.
std::size_t bytes_of(const Dim& dim) {
  return dim.is_constant() || !dim.is_known()
             ? 0
             : 2 * sizeof(algebra::Terms) + algebra::Access::terms(dim)->size * sizeof(algebra::Atom) / 2;
}

std::size_t bytes_of(const Elements& elements) {
  std::size_t bytes = elements.size() * sizeof(Element);
  for (const Element& element : elements) {
    const auto* ratio = std::get_if<Ratio>(&element);
    bytes += ratio ? bytes_of(ratio->numerator) + bytes_of(ratio->denominator) : bytes_of(as_dim(element));
  }
  return bytes;
}

}  // namespace

void ModelState::assume(std::string assumption) {
  if (assumed_.insert(assumption).second) assumptions_.push_back(std::move(assumption));
}

bool ModelState::may_keep(const Contents& contents) {
  std::size_t bytes = 0;
  if (const Elements* elements = contents.elements()) {
    if (elements->size() > longest_short_list) bytes = bytes_of(*elements);
  } else if (const Items* items = contents.items()) {
    if (items->types.size() + items->elements.size() > longest_short_list)
      bytes = items->types.size() * sizeof(Type) + bytes_of(items->elements);
  } else if (const auto* extents = contents.extents()) {
    if (extents->size() > longest_short_list)
      bytes = extents->size() * (sizeof(Extent) + sizeof(algebra::Atom));
  }
  if (bytes > limits::contents_memory - contents_bytes_) return false;
  contents_bytes_ += bytes;
  return true;
}

}  // namespace strata::detail
