#pragma once

// Tensors that are computed each time they are streamed, and so take no memory.
//
// Each knows the work that streaming it takes, that of its sources included. If that is far more than its
// size, or it is small, it is computed at once and kept. So reading a tensor always costs about as much as
// its size.

#include "strata/graph/streaming.hpp"

namespace strata::kernels {

/// How many elements a kernel works on at a time.
inline constexpr std::size_t block_elements = 8192;

/// The tensor that `produce` makes of the sources. `reads` is how many elements it reads, if not each of them
/// once. Throws a `Fault` at the end of a chain so long that what is kept along it would outgrow the model.
[[nodiscard]] Tensor computed(DataType dtype, Shape shape, std::span<const Tensor> sources,
                              detail::Producer produce, std::optional<std::int64_t> reads = {});

/// Changes some of a tensor's bytes in place.
using Change = std::function<void(std::span<std::byte>)>;
/// The data after a change that reads `updates`. A chain of these shares one copy of the data.
[[nodiscard]] Tensor patched(const Tensor& data, const Tensor& updates, Change change);

[[nodiscard]] bool is_patched(const Tensor& tensor);
[[nodiscard]] bool is_computed(const Tensor& tensor);
/// The bytes of the elements from `first` up to `end`, for a caller that needs `needed` of them.
[[nodiscard]] Bytes load_range(const Tensor& tensor, std::int64_t first, std::int64_t end,
                               std::int64_t needed);
/// Those elements of a tensor that is not computed. They stay where they are.
[[nodiscard]] Tensor stored_range(const Tensor& tensor, std::int64_t first, std::int64_t end);

[[nodiscard]] Ints sizes_of(const Tensor& tensor);
[[nodiscard]] inline Shape shape_of(const Ints& sizes) { return Dims(sizes.begin(), sizes.end()); }
/// The bytes of one element. Throws a `Fault` for strings and for elements under 8 bits.
[[nodiscard]] std::size_t element_size(DataType dtype);

}  // namespace strata::kernels
