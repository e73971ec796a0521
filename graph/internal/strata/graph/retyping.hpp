#pragma once

#include "strata/graph/graph.hpp"

namespace strata::detail {

/// Runs the rules of single layers of a graph that is being edited, in any order and as often as they change.
/// The graph's diagnostics and requirements mean nothing afterwards.
class Retyping {
 public:
  /// Infers the graph as `strata check` would. It must outlive this and stay in its place.
  explicit Retyping(Graph& graph);
  Retyping(const Retyping&) = delete;
  Retyping& operator=(const Retyping&) = delete;
  ~Retyping();

  /// Adapts a new input or formula to those premises.
  void prepare(const Value& value);
  /// Types the layer's outputs by its inputs as they are now. Returns the error if its rule fails.
  [[nodiscard]] std::optional<Diagnostic> run(const Layer& layer);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace strata::detail
