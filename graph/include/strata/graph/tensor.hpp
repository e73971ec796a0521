#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "strata/graph/type.hpp"

namespace strata {

namespace detail {
struct StoredBytes;
struct TensorData;
}  // namespace detail

/// Memory, and whatever keeps it alive.
struct Bytes {
  std::span<const std::byte> span;
  std::shared_ptr<const void> owner;

  [[nodiscard]] static Bytes owning(std::string bytes);
};

/// The dtype whose elements are `T`s.
template <class T>
[[nodiscard]] consteval DataType data_type_of() {
  using enum DataType;
  if constexpr (std::same_as<T, bool>)
    return boolean;
  else if constexpr (std::same_as<T, float>)
    return float32;
  else if constexpr (std::same_as<T, double>)
    return float64;
  else if constexpr (std::signed_integral<T>)
    return sizeof(T) == 1 ? int8 : sizeof(T) == 2 ? int16 : sizeof(T) == 4 ? int32 : int64;
  else {
    static_assert(std::unsigned_integral<T>, "no dtype has elements of this type");
    return sizeof(T) == 1 ? uint8 : sizeof(T) == 2 ? uint16 : sizeof(T) == 4 ? uint32 : uint64;
  }
}

/// The elements of a tensor. It keeps them alive, also after the graph is gone.
template <class T>
class TensorView : public std::span<const T> {
 public:
  explicit TensorView(Bytes aligned)
      : std::span<const T>(reinterpret_cast<const T*>(aligned.span.data()), aligned.span.size() / sizeof(T)),
        owner_(std::move(aligned.owner)) {}

 private:
  std::shared_ptr<const void> owner_;
};

struct SparseParts;

/// An immutable constant. Copies share their data, which stays in the model's file until it is read.
class Tensor {
 public:
  /// Each of these throws a `Fault` unless the shape is static and the data fills it exactly.
  Tensor(DataType dtype, Shape shape, Bytes bytes);
  Tensor(DataType dtype, Shape shape, std::string bytes);
  Tensor(Shape shape, std::vector<std::string> strings);
  Tensor(DataType dtype, Shape shape, detail::StoredBytes stored);
  Tensor(Shape shape, SparseParts parts);

  template <class T>
  [[nodiscard]] static Tensor of(Shape shape, const std::vector<T>& elements) {
    const std::span bytes = std::as_bytes(std::span{elements});
    return {data_type_of<T>(), std::move(shape),
            std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
  }
  /// A tensor with one axis.
  template <class T>
  [[nodiscard]] static Tensor list(const std::vector<T>& elements) {
    return of({std::ssize(elements)}, elements);
  }
  template <class T>
  [[nodiscard]] static Tensor scalar(T element) {
    return {data_type_of<T>(), Shape::scalar(),
            std::string{reinterpret_cast<const char*>(&element), sizeof(T)}};
  }

  [[nodiscard]] DataType dtype() const;
  [[nodiscard]] const Shape& shape() const;
  [[nodiscard]] Type type() const { return {dtype(), shape()}; }
  [[nodiscard]] std::int64_t count() const;

  /// False if its data belongs in a file that is absent or too short. This reads nothing.
  [[nodiscard]] bool has_data() const;
  /// Little-endian and row-major, at any alignment; elements under 8 bits are packed, low bits first.
  /// Throws a `Fault` for strings, sparse tensors and data whose file is absent.
  [[nodiscard]] std::span<const std::byte> bytes() const;
  /// The elements, copied only if they are not aligned. Throws a `Fault` unless `T` is the dtype.
  template <class T>
  [[nodiscard]] TensorView<T> view() const {
    return TensorView<T>{aligned(data_type_of<T>(), alignof(T))};
  }
  [[nodiscard]] std::span<const std::string> strings() const;
  /// Null for a dense tensor.
  [[nodiscard]] const SparseParts* sparse() const;

 private:
  friend struct detail::TensorData;

  [[nodiscard]] Bytes aligned(DataType expected, std::size_t alignment) const;

  std::shared_ptr<detail::TensorData> data_;
};

/// The elements of a sparse tensor that are not zero. `indices` is [count] or [count, rank].
struct SparseParts {
  Tensor values;
  Tensor indices;
};

/// Whether the types and all data are the same.
[[nodiscard]] bool operator==(const Tensor& a, const Tensor& b);

}  // namespace strata
