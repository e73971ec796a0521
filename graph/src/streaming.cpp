#include "strata/graph/streaming.hpp"

#include <algorithm>

#include "strata/graph/diagnostic.hpp"
#include "tensor_data.hpp"

namespace strata::detail {
namespace {

/// Small enough to be still in the cache when it is used.
constexpr std::size_t streamed_block = std::size_t{1} << 18U;

void stream_memory(std::span<const std::byte> rest, const Sink& sink) {
  while (!rest.empty()) {
    const std::span block = rest.first(std::min(rest.size(), streamed_block));
    sink(block);
    rest = rest.subspan(block.size());
  }
}

void stream_file(const StoredBytes& stored, std::uint64_t size, const Sink& sink) {
  // NOLINTNEXTLINE(*-c-arrays): a vector would first be filled with zeros.
  const auto buffer =
      std::make_unique_for_overwrite<std::byte[]>(std::min<std::uint64_t>(size, streamed_block));
  for (std::uint64_t done = 0; done < size; done += streamed_block) {
    const std::span block{buffer.get(), std::min<std::uint64_t>(size - done, streamed_block)};
    stored.storage->read_into(stored.offset + done, block);
    sink(block);
  }
}

}  // namespace

void stream(const Tensor& tensor, const Sink& sink) {
  const StoredBytes* stored = stored_bytes(tensor);
  // `bytes` throws for data that is absent, before any block is passed on.
  if (!stored || !tensor.has_data()) return stream_memory(tensor.bytes(), sink);
  if (!stored->storage->file()) return stored->storage->producer()(sink);
  stream_file(*stored, TensorData::of(tensor).byte_size(), sink);
}

Bytes load(const Tensor& tensor) {
  const std::uint64_t size = tensor.has_data() && !tensor.sparse() ? TensorData::of(tensor).byte_size() : 0;
  return collect([&](const Sink& sink) { stream(tensor, sink); }, size);
}

std::string load_start(const Tensor& tensor, std::size_t most) {
  const StoredBytes* stored = stored_bytes(tensor);
  if (stored && stored->storage->file() && tensor.has_data()) {
    std::string start(std::min<std::uint64_t>(TensorData::of(tensor).byte_size(), most), '\0');
    stored->storage->read_into(stored->offset, std::as_writable_bytes(std::span{start}));
    return start;
  }
  const Bytes all = stored ? load(tensor) : Bytes{tensor.bytes(), nullptr};
  return {reinterpret_cast<const char*>(all.span.data()), std::min(all.span.size(), most)};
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
  return reinterpreted(tensor, tensor.dtype(), std::move(shape));
}

Tensor reinterpreted(const Tensor& tensor, DataType dtype, Shape shape) {
  const TensorData& data = TensorData::of(tensor);
  if (const auto* shared = std::get_if<Bytes>(&data.held)) return {dtype, std::move(shape), *shared};
  const StoredBytes* stored = stored_bytes(tensor);
  if (!stored)
    return {dtype, std::move(shape), Bytes{tensor.bytes(), std::make_shared<const Tensor>(tensor)}};
  Tensor result{dtype, std::move(shape), *stored};
  TensorData::of(result).check_size(data.byte_size());
  return result;
}

const void* identity_of(const Tensor& tensor) { return &TensorData::of(tensor); }

const StoredBytes* stored_bytes(const Tensor& tensor) {
  return std::get_if<StoredBytes>(&TensorData::of(tensor).held);
}

}  // namespace strata::detail
