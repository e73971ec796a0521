#include "strata/proto/signatures.hpp"

#include <algorithm>
#include <vector>

namespace strata::proto {

namespace {

/// The rows of one domain, or none.
struct Domain {
  std::span<const Signature> signatures;
  std::int64_t newest_opset = 0;
};

Domain domain_named(std::string_view name) {
  static const auto domains = [] {
    std::vector<Domain> all;
    for (std::span rest = all_signatures(); !rest.empty();
         rest = rest.subspan(all.back().signatures.size())) {
      const std::span rows{rest.begin(),
                           std::ranges::upper_bound(rest, rest.front().domain, {}, &Signature::domain)};
      all.push_back({rows, std::ranges::max_element(rows, {}, &Signature::since)->since});
    }
    return all;
  }();
  const auto found =
      std::ranges::find(domains, name, [](const Domain& each) { return each.signatures.front().domain; });
  return found == domains.end() ? Domain{} : *found;
}

}  // namespace

std::span<const Signature> signatures_of(std::string_view domain, std::string_view name) {
  const std::span rows = domain_named(domain).signatures;
  const auto first = std::ranges::lower_bound(rows, name, {}, &Signature::name);
  return {first, std::find_if(first, rows.end(), [&](const Signature& form) { return form.name != name; })};
}

std::int64_t newest_opset(std::string_view domain) { return domain_named(domain).newest_opset; }

}  // namespace strata::proto
