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

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string().erase(0, 1);
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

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
  std::string extension = extension_of(path);
  if (is_among(extension, {"json", "dot", "svg", "png"})) return extension;
  if (is_among(extension, {"pdf", "jpg", "jpeg", "gif", "html"}))
    throw UsageError(text("Strata writes no {}; pictures are svg, png or dot", extension));
  return extension == "gv" ? "dot" : "text";
}

void check_report_path(const std::string& path, const std::string& model) {
  std::error_code absent;
  if (extension_of(path) == "onnx" ||
      (fs::is_regular_file(path, absent) && fs::equivalent(path, model, absent)))
    throw UsageError(
        text("{} is for a model, but this writes a report; only `strata annotate` writes a model", path));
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
