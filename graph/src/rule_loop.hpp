#pragma once

#include <set>
#include <unordered_set>

#include "graph_data.hpp"
#include "rule_memo.hpp"
#include "strata/graph/subgraphs.hpp"

namespace strata::detail {

/// Runs the rules of one graph's layers in order, and collects what they find.
class RuleLoop {
 public:
  static void infer_model(Graph& graph);

  void set(const Value* output, Type type, Contents contents);
  void require(const Condition& condition, const Layer& layer);
  void assume(std::string assumption);
  [[nodiscard]] bool implies_not_negative(const Dim& dim) const;
  Dim new_size(Cause cause, const Layer& layer, const Dim& limit);

  SubgraphResult infer_subgraph(const Layer& layer, std::size_t index, std::vector<Facts> inputs);
  void adopt(SubgraphResult result, const Condition& skipped, const Layer& layer);
  [[nodiscard]] bool may_repeat() const { return shared_.subgraph_steps < repeat_budget; }
  [[nodiscard]] bool may_unroll() const { return shared_.subgraph_steps < repeat_budget / 10; }

 private:
  /// Layers in subgraphs that may be visited, over all nesting, before loops stop iterating.
  static constexpr std::size_t repeat_budget = 500'000;

  /// What the loops of a model and of its subgraphs have in common.
  struct Shared {
    const Graph& model;
    std::size_t made_up_symbols = 0;
    std::size_t subgraph_steps = 0;
    std::optional<std::unordered_set<std::string>> taken_names{};
    std::vector<std::string> assumptions{};
    std::unordered_set<std::string> assumed{};
  };

  struct ConditionOrder {
    bool operator()(const Condition& a, const Condition& b) const;
  };

  RuleLoop(Shared& shared, Graph& graph)
      : shared_(shared),
        graph_(*graph.data_),
        is_model_(&graph == &shared.model),
        memo_(graph.layers().size()) {}

  void run();
  void run(const Layer& layer);
  /// Returns false for a layer whose result is not to be remembered.
  static bool make_key(const Layer& layer, RuleMemo::Key& key);
  void remember(const RuleMemo::Key& key, const Value* output);
  void finish(Value& output, const Layer& layer, std::optional<Cause> cause);
  void apply_declared(Value& value);
  void name_unknown_dims(Value& value, Cause cause);
  Dim new_size(Cause cause, std::string_view origin, const Dim& limit);
  void add(Requirement requirement);
  void mark_unchecked(const Layer& layer);

  Shared& shared_;
  GraphData& graph_;
  bool is_model_;
  RuleMemo memo_;
  std::set<Condition, ConditionOrder> required_;
  /// Input dims whose bounds the current layer's requirements have raised.
  std::vector<Symbol> narrowed_;
};

}  // namespace strata::detail
