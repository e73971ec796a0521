// Reads the differences off an alignment of two graphs, and of their subgraphs.

#include <algorithm>
#include <map>

#include "layer_diff/alignment.hpp"
#include "layer_diff/constant_change.hpp"
#include "layer_diff/graph_pair.hpp"
#include "layer_title.hpp"
#include "strata/report/layer_diff.hpp"

namespace strata {
namespace report {
namespace {

/// Compares the types of inputs, whatever their dims are called.
class InputTypes {
 public:
  [[nodiscard]] bool same(const Type& before, const Type& after) {
    const auto same_dim = [&](const Dim& a, const Dim& b) {
      if (a.is_constant() || b.is_constant()) return a == b;
      const std::string old_name = to_string(a);
      const std::string new_name = to_string(b);
      return to_new_.try_emplace(old_name, new_name).first->second == new_name &&
             to_old_.try_emplace(new_name, old_name).first->second == old_name;
    };
    return before.kind() == after.kind() && before.dtype() == after.dtype() &&
           before.shape().has_rank() == after.shape().has_rank() &&
           std::ranges::equal(before.shape(), after.shape(), same_dim) &&
           (before.kind() <= TypeKind::tensor || same(before.element(), after.element()));
  }

 private:
  std::map<std::string, std::string> to_new_;
  std::map<std::string, std::string> to_old_;
};

/// What the comparisons of a model's graphs share.
struct Tally {
  bool ignores_weights;
  Digests digests{};
  detail::FlatSet<const Value*> absent{};
};

std::string slot_title(const Layer& layer, std::size_t slot) {
  const std::string_view name = layer.descriptor().traits().inputs.name(slot);
  return name.empty() ? text("input {}", slot) : text("input {} ({})", slot, name);
}

std::string source_text(const Value* source) {
  return !source ? "" : is_constant(source) ? constant_text(*source) : text("'{}'", source->name());
}

class Comparison {
 public:
  Comparison(const GraphPair& pair, Tally& tally)
      : pair_(pair),
        tally_(tally),
        sides_{Side{*pair.graphs[0], pair.ends[0], tally.digests, tally.ignores_weights},
               Side{*pair.graphs[1], pair.ends[1], tally.digests, tally.ignores_weights}},
        alignment_(sides_[0], sides_[1]) {}

  /// Inputs and outputs that only one graph has, and outputs that are something else.
  void compare_ends(std::string_view prefix, std::vector<Change>& changes) {
    const auto add_if_alone = [&](std::string_view end, const Places& places, auto list) {
      if (places.first && places.second) return false;
      const Value& value = places.first ? *(pair_.graphs[0]->*list)()[*places.first]
                                        : *(pair_.graphs[1]->*list)()[*places.second];
      Change& change = changes.emplace_back(Change{text("{}{} '{}'", prefix, end, value.name()), "", ""});
      (places.first ? change.before : change.after) = to_string(value.type());
      return true;
    };
    for (const Places& places : pair_.inputs) add_if_alone("input", places, &Graph::inputs);
    for (const Places& places : pair_.outputs) {
      if (add_if_alone("output", places, &Graph::outputs)) continue;
      const Value* output = pair_.graphs[1]->outputs()[*places.second];
      if (auto change = compare_sources(text("{}output '{}'", prefix, output->name()),
                                        sides_[0].source_of(pair_.graphs[0]->outputs()[*places.first]),
                                        sides_[1].source_of(output), false))
        changes.push_back(*std::move(change));
    }
  }

