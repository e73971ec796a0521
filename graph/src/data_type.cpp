#include "strata/graph/data_type.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace strata {
namespace {

enum class Family : std::uint8_t { other, signed_integer, unsigned_integer, floating };
using enum Family;

struct Traits {
  std::string_view name;
  int bits;
  Family family;
};

constexpr auto all_traits = std::to_array<Traits>({
    {"undefined", 0, other},
    {"float", 32, floating},
    {"uint8", 8, unsigned_integer},
    {"int8", 8, signed_integer},
    {"uint16", 16, unsigned_integer},
    {"int16", 16, signed_integer},
    {"int32", 32, signed_integer},
    {"int64", 64, signed_integer},
    {"string", 0, other},
    {"bool", 8, other},
    {"float16", 16, floating},
    {"double", 64, floating},
    {"uint32", 32, unsigned_integer},
    {"uint64", 64, unsigned_integer},
    {"complex64", 64, other},
    {"complex128", 128, other},
    {"bfloat16", 16, floating},
    {"float8e4m3fn", 8, floating},
    {"float8e4m3fnuz", 8, floating},
    {"float8e5m2", 8, floating},
    {"float8e5m2fnuz", 8, floating},
    {"uint4", 4, unsigned_integer},
    {"int4", 4, signed_integer},
    {"float4e2m1", 4, floating},
    {"float8e8m0", 8, floating},
    {"uint2", 2, unsigned_integer},
    {"int2", 2, signed_integer},
    {"float6e2m3", 6, floating},
    {"float6e3m2", 6, floating},
});

const Traits& traits(DataType dtype) { return all_traits.at(static_cast<std::size_t>(dtype)); }

}  // namespace

std::string_view to_string(DataType dtype) { return traits(dtype).name; }

std::optional<DataType> data_type_named(std::string_view name) {
  return data_type_numbered(std::ranges::find(all_traits, name, &Traits::name) - all_traits.begin());
}

std::optional<DataType> data_type_numbered(std::int64_t number) {
  if (number < 1 || std::cmp_greater_equal(number, all_traits.size())) return std::nullopt;
  return static_cast<DataType>(number);
}

int bit_width(DataType dtype) { return traits(dtype).bits; }
bool is_integer(DataType dtype) {
  return is_signed_integer(dtype) || traits(dtype).family == unsigned_integer;
}
bool is_signed_integer(DataType dtype) { return traits(dtype).family == signed_integer; }
bool is_floating(DataType dtype) { return traits(dtype).family == floating; }

}  // namespace strata
