#pragma once

// All of Strata. The headers of each folder can also be included one by one.

#include "strata/graph/graph.hpp"
#include "strata/graph/inference.hpp"
#include "strata/layers/layers.hpp"
#include "strata/parser/parser.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/dump.hpp"
