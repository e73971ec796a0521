#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

#include "strata/graph/graph.hpp"

namespace strata {

/// Writes a file that is made from a graph, such as a model in a format of your own. At each moment `path` is
/// the old file or the whole new one. Throws a `FileError` if it cannot be written, or if it is the graph's
/// model or one of its files of weights.
void write_file(const Graph& graph, const std::filesystem::path& path,
                const std::function<void(std::ostream&)>& write);

}  // namespace strata
