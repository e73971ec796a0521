#include "strata/graph/type.hpp"

#include <algorithm>
#include <stdexcept>

#include "strata/graph/text.hpp"

namespace strata {

namespace {

// NOLINTBEGIN(*-c-arrays)
template <class Iterator>
std::shared_ptr<const Dim[]> share(Iterator first, std::size_t count) {
  static const Dim none;
  if (count == 0) return {std::shared_ptr<void>{}, &none};
  auto shared = std::make_shared<Dim[]>(count);
  std::copy_n(first, count, shared.get());
  return shared;
}
// NOLINTEND(*-c-arrays)

}  // namespace

Shape::Shape(Dims dims) : dims_(share(std::move_iterator{dims.begin()}, dims.size())), rank_(dims.size()) {}
Shape::Shape(std::initializer_list<Dim> dims) : dims_(share(dims.begin(), dims.size())), rank_(dims.size()) {}

bool operator==(const Shape& a, const Shape& b) {
  const auto match = [](const Dim& x, const Dim& y) { return x == y || (!x.is_known() && !y.is_known()); };
  return a.dims_ == b.dims_ || (a.dims_ && b.dims_ && std::ranges::equal(a, b, match));
}

const Dim& Shape::operator[](std::size_t axis) const {
  if (axis >= rank()) throw std::out_of_range(text("shape {} has no axis {}", *this, axis));
  return dims()[axis];
}

bool Shape::is_static() const { return has_rank() && std::ranges::all_of(dims(), &Dim::is_constant); }

std::optional<Ints> Shape::constants() const {
  if (!is_static()) return std::nullopt;
  Ints numbers(rank());
  std::ranges::transform(dims(), numbers.begin(), [](const Dim& dim) { return dim.bounds().low; });
  return numbers;
}

Dims Shape::strides() const {
  Dims strides(rank(), 1);
  for (std::size_t axis = rank(); axis > 1; --axis) strides[axis - 2] = strides[axis - 1] * dims()[axis - 1];
  return strides;
}

Type Type::sequence(Type element) {
  Type type;
  type.kind_ = TypeKind::sequence;
  return type.with_element(std::move(element));
}

Type Type::optional(Type element) {
  Type type;
  type.kind_ = TypeKind::optional;
  return type.with_element(std::move(element));
}

Type Type::map(DataType key, Type element) {
  Type type;
  type.kind_ = TypeKind::map;
  type.dtype_ = key;
  return type.with_element(std::move(element));
}

const Type& Type::element() const {
  static constinit const Type unknown;
  return element_ ? *element_ : unknown;
}

Dim Type::byte_size() const {
  const int bits = is_tensor() ? bit_width(dtype_) : 0;
  if (bits == 0) return {};
  if (bits == 6) return ceil_div(shape_.count() * 3, 4);
  return bits % 8 == 0 ? shape_.count() * (bits / 8) : ceil_div(shape_.count(), 8 / bits);
}

Type Type::with_element(Type element) const {
  Type type = *this;
  type.element_ = std::make_shared<const Type>(std::move(element));
  return type;
}

Type Type::map_dims(const std::function<Dim(const Dim&)>& change) const {
  if (element_) return with_element(element_->map_dims(change));
  if (shape_.rank() == 0) return *this;
  Dims dims;
  dims.reserve(shape_.rank());
  for (const Dim& dim : shape_) dims.push_back(change(dim));
  return {dtype_, std::move(dims), layout_};
}

bool operator==(const Type& a, const Type& b) {
  return a.kind_ == b.kind_ && a.dtype_ == b.dtype_ && a.shape_ == b.shape_ &&
         (!a.element_ || a.element() == b.element());
}

std::string to_string(const Shape& shape) { return shape.has_rank() ? "[" + join(shape) + "]" : "[...]"; }

std::string to_string(const Type& type) {
  switch (type.kind()) {
    case TypeKind::unknown: return "?";
    case TypeKind::tensor:
      return std::string{type.dtype() == DataType::undefined ? "?" : to_string(type.dtype())} +
             to_string(type.shape());
    case TypeKind::map: return text("map({}, {})", type.dtype(), type.element());
    default: return text("{}({})", type.kind(), type.element());
  }
}

}  // namespace strata
