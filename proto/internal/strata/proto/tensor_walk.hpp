#pragma once

// Finding every tensor of a model in its bytes, without decoding the rest.

#include <functional>
#include <set>

#include "strata/graph/limits.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::proto {

/// The messages on the way from a model to a tensor.
enum class Part : std::uint8_t { model, training, function, graph, node, attribute, sparse_tensor, tensor };

/// Each subgraph is three messages deep.
inline constexpr std::size_t deepest_part = 3 * limits::nesting + 8;

/// What a field of `parent` holds, if that can lead to a tensor.
[[nodiscard]] std::optional<Part> part_in(Part parent, int field);

/// Gives the fields that take the place of a `TensorProto`'s, or nothing to keep them.
using TensorRewrite = std::function<std::optional<Encoding>(ByteSpan tensor)>;

/// The message with its tensors rewritten, and every other byte as it is. Nothing if no tensor changed.
/// Throws a `Fault` if it is malformed.
std::optional<Encoding> rewrite_tensors(ByteSpan message, Part part, const TensorRewrite& rewrite);

/// The locations of a model's external data. Of a malformed model, those before the fault.
[[nodiscard]] std::set<std::string> external_locations(ByteSpan model);

}  // namespace strata::proto
