#pragma once

#include <variant>

#include "strata/graph/storage.hpp"
#include "strata/graph/tensor_memo.hpp"

namespace strata::detail {

/// What the copies of a `Tensor` share.
struct TensorData {
  /// Throws a `Fault` unless the dims are sizes whose product fits.
  TensorData(DataType element_type, Shape dims);

  [[nodiscard]] static const TensorData& of(const Tensor& tensor) { return *tensor.data_; }

  [[nodiscard]] std::uint64_t byte_size() const;
  void check_size(std::size_t size) const;

  DataType dtype;
  Shape shape;
  std::int64_t count = 1;
  std::variant<Bytes, std::string, StoredBytes, std::vector<std::string>, SparseParts> held;
  mutable TensorMemo memo;
};

}  // namespace strata::detail
