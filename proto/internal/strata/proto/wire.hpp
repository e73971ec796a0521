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

/// What comes before a field's payload. A field without a length is all header.
struct FieldHeader {
  int number;
  bool delimited;
  std::size_t size;
  std::size_t length;
};

/// Of the first field of a message of `left` bytes, which begins with `start`. Throws as `take_field` does.
[[nodiscard]] FieldHeader read_field_header(ByteSpan start, std::size_t left);

WireField take_any_field(ByteSpan& message);

/// Takes the first field off the front of `message`, without touching its payload.
/// Throws a `Fault`: `truncated` if the field runs past the end, else `malformed`.
[[gnu::always_inline]] inline WireField take_field(ByteSpan& message) {
  // Nearly every field has a tag of one byte and a length of one or two.
  if (message.size() < 3) return take_any_field(message);
  const auto byte = [&](std::size_t i) { return std::to_integer<std::size_t>(message[i]); };
  const std::size_t header = byte(1) < 0x80 ? 2 : 3;
  const std::size_t length = header == 2 ? byte(1) : byte(1) - 0x80 + byte(2) * 0x80;
  const bool is_plain = (byte(0) & 0x87U) == 2 && byte(0) != 2 && byte(header - 1) < 0x80;
  if (!is_plain || header + length > message.size()) return take_any_field(message);
  const WireField field{static_cast<int>(byte(0) >> 3U), true, message.first(header + length),
                        message.subspan(header, length)};
  message = message.subspan(header + length);
  return field;
}

/// Throws as `take_field` does, unless these are the fields of a message. It does not look into them.
inline void check_fields(ByteSpan message) {
  while (!message.empty()) take_field(message);
}

struct NumberField {
  int number;
  int value;
};

/// Takes the first field off the front of `message`, if it is a varint below 2^28 with a tag of one byte.
inline std::optional<NumberField> take_small_number(ByteSpan& message) {
  const auto byte = [&](std::size_t i) { return std::to_integer<unsigned>(message[i]); };
  if ((byte(0) & 0x87U) != 0) return std::nullopt;
  unsigned value = 0;
  for (std::size_t i = 1; i < message.size() && i <= 4; ++i) {
    value |= (byte(i) & 0x7FU) << (7 * (i - 1));
    if (byte(i) >= 0x80) continue;
    const NumberField field{static_cast<int>(byte(0) >> 3U), static_cast<int>(value)};
    message = message.subspan(i + 1);
    return field;
  }
  return std::nullopt;
}

}  // namespace strata::proto
