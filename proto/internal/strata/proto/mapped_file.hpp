#pragma once

#include <filesystem>

#include "strata/graph/tensor.hpp"

namespace strata::proto {

/// A file's bytes, read from disk only as they are touched. A pipe or a small file is read whole.
/// Throws `std::system_error`.
Bytes map_file(const std::filesystem::path& path);

}  // namespace strata::proto
