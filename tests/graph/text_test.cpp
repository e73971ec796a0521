#include "strata/graph/text.hpp"

#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/graph/glob.hpp"

namespace strata::test {
namespace {

TEST_CASE("Only what a terminal shows as it is stays unescaped", "[text]") {
  const auto [bytes, shown] = GENERATE(table<std::string, std::string>({
      {"conv/1:0", "conv/1:0"},
      {"höhe 高 😀", "höhe 高 😀"},
      {"a\n\x1b[2J\x7f", R"(a\x0a\x1b[2J\x7f)"},
      {std::string(1, '\0'), R"(\x00)"},
      {"\xc2\x9b", R"(\xc2\x9b)"},                  // A C1 control.
      {"\xe2\x80\xa8", R"(\xe2\x80\xa8)"},          // A line separator.
      {"\xe9\xab", R"(\xe9\xab)"},                  // Cut short.
      {"\xe0\x80\xaf", R"(\xe0\x80\xaf)"},          // Longer than needed.
      {"\xed\xa0\x80", R"(\xed\xa0\x80)"},          // A surrogate.
      {"\xf4\x90\x80\x80", R"(\xf4\x90\x80\x80)"},  // Past the last character.
  }));
  CHECK(printable(bytes) == shown);
}

TEST_CASE("Each hole of a pattern takes one argument", "[text]") {
  const auto [filled, expected] = GENERATE(table<std::string, std::string>({
      {text("{} of {}", 1, "two"), "1 of two"},
      {text("{} {} {}", 0.1F, 0.1, 1e300), "0.1 0.1 1e+300"},
      {text("{}", std::vector<std::vector<int>>{{1, 2}, {}}), "[[1, 2], []]"},
      {text("{} and {}", "{}", 2), "{} and 2"},
      {text("{} and {}", 1), "1 and {}"},
      {join(std::vector{1, 2, 3}, " x "), "1 x 2 x 3"},
  }));
  CHECK(filled == expected);
}

TEST_CASE("A glob matches the whole of a name", "[text]") {
  const auto [pattern, name, matches] = GENERATE(table<std::string, std::string, bool>({
      {"", "", true},
      {"conv", "conv1", false},
      {"conv*", "conv", true},
      {"*/attn/*", "/layers.0/attn/q/MatMul", true},
      {"*ab*c", "aabxcc", true},
      {"*ab*c", "aabxcd", false},
      {"h?he", "höhe", true},
      {"*??", "高", false},
      {"x[0]", "x[0]", true},
      {"x[0]", "x0", false},
  }));
  CAPTURE(pattern, name);
  CHECK(matches_glob(pattern, name) == matches);
}

TEST_CASE("A list keeps its empty entries", "[text]") {
  CHECK(text("{}", std::vector<std::string>{"", "a"}) == "[, a]");
}

}  // namespace
}  // namespace strata::test
