#pragma once

// The dtypes that are too small to compute in: floats of up to 8 bits, and integers of fewer. Each element is
// a code, which fits a byte.

#include "strata/graph/tensor.hpp"

namespace strata::kernels {

[[nodiscard]] bool is_coded(DataType dtype);

// Each of these is lazy.

/// The codes of a coded tensor, as uint8.
[[nodiscard]] Tensor unpacked(const Tensor& tensor);
/// The reverse.
[[nodiscard]] Tensor packed(const Tensor& codes, DataType dtype);
/// The numbers that a coded tensor stands for, as float32, which holds each exactly.
[[nodiscard]] Tensor decoded(const Tensor& tensor);
/// A coded tensor of one whose elements `is_number`.
[[nodiscard]] Tensor encoded(const Tensor& tensor, DataType dtype);

}  // namespace strata::kernels
