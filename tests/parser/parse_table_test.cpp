#include <algorithm>
#include <set>

#include "strata/proto/signatures.hpp"
#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Every operator that has a signature has a row", "[parse_table]") {
  std::set<std::pair<std::string_view, std::string_view>> built;
  for (const Operator& row : operators()) built.emplace(row.domain, row.name);
  REQUIRE(proto::all_signatures().size() > 700);
  Strings missing;
  for (const proto::Signature& form : proto::all_signatures()) {
    if (!built.contains({form.domain, form.name})) missing.emplace_back(form.name);
  }
  CAPTURE(missing);
  CHECK(missing.empty());
}

TEST_CASE("The table lists each operator once, in order, with a layer that has a rule", "[parse_table]") {
  const std::vector<Operator> rows = operators();
  const auto key = [](const Operator& row) { return std::pair{row.domain, row.name}; };
  CHECK(std::ranges::adjacent_find(rows, std::greater_equal{}, key) == rows.end());
  for (const Operator& row : rows) {
    CAPTURE(row.name);
    CHECK_FALSE(row.opsets.empty());
    CHECK_FALSE(row.kind.empty());
    CHECK(row.kind != "Opaque");
  }
}

}  // namespace strata::test
