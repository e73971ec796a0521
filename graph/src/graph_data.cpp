#include "graph_data.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

struct Visit {
  const Layer* layer;
  std::size_t next_slot;
};

/// `path` leads from a layer, against the flow of data, to one that reads from it.
Diagnostic describe_cycle(std::span<const Visit> path) {
  constexpr std::size_t shown = 8;
  Strings steps;
  for (const auto& [layer, next_slot] : path.first(std::min(path.size(), shown))) {
    steps.push_back(text("{} needs '{}'", layer->name(), layer->input(next_slot - 1)->name()));
  }
  if (path.size() > shown) steps.push_back(text("and {} more", path.size() - shown));
  return {Severity::error, Code::cycle, path.front().layer->location(),
          "it is part of a cycle: " + join(steps)};
}

}  // namespace

GraphData::~GraphData() {
  for (const Layer* layer : layers) layer->~Layer();
  for (const Value* value : values) value->~Value();
}

void GraphData::refuse_foreign() {
  throw std::invalid_argument("the value or layer is not part of this graph");
}

Value& GraphData::new_value(std::string_view value_name) {
  auto* value = new (arena.allocate(sizeof(Value), alignof(Value))) Value(&arena);
  value->name_ = keep(value_name);
  value->index_ = static_cast<std::uint32_t>(values.size());
  values.push_back(value);
  return *value;
}

Layer& GraphData::new_layer(Descriptor descriptor) {
  auto* layer = new (arena.allocate(sizeof(Layer), alignof(Layer))) Layer(std::move(descriptor));
  layer->index_ = static_cast<std::uint32_t>(layers.size());
  layers.push_back(layer);
  return *layer;
}

std::string_view GraphData::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* kept = static_cast<char*>(arena.allocate(text.size(), 1));
  return {kept, text.copy(kept, text.size())};
}

std::span<Graph> GraphData::subgraphs(const Layer* layer) {
  const auto& held = own(layer).subgraphs_;
  return held ? *held : std::span<Graph>{};
}

void GraphData::truncate(std::size_t layer_count, std::size_t value_count) {
  for (; layers.size() > layer_count; layers.pop_back()) {
    const Layer* layer = layers.back();
    // Later readers are gone, so this one is the last.
    for (const Value* input : layer->inputs()) {
      if (input) own(input).consumers_.pop_back();
    }
    for (const Value* output : layer->outputs()) {
      if (!output) continue;
      own(output).producer_ = nullptr;
      own(output).role_ = Role::undefined;
    }
    layer->~Layer();
  }
  while (!inputs.empty() && inputs.back()->index() >= value_count) inputs.pop_back();
  for (; values.size() > value_count; values.pop_back()) {
    const auto named = by_name.find(values.back()->name());
    if (named != by_name.end() && named->second == values.back()) by_name.erase(named);
    values.back()->~Value();
  }
  indexed = std::min(indexed, value_count);
}

std::vector<Diagnostic> GraphData::sort() {
  if (sorted) return {};
  constexpr std::size_t unseen = -1;
  constexpr std::size_t done = -2;
  std::vector<std::size_t> depth(layers.size(), unseen);
  std::vector<const Layer*> order;
  std::vector<Diagnostic> cycles;
  std::vector<Visit> path;
  std::size_t reported_depth = 0;  // Cycles that overlap a reported one are its consequences.
  const auto enter = [&](const Layer* layer) {
    depth[layer->index()] = path.size();
    path.push_back({layer, 0});
  };
  for (const Layer* root : layers) {
    if (depth[root->index()] == unseen) enter(root);
    while (!path.empty()) {
      auto& [layer, next_slot] = path.back();
      if (next_slot == layer->inputs().size()) {
        depth[layer->index()] = done;
        order.push_back(layer);
        path.pop_back();
        reported_depth = std::min(reported_depth, path.size());
        continue;
      }
      const Value* input = layer->input(next_slot++);
      const Layer* source = input ? input->producer() : nullptr;
      const std::size_t seen = source ? depth[source->index()] : done;
      if (seen == unseen) {
        enter(source);
      } else if (seen != done && seen >= reported_depth) {
        cycles.push_back(describe_cycle(std::span{path}.subspan(seen)));
        reported_depth = path.size();
      }
    }
  }
  if (!cycles.empty()) return cycles;
  layers = std::move(order);
  for (std::uint32_t i = 0; i < layers.size(); ++i)
    const_cast<Layer*>(layers[i])->index_ = i;  // NOLINT(*-const-cast)
  sorted = true;
  return {};
}

}  // namespace strata::detail
