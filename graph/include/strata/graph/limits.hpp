#pragma once

#include <cstddef>
#include <cstdint>

/// What Strata is prepared to handle. Each limit is far above what real models need.
namespace strata::limits {

/// Subgraphs and function calls inside each other. A deeper model is refused.
inline constexpr std::size_t nesting = 100;
/// Nodes after functions are inlined. A larger model is refused.
inline constexpr std::size_t nodes = 2'000'000;
/// Axes of one tensor. A higher rank is refused.
inline constexpr std::size_t rank = 64;
/// Elements of a tensor, or items of a sequence, that are tracked. Longer contents are unknown.
inline constexpr std::size_t contents = 1024;
/// Bytes, over a whole model, for contents of more than 16 elements. Past this, such contents are unknown.
inline constexpr std::size_t contents_memory = std::size_t{64} << 20U;
/// Symbols and operations in one formula. A larger formula is unknown.
inline constexpr std::size_t expression = 512;
/// The largest size of a named input dim, unless the caller gives a range.
inline constexpr std::int64_t input_dim = 2'147'483'647;

}  // namespace strata::limits
