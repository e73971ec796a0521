#pragma once

// One sweep over one graph or subgraph.
//
// The original is only read. Each of its values is bound to a value of the new graph that stands for it, and
// that value is held once for every reader that the sweep has yet to reach. So the counts in `Liveness` are
// those of the finished graph, were no further pattern to apply. Nothing is erased before the end: a replaced
// layer just loses its readers, and with it whatever only it read.

#include "rewriter/liveness.hpp"
#include "rewriter/run.hpp"
#include "rewriter/shape_materializer.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/growing.hpp"

namespace strata::rewriting {

class Sweep {
 public:
  struct Result {
    Graph graph;
    /// Whether a layer was replaced, so that another sweep may find more.
    bool has_rewrites;
    /// Whether anything was erased, so that the graph's findings are out of date.
    bool has_erasures;
  };

  /// The original's layers must be in order.
  Sweep(Run& run, const Graph& original);
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  /// Nothing if the graph has errors.
  [[nodiscard]] std::optional<Result> run() &&;

  // For the planners of sizes and views.

  [[nodiscard]] const Graph& graph() const { return growing_.graph(); }
  [[nodiscard]] bool has(SizeOperator wanted) { return run_.has(wanted); }
  [[nodiscard]] ShapeMaterializer& materializer() { return materializer_; }
  /// The sweep of the graph around this one, or null.
  [[nodiscard]] Sweep* outer() const { return enclosure_ ? &enclosure_->sweep : nullptr; }
  /// Whether a new layer may read it without bringing a layer back, or the one that is being replaced.
  [[nodiscard]] bool is_at_hand(const Value& value) const;
  /// Whether the layer is the copy of one that makes an output of the graph.
  [[nodiscard]] bool makes_output(const Layer& root) const;

  Values add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
             std::vector<Graph> subgraphs);
  const Value* add_constant(const Tensor& tensor);
  /// The input through which this subgraph reads a value of the graph around it.
  const Value* capture(const Value* outer_value);

 private:
  friend class strata::Rewriter;

  /// Where a subgraph lies.
  struct Enclosure {
    Sweep& sweep;
    const Layer& layer;
    /// What the layer's subgraphs capture: its last `first_captures` inputs, then what they have asked for.
    Values captures;
    std::size_t first_captures;
  };

  /// Of a value of the original.
  struct Binding {
    const Value* value = nullptr;
    std::uint32_t readers = 0;
    bool is_output = false;
  };

  /// What a new value is to others.
  struct Kin {
    const Value* original = nullptr;
    const Value* predecessor = nullptr;
    /// Set once its layer is replaced; to null, if nothing read it.
    std::optional<const Value*> successor{};
  };

  /// A pattern that is at work on a layer.
  struct Attempt {
    const Layer* root;
    const Pattern* pattern;
    const Layer* credited = nullptr;
  };

  Sweep(Enclosure& enclosure, const Graph& original);

  Graph& built() { return growing_.graph(); }
  [[nodiscard]] Kin kin(const Value& value) const {
    return value.index() < kin_.size() ? kin_[value.index()] : Kin{};
  }
  Kin& edit_kin(const Value& value);
  [[nodiscard]] std::uint32_t readers_to_come(const Value* original) const {
    return original ? bindings_[original->index()].readers : 0;
  }

  // sweep.cpp: the walk over the original.
  std::vector<bool> count_readers();
  void copy_inputs();
  const Value* counterpart(const Value* original);
  void visit(const Layer& original, bool is_needed);
  void copy_and_offer(const Layer& original, const Values& inputs, bool is_needed);
  void bind(const Value& original, const Value* value, const Value* own_copy);
  [[nodiscard]] bool needs_identity(const Value& original, const Value& value, const Value* own_copy) const;
  [[nodiscard]] bool can_stand_for_visited(const Values& values);
  void rebind_output(const Value& output, const Value* value);
  void add_outputs();
  void note_equal_axes(std::span<const Layer* const> dead);
  Result finish();

  // replacing.cpp: new layers, and the patterns.
  [[nodiscard]] std::optional<Values> common_outputs(std::uint64_t hash, const Descriptor& descriptor,
                                                     const Values& inputs, std::size_t outputs);
  Values add_copy(const Layer& layer, const Values& inputs);
  const Layer* append(const Descriptor& descriptor, const Values& inputs, const Values& outputs,
                      std::vector<Graph> subgraphs);
  void undo(const detail::GrowingGraph::Mark& mark);
  Values place(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
               const std::function<const Layer*()>& append);
  Support ask_target(const Descriptor& descriptor, const Values& inputs, std::size_t outputs, Demand demand);
  /// Each of these returns nothing if the layer stays.
  std::optional<Values> offer(const Layer& root);
  std::optional<Values> attempt(const Pattern& pattern, const Layer& root);
  void check_types(const Layer& root, const Values& results) const;
  void type_unknown_operators(const Layer& root, const Values& results, std::size_t first_new);
  [[nodiscard]] std::vector<const Layer*> new_layers(const Values& results, std::size_t first_new) const;
  [[nodiscard]] Support check_target(const Layer& root, std::span<const Layer* const> layers,
                                     Demand demand) const;
  [[nodiscard]] bool rounding_matters();
  void release_held(std::size_t kept);
  [[nodiscard]] Location place_of_root() const;

  // translating.cpp: a translation in place of the patterns.
  bool translate(const Layer& original, const Values& inputs);
  const Value* restored(const Value& original, const Value* value);

  // nesting.cpp: subgraphs.
  std::optional<Values> rewrite_subgraphs(const Layer& layer);
  void bind_captures();
  const Value* add_capture(const Value& outer_value);

  Run& run_;
  const Graph& original_;
  Enclosure* enclosure_ = nullptr;
  detail::GrowingGraph growing_;
  Rewriter rewriter_{*this};
  ShapeMaterializer materializer_{*this};
  Naming naming_{run_.names, built()};
  Liveness liveness_;
  CommonSubexpressions subexpressions_;
  detail::FlatMap<const void*, const Value*> constants_;
  std::vector<Binding> bindings_;
  std::vector<Kin> kin_;
  /// What `Rewriter::note_equal` was told.
  detail::FlatMap<const Value*, const Value*> later_equals_;
  /// By the original's layers. It is worked out when a pattern first asks.
  std::optional<std::vector<bool>> rounding_matters_;

  const Layer* visited_ = nullptr;
  /// The copy of the visited layer, if it is an `Identity` whose input cannot stand for its output.
  const Layer* needed_identity_ = nullptr;
  /// Outermost first.
  std::vector<Attempt> attempts_;
  /// The layer that the last rewrite of the visited layer credited.
  const Layer* credited_ = nullptr;
  /// What the patterns at work have added. It counts as read until they are done, since they may yet use it.
  Values held_;
  /// True for the layers that a pattern added in vain. Another may get one as a common subexpression.
  detail::FlatMap<const Layer*, bool> is_discarded_;
  bool has_rewrites_ = false;

  /// The input for each captured value, and the constants that stand for such inputs during the sweep.
  detail::FlatMap<const Value*, const Value*> captured_;
  std::vector<std::pair<const Value*, const Value*>> borrowed_;
};

}  // namespace strata::rewriting
