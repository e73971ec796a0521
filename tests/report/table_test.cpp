#include "strata/report/table.hpp"

#include <sstream>

#include "support/models.hpp"

namespace strata::report {
namespace {

TEST_CASE("A table aligns its columns", "[report]") {
  const auto [given, expected] = GENERATE(table<Table, std::string>({
      {Table{.rows = {{"a", "b", "c"}, {"long", "", "d"}, {"e"}}, .indent = 1},
       " a     b  c\n long     d\n e\n"},
      {Table{.rows = {{"×", "b"}, {"\x1b[1mab\x1b[0m", "c"}}}, "×   b\n\x1b[1mab\x1b[0m  c\n"},
      {Table{.rows = {{"op", "before"}, {"Relu", "7"}}, .first_number_column = 1},
       "op    before\nRelu       7\n"},
      {Table{.rows = {{"a", "wide", "c"}, {"over", "b", "d"}}, .widest_column = 3},
       "a  wide  c\nover  b  d\n"},
      {Table{.rows = {{"name", "one two three"}}, .line_width = 14}, "name  one two\n    three\n"},
      {Table{}, ""},
  }));
  std::ostringstream out;
  given.write(out);
  CHECK(out.str() == expected);
}

}  // namespace
}  // namespace strata::report
