#include <cstdint>

#include "support/pipeline.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  strata::test::run_pipeline({reinterpret_cast<const char*>(data), size});
  return 0;
}
