#pragma once

#include "strata/proto/wire.hpp"

namespace strata::proto {

/// Throws a `Fault` that says what the bytes are, if they are recognizably not an ONNX model.
void refuse_other_formats(ByteSpan bytes);

/// Whether the bytes start as most models do: with an IR version and the name of a producer.
bool starts_with_producer(ByteSpan bytes);

/// Whether the bytes start as text does. A binary model has control characters in its first fields.
bool is_text(ByteSpan bytes);

/// Without the byte order mark that some editors put first.
inline std::string_view without_bom(std::string_view source) {
  return source.starts_with("\xEF\xBB\xBF") ? source.substr(3) : source;
}

}  // namespace strata::proto
