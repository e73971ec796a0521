#pragma once

#include <span>
#include <string_view>

namespace strata::proto {

/// An operator of ONNX Runtime's own, for which libonnx has no schema. Entries are separated by spaces.
struct RuntimeOperator {
  std::string_view name;
  /// `name:type`, with `?` after an optional one's name and `*` after a variadic one's. A type is a
  /// list of dtypes or a key of `types`; inputs with the same key have the same dtype.
  std::string_view inputs;
  int least_outputs;
  int most_outputs;
  /// `name:type`, then `!` if it is required, or `=default`.
  std::string_view attributes;
  /// `key=dtype,dtype`.
  std::string_view types;
  std::string_view domain = "com.microsoft";
};

std::span<const RuntimeOperator> runtime_operators();

}  // namespace strata::proto
