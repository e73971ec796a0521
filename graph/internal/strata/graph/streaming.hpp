#pragma once

// Reading tensors without keeping them: memory then follows the largest tensor at most, not the model.
// Each of these throws where `Tensor::bytes` would.

#include <functional>

#include "strata/graph/tensor.hpp"

namespace strata::detail {

/// Takes the next block of a tensor's bytes: whole elements, at any alignment, valid during the call.
using Sink = std::function<void(std::span<const std::byte>)>;
using Producer = std::function<void(const Sink&)>;

/// Passes the tensor's bytes to `sink`, in order.
void stream(const Tensor& tensor, const Sink& sink);
/// All its bytes at once, aligned, in memory that goes with the result.
[[nodiscard]] Bytes load(const Tensor& tensor);
/// Its first `most` bytes. Of a file, no more is read or stays in memory.
[[nodiscard]] std::string load_start(const Tensor& tensor, std::size_t most);

/// A tensor that `produce` computes each time it is streamed. Only `Tensor::bytes` keeps the result.
[[nodiscard]] Tensor lazy_tensor(DataType dtype, Shape shape, Producer produce);
/// The same data under another shape with as many elements. Nothing is read, and a file's data stays there.
[[nodiscard]] Tensor reshaped(const Tensor& tensor, Shape shape);

/// The same for another dtype. The tensor must be dense, and have as many bytes as the new type takes.
[[nodiscard]] Tensor reinterpreted(const Tensor& tensor, DataType dtype, Shape shape);

/// What a tensor and its copies have in common, and no other that lives.
[[nodiscard]] const void* identity_of(const Tensor& tensor);
/// Where the tensor's bytes are, unless they are in memory.
[[nodiscard]] const StoredBytes* stored_bytes(const Tensor& tensor);

}  // namespace strata::detail
