// Reads a backend's description, and names the place of the first mistake in it.

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "described_backend.hpp"
#include "strata/graph/kind_access.hpp"
#include "strata/graph/letters.hpp"
#include "strata/layers/kinds.hpp"
#include "strata/passes/backend_description.hpp"

namespace strata {
namespace {

using description::LayerLimits;
using description::Limit;
using Json = nlohmann::json;

/// A part of the description, and the way to it.
struct Place {
  const Json& json;
  std::string path{};

  template <class... Arguments>
  [[noreturn]] void fail(std::string_view pattern, const Arguments&... arguments) const {
    throw DescriptionError(
        printable((path.empty() ? "top level" : path) + ": " + text(pattern, arguments...)));
  }
  void expect(bool is_right, std::string_view wanted) const {
    if (!is_right)
      fail("found {}, but needs {}", json.is_primitive() ? json.dump() : text("an {}", json.type_name()),
           wanted);
  }

  [[nodiscard]] std::optional<Place> find(const std::string& key) const {
    if (!json.contains(key)) return std::nullopt;
    return Place{json[key], path.empty() ? key : path + "." + key};
  }
  [[nodiscard]] Strings keys() const {
    expect(json.is_object(), "an object");
    Strings all;
    for (const auto& item : json.items()) all.push_back(item.key());
    return all;
  }
  void expect_keys(const Strings& known) const {
    for (const std::string& key : keys()) {
      if (std::ranges::find(known, key) == known.end())
        find(key)->fail("there is no such key; here there can be {}", known.empty() ? "none" : join(known));
    }
  }
  [[nodiscard]] std::vector<Place> entries() const {
    std::vector<Place> all;
    for (const Json& entry : json) all.push_back({entry, text("{}[{}]", path, all.size())});
    return all;
  }
};

/// JSON allows a key twice, but the second would silently undo the first.
Json parse(std::string_view source) {
  struct Object {
    std::set<std::string> keys;
    std::string current;
  };
  std::vector<Object> open;
  const auto watch = [&](int, Json::parse_event_t event, const Json& parsed) {
    if (event == Json::parse_event_t::object_start) open.emplace_back();
    if (event == Json::parse_event_t::object_end) open.pop_back();
    if (event != Json::parse_event_t::key) return true;
    open.back().current = parsed.get<std::string>();
    if (open.back().keys.insert(open.back().current).second) return true;
    Strings path;
    for (const Object& object : open) path.push_back(object.current);
    Place{parsed, join(path, ".")}.fail("the key is given twice");
  };
  try {
    return Json::parse(source, watch);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::size_t place = message.find("line ");
    throw DescriptionError(printable(message.substr(place == message.npos ? message.find(' ') + 1 : place)));
  }
}

/// What the values of a field look like.
struct ValueForm {
  /// Of the field's type; `std::monostate` if an optional hides it.
  Field::Data example;
  /// If there are any, the only strings that it can be.
  Strings words{};

