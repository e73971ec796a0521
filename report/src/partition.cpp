#include "strata/report/partition.hpp"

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
