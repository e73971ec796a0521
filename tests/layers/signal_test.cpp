#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Transforms count frames and bins", "[signal]") {
  const std::string x = "float[n, t, 1] x";
  check_types({
      {17, x, "y = DFT (x) y2 = DFT <onesided = 1> (x)", "float[n, t, 2]; float[n, t // 2 + 1, 2]"},
      {17, "float[n, 8, 6, 1] x", "y = DFT <onesided = 1> (x)", "float[n, 5, 6, 2]"},
      {20, "float[n, 8, 6, 1] x", "y = DFT <onesided = 1> (x)", "float[n, 8, 4, 2]"},
      {20, "float[n, t, 6, 2] x", "<int64 l = {16}, int64 a = {1}> y = DFT <inverse = 1> (x, l, a)",
       "float[n, 16, 6, 2]"},
      // ONNX Runtime differs here from ONNX's conformance tests, which decide.
      {20, "float[n, 5, 2] x", "y = DFT <inverse = 1, onesided = 1> (x)", "float[n, 8, 1]"},
      {17, x, "<int64 hop = {4}, int64 l = {16}> y = STFT (x, hop, \"\", l)", "float[n, t // 4 - 3, 9, 2]"},
      {17, x + ", float[8] w", "<int64 hop = {1}> y = STFT <onesided = 0> (x, hop, w)",
       "float[n, t - 7, 8, 2]"},
      {17, "float[n] x",
       "s = Size (x) y = HannWindow (s) y2 = HammingWindow <output_datatype = 11> (s) y3 = BlackmanWindow "
       "<periodic = 0> (s)",
       "float[n]; double[n]; float[n]"},
      {17, "",
       "<int64 m = {8}, int64 l = {16}, int64 r = {8192}, float a = {0}, float b = {4096}> y = "
       "MelWeightMatrix (m, l, r, a, b)",
       "float[9, 8]"},
  });
  check_faults({
      {17, "float[n, t, 3] x", "y = DFT (x)", "shape-mismatch: must have a last axis of size 1"},
      {17, "float[n, 4, 1] x, float[8] w", "<int64 hop = {1}> y = STFT (x, hop, w)",
       "shape-mismatch: shorter than a frame of 8"},
      {17, x + ", float[8] w", "<int64 hop = {0}> y = STFT (x, hop, w)", "bad-value: must be at least 1"},
  });
}

}  // namespace strata::test
