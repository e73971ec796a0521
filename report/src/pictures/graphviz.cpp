#include "pictures/graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>

#include "strata/graph/file_error.hpp"
#include "strata/graph/text.hpp"

extern char** environ;

namespace strata::dot {
namespace {

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

/// A file without a name. Unlike a pipe, it never makes one process wait for the other.
File scratch_file(std::string_view contents) {
  File file{std::tmpfile()};
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw FileError(text("cannot write a temporary file for Graphviz: {}", std::strerror(errno)));
  return file;
}

std::string contents_of(std::FILE* file) {
  std::string contents;
  std::array<char, 1U << 16U> block{};
  const int descriptor = fileno(file);
  for (ssize_t count = 0; (count = pread(descriptor, block.data(), block.size(), std::ssize(contents))) > 0;)
    contents.append(block.data(), static_cast<std::size_t>(count));
  return contents;
}

/// In pixels.
std::uint32_t longest_side_of(std::string_view picture) {
  const auto in_png = [&](std::size_t offset) {
    std::uint32_t number = 0;
    for (const char byte : picture.substr(std::min(offset, picture.size()), 4))
      number = number << 8U | static_cast<unsigned char>(byte);
    return number;
  };
  const auto in_svg = [&](std::string_view attribute) {
    std::uint32_t points = 0;
    if (const std::size_t at = picture.find(attribute); at != std::string_view::npos)
      std::from_chars(picture.data() + at + attribute.size(), picture.data() + picture.size(), points);
    return points / 3 * 4;
  };
  constexpr std::size_t width_at = 16;
  constexpr std::size_t height_at = 20;
  return picture.starts_with('<') ? std::max(in_svg("width=\""), in_svg("height=\""))
                                  : std::max(in_png(width_at), in_png(height_at));
}

}  // namespace

std::string draw_with_graphviz(std::string_view source, std::string_view format) {
  const File input = scratch_file(source);
  const File output = scratch_file("");
  std::string program = "dot";
  std::string option = text("-T{}", format);
  const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(output.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    throw FileError(
        text("{} needs Graphviz, but its `dot` cannot be run from the PATH ({}); "
             "install Graphviz, or choose the format html or dot",
             format, std::strerror(error)));
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
    throw FileError("Graphviz could not draw the picture; draw a part of the graph, or an HTML page");
  return contents_of(output.get());
}

std::string why_hard_to_read(std::string_view picture) {
  constexpr std::uint32_t longest_readable = 8000;
  // Graphviz's limit is 32,767, but its scaling may round down.
  constexpr std::uint32_t longest_bitmap = 32766;
  const std::uint32_t side = longest_side_of(picture);
  if (side >= longest_bitmap && !picture.starts_with('<'))
    return "the picture is too large for a PNG, and was shrunk until it may be too small to read";
  return side <= longest_readable
             ? ""
             : text("the picture is {} pixels long, and too small to read when it is shown whole", side);
}

}  // namespace strata::dot
