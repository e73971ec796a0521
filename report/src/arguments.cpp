#include "strata/report/arguments.hpp"

#include <algorithm>
#include <charconv>

namespace strata::report {
namespace {

std::string_view trimmed(std::string_view word, std::string_view edges = " ") {
  word.remove_prefix(std::min(word.find_first_not_of(edges), word.size()));
  return word.substr(0, word.find_last_not_of(edges) + 1);
}

std::int64_t read_size(std::string_view digits, std::string_view argument) {
  std::int64_t size = -1;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), size).ptr !=
          digits.data() + digits.size() ||
      size < 0) {
    throw OptionError(text("in --dim {}, '{}' must be a size: a whole number from 0", argument, digits));
  }
  return size;
}

Bounds read_range(std::string_view range, std::string_view argument) {
  const std::size_t dots = range.find("..");
  const std::int64_t low = read_size(trimmed(range.substr(0, dots)), argument);
  if (dots == std::string_view::npos) return {low, low};
  return {low, dots + 2 == range.size() ? limits::input_dim
                                        : read_size(trimmed(range.substr(dots + 2)), argument)};
}

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// `1,3,H,W`, perhaps in brackets, or `Nx3x224x224`. `max3` is a name.
Strings read_shape(std::string_view list) {
  list = trimmed(list, " []()");
  for (const char times : {'x', 'X'}) {
    Strings factors = split(list, times);
    if (list.find(',') != std::string_view::npos || list.ends_with(times) || factors.size() < 2 ||
        std::ranges::count(factors, "") > 0)
      continue;
    const auto is_plain = [](const std::string& factor) { return is_number(factor) || factor.size() == 1; };
    const bool has_number = std::ranges::any_of(factors, is_number);
    if (std::ranges::all_of(factors, is_plain) ? has_number || factors.size() > 2
                                               : has_number && factors.size() > 2)
      return factors;
  }
  return split(list, ',');
}

}  // namespace

std::pair<std::string, std::string_view> split_assignment(std::string_view argument, std::string_view form) {
  const std::size_t sign = argument.rfind('=');
  if (sign == std::string_view::npos || sign == 0)
    throw OptionError(text("'{}' must have the form {}", argument, form));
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

ParseOptions read_size_arguments(const Strings& dims, const Strings& shapes) {
  ParseOptions options;
  for (const std::string& argument : dims) {
    for (const std::string& assignment : assignments_in(argument)) {
      const auto [name, range] = split_assignment(assignment, "NAME=N or NAME=LO..HI");
      options.dims[name] = read_range(range, assignment);
    }
  }
  for (const std::string& argument : shapes) {
    const auto [input, list] = split_assignment(argument, "INPUT=1,3,H,W");
    options.shapes[input] = read_shape(list);
  }
  return options;
}

}  // namespace strata::report
