// An island is a connected group of layers that would compute in 16 bits.

#include <algorithm>

#include "strata/layers/elementwise.hpp"
#include "strata/passes/cost.hpp"
#include "transforms/precision/plan.hpp"

namespace strata::precision {
namespace {

class Islands {
 public:
  Islands(const Graph& graph, Plan& plan) : graph_(graph), plan_(plan), is_output_(graph.values().size()) {
    for (const Value* output : graph.outputs()) is_output_[output->index()] = true;
    while (islands_.size() < plan.steps.size()) islands_.push_back({islands_.size()});
  }

  bool keep_the_small() {
    for (const Layer* layer : graph_.layers()) {
      for (const Value* input : layer->inputs()) {
        if (narrows(layer) && is_single(input) && narrows(input->producer()))
          island_of(*layer).root = island_of(*input->producer()).root;
      }
    }
    for (const Layer* layer : graph_.layers()) {
      if (narrows(layer)) weigh(*layer);
    }
    bool has_kept = false;
    for (const Layer* layer : graph_.layers()) {
      const Island& island = island_of(*layer);
      if (!narrows(layer) || island.is_worthwhile || !island.meets_kept || island.gain > 0) continue;
      plan_.steps[layer->index()].reason = "the casts around it would cost more than it saves";
      has_kept = true;
    }
    return has_kept;
  }

 private:
  struct Island {
    std::size_t root;
    /// Its layers, less the casts around it.
    int gain = 0;
    bool is_worthwhile = false;
    bool meets_kept = false;
  };

  static bool is_single(const Value* value) {
    return value && value->type().innermost().dtype() == DataType::float32;
  }

  [[nodiscard]] bool stays(const Layer* layer) const { return plan_.steps[layer->index()].stays(); }

  [[nodiscard]] bool narrows(const Layer* layer) const {
    return layer && !stays(layer) && std::ranges::any_of(layer->outputs(), is_single);
  }

  Island& island_of(const Layer& layer) {
    std::size_t at = layer.index();
    while (islands_[at].root != at) at = islands_[at].root = islands_[islands_[at].root].root;
    return islands_[at];
  }

  void weigh(const Layer& layer) {
    constexpr std::int64_t least_weights = 1 << 12;
    Island& island = island_of(layer);
    ++island.gain;
    island.is_worthwhile |= macs(layer) != 0 || layer.as<Cast>();
    for (const Value* input : layer.inputs()) {
      if (!is_single(input)) continue;
      const Tensor* tensor = plan_.tensors[input->index()];
      island.is_worthwhile |= tensor && tensor->count() > least_weights;
      if (tensor || narrows(input->producer())) continue;
      --island.gain;
      island.meets_kept |= input->producer() != nullptr;
    }
    for (const Value* output : layer.outputs()) {
      if (!is_single(output)) continue;
      const bool meets_kept =
          std::ranges::any_of(output->consumers(), [&](const Layer* reader) { return stays(reader); });
      island.gain -= meets_kept || is_output_[output->index()] ? 1 : 0;
      island.meets_kept |= meets_kept;
    }
  }

  const Graph& graph_;
  Plan& plan_;
  std::vector<bool> is_output_;
  std::vector<Island> islands_;
};

}  // namespace

bool keep_islands(const Graph& graph, Plan& plan) {
  bool has_kept = Islands{graph, plan}.keep_the_small();
  for (const Layer* layer : graph.layers()) {
    std::vector<Plan>& inner = plan.steps[layer->index()].subgraphs;
    for (std::size_t i = 0; i < inner.size(); ++i) has_kept |= keep_islands(layer->subgraphs()[i], inner[i]);
  }
  return has_kept;
}

}  // namespace strata::precision
