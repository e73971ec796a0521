#pragma once

#include "strata/parser/annotate.hpp"

namespace strata::writer {

/// Throws an `OptionError` for what an annotated copy could not express.
void check_annotation_options(const ParseOptions& options);

}  // namespace strata::writer
