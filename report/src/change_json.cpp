#include "strata/report/change_json.hpp"

#include <algorithm>
#include <cmath>

namespace strata::report {

void write_change_fields(JsonWriter& json, const Change& change) {
  const auto side = [&](std::string_view key, const std::string& shown) {
    shown.empty() ? json.key(key).null() : json.field(key, shown);
  };
  json.field("subject", change.subject);
  side("before", change.before);
  side("after", change.after);
}

void write_changes_json(std::ostream& out, std::span<const Change> changes, double tolerance_percent) {
  const auto fails = [&](const Change& change) { return change.exceeds(tolerance_percent); };
  JsonWriter json{out};
  json.object(JsonWriter::lines).field("format_version", 1).field("ok", std::ranges::none_of(changes, fails));
  json.field("tolerance", tolerance_percent).key("changes").array(JsonWriter::lines);
  for (const Change& change : changes) {
    write_change_fields(json.object(), change);
    json.key("percent");
    change.percent&& std::isfinite(*change.percent) ? json.value(*change.percent) : json.null();
    json.field("fails", fails(change)).end();
  }
  json.end().end();
}

}  // namespace strata::report
