#pragma once

#include <memory>
#include <string>

#include "strata/passes/backend.hpp"

namespace strata::cli {

/// The backend that a JSON file describes. Throws a `UsageError` that names the file.
std::unique_ptr<Backend> load_backend(const std::string& path);

}  // namespace strata::cli
