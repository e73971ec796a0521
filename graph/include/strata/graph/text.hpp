#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace strata {

/// `bytes`, with control characters and bytes that are not UTF-8 written as `\xNN`.
[[nodiscard]] std::string printable(std::string_view bytes);

namespace detail {

/// The length of the valid UTF-8 character that starts `bytes`, or 0 if there is none.
[[nodiscard]] std::size_t utf8_length(std::string_view bytes);

std::string number_text(double number);

template <class Range>
std::string join_texts(const Range& items, std::string_view separator);

template <class T>
std::string text_of(const T& value) {
  if constexpr (std::convertible_to<T, std::string_view>) {
    return std::string{std::string_view{value}};
  } else if constexpr (std::integral<T>) {
    return std::to_string(value);
  } else if constexpr (std::floating_point<T>) {
    return number_text(value);
  } else if constexpr (!requires { value.size(); }) {
    return std::string{to_string(value)};
  } else {
    return "[" + join_texts(value, ", ") + "]";
  }
}

template <class Range>
std::string join_texts(const Range& items, std::string_view separator) {
  std::string joined;
  std::string_view before;
  for (const auto& item : items) {
    joined.append(before).append(text_of(item));
    before = separator;
  }
  return joined;
}

/// An argument of a message. It becomes text only if the message is needed.
struct Argument {
  template <class T>
  explicit Argument(const T& value)
      : object(&value), print([](const void* erased) { return text_of(*static_cast<const T*>(erased)); }) {}

  const void* object;
  std::string (*print)(const void*);
};

std::string fill(std::string_view pattern, std::initializer_list<Argument> arguments);

}  // namespace detail

namespace texts {

/// `pattern` with each `{}` replaced by an argument: text, a number, anything with a `to_string`,
/// or a list of those.
template <class... Arguments>
[[nodiscard]] std::string text(std::string_view pattern, const Arguments&... arguments) {
  return detail::fill(pattern, {detail::Argument{arguments}...});
}

/// The items as text, with `separator` between them.
template <class Range>
[[nodiscard]] std::string join(const Range& items, std::string_view separator = ", ") {
  return detail::join_texts(items, separator);
}

}  // namespace texts

// Argument-dependent lookup does not see through this, so a `text` or `join` of your own never meets these.
using namespace texts;

}  // namespace strata
