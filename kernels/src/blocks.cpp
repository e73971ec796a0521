#include "strata/kernels/blocks.hpp"

#include <algorithm>
#include <utility>

#include "strata/graph/storage.hpp"
#include "strata/kernels/floats.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/parallel.hpp"

namespace strata::kernels {
namespace {

/// As many as stay in a core's own cache while they are worked on.
constexpr std::size_t floats_per_block = std::size_t{1} << 16U;

std::size_t whole_grains(std::size_t size, std::size_t grain) {
  return std::max(size / grain * grain, grain);
}

/// Passes a tensor that can only be streamed to `take`, `block` elements at a time.
void stream_floats(const Tensor& tensor, std::size_t block, const FloatMap& take) {
  const std::size_t width = element_size(tensor.dtype());
  const Scratch<float> floats{std::min(block, static_cast<std::size_t>(tensor.count()))};
  std::size_t first = 0;
  std::size_t held = 0;
  detail::stream(tensor, [&](std::span<const std::byte> rest) {
    while (!rest.empty()) {
      const std::size_t count = std::min(rest.size() / width, floats.size() - held);
      decode_floats(tensor.dtype(), rest, floats.subspan(held, count));
      rest = rest.subspan(count * width);
      held += count;
      if (held < floats.size()) continue;
      take(first, floats);
      first += std::exchange(held, 0);
    }
  });
  if (held > 0) take(first, floats.first(held));
}

}  // namespace

bool is_seekable(const Tensor& tensor) {
  constexpr std::size_t coarsest_grain = 4096;
  if (!is_computed(tensor)) return true;
  const BlockRecipe* recipe = recipe_of(tensor);
  return recipe && recipe->grain <= coarsest_grain && std::ranges::all_of(recipe->sources, is_seekable);
}

Reader::Reader(Tensor tensor) : tensor_(std::move(tensor)) {
  if (!detail::stored_bytes(tensor_) || !tensor_.has_data()) {
    held_ = {tensor_.bytes(), nullptr};
  } else if (!is_seekable(tensor_)) {
    held_ = detail::load(tensor_);
  } else if (is_computed(tensor_)) {
    recipe_ = recipe_of(tensor_);
    for (const Tensor& source : recipe_->sources) sources_.emplace_back(source);
  }
}

void Reader::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (bytes.empty()) return;
  if (!held_.span.empty()) {
    std::memcpy(bytes.data(), &held_.span[offset], bytes.size());
    return;
  }
  const detail::StoredBytes& stored = *detail::stored_bytes(tensor_);
  if (!recipe_) return stored.storage->read_into(stored.offset + offset, bytes);
  const std::size_t grain = recipe_->grain;
  const std::uint64_t start = offset / grain * grain;
  const std::uint64_t end =
      std::min((offset + bytes.size() + grain - 1) / grain * grain, stored.storage->size());
  if (end - start == bytes.size()) return recipe_->fill(sources_, offset, bytes);
  const Scratch<std::byte> grains{end - start};
  recipe_->fill(sources_, start, grains);
  std::memcpy(bytes.data(), &grains[offset - start], bytes.size());
}

void Reader::read_floats(std::size_t first, std::span<float> floats) const {
  const std::size_t width = element_size(tensor_.dtype());
  if (tensor_.dtype() == DataType::float32) return read(first * width, std::as_writable_bytes(floats));
  const Scratch<std::byte> bytes{floats.size() * width};
  read(first * width, bytes);
  decode_floats(tensor_.dtype(), bytes, floats);
}

