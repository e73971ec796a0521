// Weights are read twice: once to find a grid for each block, and once to encode them. Either way a task
// reads a tile, so memory holds the grids of one tensor, and never the tensor.

#include "strata/kernels/quantizing.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "strata/graph/diagnostic.hpp"
#include "strata/kernels/blocks.hpp"
#include "strata/kernels/floats.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/parallel.hpp"
#include "strata/kernels/scale_search.hpp"

namespace strata::kernels {

/// The scale and the unsigned zero point of each block, in the order [outer, blocks, inner].
struct Grids {
  std::size_t block;
  std::size_t blocks;
  std::vector<float> scales;
  std::vector<std::uint8_t> zero_points;
};

namespace {

/// As many as stay in a core's own cache.
constexpr std::size_t weights_per_task = std::size_t{1} << 16U;

std::size_t parts_of(std::size_t size, std::size_t part) { return (size + part - 1) / part; }

Shape shape_with(std::initializer_list<std::size_t> sizes) {
  return shape_of(Ints(sizes.begin(), sizes.end()));
}

Scratch<float> read_tile(const Reader& reader, const Submatrix& tile) {
  Scratch<float> floats{tile.rows * tile.columns};
  reader.read_floats(tile, floats);
  return floats;
}

/// Finds the grids of blocks that lie side by side.
using Fit = std::function<LaneGrids(std::span<const Lanes> weights)>;

/// Whole blocks of weights, which are [rows, columns] in memory. Each column is a part of a line, or else
/// each row is a line.
struct GridTask {
  Submatrix tile;
  std::size_t first_grid;
};

std::vector<GridTask> grid_tasks(const WeightLines& weights, const Grids& grids) {
  const auto& [name, tensor, outer, depth, inner] = weights;
  std::vector<GridTask> tasks;
  if (inner == 1) {
    const std::size_t lines = parts_of(parts_of(weights_per_task, depth), search_lanes) * search_lanes;
    for (std::size_t line = 0; line < outer; line += lines)
      tasks.push_back({{line * depth, std::min(lines, outer - line), depth, depth}, line * grids.blocks});
    return tasks;
  }
  // A narrower tile would take a call of the system for too few weights.
  const std::size_t columns = std::min(inner, std::max<std::size_t>(weights_per_task / grids.block, 256));
  const std::size_t rows = parts_of(weights_per_task, columns * grids.block) * grids.block;
  for (std::size_t matrix = 0; matrix < outer; ++matrix) {
    for (std::size_t row = 0; row < depth; row += rows) {
      for (std::size_t column = 0; column < inner; column += columns)
        tasks.push_back({{(matrix * depth + row) * inner + column, std::min(rows, depth - row),
                          std::min(columns, inner - column), inner},
                         (matrix * grids.blocks + row / grids.block) * inner + column});
    }
  }
  return tasks;
}

void fit_tile(const Reader& reader, const GridTask& task, bool rows_are_lines, const Fit& fit, Grids& grids) {
  const Submatrix& tile = task.tile;
  const Scratch<float> floats = read_tile(reader, tile);
  const auto [lines, depth] =
      rows_are_lines ? std::pair{tile.rows, tile.columns} : std::pair{tile.columns, tile.rows};
  const Scratch<Lanes> side_by_side{std::min(grids.block, depth)};
  for (std::size_t block = 0; block * grids.block < depth; ++block) {
    const std::size_t start = block * grids.block;
    const std::span<Lanes> lanes = side_by_side.first(std::min(grids.block, depth - start));
    for (std::size_t line = 0; line < lines; line += search_lanes) {
      const std::size_t used = std::min(search_lanes, lines - line);
      for (std::size_t k = 0; k < lanes.size(); ++k) {
        if (used < search_lanes) lanes[k].fill(0);
        if (!rows_are_lines) std::copy_n(&floats[(start + k) * lines + line], used, lanes[k].data());
        for (std::size_t i = 0; rows_are_lines && i < used; ++i)
          lanes[k][i] = floats[(line + i) * depth + start + k];
      }
      const LaneGrids found = fit(lanes);
      for (std::size_t i = 0; i < used; ++i) {
        const std::size_t at = task.first_grid + (rows_are_lines ? (line + i) * grids.blocks + block
                                                                 : block * tile.stride + line + i);
        grids.scales[at] = found.scales[i];
        grids.zero_points[at] = static_cast<std::uint8_t>(found.zero_points[i]);
      }
    }
  }
}

Grids fitted_grids(const WeightLines& weights, std::size_t block, const Fit& fit) {
  Grids grids{block, parts_of(weights.depth, block)};
  grids.scales.resize(weights.outer * grids.blocks * weights.inner);
  grids.zero_points.resize(grids.scales.size());
  const std::vector<GridTask> tasks = grid_tasks(weights, grids);
  const Reader reader{weights.tensor};
  const Submatrix& largest = tasks.front().tile;
  compute_in_order(
      tasks.size(), slots_for(2 * largest.rows * largest.columns * sizeof(float)),
      [&](std::size_t index, std::size_t) { fit_tile(reader, tasks[index], weights.inner == 1, fit, grids); },
      [](std::size_t, std::size_t) {});
  if (std::ranges::any_of(grids.scales, [](float scale) { return std::isnan(scale); }))
    throw Fault(Code::bad_value, "the weight '{}' holds a NaN or an infinity, so it cannot be quantized",
                weights.name);
  return grids;
}

float top_code(const BlockFormat& format) { return format.bits == 4 ? 15 : 255; }

Grids searched_grids(const WeightLines& weights, const BlockFormat& format) {
  const CodeRange range{top_code(format), format.has_zero_points};
  Grids grids = fitted_grids(weights, format.block, [&](std::span<const Lanes> lanes) {
    return search_kernels().search(lanes, range);
  });
  if (format.scale_dtype == DataType::float32) return grids;
  // Codes are chosen for the scales as they are stored, and none of those may vanish.
  if (format.scale_dtype == DataType::float16) {
    for (float& scale : grids.scales) scale = std::max(scale, 0x1p-24F);
  }
  const Scratch<std::byte> halves{2 * grids.scales.size()};
  encode_floats(format.scale_dtype, grids.scales, halves);
  decode_floats(format.scale_dtype, halves, grids.scales);
  return grids;
}

/// The unsigned codes of a run of the weights.
void encode_run(const WeightLines& weights, const Grids& grids, float top, std::size_t first,
                std::span<const float> floats, std::uint8_t* codes) {
  const auto encode = search_kernels().encode;
  const auto& [name, tensor, outer, depth, inner] = weights;
  if (inner == 1) {
    const Scratch<float> scales{floats.size()};
    const Scratch<std::uint8_t> zero_points{floats.size()};
    for (std::size_t done = 0; done < floats.size();) {
      const std::size_t k = (first + done) % depth;
      const std::size_t grid = (first + done) / depth * grids.blocks + k / grids.block;
      const std::size_t count = std::min({grids.block - k % grids.block, depth - k, floats.size() - done});
      std::fill_n(&scales[done], count, grids.scales[grid]);
      std::fill_n(&zero_points[done], count, grids.zero_points[grid]);
      done += count;
    }
    return encode(floats, scales.data(), zero_points.data(), top, codes);
  }
  for (std::size_t done = 0; done < floats.size();) {
    const std::size_t row = (first + done) / inner;
    const std::size_t column = (first + done) % inner;
    const std::size_t grid = (row / depth * grids.blocks + row % depth / grids.block) * inner + column;
    const std::size_t count = std::min(inner - column, floats.size() - done);
    encode(floats.subspan(done, count), &grids.scales[grid], &grids.zero_points[grid], top, codes + done);
    done += count;
  }
}

/// Signed codes are the unsigned ones with their highest bit flipped. An odd one out has a byte to itself.
void pack_codes(std::span<const std::uint8_t> codes, std::size_t bits, bool is_signed, std::byte* bytes) {
  const unsigned flip = is_signed ? 1U << (bits - 1) : 0;
  if (bits == 8) {
    std::ranges::transform(codes, bytes, [=](unsigned code) { return static_cast<std::byte>(code ^ flip); });
    return;
  }
  for (std::size_t i = 0; i < codes.size() / 2; ++i)
    bytes[i] = static_cast<std::byte>((codes[2 * i] ^ flip) | (codes[2 * i + 1] ^ flip) << 4U);
  if (codes.size() % 2 == 1) bytes[codes.size() / 2] = static_cast<std::byte>(codes.back() ^ flip);
}

void stream_codes(const WeightLines& weights, const Grids& grids, const BlockFormat& format,
                  const detail::Sink& sink) {
  const std::size_t per_byte = 8 / format.bits;
  const auto count = static_cast<std::size_t>(weights.tensor.count());
  const auto fill = [&](std::span<const Reader> sources, std::uint64_t offset, std::span<std::byte> bytes) {
    const std::size_t first = offset * per_byte;
    const Scratch<float> floats{std::min(bytes.size() * per_byte, count - first)};
    const Scratch<std::uint8_t> codes{floats.size()};
    sources[0].read_floats(first, floats);
    encode_run(weights, grids, top_code(format), first, floats, codes.data());
    pack_codes(codes, format.bits, !format.by_lines, bytes.data());
  };
  stream_blocks({{weights.tensor}, fill, 1, weights_per_task / per_byte, 10 * per_byte},
                parts_of(count, per_byte), sink);
}

/// The codes of a matrix line by line, each line filled up to whole blocks. A strip of lines is in memory.
void stream_codes_by_lines(const WeightLines& weights, const Grids& grids, const BlockFormat& format,
                           const detail::Sink& sink) {
  constexpr std::size_t strip_bytes = std::size_t{16} << 20U;
  const bool rows_are_lines = weights.inner == 1;
  const std::size_t depth = weights.depth;
  if (rows_are_lines && depth % grids.block == 0) return stream_codes(weights, grids, format, sink);
  const std::size_t lines = weights.outer * weights.inner;
  const std::size_t line_bytes = grids.blocks * grids.block * format.bits / 8;
  const std::size_t widest = std::clamp<std::size_t>(strip_bytes / line_bytes, 1, lines);
  const Scratch<std::byte> strip{widest * line_bytes};
  const Reader reader{weights.tensor};
  // A task takes a band of the depth that fills whole lines of the cache.
  const std::size_t band = std::max<std::size_t>(grids.block, 128);
  const std::size_t breadth = std::max<std::size_t>(2 * weights_per_task / band, 1);
  const std::size_t bands = parts_of(depth, band);
  for (std::size_t start = 0; start < lines; start += widest) {
    const std::size_t width = std::min(widest, lines - start);
    const auto encode_band = [&](std::size_t index, std::size_t /*slot*/) {
      const std::size_t k = index % bands * band;
      const std::size_t line = index / bands * breadth;
      const std::size_t length = std::min(band, depth - k);
      const std::size_t count = std::min(breadth, width - line);
      const Submatrix tile = rows_are_lines ? Submatrix{(start + line) * depth + k, count, length, depth}
                                            : Submatrix{k * lines + start + line, length, count, lines};
      const Scratch<float> floats = read_tile(reader, tile);
      const Scratch<std::uint8_t> codes{floats.size()};
      for (std::size_t row = 0; row < tile.rows; ++row)
        encode_run(weights, grids, top_code(format), tile.first + row * tile.stride,
                   floats.subspan(row * tile.columns, tile.columns), &codes[row * tile.columns]);
      const auto [line_step, step] =
          rows_are_lines ? std::pair{length, std::size_t{1}} : std::pair{std::size_t{1}, count};
      std::vector<std::uint8_t> padded(parts_of(length, grids.block) * grids.block);
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t* from = &codes[i * line_step];
        std::uint8_t* to = padded.data();
        for (std::size_t j = 0; j < length; ++j) to[j] = from[j * step];
        pack_codes(padded, format.bits, false, &strip[(line + i) * line_bytes + k * format.bits / 8]);
      }
    };
    compute_in_order(bands * parts_of(width, breadth), slots_for(5 * band * breadth), encode_band,
                     [](std::size_t, std::size_t) {});
    sink(strip.first(width * line_bytes));
  }
}

/// Passes on the parameters in runs: of one line each or, in their own order, of an even length.
template <class T>
void for_each_run(const std::vector<T>& parameters, const WeightLines& weights, const BlockFormat& format,
                  const std::function<void(std::span<const T>)>& take) {
  const std::size_t lines = weights.outer * weights.inner;
  const std::size_t length = format.by_lines ? parameters.size() / lines : weights_per_task;
  if (!format.by_lines || weights.inner == 1) {
    for (std::size_t first = 0; first < parameters.size(); first += length)
      take(std::span{parameters}.subspan(first, std::min(length, parameters.size() - first)));
    return;
  }
  std::vector<T> run(length);
  for (std::size_t line = 0; line < lines; ++line) {
    for (std::size_t block = 0; block < length; ++block) run[block] = parameters[block * lines + line];
    take(run);
  }
}

void stream_scales(const WeightLines& weights, const Grids& grids, const BlockFormat& format,
                   const detail::Sink& sink) {
  std::vector<std::byte> bytes;
  for_each_run<float>(grids.scales, weights, format, [&](std::span<const float> run) {
    bytes.resize(run.size() * element_size(format.scale_dtype));
    encode_floats(format.scale_dtype, run, bytes);
    sink(bytes);
  });
}

void stream_zero_points(const WeightLines& weights, const Grids& grids, const BlockFormat& format,
                        const detail::Sink& sink) {
  std::vector<std::byte> bytes;
  for_each_run<std::uint8_t>(grids.zero_points, weights, format, [&](std::span<const std::uint8_t> run) {
    bytes.resize(parts_of(run.size() * format.bits, 8));
    pack_codes(run, format.bits, !format.by_lines, bytes.data());
    sink(bytes);
  });
}

/// The scales that take the largest weight of each line to 127, or the largest sum of a pair.
LaneGrids fit_extremes(std::span<const Lanes> weights, std::optional<std::size_t> pair_distance) {
  const std::size_t distance = pair_distance.value_or(0);
  const float share = pair_distance ? 1 : 0;
  Lanes most{};
  Lanes poison{};
  for (std::size_t k = 0; k < weights.size(); ++k) {
    const bool leads = distance > 0 && k / distance % 2 == 0 && k + distance < weights.size();
    const Lanes& own = weights[k];
    const Lanes& partner = weights[leads ? k + distance : k];
    const float partner_share = distance == 0 || leads ? share / 127 : 0;
    for (std::size_t i = 0; i < search_lanes; ++i) {
      const float alone = own[i] / 127;
      const float size = std::max(std::abs(alone), std::abs(alone + partner[i] * partner_share));
      most[i] = size > most[i] ? size : most[i];
      poison[i] += own[i] * 0;
    }
  }
  LaneGrids grids;
  std::ranges::transform(most, poison, grids.scales.begin(), std::plus{});
  grids.zero_points.fill(128);
  return grids;
}

}  // namespace

