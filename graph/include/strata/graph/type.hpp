#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "strata/graph/data_type.hpp"
#include "strata/graph/dim.hpp"

namespace strata {

/// The dims of a tensor, or an unknown rank. It is immutable, so copies share their dims.
class Shape {
 public:
  /// An unknown rank.
  Shape() = default;
  Shape(Dims dims);
  Shape(std::initializer_list<Dim> dims);

  [[nodiscard]] static Shape scalar() { return Dims{}; }
  /// `rank` unknown dims.
  [[nodiscard]] static Shape of_rank(std::size_t rank) { return Dims(rank); }

  [[nodiscard]] bool has_rank() const { return dims_ != nullptr; }
  /// 0 if the rank is unknown, as there are then no dims to visit.
  [[nodiscard]] std::size_t rank() const { return dims().size(); }
  [[nodiscard]] std::span<const Dim> dims() const { return {dims_.get(), dims_ ? rank_ : 0}; }
  [[nodiscard]] auto begin() const { return dims().begin(); }
  [[nodiscard]] auto end() const { return dims().end(); }
  /// Throws `std::out_of_range` if there is no such axis.
  [[nodiscard]] const Dim& operator[](std::size_t axis) const;
  [[nodiscard]] Dims to_dims() const { return {begin(), end()}; }

  /// Whether every dim is a number.
  [[nodiscard]] bool is_static() const;
  [[nodiscard]] std::optional<Ints> constants() const;
  /// The number of elements.
  [[nodiscard]] Dim count() const { return has_rank() ? product(dims()) : Dim{}; }
  /// The row-major stride of each axis, in elements.
  [[nodiscard]] Dims strides() const;

  /// Whether both say the same: here an unknown dim or rank matches another.
  friend bool operator==(const Shape& a, const Shape& b);

 private:
  // NOLINTNEXTLINE(*-c-arrays): one allocation holds the dims and their count of owners.
  std::shared_ptr<const Dim[]> dims_;
  std::size_t rank_ = 0;
};

/// Where the channels of an image-like tensor are: on axis 1 or on the last axis.
STRATA_ENUM(Layout, unspecified, channels_first, channels_last);
STRATA_ENUM(TypeKind, unknown, tensor, sequence, optional, map);

/// What a value is: a tensor, or a sequence, optional or map of another type.
class Type {
 public:
  /// Nothing is known.
  Type() = default;
  Type(DataType dtype, Shape shape, Layout layout = Layout::unspecified)
      : kind_(TypeKind::tensor), dtype_(dtype), layout_(layout), shape_(std::move(shape)) {}

  [[nodiscard]] static Type sequence(Type element);
  [[nodiscard]] static Type optional(Type element);
  [[nodiscard]] static Type map(DataType key, Type element);

  [[nodiscard]] TypeKind kind() const { return kind_; }
  [[nodiscard]] bool is_tensor() const { return kind_ == TypeKind::tensor; }
  /// Of a tensor's elements, or of a map's keys.
  [[nodiscard]] DataType dtype() const { return dtype_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Layout layout() const { return layout_; }
  /// What a sequence, optional or map holds; unknown for other kinds.
  [[nodiscard]] const Type& element() const;
  /// The bytes that a dense tensor takes; unknown for strings and for other kinds.
  [[nodiscard]] Dim byte_size() const;

  /// The same kind of container around another type.
  [[nodiscard]] Type with_element(Type element) const;
  /// The same type with `change` applied to each dim, in containers too.
  [[nodiscard]] Type map_dims(const std::function<Dim(const Dim&)>& change) const;
  /// The tensor type at the bottom of any containers.
  [[nodiscard]] const Type& innermost() const { return element_ ? element_->innermost() : *this; }

  /// Layouts are hints, and are not compared.
  friend bool operator==(const Type& a, const Type& b);

 private:
  TypeKind kind_ = TypeKind::unknown;
  DataType dtype_ = DataType::undefined;
  Layout layout_ = Layout::unspecified;
  Shape shape_;
  std::shared_ptr<const Type> element_;
};

/// `[batch, 3]`; `[...]` for an unknown rank.
[[nodiscard]] std::string to_string(const Shape& shape);
/// `float[batch, 3]`, `sequence(int64[])`, or `?`.
[[nodiscard]] std::string to_string(const Type& type);

}  // namespace strata
