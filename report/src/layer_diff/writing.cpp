#include "layer_diff/writing.hpp"

#include <algorithm>
#include <ostream>

#include "layer_title.hpp"
#include "lines.hpp"
#include "strata/report/change_json.hpp"

namespace strata {
namespace report {

Strings detail_lines(const LayerChange& change) {
  Strings lines;
  for (const auto* list : {&change.fields, &change.wiring, &change.weights}) {
    for (const Change& each : *list) lines.push_back(to_string(each));
  }
  return lines;
}

std::string verdict_of(const LayerDiff& diff) {
  Strings found;
  for (const std::string_view word : {"changed", "added", "removed"}) {
    if (const auto count = std::ranges::count(diff.layers, word, &LayerChange::edit))
      found.push_back(text("{} {}", counted(static_cast<std::size_t>(count), "layer"), word));
  }
  if (!diff.interface.empty())
    found.push_back(counted(diff.interface.size(), "change") + " of the interface");
  Strings parts{found.empty() ? "no differences in layers, fields or wiring" : join(found)};
  if (diff.ignores_weights) parts.emplace_back("the elements of weights were not compared");
  if (diff.absent_weights > 0)
    parts.push_back(counted(diff.absent_weights, "constant") + " in an absent file could not be compared");
  return diff.empty() && parts.size() == 1 ? "no differences in layers, fields, wiring or weights"
                                           : join(parts, "; ");
}

}  // namespace report

void write_text(std::ostream& out, const LayerDiff& diff) {
  for (const Change& change : diff.interface) out << to_string(change) << '\n';
  for (const LayerChange& change : diff.layers) {
    const Layer& layer = change.after ? *change.after : *change.before;
    Location place = layer.location();
    place.op_type = layer_title(layer);
    out << change.edit() << ' ' << to_string(place);
    if (change.before && change.before->name() != layer.name())
      out << ", was " << printable(change.before->name());
    out << '\n';
    for (const std::string& line : report::detail_lines(change)) out << "  " << line << '\n';
  }
  out << report::verdict_of(diff) << '\n';
}

void write_json(std::ostream& out, const LayerDiff& diff) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{out};
  const auto write_changes = [&](std::string_view key, const std::vector<Change>& changes) {
    json.key(key).array();
    for (const Change& change : changes) {
      write_change_fields(json.object(), change);
      json.end();
    }
    json.end();
  };
  const auto write_layer = [&](std::string_view key, const Layer* layer) {
    if (!layer) return void(json.key(key).null());
    write_location(json.key(key).object().field("kind", layer->kind()), layer->location());
    json.end();
  };
  json.object(lines).field("format_version", 1).field("ok", diff.empty());
  json.field("ignores_weights", diff.ignores_weights).field("absent_weights", diff.absent_weights);
  write_changes("interface", diff.interface);
  json.key("layers").array(lines);
  for (const LayerChange& change : diff.layers) {
    json.object().field("edit", change.edit());
    write_layer("before", change.before);
    write_layer("after", change.after);
    write_changes("fields", change.fields);
    write_changes("wiring", change.wiring);
    write_changes("weights", change.weights);
    json.end();
  }
  json.end().end();
}

}  // namespace strata
