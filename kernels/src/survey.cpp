#include "strata/kernels/survey.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "strata/kernels/blocks.hpp"
#include "strata/kernels/floats.hpp"

#ifdef STRATA_AVX2
#include <immintrin.h>
#endif

namespace strata::kernels {
namespace surveying {
namespace {

/// A row is summed in this many interleaved parts, which a vector holds.
constexpr std::size_t lanes = 8;

struct Sums {
  float* squares;
  float* sizes;
};

/// Adds each weight's terms to the sums of its column.
void add_to_columns(std::span<const float> row, float gain, float offset, Sums sums) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    sums.squares[i] += (gain * row[i]) * (gain * row[i]);
    sums.sizes[i] += offset * std::abs(row[i]);
  }
}

/// Adds each weight's terms to the sums of its lane.
void add_to_lanes(std::span<const float> row, const float* gains, const float* offsets, Sums sums) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    sums.squares[i % lanes] += (gains[i] * row[i]) * (gains[i] * row[i]);
    sums.sizes[i % lanes] += offsets[i] * std::abs(row[i]);
  }
}

#ifdef STRATA_AVX2

STRATA_AVX2 __m256 plus_square(__m256 sum, __m256 gains, __m256 weights) {
  const __m256 scaled = _mm256_mul_ps(gains, weights);
  return _mm256_add_ps(sum, _mm256_mul_ps(scaled, scaled));
}

STRATA_AVX2 __m256 plus_size(__m256 sum, __m256 offsets, __m256 weights) {
  return _mm256_add_ps(sum, _mm256_mul_ps(offsets, _mm256_andnot_ps(_mm256_set1_ps(-0.0F), weights)));
}

STRATA_AVX2 void add_to_columns_avx2(std::span<const float> row, float gain, float offset, Sums sums) {
  const __m256 gains = _mm256_set1_ps(gain);
  const __m256 offsets = _mm256_set1_ps(offset);
  std::size_t i = 0;
  for (; i + lanes <= row.size(); i += lanes) {
    const __m256 weights = _mm256_loadu_ps(&row[i]);
    _mm256_storeu_ps(sums.squares + i, plus_square(_mm256_loadu_ps(sums.squares + i), gains, weights));
    _mm256_storeu_ps(sums.sizes + i, plus_size(_mm256_loadu_ps(sums.sizes + i), offsets, weights));
  }
  add_to_columns(row.subspan(i), gain, offset, {sums.squares + i, sums.sizes + i});
}

STRATA_AVX2 void add_to_lanes_avx2(std::span<const float> row, const float* gains, const float* offsets,
                                   Sums sums) {
  __m256 squares = _mm256_loadu_ps(sums.squares);
  __m256 sizes = _mm256_loadu_ps(sums.sizes);
  std::size_t i = 0;
  for (; i + lanes <= row.size(); i += lanes) {
    const __m256 weights = _mm256_loadu_ps(&row[i]);
    squares = plus_square(squares, _mm256_loadu_ps(gains + i), weights);
    sizes = plus_size(sizes, _mm256_loadu_ps(offsets + i), weights);
  }
  _mm256_storeu_ps(sums.squares, squares);
  _mm256_storeu_ps(sums.sizes, sizes);
  add_to_lanes(row.subspan(i), gains + i, offsets + i, sums);
}

#endif

struct Loops {
  decltype(&add_to_columns) to_columns;
  decltype(&add_to_lanes) to_lanes;
};

Loops best_loops() {
#ifdef STRATA_AVX2
  if (instructions() == Instructions::avx2) return {add_to_columns_avx2, add_to_lanes_avx2};
#endif
  return {add_to_columns, add_to_lanes};
}

/// What a block adds to a survey.
struct Part {
  Survey extremes;
  double sampled_squares = 0;
  std::size_t samples = 0;
  /// The index of the first sum that these add to.
  std::size_t first_sum = 0;
  std::vector<float> squares;
  std::vector<float> sizes;
};

