#include <algorithm>
#include <utility>

#include "graph_data.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

using detail::Assembler;

namespace {

void forget_names(detail::GraphData& data) {
  if (data.indexed > 0) data.by_name = {};
  data.indexed = 0;
}

}  // namespace

const Value* Graph::add_input(std::string_view name, Type type) {
  const Value* value = Assembler::add_undefined(*this, name);
  Assembler::define_input(*this, value, std::move(type));
  return value;
}

const Value* Graph::add_constant(std::string_view name, Tensor tensor) {
  const Value* value = Assembler::add_undefined(*this, name);
  Assembler::define_constant(*this, value, std::move(tensor));
  return value;
}

const Value* Graph::add_formula(std::string_view name, Type type, const Dims& elements) {
  if (!type.shape().is_static() || type.shape().count() != std::ssize(elements)) {
    throw std::invalid_argument(text("{} elements do not fill a {}", elements.size(), type));
  }
  Value& value = data_->new_value(name);
  value.role_ = Role::formula;
  value.type_ = std::move(type);
  value.contents_ = Elements{elements.begin(), elements.end()};
  return &value;
}

const Layer* Graph::add_layer(Descriptor descriptor, const Values& inputs, const Strings& outputs,
                              std::vector<Graph> subgraphs) {
  for (const Value* input : inputs) {
    if (input) data_->own(input);
  }
  Values slots;
  for (const std::string& name : outputs)
    slots.push_back(name.empty() ? nullptr : Assembler::add_undefined(*this, name));
  return Assembler::add_layer(*this, {.descriptor = std::move(descriptor),
                                      .inputs = inputs,
                                      .outputs = slots,
                                      .subgraphs = std::move(subgraphs)});
}

const Value* Graph::add(Descriptor descriptor, const Values& inputs, std::string output) {
  if (output.empty()) throw std::invalid_argument("the output needs a name");
  return add_layer(std::move(descriptor), inputs, {std::move(output)})->output();
}

const Layer* Graph::clone(const Layer* layer, const Values& inputs) {
  if (!layer) throw std::invalid_argument("there is no layer to clone");
  for (const Value* input : inputs) {
    if (input) data_->own(input);
  }
  Values slots;
  for (const Value* output : layer->outputs())
    slots.push_back(output ? Assembler::add_copy(*this, *output) : nullptr);
  return Assembler::add_copy(*this, *layer, inputs, slots);
}

void Graph::add_output(const Value* value) { data_->outputs.push_back(&data_->own(value)); }

void Graph::connect(const Layer* layer, std::size_t slot, const Value* value) {
  Layer& reader = data_->own(layer);
  if (value) data_->own(value).consumers_.push_back(layer);
  if (const std::size_t count = reader.inputs_.size(); slot >= count) {
    reader.inputs_ = data_->keep(reader.inputs(), slot + 1);
    if (reader.signatures_)
      reader.signatures_ =
          data_->keep<const detail::InputSignature*>({reader.signatures_, count}, slot + 1).data();
  }
  if (const Value* before = std::exchange(reader.inputs_[slot], value)) {
    auto& consumers = data_->own(before).consumers_;
    consumers.erase(std::ranges::find(consumers, layer));
  }
  data_->sorted = false;
}

void Graph::replace(const Layer* layer, Descriptor descriptor) {
  Layer& changed = data_->own(layer);
  changed.signatures_ = nullptr;
  changed.op_type_ = {};
  changed.descriptor_ = std::move(descriptor);
}

void Graph::replace_uses(const Value* from, const Value* to) {
  Value& before = data_->own(from);
  Value& after = data_->own(to);
  if (from == to) return;
  std::erase_if(before.consumers_, [&](const Layer* reader) {
    if (reader == to->producer()) return false;
    *std::ranges::find(data_->own(reader).inputs_, from) = to;
    after.consumers_.push_back(reader);
    return true;
  });
  std::ranges::replace(data_->outputs, from, to);
  data_->sorted = false;
}

void Graph::erase(const std::vector<const Layer*>& layers) {
  std::vector<bool> erased(data_->layers.size());
  for (const Layer* layer : layers) erased[data_->own(layer).index()] = true;
  const auto is_erased = [&](const Layer* layer) { return layer != nullptr && erased[layer->index()]; };
  for (const Value* value : values()) {
    if (is_erased(value->producer()) && !std::ranges::all_of(value->consumers(), is_erased)) {
      throw std::invalid_argument(text("'{}' is still read", printable(value->name())));
    }
  }
  for (const Value* value : outputs()) {
    if (is_erased(value->producer()))
      throw std::invalid_argument(text("'{}' is an output of the graph", printable(value->name())));
  }

  for (const Value* value : values()) std::erase_if(data_->own(value).consumers_, is_erased);
  data_->erase_if(data_->values, [&](const Value* value) { return is_erased(value->producer()); });
  data_->erase_if(data_->layers, is_erased);
  forget_names(*data_);
}

void Assembler::erase_values(Graph& graph, const Values& values) {
  detail::GraphData& data = *graph.data_;
  std::vector<bool> erased(data.values.size());
  for (const Value* value : values) erased[data.own(value).index()] = true;
  const auto is_erased = [&](const Value* value) -> bool { return erased[value->index()]; };
  std::erase_if(data.inputs, is_erased);
  data.erase_if(data.values, is_erased);
  forget_names(data);
}

void Assembler::relabel(Graph& graph, const Layer* layer, std::string_view name,
                        std::span<const Origin> origins) {
  Layer& changed = graph.data_->own(layer);
  changed.name_ = name;
  changed.origins_ = graph.data_->keep(origins, origins.size()).data();
  changed.origin_count_ = static_cast<std::uint32_t>(origins.size());
}

void Graph::rename(const Value* value, std::string_view name) {
  data_->own(value).name_ = data_->keep(name);
  forget_names(*data_);
}

void Graph::set_input_type(const Value* input, Type type) {
  Value& value = data_->own(input);
  if (value.role() != Role::input)
    throw std::invalid_argument(text("'{}' is not an input", printable(value.name())));
  // What was proven held for the old type.
  if (!data_->layers.empty() && type != value.type_) {
    for (const Value* each : values()) data_->own(each).is_declared_proven_ = false;
  }
  value.type_ = std::move(type);
}

void Graph::declare(const Value* value, Type type) {
  Value& changed = data_->own(value);
  changed.declared_ =
      type.kind() == TypeKind::unknown ? nullptr : std::make_unique<const Type>(std::move(type));
  changed.is_declared_proven_ = false;
}

void Assembler::declare_proven(Graph& graph, const Value* value, const Type& type) {
  // Made-up symbols are numbered anew in each run of the rules.
  graph.declare(value, type.map_dims([](const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; }));
  graph.data_->own(value).is_declared_proven_ = value->declared() != nullptr;
}

void Assembler::map_dims(Graph& graph, const std::function<Dim(const Dim&)>& change) {
  for (const Value* each : graph.values()) {
    Value& value = graph.data_->own(each);
    if (value.declared_) value.declared_ = std::make_unique<const Type>(value.declared_->map_dims(change));
    if (value.role() == Role::input) value.type_ = value.type_.map_dims(change);
    if (value.role() == Role::formula) value.contents_ = value.contents_.map_dims(change);
  }
  for (const Layer* layer : graph.layers()) {
    for (Graph& subgraph : subgraphs(graph, layer)) map_dims(subgraph, change);
  }
}

void Graph::set_metadata(std::string key, std::string value) {
  data_->model.metadata.insert_or_assign(std::move(key), std::move(value));
}

}  // namespace strata
