#include "output.hpp"

#include <unistd.h>

#include <algorithm>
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

/// A device, a pipe or an open descriptor cannot be replaced. A link is, as others may share its target.
bool is_stream(const std::string& path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (fs::exists(path) && !fs::is_regular_file(path));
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

std::string format_of(const std::string& path) {
  std::string extension = fs::path{path}.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  for (const std::string_view known : {".json", ".dot", ".svg", ".png"}) {
    if (extension == known) return extension.substr(1);
  }
  return extension == ".gv" ? "dot" : "text";
}

void write_output(const std::string& path, const std::function<void(std::ostream&)>& write) {
  if (path.empty() || path == "-") return write(std::cout);
  try {
    is_stream(path) ? write_file(path, write) : replace_file(path, write);
  } catch (const std::system_error& error) {
    throw UsageError(text("cannot write {}: {}", path, error.code().message()));
  }
}

}  // namespace strata::cli
