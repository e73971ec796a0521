#pragma once

#include "strata/report/arguments.hpp"

namespace strata::cli {

using report::assignments_in;
using report::split;
using report::split_assignment;

}  // namespace strata::cli
