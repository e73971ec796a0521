#pragma once

// The hashes of `FlatMap`'s keys. Unlike `std::hash`, each bit of them depends on the whole key. Another
// kind of key brings its own `flat_hash`, in its own namespace.

#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <tuple>

namespace strata::detail {

/// Folds the two halves of a full product into one.
inline std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const __uint128_t product = static_cast<__uint128_t>(state ^ word) * golden_ratio;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}

/// An address, which the loader varies, so that a model cannot be made of names that always collide.
inline std::uint64_t hash_seed() {
  static constexpr char anchor = 0;
  return reinterpret_cast<std::uintptr_t>(&anchor);
}

inline std::uint64_t flat_hash(std::integral auto number) {
  return mix(mix(hash_seed(), static_cast<std::uint64_t>(number)), 0);
}

/// A `char*` is left out, as it is text.
template <class Object>
  requires(!std::same_as<Object, char>)
std::uint64_t flat_hash(const Object* address) {
  return flat_hash(reinterpret_cast<std::uintptr_t>(address));
}

inline std::uint64_t flat_hash(std::string_view bytes) {
  constexpr std::size_t step = sizeof(std::uint64_t);
  const auto word_at = [&](std::size_t offset) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + offset, step);
    return word;
  };
  std::uint64_t state = mix(hash_seed(), bytes.size());
  std::uint64_t last = 0;
  if (bytes.size() < step) {
    for (const char byte : bytes) last = last << 8U | static_cast<unsigned char>(byte);
  } else {
    for (std::size_t offset = 0; offset + step < bytes.size(); offset += step)
      state = mix(state, word_at(offset));
    last = word_at(bytes.size() - step);
  }
  return mix(mix(state, last), 0);
}

template <class... Parts>
std::uint64_t flat_hash(const std::tuple<Parts...>& key) {
  std::uint64_t state = 0;
  std::apply([&](const Parts&... part) { ((state = mix(state, flat_hash(part))), ...); }, key);
  return state;
}

}  // namespace strata::detail
