#include "pictures/graphviz.hpp"

#include <algorithm>
#include <charconv>
#include <system_error>

#include "strata/graph/file_error.hpp"
#include "strata/graph/text.hpp"
#include "strata/os/process.hpp"

namespace strata::dot {
namespace {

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
  try {
    if (auto picture = os::output_of("dot", text("-T{}", format), source)) return std::move(*picture);
  } catch (const std::system_error& error) {
    throw FileError(
        text("{} needs Graphviz, but its `dot` cannot be run from the PATH ({}); "
             "install Graphviz, or choose the format html or dot",
             format, error.code().message()));
  }
  throw FileError("Graphviz could not draw the picture; draw a part of the graph, or an HTML page");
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
