// Finds a description and those that it extends, and reads what they say together.

#include "reading.hpp"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "json_place.hpp"
#include "shipped.hpp"
#include "strata/graph/file_error.hpp"

namespace strata {
namespace description {
namespace {

/// Far more than a chain of releases takes. It ends a circle.
constexpr std::size_t longest_chain = 200;

/// `opencv` is the newest of `opencv:4.14` and `opencv:5.1`, and `opencv:4.14.0` is the first.
const Shipped* find_shipped(std::string_view name) {
  const Shipped* found = nullptr;
  for (const Shipped& each : shipped()) {
    if (each.name == name || each.name.starts_with(text("{}:", name)) ||
        name.starts_with(text("{}.", each.name)))
      found = &each;
  }
  return found;
}

[[noreturn]] void fail_for_name(std::string_view name) {
  const std::string engine = text("{}:", name.substr(0, name.find(':')));
  Strings known = engine_names();
  if (find_shipped(engine.substr(0, engine.size() - 1)))
    std::erase_if(known, [&](const std::string& each) { return !each.starts_with(engine); });
  throw DescriptionError(
      printable(text("no target or file is called '{}'; there are {}", name, join(known))));
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  file.peek();  // A folder opens, and fails only when it is read.
  if (file.fail())
    throw FileError(printable(text("cannot read '{}': {}", path.string(), std::strerror(errno))));
  return (std::ostringstream{} << file.rdbuf()).str();
}

Json whole_named(std::string_view name, const std::filesystem::path& folder, std::size_t depth);

/// With what it extends. Its own keys replace those of that, but for the entries of the two tables, which do
/// so one by one; null removes an entry.
Json whole(std::string_view source, const std::filesystem::path& folder, std::size_t depth) {
  if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff"))
    throw DescriptionError("it is UTF-16 text; save it as UTF-8");
  Json own = parse_json(source);
  const Place top{own};
  top.expect(own.is_object(), "an object");
  const auto base = top.find("extends");
  if (!base) return own;
  base->expect(base->json.is_string(), "the name of a target, or a path");
  if (depth == longest_chain) base->fail("the descriptions extend each other in a circle");
  Json merged = whole_named(base->json.get<std::string>(), folder, depth + 1);
  for (auto& [key, value] : own.items()) {
    if ((key != "operators" && key != "layers") || !value.is_object() || !merged[key].is_object()) {
      merged[key] = std::move(value);
      continue;
    }
    for (auto& [name, entry] : value.items()) {
      if (entry.is_null()) {
        merged[key].erase(name);
      } else {
        merged[key][name] = std::move(entry);
      }
    }
  }
  merged.erase("extends");
  return merged;
}

/// Puts the file's name before the place of a mistake.
template <class Read>
auto in_file(const std::filesystem::path& path, const Read& read) {
  try {
    return read();
  } catch (const DescriptionError& error) {
    const std::string prefix = printable(text("{}: ", path.string()));
    const std::string message = error.what();
    throw DescriptionError(message.find(prefix) == std::string::npos ? prefix + message : message);
  }
}

Json whole_named(std::string_view name, const std::filesystem::path& folder, std::size_t depth) {
  if (const Shipped* found = find_shipped(name)) return whole(found->json, {}, depth);
  const std::filesystem::path path = folder / name;
  std::error_code ignored;
  const bool is_path =
      path.has_parent_path() || path.extension() == ".json" || std::filesystem::exists(path, ignored);
  if (!is_path) fail_for_name(name);
  return in_file(path, [&] { return whole(read_file(path), path.parent_path(), depth); });
}

std::optional<std::int64_t> read_version(const Place& place, const std::string& key) {
  const auto given = place.find(key);
  if (!given) return std::nullopt;
  given->expect(given->json.is_number_integer() && given->json > 0 && given->json < 1000,
                "a version, such as 9");
  return given->json.get<std::int64_t>();
}

bool read_flag(const Place& top, const std::string& key, bool fallback) {
  const auto given = top.find(key);
  if (given) given->expect(given->json.is_boolean(), "true or false");
  return given ? given->json.get<bool>() : fallback;
}

std::string read_word(const Place& place, const Strings& known) {
  place.expect(place.json.is_string(), "a string");
  return read_words(place, known).front();
}

FileLimits read_file_limits(const Place& top) {
  FileLimits limits{.fixed_sizes = read_flag(top, "fixed_sizes", false),
                    .constant_outputs = read_flag(top, "constant_outputs", true),
                    .is_tested = read_flag(top, "tested", true)};
  if (const auto opset = top.find("opset")) {
    opset->expect_keys({"min", "max", "preferred"});
    limits.least_opset = read_version(*opset, "min").value_or(1);
    limits.greatest_opset = read_version(*opset, "max");
    limits.preferred_opset = read_version(*opset, "preferred");
    const std::int64_t middle = limits.preferred_opset.value_or(limits.least_opset);
    if (limits.least_opset > middle || middle > limits.greatest_opset.value_or(middle))
      opset->fail("min, preferred and max must be in this order");
  }
  if (const auto codes = top.find("activation_codes")) {
    codes->expect(codes->json == "int8" || codes->json == "uint8", "int8 or uint8");
    if (codes->json == "uint8") limits.activation_codes = DataType::uint8;
  }
  if (const auto ir_version = top.find("ir_version")) {
    ir_version->expect_keys({"max"});
    limits.greatest_ir_version = read_version(*ir_version, "max");
  }
  if (const auto format = top.find("format")) limits.format = read_word(*format, {"tflite"});
  if (const auto layout = top.find("layout"))
    limits.layout = read_word(*layout, {"channels_first", "channels_last"}) == "channels_last"
                        ? Layout::channels_last
                        : Layout::channels_first;
  return limits;
}

Description read(const Json& document, const std::vector<Descriptor>& own_kinds) {
  const Place top{document};
  if (const auto version = top.find("format_version"))
    version->expect(version->json == 1 || version->json == 2, "1 or 2");
  top.expect_keys({"format_version", "name", "source", "extends", "tested", "opset", "ir_version",
                   "fixed_sizes", "constant_outputs", "folds_constants", "activation_codes", "dtypes",
                   "ranks", "layers", "operators", "avoid", "needs", "format", "layout"});
  Description description{.files = read_file_limits(top),
                          .folds_constants = read_flag(top, "folds_constants", false)};
  for (const char* key : {"name", "source"}) {
    if (const auto given = top.find(key)) given->expect(given->json.is_string(), "a string");
  }
  description.name = document.value("name", description.name);
  if (!top.find("layers") && !top.find("operators")) top.fail("it needs the key layers, or operators");
  for (const auto& [key, table] : {std::pair{"dtypes", "layers"},
                                   {"ranks", "layers"},
                                   {"needs", "layers"},
                                   {"format", "layers"},
                                   {"layout", "format"},
                                   {"avoid", "operators"}}) {
    if (const auto given = top.find(key); given && !top.find(table))
      given->fail("it needs the key {}", std::string_view{table});
  }
  if (top.find("layers")) description.layers = read_layers(top, own_kinds);
  if (const auto operators = top.find("operators")) description.operators = read_operators(*operators);
  if (const auto forms = top.find("avoid")) description.avoided = read_general_forms(*forms);
  return description;
}

}  // namespace

Description parse(std::string_view json, const std::vector<Descriptor>& own_kinds) {
  return read(whole(json, {}, 0), own_kinds);
}

Description load(std::string_view name) {
  const Json document = whole_named(name, {}, 0);
  return in_file(name, [&] { return read(document, {}); });
}

}  // namespace description

Strings engine_names() {
  Strings names;
  for (const description::Shipped& each : description::shipped()) names.emplace_back(each.name);
  return names;
}

std::string description_of(std::string_view name) {
  // A line for each key, and for each entry of a table.
  Strings lines;
  const description::Json document = description::whole_named(name, {}, 0);
  const auto line = [](const std::string& key, const std::string& value) {
    return text("{}: {}", description::Json(key).dump(), value);
  };
  for (const auto& [key, value] : document.items()) {
    Strings entries;
    if (key == "operators" || key == "layers") {
      for (const auto& [name_of_entry, entry] : value.items())
        entries.push_back(line(name_of_entry, entry.dump()));
    }
    lines.push_back(
        line(key, entries.empty() ? value.dump() : "{\n    " + join(entries, ",\n    ") + "\n  }"));
  }
  return "{\n  " + join(lines, ",\n  ") + "\n}\n";
}

}  // namespace strata
