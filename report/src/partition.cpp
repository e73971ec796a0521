#include "strata/report/partition.hpp"

#include <algorithm>
#include <map>
#include <ostream>

#include "strata/report/json_writer.hpp"

namespace strata {
namespace {

template <class T>
std::vector<std::string_view> names_of(const std::vector<const T*>& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const T* item : items) names.push_back(item->name());
  return names;
}

/// `12 Softmax, 1 Gather`.
std::string tally(const Partition& split) {
  std::map<std::string, std::size_t> counts;
  for (const Partition::Refusal& refusal : split.unsupported) ++counts[refusal.layer->location().op_type];
  std::vector<std::pair<std::string, std::size_t>> sorted{counts.begin(), counts.end()};
  std::ranges::stable_sort(sorted, std::greater{}, [](const auto& entry) { return entry.second; });
  Strings entries;
  for (const auto& [op_type, count] : sorted) entries.push_back(text("{} {}", count, op_type));
  return join(entries);
}

}  // namespace

void write_text(std::ostream& out, const Partition& split, const Backend& backend) {
  const auto print_line = [&](const std::string& line) { out << printable(line) << '\n'; };
  std::size_t number = 0;
  std::size_t all = 0;
  std::size_t supported = 0;
  for (const Partition::Part& part : split.parts) {
    const auto& layers = part.layers;
    const std::string extent = layers.size() == 1 ? text("1 layer, {}", layers.front()->name())
                                                  : text("{} layers, {} to {}", layers.size(),
                                                         layers.front()->name(), layers.back()->name());
    print_line(text("part {}, {}: {}", ++number, part.supported ? "supported" : "not supported", extent));
    for (const Value* input : part.inputs) print_line(text("  in  {}", *input));
    for (const Value* output : part.outputs) print_line(text("  out {}", *output));
    all += layers.size();
    supported += part.supported ? layers.size() : 0;
  }
  for (const auto& [layer, reason] : split.unsupported)
    print_line(text("unsupported: {}: {}", layer->location(), reason));
  if (!split.unsupported.empty()) print_line("by operator: " + tally(split));
  print_line(text("{} supports {} of {} layers", backend.name(), supported, all));
}

void write_json(std::ostream& out, const Partition& split, const Backend& backend) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{out};
  json.object(lines).field("format_version", 1).field("backend", backend.name()).key("parts").array(lines);
  for (const Partition::Part& part : split.parts) {
    json.object().field("supported", part.supported).key("layers").list(names_of(part.layers));
    json.key("inputs").list(names_of(part.inputs)).key("outputs").list(names_of(part.outputs)).end();
  }
  json.end().key("crossing").list(names_of(split.crossing)).key("unsupported").array(lines);
  for (const auto& [layer, reason] : split.unsupported) {
    write_location(json.object(), layer->location());
    json.field("kind", layer->kind()).field("reason", reason).end();
  }
  json.end().end();
}

}  // namespace strata
