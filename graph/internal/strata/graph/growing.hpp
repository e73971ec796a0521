#pragma once

#include <memory>

#include "strata/graph/premises.hpp"

namespace strata::detail {

/// A graph whose layers are typed as they are appended, so that a rewriter needs no second inference.
///
/// Append to `graph()` in any way (`Graph::add`, `Assembler`, `Copier`), each layer after those that it reads
/// from, and call `infer_appended`. Renaming, declaring and adding outputs are allowed at any time. Any other
/// edit must wait for `finish`.
///
/// Made-up symbols are numbered anew: the original's `u0` and this graph's `u0` are unrelated.
class GrowingGraph {
 public:
  /// How much the graph held at some moment.
  struct Mark {
    std::size_t values;
    std::size_t layers;
    std::size_t diagnostics;
    std::size_t requirements;
    bool is_complete;
  };

  /// Starts as `Assembler::empty_like(original)`. The original must outlive it. Its types need not be
  /// up to date, nor made under the same premises: inputs and formulas that are copied from it are adapted.
  GrowingGraph(const Graph& original, Premises premises);
  /// Starts a subgraph. `original` is a subgraph of a layer that `outer` has typed, so that copies of its
  /// inputs have the types and contents that hold for every run of it, captures included.
  GrowingGraph(GrowingGraph& outer, const Graph& original);
  GrowingGraph(const GrowingGraph&) = delete;
  GrowingGraph& operator=(const GrowingGraph&) = delete;
  ~GrowingGraph();

  [[nodiscard]] Graph& graph() { return graph_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }

  /// Runs the rules of the layers that were appended since the last call, and of their subgraphs.
  /// Returns false if one of them failed: its outputs are unknown, and `diagnostics()` ends with the error.
  bool infer_appended();
  /// Gives the output of an unknown operator, which nothing reads yet, the type of a value that it replaces.
  void give_type(const Value& output, const Type& type);
  /// Records something that a rewrite rests on. It stays when the rules run again.
  void assume(std::string assumption);

  /// Take it when all that was appended is typed.
  [[nodiscard]] Mark mark() const;
  /// Destroys the layers and values that were appended since the mark, with their diagnostics and
  /// requirements. None of them may be an output. Takes time for those alone.
  void undo(const Mark& mark);

  /// The graph, with its requirements and assumptions.
  [[nodiscard]] Graph finish() &&;

 private:
  struct State;

  Graph graph_;
  std::unique_ptr<State> state_;
};

}  // namespace strata::detail
