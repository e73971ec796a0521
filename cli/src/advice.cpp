#include "advice.hpp"

namespace strata::cli {

std::vector<Diagnostic> advise_on_sizes(Source& /*source*/, const ParseOptions& /*options*/) { return {}; }

}  // namespace strata::cli
