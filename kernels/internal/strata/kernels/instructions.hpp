#pragma once

// Vector instructions, chosen at run time. A kernel has a portable form, which defines its result, and may
// have one for each set of instructions, which gives the same bits: it uses no fused multiply-add, and adds
// in the same order. Each 64-bit Arm has NEON, so compilers use that for the portable forms too.

#include <cstdint>

#if defined(__x86_64__) && defined(__GNUC__)
/// Marks a function that may use AVX2 and F16C. It is undefined where they cannot be compiled.
#define STRATA_AVX2 __attribute__((target("avx2,f16c")))
#elif defined(__aarch64__) && defined(__GNUC__)
#define STRATA_NEON
#endif

namespace strata::kernels {

enum class Instructions : std::uint8_t { portable, avx2, neon };

/// The best that this processor has; `portable` if the environment sets `STRATA_PORTABLE`.
[[nodiscard]] Instructions instructions();

}  // namespace strata::kernels
