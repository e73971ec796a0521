#pragma once

#include "strata/parser/parser.hpp"
#include "strata/proto/messages.hpp"

namespace strata::parser {

/// The size of an input dim whose name is a formula, such as `past + seq`, in dims that the options fix.
[[nodiscard]] std::optional<std::int64_t> size_by_formula(const std::string& name,
                                                          const onnx::GraphProto& graph,
                                                          const ParseOptions& options);

}  // namespace strata::parser
