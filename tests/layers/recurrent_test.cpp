#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Recurrent layers place steps, directions and the batch", "[recurrent]") {
  const std::string lstm = "float[t, n, 3] x, float[2, 20, 3] w, float[2, 20, 5] r";
  check_types({
      {7, "float[t, n, 3] x, float[1, 5, 3] w, float[1, 5, 5] r", "y, y2 = RNN <hidden_size = 5> (x, w, r)",
       "float[t, 1, n, 5]; float[1, n, 5]"},
      {14, "float[n, t, 3] x, float[1, 15, 3] w, float[1, 15, 5] r",
       "y, y2 = GRU <hidden_size = 5, layout = 1> (x, w, r)", "float[n, t, 1, 5]; float[n, 1, 5]"},
      {1, "float[t, n, 3] x, float[1, 15, 3] w, float[1, 15, 5] r",
       "y, last = GRU <output_sequence = 1> (x, w, r)", "float[t, 1, n, 5]"},
      {14, lstm, R"(y, y2, y3 = LSTM <hidden_size = 5, direction = "bidirectional"> (x, w, r))",
       "float[t, 2, n, 5]; float[2, n, 5]; float[2, n, 5]"},
      {14, lstm + ", float[2, n, 5] c",
       R"(a, "", y = LSTM <hidden_size = 5, direction = "bidirectional"> (x, w, r, "", "", "", c))",
       "float[2, n, 5]"},
  });
  check_faults({
      {14, lstm, "y = LSTM <hidden_size = 5> (x, w, r)", "shape-mismatch: must have shape [1, 20, 3]"},
      {14, lstm, R"(y = LSTM <hidden_size = 5, direction = "both"> (x, w, r))", "bad-attribute: 'both'"},
  });
}

}  // namespace strata::test
