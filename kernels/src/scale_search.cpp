// Each loop over lanes has a fixed length and no branch, so compilers vectorize it for whichever
// instructions its function may use.

#include "strata/kernels/scale_search.hpp"

#include <algorithm>
#include <limits>

namespace strata::kernels {
namespace {

/// Floats of this size are whole numbers, so adding it rounds to the nearest, and to even.
constexpr float rounder = 0x1.8p23F;

float lesser(float a, float b) { return a < b ? a : b; }
float greater(float a, float b) { return a > b ? a : b; }
float nearest_within(float number, float low, float high) {
  return (lesser(greater(number, low), high) + rounder) - rounder;
}

/// A grid to try: how many steps beyond the codes' own a block's range is to span, which clips its ends, and
/// by how many steps it is moved.
struct Trial {
  float stretch;
  float shift;
};

constexpr auto narrow_trials = std::to_array<Trial>({
    {0, 0},
    {-1, 0},
    {-0.6F, 0},
    {-0.3F, 0},
    {0.25F, 0.3F},
    {0.25F, -0.3F},
    {0.5F, 0.3F},
    {0.5F, -0.3F},
    {0.8F, 0.4F},
    {0.8F, -0.4F},
    {1.1F, 0.4F},
    {1.1F, -0.4F},
    {1.5F, 0.4F},
    {1.5F, -0.4F},
    {2, 0.5F},
    {2, -0.5F},
});
/// With 8 bits, clipping gains nothing, but some grids happen to lie nearer to the weights than others.
constexpr auto wide_trials = std::to_array<Trial>(
    {{0, 0}, {-1, 0}, {-2, 0}, {-3, 0}, {-4, 0}, {-5.5F, 0}, {-7, 0}, {-8.5F, 0}, {-10, 0}, {1, 0}});

LaneGrids search(std::span<const Lanes> weights, CodeRange range) {
  // Zero is within every range, so that it has a code.
  Lanes least{};
  Lanes most{};
  Lanes poison{};
  for (const Lanes& row : weights) {
    for (std::size_t i = 0; i < search_lanes; ++i) {
      least[i] = lesser(row[i], least[i]);
      most[i] = greater(row[i], most[i]);
      poison[i] += row[i] * 0;
    }
  }
  Lanes middle{};
  Lanes radius{};
  const float weight_of_ends = range.has_zero_points ? 0.5F : 0;
  for (std::size_t i = 0; i < search_lanes; ++i) {
    middle[i] = most[i] * weight_of_ends + least[i] * weight_of_ends;
    radius[i] = greater(greater(most[i] - middle[i], middle[i] - least[i]), 0x1p-100F);
  }

  LaneGrids best{};
  Lanes best_error;
  best_error.fill(std::numeric_limits<float>::infinity());
  for (const Trial trial : range.top < 16 ? std::span<const Trial>{narrow_trials} : wide_trials) {
    const float half_steps = (range.top + trial.stretch) / 2;
    const float centre = range.top / 2 + (range.has_zero_points ? trial.shift : 0);
    Lanes inverse;
    Lanes low;
    Lanes high;
    for (std::size_t i = 0; i < search_lanes; ++i) {
      inverse[i] = half_steps / radius[i];
      low[i] = 0 - nearest_within(centre - middle[i] * inverse[i], 0, range.top);
      high[i] = low[i] + range.top;
    }
    // Sums over a block of q, its codes less the zero point, and r, what rounding leaves, in steps.
    Lanes qq{};
    Lanes qr{};
    Lanes rr{};
    for (const Lanes& row : weights) {
      for (std::size_t i = 0; i < search_lanes; ++i) {
        const float steps = row[i] * inverse[i];
        const float q = nearest_within(steps, low[i], high[i]);
        const float r = steps - q;
        qq[i] += q * q;
        qr[i] += q * r;
        rr[i] += r * r;
      }
    }
    // For these codes, least squares gives a better scale.
    Lanes error;
    Lanes scale;
    for (std::size_t i = 0; i < search_lanes; ++i) {
      const float correction = qr[i] / (qq[i] + 0x1p-20F);
      error[i] = (rr[i] - correction * qr[i]) / (half_steps * half_steps);
      scale[i] = (1 + correction) / inverse[i];
    }
    for (std::size_t i = 0; i < search_lanes; ++i)
      best.scales[i] = error[i] < best_error[i] ? scale[i] : best.scales[i];
    for (std::size_t i = 0; i < search_lanes; ++i)
      best.zero_points[i] = error[i] < best_error[i] ? low[i] : best.zero_points[i];
    for (std::size_t i = 0; i < search_lanes; ++i) best_error[i] = lesser(error[i], best_error[i]);
  }
  for (std::size_t i = 0; i < search_lanes; ++i) {
    best.scales[i] += poison[i];
    best.zero_points[i] = 0 - best.zero_points[i];
  }
  return best;
}

std::uint8_t code_of(float weight, float scale, std::uint8_t zero_point, float top) {
  const float zero = zero_point;
  return static_cast<std::uint8_t>(
      static_cast<std::int32_t>(nearest_within(weight / scale, 0 - zero, top - zero) + zero));
}

void encode_codes(std::span<const float> weights, const float* scales, const std::uint8_t* zero_points,
                  float top, std::uint8_t* codes) {
  std::size_t done = 0;
  for (; done + search_lanes <= weights.size(); done += search_lanes) {
    // Nothing can alias a local array.
    std::array<std::uint8_t, search_lanes> run;
    for (std::size_t i = 0; i < search_lanes; ++i)
      run[i] = code_of(weights[done + i], scales[done + i], zero_points[done + i], top);
    std::ranges::copy(run, codes + done);
  }
  for (; done < weights.size(); ++done)
    codes[done] = code_of(weights[done], scales[done], zero_points[done], top);
}

#ifdef STRATA_AVX2

STRATA_AVX2 __attribute__((flatten)) LaneGrids search_avx2(std::span<const Lanes> weights, CodeRange range) {
  return search(weights, range);
}

STRATA_AVX2 __attribute__((flatten)) void encode_codes_avx2(std::span<const float> weights,
                                                            const float* scales,
                                                            const std::uint8_t* zero_points, float top,
                                                            std::uint8_t* codes) {
  encode_codes(weights, scales, zero_points, top, codes);
}

#endif

}  // namespace

const SearchKernels& search_kernels([[maybe_unused]] Instructions set) {
#ifdef STRATA_AVX2
  static constexpr SearchKernels avx2{search_avx2, encode_codes_avx2};
  if (set == Instructions::avx2) return avx2;
#endif
  static constexpr SearchKernels portable{search, encode_codes};
  return portable;
}

}  // namespace strata::kernels
