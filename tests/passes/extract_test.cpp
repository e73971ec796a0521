#include "strata/passes/extract.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

Graph two_paths() {
  return parse_graph(18, R"(g (float[n, 4] x, float[n, 4] w, float gain = {2}) => (y) <float one = {1}> {
      a = Add (x, one) b = Neg (w) c = Abs (b) both = Concat <axis = 0> (a, c)
      left, right = Split <axis = 1, num_outputs = 2> (both) t = Sub (left, right) y = Mul (t, gain) })");
}

TEST_CASE("A part has what lies between its inputs and outputs") {
  const auto [inputs, outputs, part_inputs, layers] =
      GENERATE(table<Strings, Strings, const char*, const char*>({
          {{}, {"a"}, "x", "a"},
          {{"b", "x"}, {"both", "c"}, "b x", "a c both"},
          {{"t"}, {}, "t gain", "y"},
          {{"both", "left"}, {"t"}, "both left", "left t"},
          {{"a"}, {"a"}, "a", ""},
      }));
  const Graph part = extract(two_paths(), inputs, outputs);
  CHECK(diagnostics_of(part).empty());
  CHECK(names_of(part.inputs()) == part_inputs);
  CHECK(names_of(part.layers()) == layers);
}

TEST_CASE("A formula at the cut becomes one dim") {
  const Graph part = extract(two_paths(), {"left", "right"}, {"t"});
  const Dim& rows = part.value("left").shape()[0];
  CHECK(rows == part.value("right").shape()[0]);
  CHECK(rows == part.value("t").shape()[0]);
  CHECK(rows.symbols().front()->spelling == "2 * n");
}

TEST_CASE("A part reads the sizes that it needs off its own inputs") {
  const Graph stages = parse_graph(18, R"(g (float[seq, 8] x, float[past, 8] k0, float[past, 8] k1) => (y)
      <int64 zero = {0}> {
      all = Concat <axis = 0> (k0, x) both = Neg (all) new = Neg (x)
      k0_shape = Shape (k0) k0_rows = Gather (k0_shape, zero)
      all_shape = Shape (all) x_shape = Shape (x)
      by_past = Cast <to = 1> (k0_rows) y = Div (k1, by_past)
      by_all = Reshape (both, all_shape) by_seq = Expand (zero, x_shape) })");
  const auto [inputs, output, expected] = GENERATE(table<Strings, const char*, const char*>({
      {{"k1"}, "y", "float[past, 8]"},
      {{"both"}, "by_all", "float[d1, 8]"},
      {{"both", "k1"}, "by_seq", "int64[d1 - past, 8]"},
      {{"new"}, "by_seq", "int64[seq, 8]"},
  }));
  const Graph part = extract(stages, inputs, {output});
  CHECK(type_of(part, output) == expected);
  CHECK(part.inputs().size() == inputs.size());
  CHECK_THROWS_WITH(extract(stages, {"both"}, {"by_seq"}), Catch::Matchers::EndsWith("also needs 'by_seq'"));
}

TEST_CASE("What is missing is named where the cut is") {
  const auto [inputs, outputs, message] = GENERATE(table<Strings, Strings, const char*>({
      {{"a"}, {}, "also needs 'c'"},
      {{"left"}, {"t"}, "also needs 'right'"},
      {{"x"}, {"a", "b"}, "also needs 'b'"},
      {{"nothing"}, {}, "no tensor is named 'nothing'"},
  }));
  CHECK_THROWS_WITH(extract(two_paths(), inputs, outputs), Catch::Matchers::EndsWith(message));
}

}  // namespace
}  // namespace strata::test
