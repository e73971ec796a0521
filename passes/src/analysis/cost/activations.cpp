#include <utility>

#include "analysis/cost/amounts.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata::costs {
namespace {

Dim bytes_of(const Value& value) {
  if (value.type().is_tensor()) return if_decided_by_inputs(value.type().byte_size());
  const Contents contents = value.contents();
  const Items* items = contents.items();
  if (!items) return {};
  if (items->length == 0) return 0;
  if (items->types.empty()) return if_decided_by_inputs(items->length * value.type().element().byte_size());
  Dim sum = 0;
  for (const Type& item : items->types) sum = sum + item.byte_size();
  return if_decided_by_inputs(sum);
}

/// Follows the memory in use while a graph's layers run in order.
class Run {
 public:
  /// A subgraph's inputs and outputs belong to the graph around it.
  Run(const Graph& graph, bool is_subgraph)
      : graph_(graph),
        is_subgraph_(is_subgraph),
        is_weight_(from_constants(graph)),
        held_(graph.values().size(), 0),
        last_use_(last_uses(graph)) {}

  Total peak() && {
    for (const Value* input : graph_.inputs()) {
      if (!is_subgraph_ && !allocate(input)) peak_.left_out.push_back({std::string{input->name()}, "input"});
    }
    peak_.value = in_use_;
    for (const Layer* layer : graph_.layers()) step(*layer);
    return std::move(peak_);
  }

 private:
  /// False if the value takes memory, but its size is not known.
  bool allocate(const Value* value) {
    if (!value || is_weight_[value->index()]) return true;
    if (is_subgraph_ && last_use_[value->index()] == graph_.layers().size()) return true;
    const Dim bytes = bytes_of(*value);
    if (!bytes.is_known()) return false;
    held_[value->index()] = bytes;
    in_use_ = in_use_ + bytes;
    return true;
  }

  void step(const Layer& layer) {
    bool complete = true;
    for (const Value* output : layer.outputs()) complete = allocate(output) && complete;
    Dim inside = 0;
    for (const Graph& subgraph : layer.subgraphs()) {
      const Total inner = Run{subgraph, true}.peak();
      inside = max(inside, inner.value);
      complete = complete && inner.left_out.empty();
    }
    if (!complete) peak_.left_out.push_back(layer.location());
    peak_.value = max(peak_.value, in_use_ + inside);

    for (const auto slots : {layer.inputs(), layer.outputs()}) {
      for (const Value* value : slots) {
        if (value && last_use_[value->index()] == layer.index())
          in_use_ = in_use_ - std::exchange(held_[value->index()], 0);
      }
    }
  }

  const Graph& graph_;
  bool is_subgraph_;
  std::vector<bool> is_weight_;
  Dims held_;
  std::vector<std::size_t> last_use_;
  Dim in_use_ = 0;
  Total peak_;
};

}  // namespace

Total peak_activation_bytes(const Graph& graph) { return Run{graph, false}.peak(); }

}  // namespace strata::costs