  /// In the new graph's order. A removed layer stands after the last that it read from.
  void compare_layers(std::vector<LayerChange>& changes) {
    std::multimap<std::size_t, const Layer*> removed;
    std::vector<std::size_t> next_place;
    for (const Node& node : sides_[0].nodes()) {
      const auto partner = alignment_.in_new()[next_place.size()];
      std::size_t place = partner ? sides_[1].nodes()[*partner].layer->index() + 1 : 0;
      if (!partner) {
        for (const Link& source : node.sources) place = std::max(place, next_place[source.node]);
        removed.emplace(place, node.layer);
      }
      next_place.push_back(place);
    }
    std::vector<std::optional<std::size_t>> nodes(pair_.graphs[1]->layers().size() + 1);
    for (std::size_t i = 0; i < sides_[1].nodes().size(); ++i) nodes[sides_[1].nodes()[i].layer->index()] = i;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
      for (auto [each, end] = removed.equal_range(place); each != end; ++each)
        changes.push_back({each->second});
      if (!nodes[place]) continue;
      const Node& node = sides_[1].nodes()[*nodes[place]];
      if (const auto partner = alignment_.in_old()[*nodes[place]]) {
        compare_nodes(sides_[0].nodes()[*partner], node, changes);
      } else {
        changes.push_back({nullptr, node.layer});
      }
    }
  }

 private:
  /// The same in both graphs for values that correspond. Nothing if its layer was added or removed.
  [[nodiscard]] std::optional<std::uint64_t> key_of(std::size_t side, const Value& source) const {
    if (!source.producer()) return sides_[side].input_key(source);
    const std::size_t node = sides_[side].node_of(source);
    const auto partner = side == 0 ? alignment_.in_new()[node] : alignment_.in_old()[node];
    if (!partner) return std::nullopt;
    const Layer* old_layer = sides_[0].nodes()[side == 0 ? node : *partner].layer;
    return detail::combine(detail::flat_hash(old_layer), output_slot(source));
  }

  [[nodiscard]] bool is_replaced(std::size_t side, const Value* source) const {
    return source && !is_constant(source) &&
           (source->producer() ? !key_of(side, *source) : sides_[side].input_key(*source) == replaced_key);
  }

  [[nodiscard]] bool same_constants(const Value& before, const Value& after, bool skips_elements) {
    if (before.type() != after.type()) return false;
    if (skips_elements) return true;
    const auto a = tally_.digests.of(before);
    const auto b = tally_.digests.of(after);
    if (!a || !b) tally_.absent.insert(&before);
    return !a || !b || *a == *b;
  }

  std::optional<Change> compare_sources(std::string subject, const Value* before, const Value* after,
                                        bool skips_elements) {
    if (is_constant(before) && is_constant(after)) {
      if (same_constants(*before, *after, skips_elements)) return std::nullopt;
      return constant_change(std::move(subject), *before, *after);
    }
    if ((!before && !after) || is_replaced(0, before) || is_replaced(1, after)) return std::nullopt;
    const bool both_flow = before && after && !is_constant(before) && !is_constant(after);
    if (both_flow && key_of(0, *before) == key_of(1, *after)) return std::nullopt;
    return Change{std::move(subject), source_text(before), source_text(after)};
  }

  void compare_fields(const Node& before, const Node& after, LayerChange& change) const {
    if (layer_title(*before.layer) != layer_title(*after.layer))
      change.fields.push_back({"operation", layer_title(*before.layer), layer_title(*after.layer)});
    if (before.layer->kind() != after.layer->kind()) return;
    // Where only one graph knows a rank, equal fields have been brought into different forms.
    const bool is_spelled_alike = before.layer->descriptor() == after.layer->descriptor();
    std::map<std::string_view, std::array<const Field*, 2>> by_name;
    for (const Field& field : before.fields) by_name[field.name][0] = &field;
    for (const Field& field : after.fields) by_name[field.name][1] = &field;
    for (const auto& [name, pair] : by_name) {
      const auto [a, b] = pair;
      const bool is_input =
          (before.axes_slot && a == &before.fields.back()) || (after.axes_slot && b == &after.fields.back());
      if (is_input ? !a || !b : is_spelled_alike) continue;
      if (!a || !b) {
        change.fields.push_back(
            {std::string{name}, a ? to_string(a->value) : "", b ? to_string(b->value) : ""});
        continue;
      }
      const bool is_learned = is_weight(*after.layer, *b);
      if ((!is_learned || !tally_.ignores_weights) && Digests::of(a->value) != Digests::of(b->value))
        (is_learned ? change.weights : change.fields).push_back(field_change(a->name, a->value, b->value));
    }
  }

