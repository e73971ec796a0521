#pragma once

// Lazy tensors whose blocks are computed on all cores while they are streamed, and scans that work alike.
// Where blocks start depends only on the tensor, so results are the same for any number of threads.

#include <memory>

#include "strata/graph/streaming.hpp"

namespace strata::kernels {

/// Room for numbers, which is not cleared first.
template <class T>
class Scratch : public std::span<T> {
 public:
  explicit Scratch(std::size_t count = 0)
      : owner_(std::make_unique_for_overwrite<T[]>(count)) {  // NOLINT(*-c-arrays)
    std::span<T>::operator=({owner_.get(), count});
  }

 private:
  std::unique_ptr<T[]> owner_;  // NOLINT(*-c-arrays)
};

/// Elements of a row-major matrix: `rows` runs of `columns`, which start `stride` apart.
struct Submatrix {
  std::size_t first;
  std::size_t rows;
  std::size_t columns;
  std::size_t stride;
};

struct BlockRecipe;

/// Reads any part of a dense tensor, from any thread. It holds all of a tensor that is not `is_seekable`.
class Reader {
 public:
  explicit Reader(Tensor tensor);

  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// The elements from `first` on, for a dtype that `is_number`.
  void read_floats(std::size_t first, std::span<float> floats) const;
  /// The same for a submatrix, row after row.
  void read_floats(const Submatrix& part, std::span<float> floats) const;

 private:
  Tensor tensor_;
  Bytes held_;
  const BlockRecipe* recipe_ = nullptr;
  std::vector<Reader> sources_;
};

/// Whether a part can be read without the rest: it lies in a file or in memory, or is `in_blocks` of such
/// tensors, with a fine grain.
[[nodiscard]] bool is_seekable(const Tensor& tensor);

/// Fills in the result's bytes from `offset` on. It runs on several threads at once.
using BlockFill =
    std::function<void(std::span<const Reader> sources, std::uint64_t offset, std::span<std::byte> bytes)>;

struct BlockRecipe {
  std::vector<Tensor> sources;
  BlockFill fill;
  /// `fill` gets whole multiples of this many bytes, but for the tensor's end: an element, a row or a strip.
  std::size_t grain;
  /// The bytes of a task, which are rounded to grains. It should take some tens of microseconds or more.
  std::size_t block = std::size_t{1} << 17U;
  /// The memory that `fill` takes for each byte of the result. It limits how many tasks run at once.
  std::size_t scratch_per_byte = 8;
};

/// A lazy tensor, as lazy.hpp says.
[[nodiscard]] Tensor in_blocks(DataType dtype, Shape shape, BlockRecipe recipe);
/// Null unless the tensor is `in_blocks`, and still lazy.
[[nodiscard]] const BlockRecipe* recipe_of(const Tensor& tensor);
/// Computes the first `size` bytes.
void stream_blocks(const BlockRecipe& recipe, std::uint64_t size, const detail::Sink& sink);

/// Changes in place the elements from `first` on. It runs on several threads at once.
using FloatMap = std::function<void(std::size_t first, std::span<float> floats)>;
/// The source's numbers as floats, changed by `map` if there is one, in a dtype that `fits_float`. It never
/// holds all of the source.
[[nodiscard]] Tensor map_floats(const Tensor& source, DataType dtype, FloatMap map = {});

/// What is left to do for a block, on the scan's own thread and in order, such as adding to a total.
using Merge = std::function<void()>;
/// Looks at the elements from `first` on, which it may overwrite. It runs on several threads at once.
using FloatScan = std::function<Merge(std::size_t first, std::span<float> floats)>;
/// Scans a dense tensor of numbers in blocks of whole rows of `row` elements. It never holds all of it.
void scan_floats(const Tensor& tensor, std::size_t row, const FloatScan& scan);

}  // namespace strata::kernels
