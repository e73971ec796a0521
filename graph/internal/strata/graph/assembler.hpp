#pragma once

#include "strata/graph/graph.hpp"
#include "strata/graph/input_signature.hpp"
#include "strata/graph/origin.hpp"
#include "strata/graph/premises.hpp"

namespace strata::detail {

/// Everything that makes up a layer.
struct LayerParts {
  Descriptor descriptor;
  std::string_view name{};
  /// Must outlive the graph, or come from `Assembler::keep`; so must `path`.
  std::string_view op_type{};
  std::string_view path{};
  std::span<const Value* const> inputs{};
  /// Empty, or one for each input.
  std::span<const InputSignature* const> signatures{};
  /// Values that are still undefined.
  std::span<const Value* const> outputs{};
  std::vector<Graph> subgraphs{};
  /// Its node or, if it replaces other layers, all of theirs.
  std::span<const Origin> origins{};
};

/// Builds a graph in any order: a value can be read before it is defined. For the parser and passes.
struct Assembler {
  /// A copy of the text that lives as long as the graph.
  static std::string_view keep(Graph& graph, std::string_view text);
  static void reserve(Graph& graph, std::size_t layers, std::size_t values);

  static const Value* add_undefined(Graph& graph, std::string_view name);
  /// A copy of another graph's value; undefined, if a layer computes it there.
  static const Value* add_copy(Graph& graph, const Value& value);
  static void define_input(Graph& graph, const Value* value, Type type);
  /// On an input, this sets the default.
  static void define_constant(Graph& graph, const Value* value, Tensor tensor);
  static const Layer* add_layer(Graph& graph, LayerParts parts);
  /// A copy of another graph's layer, between these values.
  static const Layer* add_copy(Graph& graph, const Layer& layer, std::span<const Value* const> inputs,
                               std::span<const Value* const> outputs);

  /// An input whose dtype the signature of the layer's operator does not list, or null.
  static const Value* unlisted_input(const Layer& layer);

  /// Sorts the layers, and returns whether that was possible.
  static bool sort(Graph& graph);

  /// Records a diagnostic that stays when the rules run again.
  static void report(Graph& graph, Diagnostic diagnostic);
  /// An empty graph with the name, origin, model information and lasting diagnostics of `graph`.
  static Graph empty_like(const Graph& graph);
  /// Makes the assumptions of `original` stay with `graph` when its rules run again.
  static void inherit_assumptions(Graph& graph, const Graph& original);
  /// Adds one that stays in the same way.
  static void assume(Graph& graph, std::string assumption);
  /// Gives a part of `whole` its assumptions, and the requirements of the layers that the part has.
  static void share_findings(Graph& part, const Graph& whole);
  static Premises premises(const Graph& graph);
  static void set_model(Graph& graph, ModelInfo model);
  static void set_origin(Graph& graph, GraphOrigin origin);
  static const GraphOrigin& origin(const Graph& graph);
  static std::span<const Origin> origins(const Layer& layer) { return {layer.origins_, layer.origin_count_}; }
  static std::span<Graph> subgraphs(Graph& graph, const Layer* layer);

  /// `name` must live as long as the graph, and the origins must be of layers that it has.
  static void relabel(Graph& graph, const Layer* layer, std::string_view name,
                      std::span<const Origin> origins);
  /// Declares a type that holds under the premises of a saved model, so that rewrites may rest on it.
  static void declare_proven(Graph& graph, const Value* value, const Type& type);
  /// Changes each dim of the inputs, formulas and declared types, in subgraphs too. It then needs `infer()`.
  static void map_dims(Graph& graph, const std::function<Dim(const Dim&)>& change);
  /// Removes inputs, constants and formulas that nothing reads. Takes time for the whole graph.
  static void erase_values(Graph& graph, const Values& values);
};

}  // namespace strata::detail
