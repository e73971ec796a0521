#pragma once

#include "loading.hpp"

namespace strata::cli {

/// For a model that fails with these options: notes on the requirements that --dim breaks, and on
/// the nearest sizes that work. None if the sizes are not the cause.
std::vector<Diagnostic> advise_on_sizes(const Source& source, const ParseOptions& options);

/// For a sound graph: a diagnostic for each requirement that some of its sizes may break, and one if the list
/// may be incomplete.
std::vector<Diagnostic> open_requirements(const Graph& graph, Severity severity);

}  // namespace strata::cli
