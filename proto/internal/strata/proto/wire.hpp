#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace strata::proto {

using ByteSpan = std::span<const std::byte>;

inline std::string_view as_text(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// One field of a protobuf message, where it lies.
struct WireField {
  int number;
  /// Whether it has a length, as messages, strings and packed lists do.
  bool delimited;
  /// From its tag to its end.
  ByteSpan whole;
  /// What follows the length.
  ByteSpan payload;
};

/// Takes the first field off the front of `message`, without touching its payload.
/// Throws a `Fault`: `truncated` if the field runs past the end, else `malformed`.
WireField take_field(ByteSpan& message);

}  // namespace strata::proto
