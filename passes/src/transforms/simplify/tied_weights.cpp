// A weight that is stored beside its own transpose, as a tied embedding is, is stored once.
//
// Two matrices are compared only if one's shape and corner are the other's, transposed. So of most weights
// nothing is read, and of the rest the corner.

#include "transforms/simplify/tied_weights.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "strata/kernels/blocks.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/parallel.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::rewriting {
namespace {

std::int64_t rows_of(const Tensor& matrix) { return *matrix.shape()[0].constant(); }
std::int64_t columns_of(const Tensor& matrix) { return *matrix.shape()[1].constant(); }

/// The dtype, the sizes, and the bytes of the first few rows' first few elements.
using Corner = std::tuple<DataType, std::int64_t, std::int64_t, std::string>;

Corner corner_of(const Tensor& matrix, bool is_transposed) {
  const std::int64_t side = std::min({rows_of(matrix), columns_of(matrix), std::int64_t{4}});
  std::string bytes;
  for (std::int64_t i = 0; i < side * side; ++i) {
    const auto [row, column] = is_transposed ? std::pair{i % side, i / side} : std::pair{i / side, i % side};
    const Tensor element = flat_slice(matrix, row * columns_of(matrix) + column, 1);
    for (const std::byte byte : element.bytes()) bytes += static_cast<char>(byte);
  }
  return {matrix.dtype(), is_transposed ? columns_of(matrix) : rows_of(matrix),
          is_transposed ? rows_of(matrix) : columns_of(matrix), bytes};
}

/// Whether the elements of `run` are those that lie `stride` bytes apart from `first` on.
template <std::size_t size>
bool is_spread_from(const std::byte* first, std::size_t stride, std::span<const std::byte> run) {
  for (std::size_t i = 0; i < run.size() / size; ++i) {
    if (std::memcmp(first + i * stride, &run[i * size], size) != 0) return false;
  }
  return true;
}

/// A task holds one band of a's rows, and compares each of its columns with a piece of one of b's rows.
bool is_transpose_of(const Tensor& a, const Tensor& b) {
  const auto rows = static_cast<std::size_t>(rows_of(a));
  const auto columns = static_cast<std::size_t>(columns_of(a));
  // The transpose of a long row would be compared an element at a time.
  if (columns > rows) return is_transpose_of(b, a);
  const std::size_t size = kernels::element_size(a.dtype());
  constexpr std::array by_size{&is_spread_from<1>, &is_spread_from<2>, &is_spread_from<4>,
                               &is_spread_from<8>};
  const auto matches = by_size.at(static_cast<std::size_t>(std::countr_zero(size)));
  const std::size_t most_rows = std::max<std::size_t>(256, (std::size_t{1} << 19U) / columns);
  const kernels::Reader by_rows{a};
  const kernels::Reader by_columns{b};
  std::vector<std::vector<std::byte>> bands(kernels::slots_for(most_rows * columns * size));
  std::atomic<bool> differs = false;
  const auto compare = [&](std::size_t index, std::size_t slot) {
    if (differs) return;
    const std::size_t first = index * most_rows;
    std::vector<std::byte> piece(std::min(most_rows, rows - first) * size);
    std::vector<std::byte>& band = bands[slot];
    band.resize(piece.size() * columns);
    by_rows.read(first * columns * size, band);
    for (std::size_t column = 0; column < columns && !differs; ++column) {
      by_columns.read((column * rows + first) * size, piece);
      if (!matches(&band[column * size], columns * size, piece)) differs = true;
    }
  };
  kernels::compute_in_order((rows + most_rows - 1) / most_rows, bands.size(), compare,
                            [](std::size_t, std::size_t) {});
  return !differs;
}

/// The same for all copies of a tensor, while one lives.
const void* key_of(const Tensor& tensor) { return &tensor.shape(); }

/// In the order in which they are first read.
std::vector<Tensor> large_matrices(const Graph& graph) {
  std::vector<Tensor> matrices;
  std::set<const Value*> seen;
  for (const Layer* layer : graph.layers()) {
    for (const Value* input : layer->inputs()) {
      if (is_large_matrix(input) && seen.insert(input).second) matrices.push_back(*input->tensor());
    }
  }
  return matrices;
}

/// Which of a model's matrices are the transposes of others that the same graph reads earlier.
class Transposes {
 public:
  [[nodiscard]] std::optional<Tensor> original_of(const Graph& model, const Tensor& matrix) {
    const std::scoped_lock lock{searching_};
    if (std::exchange(model_, &model) != &model) search(model);
    const auto found = pairs_.find(key_of(matrix));
    return found == pairs_.end() ? std::nullopt : std::optional{found->second.original};
  }

 private:
  struct Pair {
    Tensor original;
    Tensor transpose;
  };

  void search(const Graph& graph) {
    const std::vector<Tensor> matrices = large_matrices(graph);
    std::map<std::pair<std::int64_t, std::int64_t>, int> shapes;
    for (const Tensor& matrix : matrices) ++shapes[{rows_of(matrix), columns_of(matrix)}];
    std::map<Corner, Tensor> corners;
    for (const Tensor& matrix : matrices) {
      const int itself = rows_of(matrix) == columns_of(matrix) ? 1 : 0;
      if (shapes[{columns_of(matrix), rows_of(matrix)}] == itself) continue;
      const auto earlier = corners.find(corner_of(matrix, true));
      if (earlier != corners.end() && is_transpose_of(earlier->second, matrix))
        pairs_.emplace(key_of(matrix), Pair{earlier->second, matrix});
      else
        corners.emplace(corner_of(matrix, false), matrix);
    }
    for (const Layer* layer : graph.layers()) {
      for (const Graph& subgraph : layer->subgraphs()) search(subgraph);
    }
  }

  std::mutex searching_;
  /// The last that was searched. What was found is true of the tensors, whichever model has them.
  const Graph* model_ = nullptr;
  std::map<const void*, Pair> pairs_;
};

Outcome read_through_transpose(Rewriter& r, const Layer& root, Transposes& known) {
  if (!r.merges() || std::ranges::none_of(root.inputs(), is_large_matrix)) return no_match;
  Values inputs{root.inputs().begin(), root.inputs().end()};
  for (const Value*& input : inputs) {
    const auto original =
        is_large_matrix(input) ? known.original_of(r.model(), *input->tensor()) : std::nullopt;
    const Value* table = original ? r.constant(*original) : nullptr;
    if (table && r.readers(table) > 0) input = r.add(Transpose{{1, 0}}, {table});
  }
  return std::ranges::equal(inputs, root.inputs()) ? no_match : r.add_copy(root, inputs);
}

}  // namespace

bool is_large_matrix(const Value* value) {
  constexpr std::int64_t least_bytes = std::int64_t{256} * 1024;
  return value && value->shape().rank() == 2 && readable_numbers(value) &&
         constant_bytes(value->type()) >= least_bytes && value->shape()[0] != 1 && value->shape()[1] != 1;
}

Pattern tied_weights() {
  return on_any("tied-weights", [known = std::make_shared<Transposes>()](Rewriter& r, const Layer& root) {
    return read_through_transpose(r, root, *known);
  });
}

}  // namespace strata::rewriting
