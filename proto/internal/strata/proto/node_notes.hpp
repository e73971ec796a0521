#pragma once

#include "strata/proto/wire.hpp"

namespace strata::proto {

/// What the `metadata_props` of a well-formed `NodeProto` hold under `key`, where it lies; empty if nothing.
[[nodiscard]] std::string_view node_metadata(ByteSpan node, std::string_view key);

}  // namespace strata::proto
