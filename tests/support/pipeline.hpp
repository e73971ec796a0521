#pragma once

#include <string>
#include <string_view>

namespace strata::test {

/// Takes bytes through the parser, every pass and the writer, with constant inputs too, and gives the dumps.
/// Whatever the bytes, it must return.
std::string run_pipeline(std::string_view bytes);

}  // namespace strata::test
