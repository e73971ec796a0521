#pragma once

// Elements of tensors as doubles or int64s, which is what the kernels compute in.

#include "strata/graph/graph.hpp"

namespace strata::kernels {

/// Booleans, integers of 8 bits or more, and floats of 16 bits or more.
[[nodiscard]] bool is_number(DataType dtype);
/// The distance from 1 to the next float; 0 for other dtypes.
[[nodiscard]] double spacing_at_one(DataType dtype);

/// `Number` is `double` or `std::int64_t`. A uint64 is an int64 with the same bits.
template <class Number>
void decode(DataType dtype, std::span<const std::byte> bytes, std::span<Number> numbers);
/// Floats round to the nearest, and integers wrap. A double that becomes an integer must fit in an int64.
template <class Number>
void encode(DataType dtype, std::span<const Number> numbers, std::span<std::byte> bytes);

template <class Number>
[[nodiscard]] std::vector<Number> numbers_of(const Tensor& tensor);
template <class Number>
[[nodiscard]] Tensor tensor_of(DataType dtype, Shape shape, const std::vector<Number>& numbers);

/// The tensor of a constant whose elements are numbers that can be read; otherwise null.
[[nodiscard]] const Tensor* readable_numbers(const Value* value);
/// The element of such a constant, if it has just one.
[[nodiscard]] std::optional<double> only_number(const Value* value);

}  // namespace strata::kernels
