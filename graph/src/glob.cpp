#include "strata/graph/glob.hpp"

#include <algorithm>
#include <optional>

#include "strata/graph/text.hpp"

namespace strata {

bool matches_glob(std::string_view pattern, std::string_view name) {
  const auto after_character = [](std::string_view rest) {
    return rest.substr(std::max<std::size_t>(detail::utf8_length(rest), 1));
  };
  // What follows the last star, and where it was last tried. An earlier star never needs to take more.
  std::optional<std::string_view> after_star;
  std::string_view tried;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      after_star = pattern = pattern.substr(1);
      tried = name;
    } else if (pattern.starts_with('?') || pattern.starts_with(name.front())) {
      name = pattern.front() == '?' ? after_character(name) : name.substr(1);
      pattern.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      name = tried = after_character(tried);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace strata
