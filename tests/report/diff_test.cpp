#include "strata/report/diff.hpp"

#include "support/models.hpp"

namespace strata::test {

TEST_CASE("diff names each change, and ignores inner names and weight values", "[diff]") {
  const std::string inputs = "float[n, 2] x, float[2] b";
  const std::string weights = "w = Constant <value = float[2, 2] {1, 2, 3, 4}> () ";
  const std::string body = weights + "t = MatMul (x, w) y = Add (t, b)";
  const auto [opset, new_inputs, new_body, expected] =
      GENERATE_COPY(table<int, std::string, std::string, std::string>({
          {17, inputs, body, ""},
          {17, inputs,
           "v = Constant <value = float[2, 2] {5, 6, 7, 8}> () [other] u = MatMul (x, v) y = Add (u, b)", ""},
          {18, inputs, body, "opset ai.onnx: 17 -> 18"},
          {17, "float[2] b, float[n, 2] x", body, "order of inputs: x, b -> b, x"},
          {17, "float[n, 2] x, float[1] b", body, "input 'b': float[2] -> float[1]"},
          {17, inputs + ", bool c", body, "input 'c': added bool[]"},
          {17, inputs, weights + "t = MatMul (x, w) y = Mul (t, b)",
           "Binary.add layers: 1 -> 0 (-50%)\nBinary.mul layers: 0 -> 1 (+50%)"},
          {17, inputs, weights + "s = MatMul (x, w) t = MatMul (s, w) y = Add (t, b)",
           "MatMul layers: 1 -> 2 (+50%)\nMACs: 4 * n -> 8 * n (+100%)"},
      }));
  CAPTURE(new_inputs, new_body);
  CHECK(join(diff(parse_body(17, inputs, body), parse_body(opset, new_inputs, new_body)), "\n") == expected);
}

TEST_CASE("diff ignores the names of sizes that depend on data", "[diff]") {
  CHECK(diff(parse_body(17, "float[n] x", "a = NonZero (x) y = Neg (a)"),
             parse_body(17, "float[n] x", "b = NonZero (x) y = Neg (b)"))
            .empty());
}

TEST_CASE("diff sees a change in the sizes that a model accepts", "[diff]") {
  const auto model = [](int block) {
    return parse_body(17, "float[1, 1, h, 12] x",
                      text("t = SpaceToDepth <blocksize = {}> (x) y = Size (t)", block));
  };
  CHECK(join(diff(model(2), model(3)), "\n") ==
        "requirement: removed h % 2 == 0\nrequirement: added h % 3 == 0");
}

TEST_CASE("A tolerance covers only amounts, in both directions", "[diff]") {
  const auto [percent, tolerance, exceeds] = GENERATE(table<std::optional<double>, double, bool>({
      {5, 5, false},
      {5.1, 5, true},
      {-5.1, 5, true},
      {-1, 5, false},
      {0, 0, true},
      {std::nullopt, 1000, true},
  }));
  CHECK(Change{.percent = percent}.exceeds(tolerance) == exceeds);
}

}  // namespace strata::test
