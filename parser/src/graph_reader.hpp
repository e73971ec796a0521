#pragma once

#include "scope.hpp"

namespace strata::parser {

/// Reads the model's main graph into `model.graph`.
void read_main_graph(Model& model);

/// Reads a branch or body. `step` is what it adds to the path in diagnostics.
Graph read_subgraph(const onnx::GraphProto& proto, Captures& captures, std::string_view step);

}  // namespace strata::parser
