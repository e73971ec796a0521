#include "declared_types.hpp"

#include <algorithm>

#include "strata/graph/condition.hpp"

namespace strata::detail {

bool contradicts(const Type& inferred, const Type& declared) {
  if (inferred.kind() == TypeKind::unknown || declared.kind() == TypeKind::unknown) return false;
  if (inferred.kind() != declared.kind()) {
    // Runtimes let a value stand where an optional of it is declared, and the other way round.
    if (declared.kind() == TypeKind::optional) return contradicts(inferred, declared.element());
    return inferred.kind() != TypeKind::optional || contradicts(inferred.element(), declared);
  }
  if (inferred.dtype() != declared.dtype() && inferred.dtype() != DataType::undefined &&
      declared.dtype() != DataType::undefined)
    return true;
  if (!inferred.is_tensor()) return contradicts(inferred.element(), declared.element());
  if (!inferred.shape().has_rank() || !declared.shape().has_rank()) return false;
  return !std::ranges::equal(inferred.shape(), declared.shape(),
                             [](const Dim& a, const Dim& b) { return !equal(a, b).is_false(); });
}

std::optional<Type> fill_from(const Type& inferred, const Type& declared) {
  if (inferred.kind() == TypeKind::unknown)
    return declared.kind() == TypeKind::unknown ? std::nullopt : std::optional{declared};
  if (inferred.kind() != declared.kind()) return std::nullopt;
  if (!inferred.is_tensor()) {
    const auto element = fill_from(inferred.element(), declared.element());
    return element ? std::optional{inferred.with_element(*element)} : std::nullopt;
  }
  const DataType dtype = inferred.dtype() == DataType::undefined ? declared.dtype() : inferred.dtype();
  Shape shape = inferred.shape().has_rank() ? inferred.shape() : declared.shape();
  bool filled = dtype != inferred.dtype() || shape.has_rank() != inferred.shape().has_rank();
  if (declared.shape().has_rank() && !std::ranges::all_of(shape, &Dim::is_known)) {
    Dims dims = shape.to_dims();
    for (std::size_t axis = 0; axis < dims.size(); ++axis) {
      if (dims[axis].is_known() || !declared.shape()[axis].is_known()) continue;
      dims[axis] = declared.shape()[axis];
      filled = true;
    }
    shape = std::move(dims);
  }
  return filled ? std::optional{Type{dtype, shape, inferred.layout()}} : std::nullopt;
}

}  // namespace strata::detail
