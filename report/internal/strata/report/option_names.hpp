#pragma once

#include <string_view>

namespace strata::report {

/// What a front end calls its options, for messages. These are the command's.
struct OptionNames {
  std::string_view around = "--around NAME";
  std::string_view depth = "--depth";
  std::string_view backend = "--backend";
  std::string_view plan = "--plan";
  std::string_view sizes = "--dim or --shape";
  std::string_view ignore_declared = "--ignore-declared";
  /// What lists the layers that a backend cannot run.
  std::string_view support = "`strata support`";
};

}  // namespace strata::report
