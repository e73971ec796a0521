#pragma once

#include <string>
#include <string_view>

namespace strata::dot {

/// Has Graphviz's `dot`, from the PATH, draw `source` as "svg" or "png". Throws a `FileError` if it cannot.
[[nodiscard]] std::string draw_with_graphviz(std::string_view source, std::string_view format);

/// For what Graphviz has drawn: why it is too small to read, or nothing if it is not.
[[nodiscard]] std::string why_hard_to_read(std::string_view picture);

}  // namespace strata::dot
