#pragma once

#include "schema.hpp"

namespace strata::litert {

/// The first version of the operator's kernel that takes these operands and options. An older runtime then
/// refuses just the files that it would get wrong.
[[nodiscard]] int least_version(schema::BuiltinOperator op, const schema::OperatorT& call,
                                const schema::SubGraphT& subgraph);

}  // namespace strata::litert
