#include "model_options.hpp"

#include <algorithm>
#include <charconv>

#include "lists.hpp"

namespace strata::cli {
namespace {

std::int64_t read_size(std::string_view digits, std::string_view argument) {
  std::int64_t size = -1;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), size).ptr !=
          digits.data() + digits.size() ||
      size < 0) {
    throw UsageError(text("in --dim {}, '{}' must be a size: a whole number from 0", argument, digits));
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

/// `1,3,H,W`, perhaps in brackets, or `1x3x224x224`.
Strings read_shape(std::string_view list) {
  list = trimmed(list, " []()");
  const bool is_product = list.find_first_not_of("0123456789x") == std::string_view::npos &&
                          !list.starts_with('x') && !list.ends_with('x');
  return split(list, is_product ? 'x' : ',');
}

}  // namespace

void ModelOptions::declare(Arguments& arguments) {
  arguments.add("--dim", dims, "Fix a dim, NAME=N, or bound it, NAME=LO..HI; may be repeated");
  arguments.add("--shape", shapes, "Replace an input's shape, INPUT=1,3,H,W; may be repeated");
  arguments.flag("--ignore-declared", ignore_declared, "Neither use nor check the types declared for values");
  arguments.flag("-v,--verbose", verbose, "Log each step on stderr");
}

ParseOptions ModelOptions::parse() const {
  ParseOptions options{.ignore_declared = ignore_declared};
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

}  // namespace strata::cli
