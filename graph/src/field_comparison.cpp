#include <algorithm>
#include <bit>

#include "strata/graph/flat_hash.hpp"
#include "strata/graph/kind_table.hpp"

namespace strata::detail {
namespace {

template <class Number>
std::string_view bits_of(const std::vector<Number>& list) {
  return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(Number)};
}

bool same_data(const auto& a, const auto& b) { return a == b; }
bool same_data(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}
bool same_data(const Floats& a, const Floats& b) { return bits_of(a) == bits_of(b); }

/// Copies of one tensor share their shape, and are not read. Data that is absent equals no other.
bool same_data(const Tensor& a, const Tensor& b) {
  return &a.shape() == &b.shape() || (a.has_data() && b.has_data() && a == b);
}

bool same_data(const Fields& a, const Fields& b) {
  return std::ranges::equal(a, b, [](const Field& x, const Field& y) {
    const auto same_value = [&]<class T>(const T& value) { return same_data(value, std::get<T>(y.value)); };
    return x.name == y.name && x.value.index() == y.value.index() && std::visit(same_value, x.value);
  });
}

std::uint64_t hash_data(std::monostate) { return 0; }
std::uint64_t hash_data(std::integral auto number) { return static_cast<std::uint64_t>(number); }
std::uint64_t hash_data(float number) { return std::bit_cast<std::uint32_t>(number); }
std::uint64_t hash_data(const std::string& bytes) { return flat_hash(std::string_view{bytes}); }
std::uint64_t hash_data(const Ints& list) { return flat_hash(bits_of(list)); }
std::uint64_t hash_data(const Floats& list) { return flat_hash(bits_of(list)); }

std::uint64_t hash_data(const Tensor& tensor) {
  return mix(flat_hash(tensor.count()), static_cast<std::uint64_t>(tensor.dtype()));
}

std::uint64_t hash_data(const Strings& list) {
  std::uint64_t state = 0;
  for (const std::string& each : list) state = mix(state, hash_data(each));
  return state;
}

std::uint64_t hash_data(const Fields& fields) {
  std::uint64_t state = 0;
  for (const Field& field : fields)
    state = combine(state, std::visit([](const auto& value) { return hash_data(value); }, field.value));
  return state;
}

}  // namespace

// The 1 keeps leading zeros apart, which `mix` alone would leave at zero.
std::uint64_t combine(std::uint64_t state, std::uint64_t word) { return mix(state + 1, word); }

template <class T>
bool same_plain(const T& a, const T& b) {
  return same_data(a, b);
}

template <class T>
std::uint64_t hash_plain(const T& value) {
  return hash_data(value);
}

#define STRATA_PLAIN_FIELD(T)                   \
  template bool same_plain(const T&, const T&); \
  template std::uint64_t hash_plain(const T&)
STRATA_PLAIN_FIELD(float);
STRATA_PLAIN_FIELD(std::string);
STRATA_PLAIN_FIELD(Ints);
STRATA_PLAIN_FIELD(Floats);
STRATA_PLAIN_FIELD(Strings);
STRATA_PLAIN_FIELD(Tensor);
STRATA_PLAIN_FIELD(Fields);
#undef STRATA_PLAIN_FIELD

}  // namespace strata::detail
