#pragma once

#include <string>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/parser/parser.hpp"

namespace strata::test {

/// Parses a graph in ONNX text syntax under this opset. The other standard domains, `com.microsoft`,
/// `local` and `custom` are imported too.
Graph parse_graph(int opset, const std::string& graph, const ParseOptions& options = {});

/// Parses `model (inputs) => (y) { body }`.
Graph parse_body(int opset, const std::string& inputs, const std::string& body,
                 const ParseOptions& options = {});

/// An inferred graph whose one layer makes `y` of float inputs with
/// these shapes, and of `list` if it has entries.
Graph one_layer(const Descriptor& descriptor, const std::vector<Shape>& shapes, const Ints& list = {});

/// Every diagnostic, one on a line.
std::string diagnostics_of(const Graph& graph);

/// The type of a value as text or, if the graph has errors or warnings, those.
std::string type_of(const Graph& graph, std::string_view name = "y");

}  // namespace strata::test
