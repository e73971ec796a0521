#pragma once

// Weights in the form that a compiler needs. These take tensors of any real dtype, those under 8 bits and
// sparse ones too, and throw a `Fault` for strings, complex numbers, and data whose file is absent.

#include <vector>

#include "strata/graph/tensor.hpp"

namespace strata {

/// The elements in row-major order.
[[nodiscard]] std::vector<float> to_floats(const Tensor& tensor);
/// Floats are rounded toward zero. Throws a `Fault` for an element that no int64 holds.
[[nodiscard]] Ints to_integers(const Tensor& tensor);

// These two compute nothing until their result is read.

/// Floats round to the nearest and, under 16 bits, saturate. Integers wrap. No tensor is cast to float8e8m0.
[[nodiscard]] Tensor cast(const Tensor& tensor, DataType dtype);
/// Axis i of the result is axis `permutation[i]` of the tensor.
[[nodiscard]] Tensor transposed(const Tensor& tensor, const Ints& permutation);

}  // namespace strata
