#include "strata/graph/tensor.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "strata/graph/diagnostic.hpp"

namespace strata {

static_assert(std::endian::native == std::endian::little, "tensors are read in place, as little-endian");

struct Tensor::Data {
  /// What few tensors have, apart so that the many small constants of a model stay small.
  struct Unusual {
    std::function<Bytes()> load;
    std::mutex loading;
    std::vector<std::string> strings;
    std::optional<SparseParts> sparse;
  };

  Data(DataType dtype, Shape dims) : dtype(dtype), shape(std::move(dims)) {
    const int bits = bit_width(dtype);
    // Strides must fit as well, so a dim of 0 does not excuse the others.
    std::int64_t extent = std::max(1, bits / 8);
    if (!shape.has_rank()) throw Fault(Code::bad_tensor, "its dims {} are not all sizes", shape);
    for (const Dim& dim : shape) {
      const std::int64_t size = dim.constant().value_or(-1);
      if (size < 0) throw Fault(Code::bad_tensor, "its dims {} are not all sizes", shape);
      if (__builtin_mul_overflow(extent, std::max<std::int64_t>(size, 1), &extent))
        throw Fault(Code::bad_tensor, "its dims {} overflow 64 bits", shape);
      count *= size;
    }
  }

  void hold(Bytes data) {
    const int bits = bit_width(dtype);
    const Dim needed = bits >= 8 ? count * (bits / 8) : Type{dtype, shape}.byte_size();
    if (needed != std::ssize(data.span))
      throw Fault(Code::bad_tensor, "it holds {} bytes, but {} takes {}", data.span.size(),
                  Type{dtype, shape}, needed);
    bytes = std::move(data);
  }

  Unusual& make_unusual() { return *(unusual = std::make_unique<Unusual>()); }

  DataType dtype;
  Shape shape;
  std::int64_t count = 1;
  Bytes bytes;
  std::string own_bytes;
  std::unique_ptr<Unusual> unusual;
};

Bytes Bytes::owning(std::string bytes) {
  auto owner = std::make_shared<const std::string>(std::move(bytes));
  const std::span span = std::as_bytes(std::span{*owner});
  return {span, std::move(owner)};
}

Tensor::Tensor(DataType dtype, Shape shape, Bytes bytes)
    : data_(std::make_shared<Data>(dtype, std::move(shape))) {
  data_->hold(std::move(bytes));
}

Tensor::Tensor(DataType dtype, Shape shape, std::string bytes)
    : data_(std::make_shared<Data>(dtype, std::move(shape))) {
  data_->own_bytes = std::move(bytes);
  data_->hold({std::as_bytes(std::span{data_->own_bytes}), nullptr});
}

Tensor::Tensor(Shape shape, std::vector<std::string> strings)
    : data_(std::make_shared<Data>(DataType::string, std::move(shape))) {
  if (std::ssize(strings) != count())
    throw Fault(Code::bad_tensor, "it lists {} strings, but {} takes {}", strings.size(), type(), count());
  data_->make_unusual().strings = std::move(strings);
}

Tensor::Tensor(DataType dtype, Shape shape, std::function<Bytes()> load)
    : data_(std::make_shared<Data>(dtype, std::move(shape))) {
  data_->make_unusual().load = std::move(load);
}

Tensor::Tensor(Shape shape, SparseParts parts)
    : data_(std::make_shared<Data>(parts.values.dtype(), std::move(shape))) {
  const std::int64_t stored = parts.values.count();
  const Shape& indices = parts.indices.shape();
  const bool fits = indices == Shape{stored} || indices == Shape{stored, std::ssize(data_->shape.dims())};
  if (parts.values.shape().rank() != 1 || parts.indices.dtype() != DataType::int64 || !fits ||
      stored > count()) {
    throw Fault(Code::bad_tensor, "values {} and indices {} do not make a sparse {}", parts.values.type(),
                parts.indices.type(), type());
  }
  data_->make_unusual().sparse = std::move(parts);
}

DataType Tensor::dtype() const { return data_->dtype; }
const Shape& Tensor::shape() const { return data_->shape; }
std::int64_t Tensor::count() const { return data_->count; }

std::span<const std::byte> Tensor::bytes() const {
  if (Data::Unusual* unusual = data_->unusual.get()) {
    if (unusual->sparse || dtype() == DataType::string) {
      throw Fault(Code::bad_tensor, "a {} tensor has no plain bytes", unusual->sparse ? "sparse" : "string");
    }
    const std::scoped_lock lock(unusual->loading);
    if (unusual->load) data_->hold(unusual->load());
    unusual->load = nullptr;
  }
  return data_->bytes.span;
}

Bytes Tensor::aligned(DataType expected, std::size_t alignment) const {
  if (dtype() != expected) throw Fault(Code::dtype_mismatch, "a {} tensor is read as {}", dtype(), expected);
  const std::span data = bytes();
  if (std::bit_cast<std::uintptr_t>(data.data()) % alignment == 0) return {data, data_};
  auto copy = std::make_shared<const std::vector<std::byte>>(data.begin(), data.end());
  return {*copy, copy};
}

std::span<const std::string> Tensor::strings() const {
  if (dtype() != DataType::string || !data_->unusual || sparse())
    throw Fault(Code::dtype_mismatch, "a {} tensor is read as strings", dtype());
  return data_->unusual->strings;
}

const SparseParts* Tensor::sparse() const {
  if (!data_->unusual) return nullptr;
  const auto& parts = data_->unusual->sparse;
  return parts ? &*parts : nullptr;
}

bool operator==(const Tensor& a, const Tensor& b) {
  if (a.type() != b.type()) return false;
  if (a.sparse() || b.sparse()) {
    return a.sparse() && b.sparse() && a.sparse()->values == b.sparse()->values &&
           a.sparse()->indices == b.sparse()->indices;
  }
  return a.dtype() == DataType::string ? std::ranges::equal(a.strings(), b.strings())
                                       : std::ranges::equal(a.bytes(), b.bytes());
}

}  // namespace strata
