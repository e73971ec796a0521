#pragma once

#include "strata/report/option_names.hpp"

namespace strata::python {

constexpr report::OptionNames keyword_names{.around = "`around`",
                                            .depth = "`depth`",
                                            .backend = "`backend`",
                                            .sizes = "`dims` or `shapes`",
                                            .ignore_declared = "`ignore_declared`",
                                            .support = "`support`"};

}  // namespace strata::python
