#pragma once

#include "verb.hpp"

namespace strata::cli {

/// The options that every verb has, as they were typed.
struct ModelOptions {
  Strings dims;
  Strings shapes;
  bool ignore_declared = false;
  bool verbose = false;

  void declare(Arguments& arguments);
  /// Throws an `OptionError` for one that is malformed.
  [[nodiscard]] ParseOptions parse() const;
};

}  // namespace strata::cli
