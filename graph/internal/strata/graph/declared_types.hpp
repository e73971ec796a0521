#pragma once

#include "strata/graph/type.hpp"

namespace strata::detail {

/// Whether no value can have both types.
bool contradicts(const Type& inferred, const Type& declared);

/// `inferred`, with what it leaves unknown taken from `declared`; nothing if that adds nothing.
std::optional<Type> fill_from(const Type& inferred, const Type& declared);

/// `declared`, without the rank and dims that may be untrue of a value of the type `possible`.
Type without_claims_against(const Type& possible, const Type& declared);

/// `declared`, without the dims that are named only in declarations.
Type without_own_symbols(const Type& declared);

[[nodiscard]] Type without_shapes(const Type& declared);

}  // namespace strata::detail
