#include "strata/kernels/lazy.hpp"

#include <algorithm>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/storage.hpp"
#include "strata/graph/tensor_memo.hpp"
#include "strata/kernels/blocks.hpp"

namespace strata::kernels {
namespace {

constexpr std::int64_t most_small_elements = 4096;
constexpr double most_work_per_element = 32;

/// The last of a list of changes to some data.
struct Patch {
  Patch(Tensor original, Change own, std::shared_ptr<Patch> before)
      : data(std::move(original)), change(std::move(own)), earlier(std::move(before)) {}
  Patch(const Patch&) = delete;
  Patch& operator=(const Patch&) = delete;
  /// A long list would overflow the stack, were each to destroy the next.
  ~Patch() {
    while (earlier.use_count() == 1) earlier = std::shared_ptr{earlier->earlier};
  }

  void stream(const detail::Sink& sink) const {
    std::vector<std::byte> all;
    detail::stream(
        data, [&](std::span<const std::byte> block) { all.insert(all.end(), block.begin(), block.end()); });
    std::vector<const Patch*> list;
    for (const Patch* patch = this; patch; patch = patch->earlier.get()) list.push_back(patch);
    for (; !list.empty(); list.pop_back()) list.back()->change(all);
    sink(all);
  }

  Tensor data;
  Change change;
  std::shared_ptr<Patch> earlier;
};

struct Computation {
  detail::Producer produce;
  /// How many elements pass through kernels when it is streamed.
  double work = 0;
  /// How many are kept along the chain that leads to it.
  double kept = 0;
  /// If it is `patched`.
  std::shared_ptr<Patch> patch{};
  /// If it is `in_blocks`.
  std::shared_ptr<const BlockRecipe> recipe{};

  void operator()(const detail::Sink& sink) const { produce(sink); }
};

const Computation* computation_of(const Tensor& tensor) {
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  return stored ? stored->storage->producer().target<Computation>() : nullptr;
}

Tensor lazy_or_kept(DataType dtype, Shape shape, std::span<const Tensor> sources, Computation computation) {
  double largest = 0;
  for (const Tensor& source : sources) {
    largest = std::max(largest, static_cast<double>(source.count()));
    if (const Computation* behind = computation_of(source)) {
      computation.work += behind->work;
      computation.kept = std::max(computation.kept, behind->kept);
    }
  }
  const double work = computation.work;
  const double kept = computation.kept;
  Tensor lazy = detail::lazy_tensor(dtype, shape, std::move(computation));
  if (lazy.count() <= most_small_elements) return {dtype, std::move(shape), detail::load(lazy)};
  const auto count = static_cast<double>(lazy.count());
  if (work <= most_work_per_element * count) return lazy;
  if (kept > 0x1p22 + 8 * std::max(count, largest))
    throw Fault(Code::limit, "too long a chain of layers computes {}", lazy.type());
  const auto recall = [held = Tensor{dtype, shape, detail::load(lazy)}](const detail::Sink& sink) {
    detail::stream(held, sink);
  };
  return detail::lazy_tensor(dtype, std::move(shape), Computation{recall, 0, kept + count});
}

std::span<const std::byte> range_in(std::span<const std::byte> all, DataType dtype, std::int64_t first,
                                    std::int64_t end) {
  const std::size_t width = element_size(dtype);
  return all.subspan(static_cast<std::size_t>(first) * width, static_cast<std::size_t>(end - first) * width);
}

}  // namespace

Tensor computed(DataType dtype, Shape shape, std::span<const Tensor> sources, detail::Producer produce,
                std::optional<std::int64_t> reads) {
  auto work = static_cast<double>(reads.value_or(0));
  for (const Tensor& source : sources) work += reads ? 0 : static_cast<double>(source.count());
  work = std::max(work, static_cast<double>(shape.count().constant().value_or(0)));
  return lazy_or_kept(dtype, std::move(shape), sources, {std::move(produce), work});
}

Tensor in_blocks(DataType dtype, Shape shape, BlockRecipe recipe) {
  const auto shared = std::make_shared<const BlockRecipe>(std::move(recipe));
  const auto size = static_cast<std::uint64_t>(Type{dtype, shape}.byte_size().constant().value_or(0));
  const auto produce = [=](const detail::Sink& sink) { stream_blocks(*shared, size, sink); };
  // A source in a file costs no more to read again than a result that was kept.
  const auto work = static_cast<double>(shape.count().constant().value_or(0));
  return lazy_or_kept(dtype, std::move(shape), shared->sources, {produce, work, 0, nullptr, shared});
}

const BlockRecipe* recipe_of(const Tensor& tensor) {
  const Computation* computation = computation_of(tensor);
  return computation ? computation->recipe.get() : nullptr;
}

Tensor patched(const Tensor& data, const Tensor& updates, Change change) {
  const Computation* before = computation_of(data);
  const std::shared_ptr<Patch> earlier = before ? before->patch : nullptr;
  const auto patch = std::make_shared<Patch>(earlier ? earlier->data : data, std::move(change), earlier);
  const auto work = static_cast<double>(updates.count() + (earlier ? 1 : data.count()));
  return lazy_or_kept(data.dtype(), data.shape(), std::array{data, updates},
                      {[patch](const detail::Sink& sink) { patch->stream(sink); }, work, 0, patch});
}

bool is_patched(const Tensor& tensor) {
  const Computation* computation = computation_of(tensor);
  return computation && computation->patch;
}

bool is_computed(const Tensor& tensor) {
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  return stored && !stored->storage->file();
}

Tensor stored_range(const Tensor& tensor, std::int64_t first, std::int64_t end) {
  if (const detail::StoredBytes* stored = detail::stored_bytes(tensor)) {
    const std::uint64_t skipped = static_cast<std::uint64_t>(first) * element_size(tensor.dtype());
    return {tensor.dtype(), {end - first}, detail::StoredBytes{stored->storage, stored->offset + skipped}};
  }
  return {
      tensor.dtype(),
      {end - first},
      Bytes{range_in(tensor.bytes(), tensor.dtype(), first, end), std::make_shared<const Tensor>(tensor)}};
}

Bytes load_range(const Tensor& tensor, std::int64_t first, std::int64_t end, std::int64_t needed) {
  constexpr int most_waste = 8;
  const std::int64_t read = is_computed(tensor) ? tensor.count() : end - first;
  // A table that is read again and again for a row or a column is worth its memory.
  if (read / most_waste > needed && ++detail::memo_of(tensor).wasteful_reads > most_waste)
    return {range_in(tensor.bytes(), tensor.dtype(), first, end), std::make_shared<const Tensor>(tensor)};
  if (read < tensor.count()) return detail::load(stored_range(tensor, first, end));
  Bytes all = detail::load(tensor);
  return {range_in(all.span, tensor.dtype(), first, end), std::move(all.owner)};
}

Ints sizes_of(const Tensor& tensor) { return tensor.shape().constants().value(); }

std::size_t element_size(DataType dtype) {
  if (bit_width(dtype) < 8)
    throw Fault(Code::dtype_mismatch, "{} elements cannot be moved one by one", dtype);
  return static_cast<std::size_t>(bit_width(dtype) / 8);
}

}  // namespace strata::kernels
