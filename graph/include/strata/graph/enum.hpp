#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace strata::detail {

/// Takes the first entry off a list such as "a, b, c".
constexpr std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(name.size() == names.size() ? name.size() : name.size() + 1);
  return name.starts_with(' ') ? name.substr(1) : name;
}

/// Entry `index` of such a list, or nothing past its end.
constexpr std::string_view nth_name(std::string_view names, std::size_t index) {
  for (; index > 0; --index) take_name(names);
  return take_name(names);
}

/// The first enumerator that `matches`.
template <class Enum, class Predicate>
[[nodiscard]] std::optional<Enum> enumerator(Predicate matches) {
  for (std::uint8_t i = 0; !to_string(static_cast<Enum>(i)).empty(); ++i) {
    if (matches(static_cast<Enum>(i))) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace strata::detail

namespace strata {

/// Every enumerator of an enum that `STRATA_ENUM` declared.
template <class Enum>
[[nodiscard]] std::vector<Enum> enumerators() {
  std::vector<Enum> all;
  while (!to_string(static_cast<Enum>(all.size())).empty()) all.push_back(static_cast<Enum>(all.size()));
  return all;
}

}  // namespace strata

/// Declares an enum that knows its enumerators' names, for printing and for reading attributes.
#define STRATA_ENUM(Name, ...)                                                                \
  enum class Name : std::uint8_t { __VA_ARGS__ };                                             \
  [[maybe_unused]] constexpr std::string_view enumerator_names(Name) { return #__VA_ARGS__; } \
  [[nodiscard]] constexpr std::string_view to_string(Name value) {                            \
    return ::strata::detail::nth_name(#__VA_ARGS__, static_cast<std::size_t>(value));         \
  }                                                                                           \
  static_assert(true)
