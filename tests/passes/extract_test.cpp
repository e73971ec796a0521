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
