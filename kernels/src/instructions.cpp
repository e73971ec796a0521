#include "strata/kernels/instructions.hpp"

#include <cstdlib>

namespace strata::kernels {

Instructions instructions() {
  static const Instructions best = [] {
    if (std::getenv("STRATA_PORTABLE")) return Instructions::portable;
#ifdef STRATA_AVX2
    // Each processor with AVX2 has F16C.
    if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
#ifdef STRATA_NEON
    return Instructions::neon;
#else
    return Instructions::portable;
#endif
  }();
  return best;
}

}  // namespace strata::kernels
