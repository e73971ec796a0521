#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Strings are joined, matched, split and counted", "[strings]") {
  check_types({
      {20, "string[n, 1] a, string[m] b", "y = StringConcat (a, b)", "string[n, m]"},
      {20, "string[n, 2] x", R"(y = RegexFullMatch <pattern = "a+"> (x))", "bool[n, 2]"},
      {20, "string[n] x", "y, y2 = StringSplit (x)", "string[n, ?]; int64[n]"},
      {10, "string[1, n] x", R"(y = StringNormalizer (x) y2 = StringNormalizer <stopwords = ["a"]> (x))",
       "string[1, n]; string[1, ?]"},
      {9, "int64[n, t] x",
       R"(y = TfIdfVectorizer <mode = "TF", min_gram_length = 1, max_gram_length = 1, max_skip_count = 0,
                              ngram_counts = [0], ngram_indexes = [4, 0], pool_int64s = [7, 8]> (x))",
       "float[n, 5]"},
  });
  check_faults(
      {{10, "string[1, 1, n] x", "y = StringNormalizer (x)", "shape-mismatch: must have rank 1 to 2"}});
}

}  // namespace strata::test
