#include "json_place.hpp"

#include <set>

namespace strata::description {
namespace {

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

}  // namespace

/// JSON allows a key twice, but the second would silently undo the first.
Json parse_json(std::string_view source) {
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

Strings read_words(const Place& place, const Strings& known) {
  const Limit limit = read_limit(place, {std::string{}, known});
  Strings words;
  for (const Field::Data& word : limit.listed.value()) words.push_back(std::get<std::string>(word));
  return words;
}

ValueForm dtype_form() {
  ValueForm form{std::string{}};
  for (std::int64_t number = 1; const auto dtype = data_type_numbered(number); ++number)
    form.words.emplace_back(to_string(*dtype));
  return form;
}

}  // namespace strata::description
