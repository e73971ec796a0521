#include "strata/proto/signatures.hpp"

#include <algorithm>
#include <utility>

namespace strata::proto {

std::span<const Signature> signatures_of(std::string_view domain, std::string_view name) {
  const auto key = [](const Signature& signature) { return std::pair{signature.domain, signature.name}; };
  const auto found = std::ranges::equal_range(all_signatures(), std::pair{domain, name}, {}, key);
  return {found.begin(), found.end()};
}

std::int64_t newest_opset(std::string_view domain) {
  std::int64_t newest = 0;
  for (const Signature& signature :
       std::ranges::equal_range(all_signatures(), domain, {}, &Signature::domain))
    newest = std::max(newest, signature.since);
  return newest;
}

}  // namespace strata::proto
