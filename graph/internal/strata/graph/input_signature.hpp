#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "strata/graph/type.hpp"

namespace strata::detail {

/// The containers that an operator's type constraints can name.
enum class Wrapping : std::uint8_t { tensor, sequence, optional, optional_sequence, map };

/// What an ONNX operator allows in one input.
struct InputSignature {
  static constexpr int no_group = -1;
  static constexpr int max_groups = 16;

  std::string_view name;
  bool optional;
  /// Inputs in one group have one dtype.
  int group;
  /// For each `Wrapping`, a bit for each dtype that it may hold.
  std::array<std::uint32_t, 5> dtypes;
};

}  // namespace strata::detail
