#pragma once

// Elements of tensors as doubles or int64s, which is what the kernels compute in.

#include "strata/passes/tensors.hpp"

namespace strata::kernels {

using strata::is_number;
using strata::numbers_of;
using strata::only_number;
using strata::readable_numbers;
using strata::spacing_at_one;
using strata::tensor_of;

/// `Number` is `double` or `std::int64_t`. A uint64 is an int64 with the same bits.
template <class Number>
void decode(DataType dtype, std::span<const std::byte> bytes, std::span<Number> numbers);
/// Floats round to the nearest, and integers wrap. A double that becomes an integer must fit in an int64.
template <class Number>
void encode(DataType dtype, std::span<const Number> numbers, std::span<std::byte> bytes);

/// A dense tensor of the same numbers, in a dtype that `is_number`.
[[nodiscard]] Tensor as_numbers(const Tensor& tensor);

}  // namespace strata::kernels
