#include "strata/report/suggestions.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "strata/graph/text.hpp"

namespace strata::report {
namespace {

/// The edits that turn `wanted` into some part of `name`, ignoring case.
std::size_t distance_within(std::string_view wanted, std::string_view name) {
  std::vector<std::size_t> costs(wanted.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  std::size_t best = costs.back();
  for (const unsigned char letter : name) {
    std::size_t diagonal = 0;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      const std::size_t changed =
          diagonal +
          (std::tolower(letter) == std::tolower(static_cast<unsigned char>(wanted[i - 1])) ? 0 : 1);
      diagonal = costs[i];
      costs[i] = std::min({changed, costs[i] + 1, costs[i - 1] + 1});
    }
    best = std::min(best, costs.back());
  }
  return best;
}

/// In a name that is a path, the end tells most.
std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

}  // namespace

std::string suggestion(std::string_view wanted, const std::vector<std::string_view>& names,
                       std::string_view otherwise) {
  constexpr std::size_t most = 3;
  wanted = wanted.substr(0, 200);
  std::vector<std::tuple<std::size_t, std::size_t, std::string_view>> near;
  for (const std::string_view name : names) {
    const std::size_t distance = distance_within(wanted, name);
    if (distance <= (wanted.size() + 2) / 3 && distance < wanted.size())
      near.emplace_back(distance + distance_within(last_part(wanted), last_part(name)), name.size(), name);
  }
  std::ranges::sort(near);
  std::vector<std::string_view> closest;
  for (const auto& [distance, length, name] : near) {
    if (closest.size() < most && (closest.empty() || closest.back() != name)) closest.emplace_back(name);
  }
  return closest.empty() ? std::string{otherwise} : text("; did you mean '{}'?", join(closest, "' or '"));
}

}  // namespace strata::report
