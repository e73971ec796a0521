#pragma once

#include "strata/graph/type.hpp"

namespace strata::detail {

/// Whether no value can have both types.
bool contradicts(const Type& inferred, const Type& declared);

/// `inferred`, with what it leaves unknown taken from `declared`; nothing if that adds nothing.
std::optional<Type> fill_from(const Type& inferred, const Type& declared);

}  // namespace strata::detail
