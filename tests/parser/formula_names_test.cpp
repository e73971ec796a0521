#include "support/models.hpp"

namespace strata::test {
namespace {

TEST_CASE("A dim that is named as a formula is fixed with the dims in it", "[parser]") {
  using Ranges = decltype(ParseOptions::dims);
  const auto [name, dims, expected] = GENERATE(table<std::string, Ranges, std::string>({
      {"past + seq", {{"past", 7}, {"seq", 1}}, "float[8]"},
      {"2*seq", {{"seq", 3}}, "float[6]"},
      {"past + seq", {{"past", 7}}, "float[past_seq]"},
      {"past + seq", {{"past", 7}, {"seq", {1, 4}}}, "float[past_seq]"},
      {"past + seq", {{"past", 7}, {"seq", 1}, {"past + seq", 16}}, "float[16]"},
      {"past - seq", {{"past", 1}, {"seq", 2}}, "float[past_seq]"},
      {"seq-length", {{"seq", 2}}, "float[seq_length]"},
      {"12", {{"seq", 2}}, "float[dim_12]"},
      // The 1 may be the `seq` at which the model was traced.
      {"past + 1", {{"past", 7}, {"seq", 1}}, "float[8]"},
      {"past + 1", {{"past", 7}, {"seq", 5}}, "float[past_1]"},
      {"past + 1", {{"past", 7}}, "float[past_1]"},
  }));
  CAPTURE(name);
  const std::string inputs = text(R"(float["{}"] mask, float[past] k, float[seq] x)", name);
  CHECK(type_of(parse_body(18, inputs, "y = Neg (mask)", {.dims = dims})) == expected);
}

}  // namespace
}  // namespace strata::test
