#include "backend_file.hpp"

#include <cstring>
#include <fstream>
#include <sstream>

#include "loading.hpp"
#include "strata/passes/backend_description.hpp"

namespace strata::cli {

std::unique_ptr<Backend> load_backend(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  file.peek();  // A folder opens, and fails only when it is read.
  if (file.fail()) throw UsageError(text("cannot read '{}': {}", path, std::strerror(errno)));
  const std::string description = (std::ostringstream{} << file.rdbuf()).str();
  refuse_utf16(path, description);
  try {
    return parse_backend(description);
  } catch (const DescriptionError& error) {
    throw UsageError(text("{}: {}", path, error.what()));
  }
}

}  // namespace strata::cli
