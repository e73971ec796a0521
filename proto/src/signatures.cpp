#include "strata/proto/signatures.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace strata::proto {

std::span<const Signature> signatures_of(std::string_view domain, std::string_view name) {
  const auto key = [](const Signature& signature) { return std::pair{signature.domain, signature.name}; };
  const auto found = std::ranges::equal_range(all_signatures(), std::pair{domain, name}, {}, key);
  return {found.begin(), found.end()};
}

std::int64_t newest_opset(std::string_view domain) {
  static const auto newest = [] {
    std::vector<std::pair<std::string_view, std::int64_t>> opsets;
    for (const Signature& signature : all_signatures()) {
      if (opsets.empty() || opsets.back().first != signature.domain) opsets.emplace_back(signature.domain, 0);
      opsets.back().second = std::max(opsets.back().second, signature.since);
    }
    return opsets;
  }();
  const auto found = std::ranges::find(newest, domain, [](const auto& opset) { return opset.first; });
  return found == newest.end() ? 0 : found->second;
}

}  // namespace strata::proto
