#include "strata/graph/streaming.hpp"

#include <algorithm>
#include <bit>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/mapping.hpp"
#include "tensor_data.hpp"

namespace strata::detail {
namespace {

/// Whether a block is worth a system call. Of small neighbours in a file, the last in each window is.
bool ends_a_window(std::span<const std::byte> block) {
  constexpr std::size_t large = std::size_t{1} << 16U;
  const std::size_t offset = std::bit_cast<std::uintptr_t>(block.data()) % mapped_window;
  return block.size() >= large || offset + block.size() >= mapped_window;
}

void stream_blocks(const Bytes& bytes, const Sink& sink) {
  for (std::span rest = bytes.span; !rest.empty();) {
    const std::span block = rest.first(std::min(rest.size(), 2 * mapped_window));
    sink(block);
    if (ends_a_window(block)) drop_pages({block, bytes.owner});
    rest = rest.subspan(block.size());
  }
}

}  // namespace

void stream(const Tensor& tensor, const Sink& sink) {
  const TensorData& data = TensorData::of(tensor);
  if (const auto* shared = std::get_if<Bytes>(&data.held)) return stream_blocks(*shared, sink);
  const StoredBytes* stored = stored_bytes(tensor);
  if (!stored) return stream_blocks({tensor.bytes(), nullptr}, sink);
  if (!stored->storage->file()) return stored->storage->producer()(sink);
  stream_blocks(stored->storage->read(stored->offset, data.byte_size()), sink);
}

Bytes load(const Tensor& tensor) {
  const std::uint64_t size = tensor.has_data() && !tensor.sparse() ? TensorData::of(tensor).byte_size() : 0;
  return collect([&](const Sink& sink) { stream(tensor, sink); }, size);
}

std::string load_start(const Tensor& tensor, std::size_t most) {
  const TensorData& data = TensorData::of(tensor);
  const StoredBytes* stored = stored_bytes(tensor);
  const auto* shared = std::get_if<Bytes>(&data.held);
  const Bytes all = shared ? *shared
                    : stored && stored->storage->file()
                        ? stored->storage->read(stored->offset, data.byte_size())
                        : load(tensor);
  const std::span start = all.span.first(std::min(all.span.size(), most));
  std::string copy{reinterpret_cast<const char*>(start.data()), start.size()};
  if (ends_a_window(all.span)) drop_pages({start, all.owner});
  return copy;
}

Tensor lazy_tensor(DataType dtype, Shape shape, Producer produce) {
  const std::uint64_t size = TensorData{dtype, shape}.byte_size();
  return {dtype, std::move(shape), StoredBytes{std::make_shared<Storage>(size, std::move(produce))}};
}

Tensor reshaped(const Tensor& tensor, Shape shape) {
  if (tensor.sparse() || shape.count() != tensor.count())
    throw Fault(Code::bad_tensor, "{} cannot be given the shape {}", tensor.type(), shape);
  if (tensor.dtype() == DataType::string)
    return {std::move(shape), std::vector<std::string>{tensor.strings().begin(), tensor.strings().end()}};
  if (const StoredBytes* stored = stored_bytes(tensor)) return {tensor.dtype(), std::move(shape), *stored};
  if (const auto* shared = std::get_if<Bytes>(&TensorData::of(tensor).held))
    return {tensor.dtype(), std::move(shape), *shared};
  return {tensor.dtype(), std::move(shape), Bytes{tensor.bytes(), std::make_shared<const Tensor>(tensor)}};
}

const StoredBytes* stored_bytes(const Tensor& tensor) {
  return std::get_if<StoredBytes>(&TensorData::of(tensor).held);
}

}  // namespace strata::detail