WeightLines lines_along(std::string name, Tensor tensor, std::size_t first, std::size_t end) {
  const Ints sizes = sizes_of(tensor);
  const auto product = [&](std::size_t from, std::size_t to) {
    const std::span part = std::span{sizes}.subspan(from, to - from);
    return static_cast<std::size_t>(
        std::accumulate(part.begin(), part.end(), std::int64_t{1}, std::multiplies{}));
  };
  return {std::move(name), std::move(tensor), product(0, first), product(first, end),
          product(end, sizes.size())};
}

/// The codes, scales and zero points of a weight are written one after the other, and share one search.
struct BlockQuantizer::LastSearch {
  std::shared_ptr<const Grids> grids_of(const std::shared_ptr<const WeightLines>& weights,
                                        const BlockFormat& format) {
    const std::scoped_lock lock{searching};
    if (searched != weights) {
      searched = nullptr;
      grids = nullptr;
      grids = std::make_shared<const Grids>(searched_grids(*weights, format));
      searched = weights;
    }
    return grids;
  }

  std::mutex searching;
  std::shared_ptr<const WeightLines> searched;
  std::shared_ptr<const Grids> grids;
};

BlockQuantizer::BlockQuantizer() : last_(std::make_shared<LastSearch>()) {}

BlockCodes BlockQuantizer::quantize(const WeightLines& weights, const BlockFormat& format) const {
  const auto shared = std::make_shared<const WeightLines>(weights);
  const auto lazy = [&](DataType dtype, Shape shape, auto* stream) {
    return computed(dtype, std::move(shape), {}, [=, last = last_](const detail::Sink& sink) {
      stream(*shared, *last->grids_of(shared, format), format, sink);
    });
  };
  const std::size_t blocks = parts_of(weights.depth, format.block);
  if (format.by_lines) {
    const std::size_t lines = weights.outer * weights.inner;
    return {
        lazy(DataType::uint8, shape_with({lines, blocks, format.block * format.bits / 8}),
             stream_codes_by_lines),
        lazy(format.scale_dtype, shape_with({lines, blocks}), stream_scales),
        lazy(DataType::uint8, shape_with({lines, parts_of(blocks * format.bits, 8)}), stream_zero_points)};
  }
  const DataType dtype = format.bits == 4 ? DataType::int4 : DataType::int8;
  const Shape shape = shape_with({weights.outer, blocks, weights.inner});
  return {lazy(dtype, weights.tensor.shape(), stream_codes), lazy(format.scale_dtype, shape, stream_scales),
          format.has_zero_points ? std::optional{lazy(dtype, shape, stream_zero_points)} : std::nullopt};
}

std::vector<float> line_scales(const WeightLines& weights, std::optional<std::size_t> pair_distance) {
  std::vector<float> scales = fitted_grids(weights, weights.depth, [&](std::span<const Lanes> lanes) {
                                return fit_extremes(lanes, pair_distance);
                              }).scales;
  // A line of zeros needs some scale, and runtimes multiply it by others.
  const float largest = std::ranges::max(scales);
  const float least = largest > 0x1p-80F ? largest * 0x1p-20F : 0x1p-30F;
  for (float& scale : scales) scale = std::max(scale, least);
  return scales;
}

Tensor line_codes(const WeightLines& weights, std::vector<float> scales) {
  std::vector<std::uint8_t> zero_points(scales.size(), 128);
  const auto grids =
      std::make_shared<const Grids>(Grids{weights.depth, 1, std::move(scales), std::move(zero_points)});
  return computed(DataType::int8, weights.tensor.shape(), {}, [=](const detail::Sink& sink) {
    stream_codes(weights, *grids, {8, weights.depth, false, DataType::float32}, sink);
  });
}

}  // namespace strata::kernels