  template <class... Types>
  [[nodiscard]] bool may_be() const {
    return (std::holds_alternative<std::monostate>(example) || ... || std::holds_alternative<Types>(example));
  }
  [[nodiscard]] bool is_numeric() const {
    return words.empty() && may_be<std::int64_t, float, Ints, Floats>();
  }
  [[nodiscard]] std::string wanted() const {
    if (!words.empty()) return "one of " + join(words);
    if (std::holds_alternative<std::monostate>(example)) return "a number, a string or null";
    if (may_be<bool>()) return "true or false";
    if (may_be<std::int64_t, Ints>()) return "a whole number";
    return may_be<float, Floats>() ? "a number" : "a string";
  }
};

Field::Data read_value(const Place& place, const ValueForm& form) {
  const Json& json = place.json;
  if (json.is_null() && form.may_be<>()) return {};
  if (json.is_boolean() && form.may_be<bool>()) return json.get<bool>();
  if (json.is_number() && form.is_numeric()) {
    if (json.is_number_integer() && form.may_be<std::int64_t, Ints>()) return json.get<std::int64_t>();
    if (form.may_be<float, Floats>()) return json.get<float>();
  }
  if (json.is_array() && std::holds_alternative<Ints>(form.example)) {
    Ints list;
    for (const Place& entry : place.entries())
      list.push_back(std::get<std::int64_t>(read_value(entry, {std::int64_t{}})));
    return list;
  }
  const bool is_word = json.is_string() && form.may_be<std::string, Strings>() &&
                       (form.words.empty() || std::ranges::count(form.words, json.get<std::string>()) > 0);
  place.expect(is_word, form.wanted());
  return json.get<std::string>();
}

/// One value, a list of values, or a range.
Limit read_limit(const Place& place, const ValueForm& form) {
  if (std::holds_alternative<Tensor>(form.example)) place.fail("a tensor cannot be limited");
  Limit limit;
  if (!place.json.is_object()) {
    limit.listed.emplace();
    for (const Place& entry : place.json.is_array() ? place.entries() : std::vector{place})
      limit.listed->push_back(read_value(entry, form));
    return limit;
  }
  place.expect(form.is_numeric(), form.wanted() + ", or a list of those");
  place.expect_keys({"min", "max"});
  if (place.json.empty()) place.fail("a range needs min, max or both");
  const auto bound = [&](const std::string& key) -> std::optional<double> {
    const auto given = place.find(key);
    if (!given) return std::nullopt;
    given->expect(given->json.is_number(), "a number");
    // Fields are floats, so the bound must be rounded as they were.
    return given->json.is_number_float() ? given->json.get<float>() : given->json.get<double>();
  };
  limit = {.min = bound("min"), .max = bound("max")};
  if (limit.min && limit.max && *limit.min > *limit.max)
    place.fail("min {} is above max {}", *limit.min, *limit.max);
  return limit;
}

Strings dtype_names() {
  Strings names;
  for (std::int64_t number = 1; const auto dtype = data_type_numbered(number); ++number)
    names.emplace_back(to_string(*dtype));
  return names;
}

LayerLimits read_tensor_limits(const Place& place, LayerLimits limits) {
  if (const auto dtypes = place.find("dtypes"))
    limits.dtypes = read_limit(*dtypes, {std::string{}, dtype_names()});
  if (const auto ranks = place.find("ranks")) limits.ranks = read_limit(*ranks, {std::int64_t{}});
  return limits;
}

/// What a description may say of a kind: the fields of each of these, whose defaults show their types.
using LayerSchema = std::vector<Descriptor>;

std::optional<LayerSchema> schema_of(std::string_view kind, const std::vector<Descriptor>& own_kinds) {
  for (const std::span<const Descriptor> kinds : {std::span{own_kinds}, built_in_kinds()}) {
    if (const auto found = std::ranges::find(kinds, kind, &Descriptor::kind); found != kinds.end())
      return LayerSchema{*found};
  }
  // Any layer can be `Quantized`, which adds the same fields to each.
  for (const Descriptor& plain : built_in_kinds()) {
    if (kind == text("{}{}", detail::quantized_prefix, plain.kind()))
      return LayerSchema{plain, Quantized<Identity>{}};
  }
  return std::nullopt;
}

Strings read_fused_steps(const Place& place) {
  const Limit limit = read_limit(place, {std::string{}, {"activation", "bias", "residual"}});
  Strings steps;
  for (const Field::Data& step : limit.listed.value()) steps.push_back(std::get<std::string>(step));
  return steps;
}

LayerLimits read_layer(const Place& place, const LayerSchema& schema, const LayerLimits& defaults) {
  place.expect_keys({"dtypes", "ranks", "fields", "fuses"});
  LayerLimits limits = read_tensor_limits(place, defaults);
  if (const auto steps = place.find("fuses")) limits.fused = read_fused_steps(*steps);
  const auto fields = place.find("fields");
  if (!fields) return limits;
  if (fields->find("activation")) limits.fused.emplace_back("activation");
  Strings names;
  for (const Descriptor& part : schema) {
    for (const Field& field : part.fields()) names.push_back(field.name);
  }
  fields->expect_keys(names);
  for (const Descriptor& part : schema) {
    for (const auto& [name, example] : part.fields()) {
      if (const auto given = fields->find(name))
        limits.fields[name] = read_limit(*given, {example, part.words(name)});
    }
  }
  return limits;
}

[[noreturn]] void fail_for_kind(const Place& place, std::string_view kind, std::vector<Descriptor> kinds) {
  constexpr std::size_t shared_start = 4;
  const std::string word = detail::lower_case(kind);
  Strings similar;
  std::ranges::copy(built_in_kinds(), std::back_inserter(kinds));
  for (const Descriptor& each : kinds) {
    const std::string_view name = each.kind();
    if (kind.size() >= shared_start && name.starts_with(kind.substr(0, shared_start)))
      similar.emplace_back(name);
    const auto operation = detail::operation_field(each);
    if (operation && std::ranges::count(each.words(operation->name), word) > 0)
      similar.push_back(text("{} with the {} {}", name, operation->name, word));
  }
  place.fail("there is no such kind of layer{}; `strata ops` shows the kind that each operator becomes",
             similar.empty() ? "" : text(" (but there is {})", join(similar)));
}

}  // namespace

std::unique_ptr<Backend> parse_backend(std::string_view json, const std::vector<Descriptor>& own_kinds) {
  const Json document = parse(json);
  const Place top{document};
  if (const auto version = top.find("format_version")) version->expect(version->json == 1, "1");
  top.expect_keys({"format_version", "name", "dtypes", "ranks", "layers"});
  const auto name = top.find("name");
  if (name) name->expect(name->json.is_string(), "a string");
  const auto layers = top.find("layers");
  if (!layers) top.fail("it needs the key layers");

  const LayerLimits defaults = read_tensor_limits(top, {});
  description::LimitsByKind limits;
  for (const std::string& kind : layers->keys()) {
    const Place place = *layers->find(kind);
    const auto schema = schema_of(kind, own_kinds);
    if (!schema) fail_for_kind(place, kind, own_kinds);
    limits[kind] = read_layer(place, *schema, defaults);
  }
  return std::make_unique<description::DescribedBackend>(name ? name->json.get<std::string>() : "the backend",
                                                         std::move(limits));
}

}  // namespace strata
