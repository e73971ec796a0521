#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>

namespace strata::proto {

/// Runs `write` on a stream to an `OutputFile`, which replaces none of `keep`, and commits that.
void write_through_stream(const std::filesystem::path& target, std::span<const std::filesystem::path> keep,
                          const std::function<void(std::ostream&)>& write);

}  // namespace strata::proto
