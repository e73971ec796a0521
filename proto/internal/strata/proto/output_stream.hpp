#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>

namespace strata::proto {

/// Runs `write` on a stream to an `OutputFile`, and commits that. It replaces none of `keep`, and no file
/// that a model reads its weights from.
void write_through_stream(const std::filesystem::path& target, std::span<const std::filesystem::path> keep,
                          const std::function<void(std::ostream&)>& write);

}  // namespace strata::proto
