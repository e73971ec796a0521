#include "support/merging.hpp"

namespace strata {
namespace {

Dim either(const Dim& a, const Dim& b) { return surely_equal(a, b) ? a : Dim{}; }

Contents either(const Inference& in, const Contents& a, const Contents& b) {
  if (a.items() && b.items()) {
    Items items{either(a.items()->length, b.items()->length)};
    if (a.items()->types.size() != b.items()->types.size()) return items;
    for (std::size_t i = 0; i < a.items()->types.size(); ++i)
      items.types.push_back(strata::either(in, a.items()->types[i], b.items()->types[i]));
    return items;
  }
  if (!a.elements() || !b.elements() || a.elements()->size() != b.elements()->size()) return {};
  Elements elements = *a.elements();
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (elements[i] != (*b.elements())[i]) elements[i] = {};
  }
  return elements;
}

}  // namespace

Type either(const Inference& in, const Type& a, const Type& b) {
  if (a.kind() == TypeKind::unknown) return without_shape(b);
  if (b.kind() == TypeKind::unknown) return without_shape(a);
  if (a.kind() == TypeKind::optional && b.kind() != a.kind())
    return a.with_element(either(in, a.element(), b));
  if (b.kind() == TypeKind::optional && b.kind() != a.kind())
    return b.with_element(either(in, a, b.element()));
  const DataType dtype = a.dtype() == DataType::undefined ? b.dtype() : a.dtype();
  if (a.kind() != b.kind() || (b.dtype() != dtype && b.dtype() != DataType::undefined)) {
    in.fail(Code::dtype_mismatch, "one value would be both {} and {}", a, b);
  }
  if (!a.is_tensor()) return a.with_element(either(in, a.element(), b.element()));
  if (!a.shape().has_rank() || !b.shape().has_rank() || a.shape().rank() != b.shape().rank())
    return {dtype, {}};
  Dims dims(a.shape().rank());
  for (std::size_t axis = 0; axis < dims.size(); ++axis)
    dims[axis] = either(a.shape()[axis], b.shape()[axis]);
  return {dtype, std::move(dims), a.layout() == b.layout() ? a.layout() : Layout::unspecified};
}

Facts either(const Inference& in, const Facts& a, const Facts& b) {
  Type type = either(in, a.type, b.type);
  if (a.type.kind() == b.type.kind() && holds_nothing(a) != holds_nothing(b))
    type = holds_nothing(a) ? b.type : a.type;
  return {std::move(type), either(in, a.contents, b.contents)};
}

bool holds_nothing(const Facts& facts) {
  return facts.contents.items() != nullptr && facts.contents.items()->length == 0;
}

Type without_shape(const Type& type) {
  if (type.kind() == TypeKind::unknown) return type;
  return type.is_tensor() ? Type{type.dtype(), {}} : type.with_element(without_shape(type.element()));
}

}  // namespace strata
