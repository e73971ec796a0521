#pragma once

// Reading JSON so that a mistake is named with its place.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "description.hpp"

namespace strata::description {

using Json = nlohmann::ordered_json;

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

[[nodiscard]] Json parse_json(std::string_view source);
/// One value, a list of values, or a range.
[[nodiscard]] Limit read_limit(const Place& place, const ValueForm& form);
/// One word, or a list of them.
[[nodiscard]] Strings read_words(const Place& place, const Strings& known);
[[nodiscard]] ValueForm dtype_form();

/// The facts that a description may name in some place.
using FactForms = std::map<std::string, ValueForm>;
void add_facts(FactForms& all, const std::string& prefix, const Fields& examples);
/// A limit for each of some facts.
[[nodiscard]] Limits read_form(const Place& place, const FactForms& facts);

// The two ways to list what runs.
[[nodiscard]] LimitsByKind read_layers(const Place& top, const std::vector<Descriptor>& own_kinds);
[[nodiscard]] KernelsByOperator read_operators(const Place& operators);
/// Forms that hold for any operator.
[[nodiscard]] std::vector<NodeForm> read_general_forms(const Place& forms);

}  // namespace strata::description
