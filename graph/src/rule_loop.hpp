#pragma once

#include <unordered_map>

#include "graph_data.hpp"
#include "model_state.hpp"
#include "requirement_list.hpp"
#include "rule_memo.hpp"

namespace strata::detail {

/// Runs the rules of one graph's layers, and completes what they give.
///
/// Once a layer has run:
/// - Each output has a type. If that is a tensor, its rank is unknown and `deferred()` says why, or each of
///   its dims is known: what neither the rule nor a declaration gives is a made-up symbol.
/// - What is stated holds for every run of the model that succeeds, under the premises and assumptions.
///   So a layer may rely on the requirements of the layers before it.
/// - Its needs are among the requirements, or these are marked as incomplete.
/// - If its rule failed, there is one error, and its outputs are unknown.
class RuleLoop {
 public:
  enum class Scope : std::uint8_t { model, subgraph };

  /// Forgets what earlier runs found in the graph, which has or will have about this many layers.
  RuleLoop(ModelState& model, Graph& graph, Scope scope, std::size_t layers);

  [[nodiscard]] ModelState& model() { return model_; }
  [[nodiscard]] GraphData& graph() { return graph_; }
  [[nodiscard]] RequirementList& requirements() { return requirements_; }

  /// Gives an input of a subgraph what its layer knows of it.
  void give(const Value* input, Facts facts, bool rests_on_declared);
  /// Adapts an input or a formula to the premises. Other values need nothing.
  void prepare(const Value* value);
  /// The layers that it reads from must have run.
  void run(const Layer& layer);
  /// Compares the outputs that no layer makes with their declared types.
  void check_outputs();
  /// All three, for the whole graph.
  void run_all();
  /// Keeps only the first requirements, after the layers that stated the others are gone.
  void forget_requirements(std::size_t kept, bool are_complete);

  // For the rule that is running.

  void set_output(std::size_t slot, Type type, Contents contents);
  void require(const Condition& condition);
  [[nodiscard]] Dim new_size(const Dim& limit);
  [[nodiscard]] bool rests_on_declared() const { return current_.rests_on_declared; }
  void rest_on_declared() { current_.rests_on_declared = true; }

 private:
  /// What is known of the layer that is running.
  struct Current {
    const Layer* layer = nullptr;
    bool rests_on_declared = false;
    /// By output slot.
    std::vector<bool> is_set;
    /// Input dims whose bounds its requirements have raised.
    std::vector<Symbol> narrowed;
  };

  /// Returns why outputs may be unknown, if the rule met a reason.
  std::optional<Cause> run_rule(const RuleMemo::Key* key);
  void report(const Fault& fault);
  void complete(Value& output, std::optional<Cause> cause);
  /// Warns of a declared type that cannot be true, and returns whether it can.
  bool check_declared(const Value& value);
  void fill_from_declared(Value& value);
  void name_unknown_dims(Value& value, Cause cause);

  ModelState& model_;
  GraphData& graph_;
  Scope scope_;
  RuleMemo memo_;
  RequirementList requirements_;
  Current current_;
};

}  // namespace strata::detail
