#include "strata/kernels/floats.hpp"

#include <algorithm>
#include <bit>

#include "strata/graph/float16.hpp"
#include "strata/kernels/numbers.hpp"

#ifdef STRATA_AVX2
#include <immintrin.h>
#elif defined(STRATA_NEON)
#include <arm_neon.h>
#endif

namespace strata::kernels {
namespace {

constexpr std::uint32_t infinite_bits = 0x7F800000;

std::uint32_t float16_bits(float number) {
  const auto bits = std::bit_cast<std::uint32_t>(number);
  const std::uint32_t sign = (bits >> 16U) & 0x8000U;
  const std::uint32_t size = bits & 0x7FFFFFFFU;
  if (size > infinite_bits) return sign | 0x7E00U | ((size >> 13U) & 0x3FFU);
  if (size >= std::bit_cast<std::uint32_t>(0x1p16F)) return sign | 0x7C00U;
  // Floats near 0.5 are as far apart as the subnormal halves, so the addition does the rounding.
  if (size < std::bit_cast<std::uint32_t>(0x1p-14F))
    return sign | (std::bit_cast<std::uint32_t>(std::bit_cast<float>(size) + 0.5F) & 0x7FFU);
  return sign | ((size - (112U << 23U) + 0xFFFU + ((size >> 13U) & 1U)) >> 13U);
}

std::uint32_t bfloat16_bits(float number) {
  const auto bits = std::bit_cast<std::uint32_t>(number);
  if ((bits & 0x7FFFFFFFU) > infinite_bits) return (bits >> 16U) | 0x40U;
  return (bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U;
}

template <std::uint32_t (*Round)(float)>
void to_halves(std::span<const float> floats, std::byte* halves) {
  for (std::size_t i = 0; i < floats.size(); ++i) {
    const auto half = static_cast<std::uint16_t>(Round(floats[i]));
    std::memcpy(halves + 2 * i, &half, 2);
  }
}

/// A NaN keeps its sign and payload and becomes quiet, as in hardware.
float float16_number(std::uint16_t half) {
  if ((half & 0x7FFFU) <= 0x7C00U) return detail::from_float16(half);
  return std::bit_cast<float>(((half & 0x8000U) << 16U) | 0x7FC00000U | ((half & 0x3FFU) << 13U));
}

template <float (*Widen)(std::uint16_t)>
void from_halves(const std::byte* halves, std::span<float> floats) {
  for (std::size_t i = 0; i < floats.size(); ++i) {
    std::uint16_t half = 0;
    std::memcpy(&half, halves + 2 * i, 2);
    floats[i] = Widen(half);
  }
}

void widen_range(std::span<const float> floats, std::int32_t& least, std::int32_t& greatest) {
  for (const float number : floats) {
    const std::int32_t bits = ordered_bits(std::bit_cast<std::int32_t>(number));
    least = std::min(least, bits);
    greatest = std::max(greatest, bits);
  }
}

#ifdef STRATA_AVX2

STRATA_AVX2 void to_float16_avx2(std::span<const float> floats, std::byte* halves) {
  std::size_t i = 0;
  for (; i + 8 <= floats.size(); i += 8) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(halves + 2 * i),
                     _mm256_cvtps_ph(_mm256_loadu_ps(&floats[i]), _MM_FROUND_TO_NEAREST_INT));
  }
  to_halves<float16_bits>(floats.subspan(i), halves + 2 * i);
}

STRATA_AVX2 void to_bfloat16_avx2(std::span<const float> floats, std::byte* halves) {
  std::size_t i = 0;
  for (; i + 8 <= floats.size(); i += 8) {
    const __m256 numbers = _mm256_loadu_ps(&floats[i]);
    const __m256i bits = _mm256_castps_si256(numbers);
    const __m256i upper = _mm256_srli_epi32(bits, 16);
    const __m256i bias =
        _mm256_add_epi32(_mm256_and_si256(upper, _mm256_set1_epi32(1)), _mm256_set1_epi32(0x7FFF));
    const __m256i is_nan = _mm256_castps_si256(_mm256_cmp_ps(numbers, numbers, _CMP_UNORD_Q));
    const __m256i rounded = _mm256_blendv_epi8(_mm256_srli_epi32(_mm256_add_epi32(bits, bias), 16),
                                               _mm256_or_si256(upper, _mm256_set1_epi32(0x40)), is_nan);
    _mm_storeu_si128(reinterpret_cast<__m128i*>(halves + 2 * i),
                     _mm_packus_epi32(_mm256_castsi256_si128(rounded), _mm256_extracti128_si256(rounded, 1)));
  }
  to_halves<bfloat16_bits>(floats.subspan(i), halves + 2 * i);
}

STRATA_AVX2 void from_float16_avx2(const std::byte* halves, std::span<float> floats) {
  std::size_t i = 0;
  for (; i + 8 <= floats.size(); i += 8) {
    _mm256_storeu_ps(&floats[i],
                     _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(halves + 2 * i))));
  }
  from_halves<float16_number>(halves + 2 * i, floats.subspan(i));
}

