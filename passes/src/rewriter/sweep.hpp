#pragma once

// One sweep over one graph or subgraph.
//
// The original is only read. Each of its values is bound to a value of the new graph that equals it, and that
// value is held once for every reader that the sweep has yet to reach. So the counts in `Liveness` are those
// of the finished graph, were no further pattern to apply. Nothing is erased before the end: a replaced layer
// just loses its readers, and with it whatever only it read.

#include "rewriter/common_subexpressions.hpp"
#include "rewriter/empty_axes.hpp"
#include "rewriter/growth_budget.hpp"
#include "rewriter/liveness.hpp"
#include "rewriter/names.hpp"
#include "rewriter/shape_materializer.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/growing.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// What all sweeps of one call of `rewrite` share.
struct Run {
  Run(const Graph& graph, const std::vector<Pattern>& all, const RewriteOptions& given);

  [[nodiscard]] std::span<const Pattern* const> patterns_for(std::string_view kind) const {
    const auto* own = by_kind.find(kind);
    return own ? *own : for_any_kind;
  }

  const Graph& model;
  const RewriteOptions& options;
  std::int64_t opset;
  Names names;
  EqualTensors tensors;
  /// Each of these is worked out when a pattern first asks.
  std::optional<GrowthBudget> growth_budget;
  std::optional<EmptyAxes> empty_axes;
  detail::FlatMap<std::string_view, std::vector<const Pattern*>> by_kind;
  std::vector<const Pattern*> for_any_kind;
  std::vector<Rewrite> made;
  std::vector<Rewrite> declined;
};

/// The opset of ONNX's own domain that the graph's model imports; a recent one if there is none.
[[nodiscard]] std::int64_t opset_of(const Graph& graph);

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
  Sweep(Run& run, const Graph& original, detail::Premises premises);
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  /// Nothing if the graph has errors.
  [[nodiscard]] std::optional<Result> run() &&;

  // For the built-in patterns, and for `Rewriter`.

  [[nodiscard]] static Sweep& of(Rewriter& rewriter) { return rewriter.sweep_; }

  [[nodiscard]] const Graph& graph() const { return growing_.graph(); }
  [[nodiscard]] std::int64_t opset() const { return run_.opset; }
  [[nodiscard]] bool merges() const { return run_.options.merge; }
  [[nodiscard]] ShapeMaterializer& materializer() { return materializer_; }
  [[nodiscard]] GrowthBudget& growth_budget() {
    return run_.growth_budget ? *run_.growth_budget : run_.growth_budget.emplace(run_.model);
  }
  [[nodiscard]] const EmptyAxes& empty_axes() {
    return run_.empty_axes ? *run_.empty_axes : run_.empty_axes.emplace(run_.model);
  }
  /// The sweep of the graph around this one, or null.
  [[nodiscard]] Sweep* outer() const { return enclosure_ ? &enclosure_->sweep : nullptr; }
  /// Whether a new layer may read it without bringing a layer back, or the one that is being replaced.
  [[nodiscard]] bool is_at_hand(const Value& value) const;
  /// The first value of the original that it stands for, whose consumers show what is to come; or null.
  [[nodiscard]] const Value* original_of(const Value& value) const { return state(value).original; }
  /// The first value that it was put in place of, whose layer can still be looked at; or null.
  [[nodiscard]] const Value* predecessor_of(const Value& value) const { return state(value).predecessor; }
  /// Whether the layer is the copy of one that makes an output of the graph.
  [[nodiscard]] bool makes_output(const Layer& root) const;

  /// Whether the original has just one layer that reads the value's elements, and no output that is the
  /// value.
  [[nodiscard]] bool has_one_use(const Value& value) const;
  /// Says that a further output of a new layer equals an earlier value. If the layer stays, a graph output
  /// that is the earlier value becomes the later one.
  void note_equal(const Value& earlier, const Value& later) { edit(earlier).later_equal = &later; }

  Values add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
             std::vector<Graph> subgraphs);
  Values add_copy(const Layer& layer, const Values& inputs);
  const Value* add_constant(const Tensor& tensor);
  const Value* add_formula(const Type& type, const Dims& elements);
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

  /// Of a new value.
  struct State {
    const Value* original = nullptr;
    const Value* predecessor = nullptr;
    /// What replaced it, if `is_replaced`.
    const Value* successor = nullptr;
    const Value* later_equal = nullptr;
    bool is_replaced = false;
    /// A pattern made it, and it has not taken the name of an original yet.
    bool is_nameless = false;
    /// It is an input or output, or a constant that stands for a captured one.
    bool has_fixed_name = false;
  };

  Sweep(Enclosure& enclosure, const Graph& original);

  Graph& built() { return growing_.graph(); }
  [[nodiscard]] State state(const Value& value) const {
    return value.index() < states_.size() ? states_[value.index()] : State{};
  }
  State& edit(const Value& value);

  // sweep.cpp: the walk over the original.
  std::vector<bool> count_readers();
  void copy_inputs();
  const Value* counterpart(const Value* original);
  const Layer& append_copy(const Layer& original, const Values& inputs);
  void visit(const Layer& original, bool is_needed);
  void bind(const Value& original, const Value* value, const Value* own_copy);
  [[nodiscard]] bool needs_identity(const Value& original, const Value& value, const Value* own_copy) const;
  void pass_on_origins(const Layer& root, const Values& results);
  const Layer& heir_behind(const Value& result, const Layer& root);
  void prefer_later_equal(const Value& output);
  void add_outputs();
  Result finish();

  // replacing.cpp: new layers, and the patterns.
  [[nodiscard]] std::optional<Values> twin_outputs(std::uint64_t hash, const Descriptor& descriptor,
                                                   const Values& inputs, std::size_t outputs) const;
  const Value* new_value(std::string_view label);
  Values place(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
               const std::function<const Layer*()>& append);
  /// Each of these returns nothing if the layer stays.
  std::optional<Values> offer(const Layer& root);
  std::optional<Values> attempt(const Pattern& pattern, const Layer& root);
  void check(const Layer& root, const Values& results) const;
  void release_held(std::size_t kept);
  [[nodiscard]] Location place_of_root() const;

  // nesting.cpp: subgraphs.
  std::optional<Values> rewrite_subgraphs(const Layer& layer);
  void bind_captures();

  Run& run_;
  const Graph& original_;
  Enclosure* enclosure_ = nullptr;
  detail::GrowingGraph growing_;
  Rewriter rewriter_{*this};
  ShapeMaterializer materializer_{*this};
  Liveness liveness_;
  CommonSubexpressions twins_;
  detail::FlatMap<const void*, const Value*> constants_;
  std::vector<Binding> bindings_;
  std::vector<State> states_;

  const Layer* visited_ = nullptr;
  /// The copy of the visited layer, if it is an `Identity` whose input cannot stand for its output.
  const Layer* needed_identity_ = nullptr;
  /// What new values are named after.
  std::string_view base_name_;
  /// The layers that patterns are at work on, outermost first.
  std::vector<std::pair<const Layer*, const Pattern*>> roots_;
  /// What those patterns have added. It counts as read until they are done, since they may yet use it.
  Values held_;
  bool has_rewrites_ = false;

  /// The input for each captured value, and the constants that stand for such inputs during the sweep.
  detail::FlatMap<const Value*, const Value*> captured_;
  std::vector<std::pair<const Value*, const Value*>> borrowed_;
};

}  // namespace strata::rewriting
