#include "output.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "verb.hpp"

namespace strata::cli {

namespace fs = std::filesystem;

namespace {

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  if (file) file.close();
  if (!file) throw std::system_error(errno, std::generic_category());
}

void replace_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  const fs::path temporary = path.parent_path() / text(".strata-{}.partial", getpid());
  const auto remove = [](const fs::path* left_over) { unlink(left_over->c_str()); };
  const std::unique_ptr<const fs::path, decltype(remove)> remover(&temporary, remove);
  write_file(temporary, write);
  if (fs::exists(path)) fs::permissions(temporary, fs::status(path).permissions());
  fs::rename(temporary, path);
}

}  // namespace

bool is_terminal(Stream stream) {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

bool wants_color(Stream stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

void write_output(const std::string& path, const std::function<void(std::ostream&)>& write) {
  if (path.empty() || path == "-") return write(std::cout);
  try {
    // A device or a pipe cannot be replaced. A link is, but it may lead to a file that others share.
    const bool is_special = fs::exists(path) && (!fs::is_regular_file(path) || path.starts_with("/dev/"));
    is_special ? write_file(path, write) : replace_file(path, write);
  } catch (const std::system_error& error) {
    throw UsageError(text("cannot write {}: {}", path, error.code().message()));
  }
}

}  // namespace strata::cli
