#pragma once

#include <map>

#include "graph_data.hpp"
#include "model_state.hpp"
#include "requirement_list.hpp"
#include "rule_memo.hpp"
#include "value_numbers.hpp"

namespace strata::detail {

/// Runs the rules of one graph's layers, and completes what they give.
///
/// Once a layer has run:
/// - Each output has a type. If that is a tensor, its rank is unknown and `deferred()` says why, or each of
///   its dims is known: what neither the rule nor a declaration gives is a made-up symbol.
///   Layers that compute the same have the same symbols.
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
  /// After layers have been removed from the end: forgets them, and all but the first requirements.
  void forget_removed(std::size_t requirements, bool are_complete);

  // For the rule that is running.

  void set_output(std::size_t slot, Type type, Contents contents);
  void require(const Condition& condition);
  /// Takes a symbol without a name and an origin.
  [[nodiscard]] Dim new_size(Symbol symbol);
  [[nodiscard]] Dim nonzero_count(const Value& value, const Dim& limit);
  void may_have(std::size_t slot, Type type) {
    current_.possible.emplace_back(current_.layer->output(slot), std::move(type));
  }
  [[nodiscard]] bool rests_on_declared() const { return current_.rests_on_declared; }
  void rest_on_declared() { current_.rests_on_declared = true; }

  /// Whether layers that compute the same get the same symbols. It must be off once layers run out of order.
  bool shares_symbols = true;

 private:
  /// What is known of the layer that is running.
  struct Current {
    const Layer* layer = nullptr;
    bool rests_on_declared = false;
    /// By output slot.
    std::vector<bool> is_set;
    /// Input dims whose bounds its requirements have raised.
    std::vector<Symbol> narrowed;
    /// Types that its outputs have in some runs.
    std::vector<std::pair<const Value*, Type>> possible;
    std::size_t new_sizes = 0;
  };

  /// What a made-up symbol measures in a value: an axis, the n-th size that its rule asked for, or its
  /// nonzeros.
  enum class Measure : std::uint8_t { axis, new_size, nonzeros };

  [[nodiscard]] Dim symbol_for(const Value& value, Measure measure, std::size_t index, Symbol symbol);
  [[nodiscard]] const Value* first_output() const;

  /// Returns why outputs may be unknown, if the rule met a reason.
  std::optional<Cause> run_rule(const RuleMemo::Key* key);
  void report(const Fault& fault);
  void complete(Value& output, std::optional<Cause> cause);
  /// Warns of a declared type that cannot be true, and returns whether it can.
  bool check_declared(const Value& value);
  void fill_from_declared(Value& value, std::optional<Cause> cause);
  void name_unknown_dims(Value& value, Cause cause);

  ModelState& model_;
  GraphData& graph_;
  Scope scope_;
  RuleMemo memo_;
  RequirementList requirements_;
  ValueNumbers numbers_{graph_};
  std::map<std::tuple<std::size_t, Measure, std::size_t>, Dim> symbols_;
  Current current_;
};

}  // namespace strata::detail
