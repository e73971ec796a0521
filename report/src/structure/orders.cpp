#include "structure/orders.hpp"

#include <algorithm>
#include <queue>

#include "strata/graph/flat_map.hpp"

namespace strata::report {
namespace {

/// Takes whole groups for as long as one waits for no other. Layers are known by their places in the list.
class GroupSchedule {
 public:
  GroupSchedule(std::span<const Layer* const> layers, std::span<const std::size_t> groups)
      : layers_(layers), group_of_(groups), nodes_(layers.size()), groups_(layers.size()) {
    detail::FlatMap<const Layer*, std::size_t> earlier;
    for (std::size_t place = 0; place < layers.size(); ++place) {
      for (const Value* input : layers[place]->inputs()) {
        const std::size_t* source = input && input->producer() ? earlier.find(input->producer()) : nullptr;
        if (!source) continue;
        nodes_[*source].readers.push_back(place);
        ++nodes_[place].awaited;
        groups_[groups[place]].awaited += groups[*source] == groups[place] ? 0 : 1;
      }
      earlier[layers[place]] = place;
      if (nodes_[place].awaited == 0) groups_[groups[place]].ready.push_back(place);
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].awaited == 0) free_.push(group);
    }
  }

  std::vector<std::vector<const Layer*>> run() && {
    for (std::size_t first = 0; first < layers_.size();) {
      if (nodes_[first].is_taken) {
        ++first;
      } else if (free_.empty()) {
        take_ready(group_of_[first]);
      } else {
        const std::size_t group = free_.top();
        free_.pop();
        take_ready(group);
      }
    }
    return std::move(pieces_);
  }

 private:
  struct Node {
    std::vector<std::size_t> readers;
    std::size_t awaited = 0;
    bool is_taken = false;
  };
  struct Group {
    std::vector<std::size_t> ready;
    /// Values of other groups.
    std::size_t awaited = 0;
  };

  void take_ready(std::size_t group) {
    std::vector<std::size_t>& ready = groups_[group].ready;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows in the loop.
    for (std::size_t next = 0; next < ready.size(); ++next) {
      Node& node = nodes_[ready[next]];
      node.is_taken = true;
      for (const std::size_t reader : node.readers) {
        const std::size_t other = group_of_[reader];
        if (--nodes_[reader].awaited == 0) groups_[other].ready.push_back(reader);
        if (other != group && --groups_[other].awaited == 0) free_.push(other);
      }
    }
    if (ready.empty()) return;
    std::ranges::sort(ready);
    std::vector<const Layer*>& piece = pieces_.emplace_back();
    for (const std::size_t place : ready) piece.push_back(layers_[place]);
    ready.clear();
  }

  std::span<const Layer* const> layers_;
  std::span<const std::size_t> group_of_;
  std::vector<Node> nodes_;
  std::vector<Group> groups_;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> free_;
  std::vector<std::vector<const Layer*>> pieces_;
};

}  // namespace

std::vector<std::vector<const Layer*>> in_groups(std::span<const Layer* const> layers,
                                                 std::span<const std::size_t> groups) {
  return GroupSchedule{layers, groups}.run();
}

std::vector<const Layer*> in_order_of_need(const Graph& graph) {
  std::vector<const Layer*> order;
  std::vector<bool> is_seen(graph.layers().size());
  // Each open layer, with the slot that it goes on from.
  std::vector<std::pair<const Layer*, std::size_t>> open;
  const auto enter = [&](const Layer* layer) {
    if (!layer || is_seen[layer->index()]) return;
    is_seen[layer->index()] = true;
    open.emplace_back(layer, 0);
  };
  const auto add_with_needs = [&](const Layer* last) {
    for (enter(last); !open.empty();) {
      const Layer* layer = open.back().first;
      const std::size_t slot = open.back().second++;
      if (slot == layer->inputs().size()) {
        order.push_back(layer);
        open.pop_back();
      } else if (layer->input(slot)) {
        enter(layer->input(slot)->producer());
      }
    }
  };
  for (const Value* output : graph.outputs()) add_with_needs(output->producer());
  for (const Layer* layer : graph.layers()) add_with_needs(layer);
  return order;
}

}  // namespace strata::report
