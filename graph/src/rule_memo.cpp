#include "rule_memo.hpp"

#include <algorithm>
#include <bit>

#include "algebra/terms.hpp"

namespace strata::detail {

namespace {

/// Unlike `==`, this tells a symbol from its namesake with wider bounds.
std::pair<std::uintptr_t, std::uintptr_t> identity(const Dim& dim) {
  return {static_cast<std::uintptr_t>(algebra::offset_of(dim)),
          reinterpret_cast<std::uintptr_t>(algebra::Access::terms(dim))};
}

}  // namespace

RuleMemo::RuleMemo(std::size_t layers) {
  const std::size_t slots = std::bit_ceil(std::clamp<std::size_t>(2 * layers, 2, 4096));
  shift_ = static_cast<unsigned>(std::countl_zero(slots) + 1);
  // A layer adds at most one entry, and so does a slot: entries never move.
  entries_.reserve(std::min(layers, slots));
  by_key_.resize(slots);
  by_shape_.resize(slots);
}

const Facts* RuleMemo::find(const Key& key) const {
  const Entry* entry = by_key_[slot_of(key.hash)];
  const auto words = [](const Key& each) { return std::span{each.words}.first(each.size); };
  return entry && entry->key.hash == key.hash && std::ranges::equal(words(entry->key), words(key))
             ? &entry->facts
             : nullptr;
}

const Facts& RuleMemo::add(const Key& key, const Type& type, const Contents& contents) {
  std::size_t hash = 1;
  for (const Dim& dim : type.shape()) hash = mix(mix(hash, identity(dim).first), identity(dim).second);
  const Entry*& alike = by_shape_[slot_of(hash)];
  const bool is_known =
      alike && std::ranges::equal(alike->facts.type.shape(), type.shape(), {}, identity, identity);
  Facts facts{{type.dtype(), is_known ? alike->facts.type.shape() : type.shape(), type.layout()}, contents};

  Entry*& entry = by_key_[slot_of(key.hash)];
  if (entry) {
    *entry = {key, std::move(facts)};
  } else {
    entry = &entries_.emplace_back(key, std::move(facts));
  }
  alike = entry;
  return entry->facts;
}

}  // namespace strata::detail
