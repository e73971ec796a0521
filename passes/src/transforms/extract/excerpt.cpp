#include "strata/passes/excerpt.hpp"

#include <algorithm>
#include <utility>

#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata {
namespace {

using detail::Assembler;

/// More readers of one value, such as an attention mask, are spread over the whole graph.
constexpr std::size_t most_siblings = 4;

const Layer& own_layer(const Graph& graph, const Layer* layer) {
  if (!layer || layer->index() >= graph.layers().size() || graph.layers()[layer->index()] != layer)
    throw std::invalid_argument("the layer is not one of this graph's");
  return *layer;
}

/// A breadth-first search over layers, which crosses each value once.
class NeighbourSearch {
 public:
  explicit NeighbourSearch(const Graph& graph)
      : is_aside_(from_constants_and_sizes(graph)),
        crossed_(graph.values().size()),
        reached_(graph.layers().size()) {}

  void reach(const Layer* layer) {
    if (!layer || reached_[layer->index()]) return;
    reached_[layer->index()] = true;
    frontier_.push_back(layer);
  }

  void cross(const Value& value, bool into_shape_arithmetic) {
    if (crossed_[value.index()]) return;
    crossed_[value.index()] = true;
    reach(value.producer());
    for (const Layer* consumer : value.consumers()) {
      if (into_shape_arithmetic || !is_aside(*consumer)) reach(consumer);
    }
  }

  /// Goes one edge further. Only a search that starts in shape arithmetic follows it.
  bool widen() {
    for (const Layer* layer : std::exchange(frontier_, {})) {
      const bool aside = is_aside(*layer);
      for (const auto slots : {layer->inputs(), layer->outputs()}) {
        for (const Value* value : slots) {
          if (!value) continue;
          if (value->producer() != layer && value->consumers().size() > most_siblings) {
            crossed_[value->index()] = true;
            if (aside || !is_aside(*value)) reach(value->producer());
          } else if (!is_aside(*value)) {
            cross(*value, false);
          } else if (aside && value->producer()) {
            cross(*value, true);
          }
        }
      }
    }
    return !frontier_.empty();
  }

  [[nodiscard]] bool is_aside(const Value& value) const { return is_aside_[value.index()]; }

  /// All that is reached after so many more steps.
  std::vector<const Layer*> finish(const Graph& graph, std::size_t steps) {
    while (steps > 0 && widen()) --steps;
    std::vector<const Layer*> found;
    for (const Layer* layer : graph.layers()) {
      if (reached_[layer->index()]) found.push_back(layer);
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_aside(const Layer& layer) const { return makes_any(layer, is_aside_); }

  std::vector<bool> is_aside_;
  std::vector<bool> crossed_;
  std::vector<bool> reached_;
  std::vector<const Layer*> frontier_;
};

}  // namespace

std::vector<const Layer*> layers_around(const Graph& graph, std::string_view name, std::size_t depth) {
  if (const auto named = std::ranges::find(graph.layers(), name, &Layer::name); named != graph.layers().end())
    return layers_around(graph, std::span{&*named, 1}, depth);
  const Value& value = graph.value(name);
  if (depth == 0 && value.producer()) return {value.producer()};
  NeighbourSearch search{graph};
  search.cross(value, search.is_aside(value));
  return search.finish(graph, std::max<std::size_t>(depth, 1) - 1);
}

std::vector<const Layer*> layers_around(const Graph& graph, std::span<const Layer* const> layers,
                                        std::size_t depth) {
  NeighbourSearch search{graph};
  for (const Layer* layer : layers) search.reach(&own_layer(graph, layer));
  return search.finish(graph, depth);
}

Graph excerpt(const Graph& graph, std::span<const Layer* const> layers) {
  std::vector<bool> kept(graph.layers().size());
  for (const Layer* layer : layers) kept[own_layer(graph, layer).index()] = true;
  const auto is_kept = [&](const Layer* layer) { return layer && kept[layer->index()]; };

  Graph part = Assembler::empty_like(graph);
  detail::Copier copier{graph, part};
  std::vector<bool> is_output(graph.values().size());
  for (const Value* output : graph.outputs()) is_output[output->index()] = true;

  for (const Layer* layer : graph.layers()) {
    if (!is_kept(layer)) continue;
    for (const Value* input : layer->inputs()) {
      const bool enters = input && input->producer() && !is_kept(input->producer());
      if (enters && !copier.find(*input))
        copier.substitute(*input, part.add_input(input->name(), input->type()));
      copier.copy(input);
    }
    copier.copy(*layer);
    for (const Value* output : layer->outputs()) {
      if (output && (is_output[output->index()] || !std::ranges::all_of(output->consumers(), is_kept)))
        part.add_output(copier.copy(output));
    }
  }
  Assembler::share_findings(part, graph);
  return part;
}

}  // namespace strata
