#include "strata/parser/tensorflow_operators.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/models.hpp"

namespace strata::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("TensorFlow's 3D pooling operators become Pooling, or an error that names them", "[tensorflow]") {
  const std::string same = R"(padding = "SAME")";
  const auto [node, expected] = GENERATE_REF(table<std::string, std::string>({
      {"MaxPool3D <ksize = [1, 2, 2, 2, 1], strides = [1, 2, 2, 3, 1], " + same, "float[n, 3, 3, 3, 4]"},
      {R"(AveragePool3D <ksize = [2], strides = [2, 2, 3], padding = "VALID")", "float[n, 2, 3, 2, 4]"},
      {R"(MaxPool3D <ksize = [1, 1, 2, 2, 2], strides = [1], padding = "VALID", data_format = "NCDHW")",
       "float[n, 5, 5, 6, 3]"},
      {"MaxPool3D <ksize = [2, 2], strides = [1], " + same,
       "y (MaxPool3D): ksize has 2 entries, but needs 1, 3 or 5"},
      {"MaxPool3D <ksize = [1, 2, 2, 2, 2], strides = [1], " + same, "must be 1 for N and C of NDHWC"},
      {"AveragePool3D <ksize = [2], strides = [0], " + same,
       "y (AveragePool3D): strides [0] must all be at least 1"},
      {"MaxPool3D <ksize = [2], strides = [1]", "it needs the attribute padding"},
      {R"(MaxPool3D <ksize = [2], strides = [1], padding = "FULL")", "must be one of SAME, VALID"},
  }));
  ParseOptions options;
  add_tensorflow_operators(options, "custom");
  CHECK_THAT(type_of(parse_body(21, "float[n, 5, 6, 7, 4] x", "y = custom." + node + "> (x)", options)),
             ContainsSubstring(expected));
}

}  // namespace strata::test
