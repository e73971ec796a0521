#pragma once

#include "strata/graph/streaming.hpp"

namespace strata::kernels {

/// How many elements a kernel works on at a time.
inline constexpr std::size_t block_elements = 8192;

/// The tensor that `produce` makes of the sources. It is computed each time it is streamed, unless it is
/// cheaper to keep: if all of them are small, or so many computations lie behind it that each would run
/// often.
[[nodiscard]] Tensor computed(DataType dtype, Shape shape, std::span<const Tensor> sources,
                              detail::Producer produce);

[[nodiscard]] Ints sizes_of(const Tensor& tensor);
[[nodiscard]] inline Shape shape_of(const Ints& sizes) { return Dims(sizes.begin(), sizes.end()); }
/// The bytes of one element. Throws a `Fault` for strings and for elements under 8 bits.
[[nodiscard]] std::size_t element_size(DataType dtype);

}  // namespace strata::kernels
