#pragma once

// What the command and the Python package check before they call `annotate`. Each refusal is an
// `OptionError`.

#include "strata/parser/annotate.hpp"

namespace strata::writer {

/// Refuses what the copy could not state.
void check_annotation_options(const ParseOptions& options);

/// About external data that a copy at `output` will not find. Refuses an output that would destroy any.
[[nodiscard]] Strings annotation_warnings(const std::filesystem::path& model,
                                          const std::filesystem::path& output);

}  // namespace strata::writer
