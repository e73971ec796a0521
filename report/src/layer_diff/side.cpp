#include "layer_diff/side.hpp"

#include <algorithm>

#include "layer_title.hpp"
#include "strata/graph/kind_access.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/layers/window.hpp"
#include "strata/passes/parameters.hpp"
#include "structure/orders.hpp"

namespace strata::report {
namespace {

using detail::combine;
using detail::flat_hash;

/// The layer's descriptor, spelled as any other that does the same.
Descriptor plain_descriptor(const Layer& layer, const std::optional<Ints>& axes) {
  Descriptor plain = layer.descriptor();
  if (axes && axes->size() == 1 && plain.traits().axis)
    plain = plain.with(plain.traits().axis, axes->front());
  if (axes && plain.traits().axes) plain = plain.with(plain.traits().axes, *axes);
  const auto* softmax = plain.as<Softmax>();
  if (softmax && axes && axes->front() + 1 == std::ssize(layer.input(0)->shape().dims()))
    plain = plain.with(&softmax->over, SoftmaxOver::one_axis);
  if (!plain.traits().window) return plain;

  const auto clear_if_all = [&](Ints Window::* member, std::int64_t neutral) {
    const Ints& list = plain.traits().window->*member;
    if (std::ranges::count(list, neutral) == std::ssize(list)) plain = plain.with(&list, {});
  };
  clear_if_all(&Window::strides, 1);
  clear_if_all(&Window::dilations, 1);
  clear_if_all(&Window::pads, 0);
  const auto window = explicit_window(layer);
  if (const auto kernel = window ? Shape{window->kernel}.constants() : std::nullopt)
    plain = plain.with(&plain.traits().window->kernel, *kernel);
  return plain;
}

/// Whether an optional input says what its absence would.
bool is_as_if_omitted(const Layer& layer, std::size_t slot, const Value& source) {
  const SlotNames names = layer.descriptor().traits().inputs;
  if (!source.tensor() || slot < names.least() || !names.most()) return false;
  const auto steps =
      layer.as<Slice>() && slot == names.find("steps") ? known_integers(&source) : std::nullopt;
  return source.tensor()->count() == 0 ||
         (steps && std::ranges::all_of(*steps, [](const Dim& step) { return step == 1; }));
}

}  // namespace

bool is_weight(const Layer& layer, std::size_t slot, const Value& constant) {
  const auto operands = layer.descriptor().traits().quantized_operands;
  return constant.tensor() &&
         ((operands && slot >= *operands) || parameters_at(layer, slot, *constant.tensor()) != 0);
}

bool is_weight(const Layer& layer, const Field& field) {
  const Field::Data& data = field.value;
  return layer.descriptor().traits().fields_are_weights &&
         (std::holds_alternative<Floats>(data) || std::holds_alternative<Tensor>(data));
}

std::size_t capture_count(const Layer& layer) {
  const std::size_t* captures = layer.descriptor().traits().captures;
  return captures ? *captures : 0;
}

std::size_t output_slot(const Value& value) {
  const std::span outputs = value.producer()->outputs();
  // A layer's outputs mostly lie side by side, which spares a search among thousands.
  const std::size_t guess = outputs.front() ? value.index() - outputs.front()->index() : 0;
  if (guess < outputs.size() && outputs[guess] == &value) return guess;
  return static_cast<std::size_t>(std::ranges::find(outputs, &value) - outputs.begin());
}

Side::Side(const Graph& graph, const Ends& ends, Digests& digests, bool ignores_weights)
    : digests_(digests),
      ignores_weights_(ignores_weights),
      sources_(graph.values().begin(), graph.values().end()),
      input_keys_(graph.values().size()),
      nodes_at_(graph.layers().size()) {
  for (std::size_t i = 0; i < ends.inputs.size(); ++i) {
    const std::size_t index = graph.inputs()[i]->index();
    input_keys_[index] = ends.inputs[i].key;
    if (ends.inputs[i].constant) sources_[index] = ends.inputs[i].constant;
  }
  for (const Layer* layer : in_order_of_need(graph)) {
    if (!layer->as<Identity>()) {
      add_node(*layer);
    } else if (layer->output()) {
      sources_[layer->output()->index()] = source_of(layer->input(0));
    }
  }
  hash_downstream(graph, ends);
}

void Side::add_node(const Layer& layer) {
  const std::size_t index = nodes_at_[layer.index()] = nodes_.size();
  const std::optional<Ints> axes = normalized_axes(layer);
  const LayerTraits traits = layer.descriptor().traits();
  Node node{.layer = &layer, .fields = plain_descriptor(layer, axes).fields()};
  const auto operation = detail::operation_field(layer.descriptor());
  const std::string_view captures = layer.descriptor().name_of(traits.captures);
  std::erase_if(node.fields, [&](const Field& field) {
    return field.name == captures || (operation && field.name == operation->name);
  });

  const std::size_t own_inputs = layer.inputs().size() - capture_count(layer);
  for (std::size_t slot = 0; slot < own_inputs; ++slot) {
    const Value* source = source_of(layer.input(slot));
    node.inputs.push_back(source && is_as_if_omitted(layer, slot, *source) ? nullptr : source);
  }
  while (!node.inputs.empty() && !node.inputs.back()) node.inputs.pop_back();
  if (const auto slot = traits.axes_input;
      slot && axes && (!layer.input(*slot) || is_constant(source_of(layer.input(*slot))))) {
    node.axes_slot = slot;
    node.fields.push_back({"axes", *axes});
  }
  hash_own(node);

  node.upstream = {node.own[exact], node.own[same_form]};
  for (std::size_t place = 0; place < layer.inputs().size(); ++place) {
    const Value* source = source_of(layer.input(place));
    if (!source || is_constant(source)) continue;
    const std::size_t slot = place < own_inputs ? place : Node::any_slot;
    if (source->producer()) {
      node.sources.push_back({node_of(*source), slot});
      nodes_[node_of(*source)].readers.push_back({index, slot});
    } else {
      end_links_.push_back({index, combine(input_key(*source), slot)});
    }
    for (const Likeness level : {exact, same_form}) {
      const std::uint64_t from = source->producer()
                                     ? combine(nodes_[node_of(*source)].upstream[level], output_slot(*source))
                                     : input_key(*source);
      node.upstream[level] += combine(combine(node.own[level], slot), from);
    }
  }
  nodes_.push_back(std::move(node));
}

void Side::hash_own(Node& node) {
  const Layer& layer = *node.layer;
  // Parts are added up, so that their order does not matter.
  std::uint64_t form = node.own[same_operation] = flat_hash(layer_title(layer));
  std::uint64_t weights = 0;
  for (const Field& field : node.fields) {
    const bool is_learned = is_weight(layer, field);
    if (!is_learned || !ignores_weights_)
      (is_learned ? weights : form) += combine(flat_hash(field.name), Digests::of(field.value));
  }
  for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
    if (!is_constant(node.inputs[slot]) || slot == node.axes_slot) continue;
    const Value& constant = *node.inputs[slot];
    form += combine(flat_hash(to_string(constant.type())), slot);
    const bool is_learned = is_weight(layer, slot, constant);
    if (!is_learned || !ignores_weights_)
      (is_learned ? weights : form) += combine(digests_.of(constant).value_or(0), slot);
  }
  for (const Graph& subgraph : layer.subgraphs()) {
    for (const Layer* inner : subgraph.layers()) form += inner->as<Identity>() ? 0 : flat_hash(inner->kind());
  }
  node.own[same_form] = form;
  node.own[exact] = form + weights;
}

void Side::hash_downstream(const Graph& graph, const Ends& ends) {
  for (std::size_t i = 0; i < ends.outputs.size(); ++i) {
    const Value* source = source_of(graph.outputs()[i]);
    if (is_constant(source) || !source->producer()) continue;
    end_links_.push_back({node_of(*source), ends.outputs[i]});
    for (std::uint64_t& hash : nodes_[node_of(*source)].downstream) hash += flat_hash(ends.outputs[i]);
  }
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    for (const Likeness level : {exact, same_form}) {
      std::uint64_t& hash = nodes_[i].downstream[level];
      for (const auto [reader, slot] : nodes_[i].readers)
        hash += combine(nodes_[reader].downstream[level], slot);
      hash = combine(flat_hash(hash), nodes_[i].own[level]);
    }
  }
}

}  // namespace strata::report
