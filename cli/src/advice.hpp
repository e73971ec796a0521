#pragma once

#include "loading.hpp"

namespace strata::cli {

/// For a model that fails with these options: notes on the requirements that --dim breaks, and on
/// the nearest sizes that work. None if the sizes are not the cause.
std::vector<Diagnostic> advise_on_sizes(Source& source, const ParseOptions& options);

}  // namespace strata::cli
