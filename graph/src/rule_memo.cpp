#include "rule_memo.hpp"

#include <algorithm>
#include <bit>

#include "algebra/terms.hpp"

namespace strata::detail {

RuleMemo::RuleMemo(std::size_t layers) {
  const std::size_t slots = std::bit_ceil(std::clamp<std::size_t>(2 * layers, 2, 4096));
  shift_ = static_cast<unsigned>(std::countl_zero(slots) + 1);
  results_.resize(slots);
  shapes_.resize(slots);
}

const Facts* RuleMemo::find(const Key& key) const {
  const Entry* entry = results_[slot_of(key.hash)].get();
  const auto words = [](const Key& each) { return std::span{each.words}.first(each.size); };
  return entry && entry->key.hash == key.hash && std::ranges::equal(words(entry->key), words(key))
             ? &entry->facts
             : nullptr;
}

void RuleMemo::add(const Key& key, Facts facts) {
  results_[slot_of(key.hash)] = std::make_unique<Entry>(key, std::move(facts));
}

const Shape& RuleMemo::shared(const Shape& shape) {
  // Not `==`, which would take a symbol for its namesake with wider bounds.
  const auto identity = [](const Dim& dim) {
    return std::pair{static_cast<std::uintptr_t>(algebra::offset_of(dim)),
                     reinterpret_cast<std::uintptr_t>(algebra::Access::terms(dim))};
  };
  std::size_t hash = 1;
  for (const Dim& dim : shape) hash = mix(mix(hash, identity(dim).first), identity(dim).second);
  Shape& known = shapes_[slot_of(hash)];
  if (!known.has_rank() || !std::ranges::equal(known, shape, {}, identity, identity)) known = shape;
  return known;
}

}  // namespace strata::detail
