#pragma once

#include <string>
#include <string_view>

namespace strata::test {

/// Bytes to graph to passes to JSON. Whatever the bytes, it must return.
std::string run_pipeline(std::string_view bytes);

}  // namespace strata::test
