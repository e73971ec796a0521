#include "strata/report/fitness.hpp"

#include <map>
#include <ostream>
#include <utility>

#include "strata/report/json_writer.hpp"

namespace strata {
namespace {

void write_causes(std::ostream& out, std::span<const Fitness::Cause> causes, bool tells_removal) {
  std::map<std::pair<std::string_view, bool>, std::size_t> counts;
  for (const Fitness::Cause& cause : causes) ++counts[{cause.reason, cause.is_removable}];
  for (const auto& [location, reason, is_removable] : causes) {
    const std::size_t count = std::exchange(counts[{reason, is_removable}], 0);
    if (count == 0) continue;
    const std::string more = count > 1 ? text(" and {} more", count - 1) : "";
    const std::string_view removal = !tells_removal ? "" : is_removable ? "removable: " : "stays:     ";
    out << printable(text("  {}{}{}", removal, location ? text("{}{}: ", *location, more) : "", reason))
        << '\n';
  }
}

void write_causes(report::JsonWriter& json, std::span<const Fitness::Cause> causes) {
  json.array(report::JsonWriter::lines);
  for (const auto& [location, reason, is_removable] : causes) {
    json.object();
    if (location) write_location(json, *location);
    json.field("reason", reason).field("removable", is_removable).end();
  }
  json.end();
}

}  // namespace

void write_text(std::ostream& out, const Fitness& fitness, const Engine& engine) {
  const std::string name = printable(engine.name());
  const std::string_view doubt = engine.limits().is_tested ? "" : " (untested: by its documents)";
  if (engine.has_own_format()) {
    out << (fitness.causes.empty() ? text("It runs in {} after `strata convert --target`{}.\n", name, doubt)
                                   : text("It cannot be converted for {}{}:\n", name, doubt));
    return write_causes(out, fitness.causes, false);
  }
  if (fitness.causes.empty()) {
    out << text("It runs in {} as it is{}.\n", name, doubt);
    return;
  }
  out << text("It does not run in {} as it is{}:\n", name, doubt);
  write_causes(out, fitness.causes, true);
  out << (fitness.remaining.empty() ? "It does after `strata simplify --target`.\n"
                                    : "`strata simplify --target` would leave:\n");
  write_causes(out, fitness.remaining, false);
}

void write_json(std::ostream& out, const Fitness& fitness, const Engine& engine) {
  report::JsonWriter json{out};
  json.object(report::JsonWriter::lines).field("format_version", 1).field("target", engine.name());
  json.field("tested", engine.limits().is_tested).field("runs", fitness.causes.empty());
  json.field("runs_simplified", fitness.remaining.empty());
  write_causes(json.key("causes"), fitness.causes);
  write_causes(json.key("remaining"), fitness.remaining);
  json.end();
}

}  // namespace strata
