#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace strata {

/// The type of a tensor's elements. The numbers are ONNX's; `undefined` means not known.
enum class DataType : std::uint8_t {
  undefined,
  float32,
  uint8,
  int8,
  uint16,
  int16,
  int32,
  int64,
  string,
  boolean,
  float16,
  float64,
  uint32,
  uint64,
  complex64,
  complex128,
  bfloat16,
  float8e4m3fn,
  float8e4m3fnuz,
  float8e5m2,
  float8e5m2fnuz,
  uint4,
  int4,
  float4e2m1,
  float8e8m0,
  uint2,
  int2,
  float6e2m3,
  float6e3m2
};

/// The ONNX name in lower case, such as "float", "double" or "bool".
[[nodiscard]] std::string_view to_string(DataType dtype);
/// The dtype with this ONNX name or number, if there is one.
[[nodiscard]] std::optional<DataType> data_type_named(std::string_view name);
[[nodiscard]] std::optional<DataType> data_type_numbered(std::int64_t number);

/// The bits that one element takes; 0 for strings and for `undefined`.
[[nodiscard]] int bit_width(DataType dtype);
[[nodiscard]] bool is_integer(DataType dtype);
[[nodiscard]] bool is_signed_integer(DataType dtype);
[[nodiscard]] bool is_floating(DataType dtype);

}  // namespace strata
