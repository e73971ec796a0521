#pragma once

// A pass says what becomes of each layer; the new graph is then built in one sweep.

#include <functional>
#include <variant>

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// A new list of int64s: numbers, or formulas in the input dims.
struct List {
  std::string_view label;
  Dims entries;
};

/// The output of an earlier step.
struct StepResult {
  std::size_t step;
};

using Operand = std::variant<const Value*, List, StepResult>;

/// A new layer with one output.
struct Step {
  Descriptor descriptor;
  std::vector<Operand> inputs;
};

/// New layers in place of one with a single output, which the last of them makes.
using Steps = std::vector<Step>;

/// What becomes of the layers of one graph. All stay, unless it is told otherwise.
class Plan {
 public:
  explicit Plan(const Graph& graph);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  /// What a reader of this value will read.
  [[nodiscard]] const Value* source(const Value* value) const;
  /// The layer that makes that, or null.
  [[nodiscard]] const Layer* producer(const Value* value) const;

  void replace(const Layer& layer, Steps steps);
  /// Puts constants and formulas in place of the layer's outputs, if each `is_literal`.
  bool replace_by_contents(const Layer& layer);
  /// Lets the readers of the layer's output read its input, unless a name or a declared type would be lost.
  /// Layers must be bypassed in order.
  bool bypass(const Layer& layer);
  /// Leaves out the layers and constants that no output needs.
  void drop_unused() { drops_unused_ = true; }

 private:
  friend class Rebuilder;

  struct LayerFate {
    bool is_removed = false;
    Steps steps;
  };
  struct ValueFate {
    const Value* source;
    /// The values whose name and whose declared type it takes.
    const Value* named_as;
    const Value* declared_as;
    bool is_output = false;
  };

  const Graph& graph_;
  std::vector<LayerFate> layers_;
  std::vector<ValueFate> values_;
  bool drops_unused_ = false;
};

/// Has `pass` plan the graph and each of its subgraphs, and returns the inferred result.
[[nodiscard]] Graph rewrite(const Graph& graph, const std::function<void(Plan&)>& pass);

}  // namespace strata::rewriting