Survey extremes_of(std::span<const float> floats) {
  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = std::numeric_limits<std::int32_t>::min();
  float_kernels().widen_range(floats, low, high);
  Survey found{std::bit_cast<float>(ordered_bits(low)), std::bit_cast<float>(ordered_bits(high))};
  if (std::isfinite(found.least) && std::isfinite(found.greatest)) return found;
  found = {};
  for (const double number : floats) {
    found.has_nan |= std::isnan(number);
    found.has_positive_infinity |= number == HUGE_VAL;
    found.has_negative_infinity |= number == -HUGE_VAL;
    if (!std::isfinite(number)) continue;
    found.least = std::min(found.least, number);
    found.greatest = std::max(found.greatest, number);
  }
  return found;
}

void project(const Projection& how, std::size_t first_row, std::span<const float> floats, Part& part) {
  const Loops loops = best_loops();
  const std::size_t rows = floats.size() / how.columns;
  part.first_sum = how.sums_rows ? first_row : 0;
  part.squares.resize(how.sums_rows ? rows : how.columns);
  part.sizes.resize(part.squares.size());
  for (std::size_t i = 0; i < rows; ++i) {
    const std::span row = floats.subspan(i * how.columns, how.columns);
    if (how.sums_rows) {
      std::array<float, lanes> squares{};
      std::array<float, lanes> sizes{};
      loops.to_lanes(row, how.gains.data(), how.offsets.data(), {squares.data(), sizes.data()});
      part.squares[i] = std::accumulate(squares.begin(), squares.end(), 0.0F);
      part.sizes[i] = std::accumulate(sizes.begin(), sizes.end(), 0.0F);
    } else {
      // The matrices of a batch all add to the same sums, which bounds each.
      const std::size_t term = (first_row + i) % how.gains.size();
      loops.to_columns(row, how.gains[term], how.offsets[term], {part.squares.data(), part.sizes.data()});
    }
  }
}

void add_part(const Part& part, Survey& all) {
  all.least = std::min(all.least, part.extremes.least);
  all.greatest = std::max(all.greatest, part.extremes.greatest);
  all.has_nan |= part.extremes.has_nan;
  all.has_positive_infinity |= part.extremes.has_positive_infinity;
  all.has_negative_infinity |= part.extremes.has_negative_infinity;
  all.squares.resize(std::max(all.squares.size(), part.first_sum + part.squares.size()));
  all.sizes.resize(all.squares.size());
  for (std::size_t i = 0; i < part.squares.size(); ++i) {
    all.squares[part.first_sum + i] += part.squares[i];
    all.sizes[part.first_sum + i] += part.sizes[i];
  }
}

}  // namespace
}  // namespace surveying

Survey survey(const Tensor& tensor, const Projection* projection) {
  using namespace surveying;
  // A prime, so that the sample meets every column.
  const std::size_t stride = tensor.count() > 1 << 14 ? 127 : 1;
  // With too few rows in a block, adding its sums to the total would be most of the work.
  const std::size_t grain = !projection ? 1 : projection->columns * (projection->sums_rows ? 1 : 8);
  Survey all;
  double sampled_squares = 0;
  std::size_t samples = 0;
  scan_floats(tensor, grain, [&](std::size_t first, std::span<float> floats) {
    Part part{extremes_of(floats)};
    for (std::size_t i = 0; i < floats.size(); i += stride, ++part.samples)
      part.sampled_squares += std::isfinite(floats[i]) ? double{floats[i]} * floats[i] : 0;
    if (projection) project(*projection, first / projection->columns, floats, part);
    return [&, part = std::move(part)] {
      add_part(part, all);
      sampled_squares += part.sampled_squares;
      samples += part.samples;
    };
  });
  if (samples > 0) all.root_mean_square = std::sqrt(sampled_squares / static_cast<double>(samples));
  return all;
}

}  // namespace strata::kernels
