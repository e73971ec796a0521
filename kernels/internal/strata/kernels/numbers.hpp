#pragma once

// Elements of tensors as doubles or int64s, which is what the kernels compute in.

#include "strata/passes/tensors.hpp"

namespace strata::kernels {

/// `Number` is `double` or `std::int64_t`. A uint64 is an int64 with the same bits.
template <class Number>
void decode(DataType dtype, std::span<const std::byte> bytes, std::span<Number> numbers);
/// Floats round to the nearest, and integers wrap. A double that no 64 bits hold becomes the integer 0.
template <class Number>
void encode(DataType dtype, std::span<const Number> numbers, std::span<std::byte> bytes);

template <class Number>
using BlockReader = std::type_identity_t<std::function<void(std::span<Number>)>>;
/// Calls `take` with each block of the tensor's numbers, which it may overwrite.
template <class Number = double>
void for_each_block(const Tensor& tensor, const BlockReader<Number>& take);

/// The number as a running total of the dtype holds it: runtimes keep those of 16-bit floats in 32 bits.
[[nodiscard]] double accumulated(double number, DataType dtype);

/// Doubles hold each integer below this.
inline constexpr double exact_integers = 0x1p53;
/// Infinity if an element is NaN.
[[nodiscard]] double largest_magnitude(const Tensor& tensor);
[[nodiscard]] bool is_finite(const Tensor& tensor);

/// A dense tensor of the same numbers, in a dtype that `is_number`.
[[nodiscard]] Tensor as_numbers(const Tensor& tensor);

}  // namespace strata::kernels
