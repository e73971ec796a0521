#pragma once

// Layers by the names that ONNX and the model have for them.

#include "strata/passes/match.hpp"

namespace strata {

/// The layer's ONNX operator or, if a rewrite made it, one that expresses it. Empty if none does.
[[nodiscard]] std::string operator_of(const Layer& layer);
/// The attributes of that operator by ONNX's names, with the defaults, and without graphs and types.
[[nodiscard]] Fields attributes_of(const Layer& layer);

/// Each is a glob, in which `*` stands for any text and `?` for one character.
struct LayerQuery {
  std::string kind = "*";
  std::string op = "*";
  std::string name = "*";
};

/// The layers that match all three, in the graph's order. Those in subgraphs are not among them.
[[nodiscard]] std::vector<const Layer*> find_layers(const Graph& graph, const LayerQuery& query);

namespace match {

/// A test for `AnyLayer`: whether a layer is this operator, with these attributes among its own.
/// Throws `std::invalid_argument` for an operator that ONNX's own domain lacks, and for an attribute that
/// the operator does not have, or has as an input.
[[nodiscard]] std::function<bool(const Layer&)> is_operator(const std::string& type, Fields attributes = {},
                                                            const std::string& domain = "");

}  // namespace match
}  // namespace strata
