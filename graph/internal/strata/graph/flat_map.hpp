#pragma once

// Hash tables for the hot paths, which allocate nothing per entry. Entries lie in one vector, in the
// order of their insertion, so a walk gives the same result in every run. None can be erased, and an
// insertion moves the others: a pointer or a reference to an entry lasts only until the next one.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "strata/graph/flat_hash.hpp"

namespace strata::detail {

/// A key may be looked up as any type that hashes and compares like it, such as a string's view.
template <class Key, class Mapped>
class FlatMap {
 public:
  using Entry = std::pair<Key, Mapped>;

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

  void reserve(std::size_t count) {
    entries_.reserve(count);
    if (!has_room_for(count)) make_room_for(count);
  }

  /// Null if the key is absent.
  [[nodiscard]] const Mapped* find(const auto& key) const {
    if (empty()) return nullptr;
    const Slot& slot = slots_[place_of(key, hash_of(key))];
    return slot.is_free() ? nullptr : &entries_[slot.entry].second;
  }
  [[nodiscard]] Mapped* find(const auto& key) { return const_cast<Mapped*>(std::as_const(*this).find(key)); }
  [[nodiscard]] bool contains(const auto& key) const { return find(key) != nullptr; }

  /// If the key is absent, adds the `Entry` that `make` returns. That must have an equal key, and `make`
  /// must leave this map alone.
  Mapped& find_or_add(const auto& key, const auto& make) {
    if (!has_room_for(size() + 1)) make_room_for(size() + 1);
    const std::uint32_t hash = hash_of(key);
    Slot& slot = slots_[place_of(key, hash)];
    if (slot.is_free()) {
      entries_.push_back(make());
      slot = {hash, static_cast<std::uint32_t>(size() - 1)};
    }
    return entries_[slot.entry].second;
  }

  Mapped& operator[](const auto& key) {
    return find_or_add(key, [&] { return Entry{key, Mapped{}}; });
  }

  /// Whether the key was new. If it was not, nothing changes.
  bool insert(const auto& key, Mapped mapped) {
    const std::size_t before = size();
    find_or_add(key, [&] { return Entry{key, std::move(mapped)}; });
    return size() > before;
  }

 private:
  struct Slot {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t hash = 0;
    std::uint32_t entry = none;

    [[nodiscard]] bool is_free() const { return entry == none; }
  };

  static std::uint32_t hash_of(const auto& key) { return static_cast<std::uint32_t>(flat_hash(key)); }

  /// At least half of the slots stay free, which keeps the runs of taken ones short.
  [[nodiscard]] bool has_room_for(std::size_t count) const { return 2 * count <= slots_.size(); }

  /// The slot that holds the key, or the free one where it belongs.
  [[nodiscard]] std::size_t place_of(const auto& key, std::uint32_t hash) const {
    return first_slot(hash, [&](const Slot& slot) {
      return slot.is_free() || (slot.hash == hash && entries_[slot.entry].first == key);
    });
  }

  [[nodiscard]] std::size_t first_slot(std::uint32_t hash, const auto& is_wanted) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (!is_wanted(slots_[place])) place = (place + 1) & mask;
    return place;
  }

  void make_room_for(std::size_t count) {
    constexpr std::size_t fewest_slots = 16;
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::bit_ceil(std::max(2 * count, fewest_slots))));
    for (const Slot& slot : old) {
      if (!slot.is_free())
        slots_[first_slot(slot.hash, [](const Slot& each) { return each.is_free(); })] = slot;
    }
  }

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;
};

template <class Key>
class FlatSet {
 public:
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] bool contains(const auto& key) const { return keys_.contains(key); }
  void reserve(std::size_t count) { keys_.reserve(count); }
  /// Whether the key was new.
  bool insert(const auto& key) { return keys_.insert(key, {}); }

 private:
  FlatMap<Key, std::monostate> keys_;
};

}  // namespace strata::detail
