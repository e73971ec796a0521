#include "strata/layers/kinds.hpp"

namespace strata {

std::span<const Descriptor> built_in_kinds() {
  static const std::vector<Descriptor> kinds = [] {
    std::vector<Descriptor> all;
    detail::BuiltInKinds::for_each([&]<class Kind>(Kind layer) {
      static_assert(detail::StatesTraits<Kind>, "a built-in kind must state its traits");
      all.emplace_back(std::move(layer));
    });
    return all;
  }();
  return kinds;
}

std::optional<detail::Unwrapped> detail::unwrap_quantized(const Descriptor& descriptor) {
  std::optional<Unwrapped> found;
  if (!descriptor.kind().starts_with(quantized_prefix)) return found;
  detail::BuiltInKinds::for_each([&]<class Kind>(const Kind& /*layer*/) {
    if (const auto* quantized = descriptor.as<Quantized<Kind>>())
      found = {quantized->operation, quantized->result};
  });
  return found;
}

}  // namespace strata