STRATA_AVX2 void widen_range_avx2(std::span<const float> floats, std::int32_t& least,
                                  std::int32_t& greatest) {
  __m256i low = _mm256_set1_epi32(least);
  __m256i high = _mm256_set1_epi32(greatest);
  std::size_t i = 0;
  for (; i + 8 <= floats.size(); i += 8) {
    const __m256i bits = _mm256_castps_si256(_mm256_loadu_ps(&floats[i]));
    const __m256i ordered = _mm256_xor_si256(bits, _mm256_srli_epi32(_mm256_srai_epi32(bits, 31), 1));
    low = _mm256_min_epi32(low, ordered);
    high = _mm256_max_epi32(high, ordered);
  }
  std::array<std::int32_t, 8> lanes{};
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(lanes.data()), low);
  least = std::ranges::min(lanes);
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(lanes.data()), high);
  greatest = std::ranges::max(lanes);
  widen_range(floats.subspan(i), least, greatest);
}

#elif defined(STRATA_NEON)

void store_halves(uint16x4_t four, std::byte* halves) {
  vst1_u8(reinterpret_cast<std::uint8_t*>(halves), vreinterpret_u8_u16(four));
}

void to_float16_neon(std::span<const float> floats, std::byte* halves) {
  std::size_t i = 0;
  for (; i + 4 <= floats.size(); i += 4)
    store_halves(vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(&floats[i]))), halves + 2 * i);
  to_halves<float16_bits>(floats.subspan(i), halves + 2 * i);
}

void to_bfloat16_neon(std::span<const float> floats, std::byte* halves) {
  std::size_t i = 0;
  for (; i + 4 <= floats.size(); i += 4) {
    const float32x4_t numbers = vld1q_f32(&floats[i]);
    const uint32x4_t bits = vreinterpretq_u32_f32(numbers);
    const uint32x4_t bias = vaddq_u32(vandq_u32(vshrq_n_u32(bits, 16), vdupq_n_u32(1)), vdupq_n_u32(0x7FFF));
    const uint32x4_t rounded =
        vbslq_u32(vceqq_f32(numbers, numbers), vaddq_u32(bits, bias), vorrq_u32(bits, vdupq_n_u32(0x400000)));
    store_halves(vshrn_n_u32(rounded, 16), halves + 2 * i);
  }
  to_halves<bfloat16_bits>(floats.subspan(i), halves + 2 * i);
}

void from_float16_neon(const std::byte* halves, std::span<float> floats) {
  std::size_t i = 0;
  for (; i + 4 <= floats.size(); i += 4) {
    const uint8x8_t four = vld1_u8(reinterpret_cast<const std::uint8_t*>(halves + 2 * i));
    vst1q_f32(&floats[i], vcvt_f32_f16(vreinterpret_f16_u8(four)));
  }
  from_halves<float16_number>(halves + 2 * i, floats.subspan(i));
}

void widen_range_neon(std::span<const float> floats, std::int32_t& least, std::int32_t& greatest) {
  int32x4_t low = vdupq_n_s32(least);
  int32x4_t high = vdupq_n_s32(greatest);
  std::size_t i = 0;
  for (; i + 4 <= floats.size(); i += 4) {
    const int32x4_t bits = vreinterpretq_s32_f32(vld1q_f32(&floats[i]));
    const uint32x4_t flips = vshrq_n_u32(vreinterpretq_u32_s32(vshrq_n_s32(bits, 31)), 1);
    const int32x4_t ordered = veorq_s32(bits, vreinterpretq_s32_u32(flips));
    low = vminq_s32(low, ordered);
    high = vmaxq_s32(high, ordered);
  }
  least = vminvq_s32(low);
  greatest = vmaxvq_s32(high);
  widen_range(floats.subspan(i), least, greatest);
}

#endif

}  // namespace

bool fits_float(DataType dtype) {
  return dtype == DataType::float32 || dtype == DataType::float16 || dtype == DataType::bfloat16;
}

const FloatKernels& float_kernels([[maybe_unused]] Instructions set) {
#ifdef STRATA_AVX2
  static constexpr FloatKernels avx2{to_float16_avx2, to_bfloat16_avx2, from_float16_avx2, widen_range_avx2};
  if (set == Instructions::avx2) return avx2;
#elif defined(STRATA_NEON)
  static constexpr FloatKernels neon{to_float16_neon, to_bfloat16_neon, from_float16_neon, widen_range_neon};
  if (set == Instructions::neon) return neon;
#endif
  static constexpr FloatKernels portable{to_halves<float16_bits>, to_halves<bfloat16_bits>,
                                         from_halves<float16_number>, widen_range};
  return portable;
}

void encode_floats(DataType dtype, std::span<const float> floats, std::span<std::byte> bytes) {
  if (dtype == DataType::float16) return float_kernels().to_float16(floats, bytes.data());
  if (dtype == DataType::bfloat16) return float_kernels().to_bfloat16(floats, bytes.data());
  std::ranges::copy(std::as_bytes(floats), bytes.begin());
}

void decode_floats(DataType dtype, std::span<const std::byte> bytes, std::span<float> floats) {
  if (dtype == DataType::float16) return float_kernels().from_float16(bytes.data(), floats);
  if (dtype == DataType::bfloat16) return from_halves<detail::from_bfloat16>(bytes.data(), floats);
  if (dtype == DataType::float32) {
    std::ranges::copy(bytes.first(floats.size_bytes()), std::as_writable_bytes(floats).begin());
    return;
  }
  std::vector<double> numbers(floats.size());
  decode<double>(dtype, bytes, numbers);
  encode<double>(DataType::float32, numbers, std::as_writable_bytes(floats));
}

}  // namespace strata::kernels
