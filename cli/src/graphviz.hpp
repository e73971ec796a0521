#pragma once

#include <string>
#include <string_view>

namespace strata::cli {

/// Has Graphviz's `dot`, from the PATH, draw `source` as "svg" or "png". Throws a `FileError` if it cannot.
[[nodiscard]] std::string draw_with_graphviz(std::string_view source, std::string_view format);

}  // namespace strata::cli
