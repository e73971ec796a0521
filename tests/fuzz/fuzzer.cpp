#include <cstdint>
#include <cstdlib>

#include "support/pipeline.hpp"

/// A faulty layer that a pattern makes is a finding, not a declined rewrite.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  return setenv("STRATA_CHECK_PATTERNS", "1", 1);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  strata::test::run_pipeline({reinterpret_cast<const char*>(data), size});
  return 0;
}
