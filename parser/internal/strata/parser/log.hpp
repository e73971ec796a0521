#pragma once

#include <string_view>

#include "strata/graph/text.hpp"

namespace strata::parser {

bool is_logging();
void write_log(std::string_view message);

/// Keeps spdlog's heavy header to one file.
template <class... Arguments>
void log(std::string_view pattern, const Arguments&... arguments) {
  if (is_logging()) write_log(printable(text(pattern, arguments...)));
}

}  // namespace strata::parser
