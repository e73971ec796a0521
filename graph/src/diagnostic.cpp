#include "strata/graph/diagnostic.hpp"

#include <algorithm>

namespace strata {

std::string code_name(Code code) {
  std::string name{to_string(code)};
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string to_string(const Location& location) {
  std::string shown =
      location.op_type.empty() ? location.node : text("{} ({})", location.node, location.op_type);
  if (!location.path.empty()) shown += (shown.empty() ? "in " : " in ") + location.path;
  return printable(shown);
}

std::string to_string(const Diagnostic& diagnostic) {
  const std::string place = to_string(diagnostic.location);
  return text("{}[{}]{}{}: {}", diagnostic.severity, code_name(diagnostic.code), place.empty() ? "" : " ",
              place, printable(diagnostic.message));
}

}  // namespace strata