void Reader::read_floats(const Submatrix& part, std::span<float> floats) const {
  // Reading on through a gap of up to this many elements is faster than another call of the system.
  constexpr std::size_t widest_gap = 1024;
  if (part.columns == part.stride) return read_floats(part.first, floats.first(part.rows * part.columns));
  if (!held_.span.empty() || part.stride - part.columns > widest_gap) {
    for (std::size_t row = 0; row < part.rows; ++row)
      read_floats(part.first + row * part.stride, floats.subspan(row * part.columns, part.columns));
    return;
  }
  const std::size_t band = std::min(part.rows, std::max<std::size_t>(floats_per_block / part.stride, 1));
  const Scratch<float> wide{band * part.stride};
  for (std::size_t top = 0; top < part.rows; top += band) {
    const std::size_t rows = std::min(band, part.rows - top);
    read_floats(part.first + top * part.stride, wide.first((rows - 1) * part.stride + part.columns));
    for (std::size_t row = 0; row < rows; ++row)
      std::copy_n(wide.data() + row * part.stride, part.columns, floats.data() + (top + row) * part.columns);
  }
}

void stream_blocks(const BlockRecipe& recipe, std::uint64_t size, const detail::Sink& sink) {
  if (size == 0) return;
  const std::vector<Reader> sources(recipe.sources.begin(), recipe.sources.end());
  const std::size_t block = std::min<std::uint64_t>(whole_grains(recipe.block, recipe.grain), size);
  const std::size_t count = (size + block - 1) / block;
  const std::size_t slots = std::min(count, slots_for(block * (1 + recipe.scratch_per_byte)));
  const Scratch<std::byte> buffers{slots * block};
  const auto bytes_of = [&](std::size_t index, std::size_t slot) {
    return buffers.subspan(slot * block, std::min<std::uint64_t>(block, size - index * block));
  };
  compute_in_order(
      count, slots,
      [&](std::size_t index, std::size_t slot) {
        recipe.fill(sources, index * block, bytes_of(index, slot));
      },
      [&](std::size_t index, std::size_t slot) { sink(bytes_of(index, slot)); });
}

Tensor map_floats(const Tensor& source, DataType dtype, FloatMap map) {
  const std::size_t width = element_size(dtype);
  const auto finish = [dtype, map = std::move(map)](std::size_t first, std::span<float> floats,
                                                    std::span<std::byte> bytes) {
    if (map) map(first, floats);
    encode_floats(dtype, floats, bytes);
  };
  if (is_seekable(source)) {
    const auto fill = [=](std::span<const Reader> sources, std::uint64_t offset, std::span<std::byte> bytes) {
      const Scratch<float> floats{bytes.size() / width};
      sources[0].read_floats(offset / width, floats);
      finish(offset / width, floats, bytes);
    };
    return in_blocks(dtype, source.shape(), {{source}, fill, width, floats_per_block * width, 3});
  }
  return computed(dtype, source.shape(), {&source, 1}, [=](const detail::Sink& sink) {
    const Scratch<std::byte> bytes{floats_per_block * width};
    stream_floats(source, floats_per_block, [&](std::size_t first, std::span<float> floats) {
      finish(first, floats, bytes);
      sink(bytes.first(floats.size() * width));
    });
  });
}

void scan_floats(const Tensor& tensor, std::size_t row, const FloatScan& scan) {
  const auto size = static_cast<std::size_t>(tensor.count());
  if (size == 0) return;
  const std::size_t block = std::min(whole_grains(floats_per_block, row), size);
  if (!is_seekable(tensor))
    return stream_floats(tensor, block,
                         [&](std::size_t first, std::span<float> part) { scan(first, part)(); });
  const Reader reader{tensor};
  const std::size_t count = (size + block - 1) / block;
  std::vector<Merge> merges(std::min(count, slots_for(3 * block * sizeof(float))));
  const auto compute = [&](std::size_t index, std::size_t slot) {
    const Scratch<float> floats{std::min(block, size - index * block)};
    reader.read_floats(index * block, floats);
    merges[slot] = scan(index * block, floats);
  };
  compute_in_order(count, merges.size(), compute, [&](std::size_t, std::size_t slot) { merges[slot](); });
}

}  // namespace strata::kernels
