#include "strata/graph/tensor.hpp"

#include <algorithm>
#include <bit>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/overflow.hpp"
#include "tensor_data.hpp"

namespace strata {

static_assert(std::endian::native == std::endian::little, "tensors are read in place, as little-endian");

using detail::TensorData;

TensorData::TensorData(DataType element_type, Shape dims) : dtype(element_type), shape(std::move(dims)) {
  const int bits = bit_width(dtype);
  // Strides must fit as well, so a dim of 0 does not excuse the others.
  std::int64_t extent = std::max(1, bits / 8);
  if (!shape.has_rank()) throw Fault(Code::bad_tensor, "its dims {} are not all sizes", shape);
  for (const Dim& dim : shape) {
    const std::int64_t size = dim.constant().value_or(-1);
    if (size < 0) throw Fault(Code::bad_tensor, "its dims {} are not all sizes", shape);
    if (detail::product_overflows(extent, std::max<std::int64_t>(size, 1), extent))
      throw Fault(Code::bad_tensor, "its dims {} overflow 64 bits", shape);
    count *= size;
  }
}

std::uint64_t TensorData::byte_size() const {
  const auto bits = static_cast<std::uint64_t>(bit_width(dtype));
  const auto elements = static_cast<std::uint64_t>(count);
  return elements / 8 * bits + (elements % 8 * bits + 7) / 8;
}

void TensorData::check_size(std::size_t size) const {
  if (size == byte_size() && bit_width(dtype) > 0) return;
  const Type type{dtype, shape};
  throw Fault(Code::bad_tensor, "it holds {} bytes, but {} takes {}", size, type, type.byte_size());
}

Bytes Bytes::owning(std::string bytes) {
  auto owner = std::make_shared<const std::string>(std::move(bytes));
  const std::span span = std::as_bytes(std::span{*owner});
  return {span, std::move(owner)};
}

Tensor::Tensor(DataType dtype, Shape shape, Bytes bytes)
    : data_(std::make_shared<TensorData>(dtype, std::move(shape))) {
  data_->check_size(bytes.span.size());
  data_->held = std::move(bytes);
}

Tensor::Tensor(DataType dtype, Shape shape, std::string bytes)
    : data_(std::make_shared<TensorData>(dtype, std::move(shape))) {
  data_->check_size(bytes.size());
  data_->held = std::move(bytes);
}

Tensor::Tensor(Shape shape, std::vector<std::string> strings)
    : data_(std::make_shared<TensorData>(DataType::string, std::move(shape))) {
  if (std::ssize(strings) != count())
    throw Fault(Code::bad_tensor, "it lists {} strings, but {} takes {}", strings.size(), type(), count());
  data_->held = std::move(strings);
}

Tensor::Tensor(DataType dtype, Shape shape, detail::StoredBytes stored)
    : data_(std::make_shared<TensorData>(dtype, std::move(shape))) {
  data_->held = std::move(stored);
}

Tensor::Tensor(Shape shape, SparseParts parts)
    : data_(std::make_shared<TensorData>(parts.values.dtype(), std::move(shape))) {
  const std::int64_t stored = parts.values.count();
  const Shape& indices = parts.indices.shape();
  const bool fits = indices == Shape{stored} || indices == Shape{stored, std::ssize(data_->shape.dims())};
  if (parts.values.shape().rank() != 1 || parts.indices.dtype() != DataType::int64 || !fits ||
      stored > count()) {
    throw Fault(Code::bad_tensor, "values {} and indices {} do not make a sparse {}", parts.values.type(),
                parts.indices.type(), type());
  }
  data_->held = std::move(parts);
}

DataType Tensor::dtype() const { return data_->dtype; }
const Shape& Tensor::shape() const { return data_->shape; }
std::int64_t Tensor::count() const { return data_->count; }

bool Tensor::has_data() const {
  if (const SparseParts* parts = sparse()) return parts->values.has_data() && parts->indices.has_data();
  const auto* stored = std::get_if<detail::StoredBytes>(&data_->held);
  return !stored || stored->offset + data_->byte_size() <= stored->storage->size();
}

std::span<const std::byte> Tensor::bytes() const {
  if (const auto* shared = std::get_if<Bytes>(&data_->held)) return shared->span;
  if (const auto* own = std::get_if<std::string>(&data_->held)) return std::as_bytes(std::span{*own});
  if (const auto* stored = std::get_if<detail::StoredBytes>(&data_->held))
    return stored->storage->read(stored->offset, data_->byte_size()).span;
  throw Fault(Code::bad_tensor, "a {} tensor has no plain bytes", sparse() ? "sparse" : "string");
}

Bytes Tensor::aligned(DataType expected, std::size_t alignment) const {
  if (dtype() != expected) throw Fault(Code::dtype_mismatch, "a {} tensor is read as {}", dtype(), expected);
  const std::span data = bytes();
  if (std::bit_cast<std::uintptr_t>(data.data()) % alignment == 0) return {data, data_};
  auto copy = std::make_shared<const std::vector<std::byte>>(data.begin(), data.end());
  return {*copy, copy};
}

std::span<const std::string> Tensor::strings() const {
  const auto* strings = std::get_if<std::vector<std::string>>(&data_->held);
  if (!strings) throw Fault(Code::dtype_mismatch, "a {} tensor is read as strings", dtype());
  return *strings;
}

const SparseParts* Tensor::sparse() const { return std::get_if<SparseParts>(&data_->held); }

bool operator==(const Tensor& a, const Tensor& b) {
  if (a.type() != b.type()) return false;
  if (a.sparse() || b.sparse()) {
    return a.sparse() && b.sparse() && a.sparse()->values == b.sparse()->values &&
           a.sparse()->indices == b.sparse()->indices;
  }
  if (a.dtype() == DataType::string) return std::ranges::equal(a.strings(), b.strings());
  // `bytes` would keep what it reads or computes.
  const auto bytes_of = [](const Tensor& tensor) {
    return detail::stored_bytes(tensor) ? detail::load(tensor) : Bytes{tensor.bytes(), nullptr};
  };
  return std::ranges::equal(bytes_of(a).span, bytes_of(b).span);
}

}  // namespace strata
