#pragma once

#include <string>
#include <string_view>

namespace strata::cli {

/// Has Graphviz's `dot`, from the PATH, draw `source` as "svg" or "png". Throws a `FileError` if it cannot.
[[nodiscard]] std::string draw_with_graphviz(std::string_view source, std::string_view format);

/// Whether a PNG has the longest side that Graphviz gives a bitmap, to which it shrinks any larger one.
[[nodiscard]] bool is_shrunk_bitmap(std::string_view png);

}  // namespace strata::cli
