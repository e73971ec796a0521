#include "lists.hpp"

#include <algorithm>

namespace strata::cli {

std::string_view trimmed(std::string_view word, std::string_view edges) {
  word.remove_prefix(std::min(word.find_first_not_of(edges), word.size()));
  return word.substr(0, word.find_last_not_of(edges) + 1);
}

std::pair<std::string, std::string_view> split_assignment(std::string_view argument, std::string_view form) {
  const std::size_t sign = argument.rfind('=');
  if (sign == std::string_view::npos || sign == 0)
    throw UsageError(text("'{}' must have the form {}", argument, form));
  return {std::string{trimmed(argument.substr(0, sign))}, trimmed(argument.substr(sign + 1))};
}

Strings split(std::string_view list, char separator) {
  Strings entries;
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(separator), list.size());
    entries.emplace_back(trimmed(list.substr(0, end)));
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return entries;
}

Strings assignments_in(const std::string& argument) {
  const auto is_assignment = [](const std::string& part) { return part.find('=') != std::string::npos; };
  for (const char separator : {',', ' '}) {
    Strings parts = split(argument, separator);
    if (parts.size() > 1 && std::ranges::all_of(parts, is_assignment)) return parts;
  }
  return {argument};
}

}  // namespace strata::cli
