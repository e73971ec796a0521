#include <algorithm>
#include <set>

#include <onnx/defs/schema.h>

#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Every form of every operator in ONNX's registry has a builder", "[parse_table]") {
  std::set<std::string> built;
  for (const Operator& row : operators()) {
    for (const std::int64_t opset : row.opsets) built.insert(text("{}.{}-{}", row.domain, row.name, opset));
  }
  const auto schemas = onnx::OpSchemaRegistry::get_all_schemas_with_history();
  REQUIRE(schemas.size() > 500);
  Strings missing;
  for (const onnx::OpSchema& schema : schemas) {
    const std::string form = text("{}.{}-{}", schema.domain(), schema.Name(), schema.SinceVersion());
    if (!built.contains(form)) missing.push_back(form);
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
