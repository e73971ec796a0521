#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "strata/graph/dim.hpp"

namespace strata {

inline constexpr std::int64_t info_format_version = 1;

/// What `diff` compares, as it is read from the JSON of `info`.
struct Baseline {
  /// Names, each with a text, in the model's order.
  using Entries = std::vector<std::pair<std::string, std::string>>;

  struct Amount {
    Dim value;
    std::size_t left_out = 0;
  };

  Entries inputs;
  Entries outputs;
  Entries opsets;
  std::map<std::string, Bounds> dims;
  std::vector<std::string> conditions;
  bool has_all_conditions = true;
  std::map<std::string, std::int64_t> layers;
  Amount parameters;
  Amount weight_bytes;
  Amount macs;
};

/// Throws a `BaselineError`, whose message starts with `which`.
[[nodiscard]] Baseline read_baseline(std::string_view json, std::string_view which);

}  // namespace strata
