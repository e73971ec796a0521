#pragma once

#include "strata/graph/tensor.hpp"

namespace strata::detail {

/// For each byte of a mapped file that is touched, the kernel may map this many around it.
inline constexpr std::size_t mapped_window = std::size_t{1} << 21U;

/// The owner of `size` bytes that `mmap` mapped from a file.
[[nodiscard]] std::shared_ptr<const void> own_mapping(void* start, std::size_t size);

/// Takes the windows that hold these bytes out of memory, until they are touched again.
/// It does nothing unless their owner is a mapping.
void drop_pages(const Bytes& bytes);

}  // namespace strata::detail
