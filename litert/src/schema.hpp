#pragma once

// The tables of `schema.fbs`.

#include <climits>
// On macOS this macro has the name of an operator.
#undef ARG_MAX

#include "schema_generated.h"
