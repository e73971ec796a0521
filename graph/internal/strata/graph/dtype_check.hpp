#pragma once

#include "strata/graph/graph.hpp"
#include "strata/graph/input_signature.hpp"

namespace strata::detail {

/// True for a dtype that is not known.
[[nodiscard]] bool allows(const InputSignature& signature, const Type& type);

/// Throws a `Fault` unless each input has a type that its signature allows. The last `outputs` of them are
/// outputs.
void check_dtypes(std::span<const Value* const> inputs, std::span<const InputSignature* const> signatures,
                  std::size_t outputs = 0);

}  // namespace strata::detail
