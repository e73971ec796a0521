#include "kind_list.hpp"

#include <algorithm>
#include <ostream>

#include "strata/layers/kinds.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::cli {
namespace {

/// `form=soft` (or log, hard).
Strings field_entries(const Descriptor& kind, std::string_view quote) {
  Strings entries;
  for (const auto& [name, value] : kind.fields()) {
    Strings others = kind.words(name);
    if (std::ranges::count(others, to_string(DataType::bfloat16)) > 0) others = {"any dtype"};
    std::erase(others, to_string(value));
    entries.push_back(text("{}{}={}{}", quote, name, value, quote));
    if (!others.empty()) entries.back() += text(" (or {})", join(others));
  }
  return entries;
}

void write_kinds_json(std::ostream& out) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{out};
  json.object(lines).field("format_version", 1).key("kinds").array(lines);
  for (const Descriptor& kind : built_in_kinds()) {
    json.object().field("kind", kind.kind()).field("inputs", kind.traits().inputs.listed());
    json.field("outputs", kind.traits().outputs.listed()).key("fields").array();
    for (const auto& [name, value] : kind.fields())
      json.object()
          .field("name", name)
          .field("default", to_string(value))
          .key("words")
          .list(kind.words(name))
          .end();
    json.end().end();
  }
  json.end().end();
}

}  // namespace

void write_kinds(std::ostream& out, std::string_view format) {
  if (format == "json") return write_kinds_json(out);
  if (format == "markdown") out << "| Kind | Inputs | Outputs | Fields |\n| --- | --- | --- | --- |\n";
  for (const Descriptor& kind : built_in_kinds()) {
    const LayerTraits traits = kind.traits();
    if (format == "markdown") {
      out << text("| {} | {} | {} | {} |\n", kind.kind(), traits.inputs.listed(), traits.outputs.listed(),
                  join(field_entries(kind, "`")));
      continue;
    }
    out << text("{}({}) -> {}\n", kind.kind(), traits.inputs.listed(), traits.outputs.listed());
    for (const std::string& entry : field_entries(kind, "")) out << "  " << entry << '\n';
  }
}

}  // namespace strata::cli