  void compare_slots(const Node& before, const Node& after, LayerChange& change) {
    for (std::size_t slot = 0; slot < std::max(before.inputs.size(), after.inputs.size()); ++slot) {
      if (slot == before.axes_slot && slot == after.axes_slot) continue;
      const Value* a = slot < before.inputs.size() ? before.inputs[slot] : nullptr;
      const Value* b = slot < after.inputs.size() ? after.inputs[slot] : nullptr;
      const bool are_constants = is_constant(a) && is_constant(b);
      const bool is_learned =
          are_constants && is_weight(*before.layer, slot, *a) && is_weight(*after.layer, slot, *b);
      if (auto found = compare_sources("", a, b, is_learned && tally_.ignores_weights)) {
        found->subject.insert(0, slot_title(*after.layer, slot));
        (is_learned      ? change.weights
         : are_constants ? change.fields
                         : change.wiring)
            .push_back(*std::move(found));
      }
    }
    const auto count = [](const Node& node) {
      return text("{}", std::ranges::count_if(node.layer->outputs(), std::identity{}));
    };
    if (count(before) != count(after)) change.wiring.push_back({"outputs", count(before), count(after)});
  }

  /// Each captured input stands for its outer value.
  [[nodiscard]] GraphPair pair_subgraphs(const std::array<const Layer*, 2>& layers, std::size_t index) const {
    GraphPair pair = GraphPair::of_subgraphs(*layers[0], *layers[1], index);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::span outer = layers[side]->inputs().last(capture_count(*layers[side]));
      const std::span inner = std::span{pair.ends[side].inputs}.last(outer.size());
      for (std::size_t i = 0; i < outer.size(); ++i) {
        const Value* source = sides_[side].source_of(outer[i]);
        inner[i] = is_constant(source) ? Ends::Input{.constant = source}
                                       : Ends::Input{key_of(side, *source).value_or(replaced_key)};
      }
    }
    return pair;
  }

  void compare_nodes(const Node& before, const Node& after, std::vector<LayerChange>& changes) {
    LayerChange change{before.layer, after.layer};
    compare_fields(before, after, change);
    compare_slots(before, after, change);
    const std::size_t old_count = before.layer->subgraphs().size();
    const std::size_t new_count = after.layer->subgraphs().size();
    if (old_count != new_count)
      change.wiring.push_back({"subgraphs", text("{}", old_count), text("{}", new_count)});
    std::vector<LayerChange> inner;
    for (std::size_t i = 0; i < std::min(old_count, new_count); ++i) {
      const GraphPair pair = pair_subgraphs({before.layer, after.layer}, i);
      Comparison comparison{pair, tally_};
      comparison.compare_ends(text("subgraph {}: ", i), change.wiring);
      comparison.compare_layers(inner);
    }
    if (!change.fields.empty() || !change.wiring.empty() || !change.weights.empty())
      changes.push_back(std::move(change));
    std::ranges::move(inner, std::back_inserter(changes));
  }

  /// Of a captured input whose layer was added or removed.
  static constexpr std::uint64_t replaced_key = 1;

  const GraphPair& pair_;
  Tally& tally_;
  std::array<Side, 2> sides_;
  Alignment alignment_;
};

}  // namespace
}  // namespace report

LayerDiff diff_layers(const Graph& before, const Graph& after, const LayerDiffOptions& options) {
  if (!before.ok() || !after.ok()) throw std::invalid_argument("a graph with errors cannot be compared");
  const auto pair = report::GraphPair::of_models(before, after);
  LayerDiff diff{.ignores_weights = options.ignore_weights};
  report::InputTypes types;
  for (const auto& [a, b] : pair.inputs) {
    if (!a || !b || types.same(before.inputs()[*a]->type(), after.inputs()[*b]->type())) continue;
    diff.interface.push_back({text("input '{}'", after.inputs()[*b]->name()),
                              to_string(before.inputs()[*a]->type()), to_string(after.inputs()[*b]->type())});
  }
  report::Tally tally{options.ignore_weights};
  report::Comparison comparison{pair, tally};
  comparison.compare_ends("", diff.interface);
  comparison.compare_layers(diff.layers);
  diff.absent_weights = tally.absent.size();
  return diff;
}

}  // namespace strata
