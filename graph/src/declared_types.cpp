#include "strata/graph/declared_types.hpp"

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

Type without_claims_against(const Type& possible, const Type& declared) {
  if (possible.kind() != declared.kind() || declared.kind() == TypeKind::unknown) return declared;
  if (!declared.is_tensor())
    return declared.with_element(without_claims_against(possible.element(), declared.element()));
  const Shape& shape = possible.shape();
  if (!shape.has_rank()) return declared;
  if (shape.rank() != declared.shape().rank()) return {declared.dtype(), {}};
  std::size_t axis = 0;
  return declared.map_dims([&](const Dim& dim) {
    const Dim& actual = shape[axis++];
    return !actual.is_known() || surely_equal(actual, dim) ? dim : Dim{};
  });
}

Type without_shapes(const Type& declared) {
  if (declared.kind() == TypeKind::unknown) return declared;
  return declared.is_tensor() ? Type{declared.dtype(), {}}
                              : declared.with_element(without_shapes(declared.element()));
}

Type without_own_symbols(const Type& declared) {
  return declared.map_dims([](const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; });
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
