#pragma once

#include <iosfwd>
#include <string_view>

namespace strata::cli {

/// Every built-in kind of layer with its slots and fields, as "text", "markdown" or "json".
void write_kinds(std::ostream& out, std::string_view format);

}  // namespace strata::cli
