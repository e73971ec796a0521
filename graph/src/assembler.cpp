#include "strata/graph/assembler.hpp"

#include <algorithm>
#include <unordered_set>

#include "graph_data.hpp"
#include "strata/graph/dtype_check.hpp"

namespace strata::detail {

std::string_view Assembler::keep(Graph& graph, std::string_view text) { return graph.data_->keep(text); }

void Assembler::reserve(Graph& graph, std::size_t layers, std::size_t values) {
  graph.data_->layers.reserve(layers);
  graph.data_->values.reserve(values);
}

const Value* Assembler::add_undefined(Graph& graph, std::string_view name) {
  return &graph.data_->new_value(name);
}

const Value* Assembler::add_copy(Graph& graph, const Value& value) {
  Value& copy = graph.data_->new_value(value.name_);
  copy.role_ = value.role_ == Role::computed ? Role::undefined : value.role_;
  copy.type_ = value.type_;
  copy.contents_ = value.contents_;
  copy.tensor_ = value.tensor_;
  copy.declared_ = value.declared_ ? std::make_unique<const Type>(*value.declared_) : nullptr;
  copy.is_declared_proven_ = value.is_declared_proven_;
  copy.uses_declared_ = value.uses_declared_;
  copy.rests_on_declared_ = value.rests_on_declared_;
  copy.ignores_default_ = value.ignores_default_;
  copy.depends_on_data_ = value.depends_on_data_;
  copy.deferred_ = value.deferred_;
  if (copy.role_ == Role::input) graph.data_->inputs.push_back(&copy);
  return &copy;
}

void Assembler::define_input(Graph& graph, const Value* value, Type type) {
  Value& input = graph.data_->own(value);
  input.role_ = Role::input;
  input.type_ = std::move(type);
  input.depends_on_data_ = true;
  graph.data_->inputs.push_back(value);
}

void Assembler::define_constant(Graph& graph, const Value* value, Tensor tensor) {
  Value& constant = graph.data_->own(value);
  if (constant.role_ != Role::input) {
    constant.role_ = Role::constant;
    constant.type_ = tensor.type();
  }
  constant.tensor_ = std::move(tensor);
}

const Layer* Assembler::add_layer(Graph& graph, LayerParts parts) {
  GraphData& data = *graph.data_;
  for (const Value* input : parts.inputs) {
    if (input) data.own(input);  // Throws before anything has changed.
  }
  Layer& layer = data.new_layer(std::move(parts.descriptor));
  layer.op_type_ = parts.op_type;
  layer.path_ = parts.path;
  layer.name_ = data.keep(parts.name);
  layer.inputs_ = data.keep(parts.inputs, parts.inputs.size());
  layer.outputs_ = data.keep(parts.outputs, parts.outputs.size());
  if (!parts.signatures.empty()) layer.signatures_ = data.keep(parts.signatures, parts.inputs.size()).data();
  layer.origins_ = data.keep(parts.origins, parts.origins.size()).data();
  layer.origin_count_ = static_cast<std::uint32_t>(parts.origins.size());
  for (const Origin& origin : parts.origins) {
    const Source* source = origin.op->source;
    if (!data.sources.contains(source)) data.sources.emplace(source, source->shared_from_this());
  }
  if (!parts.subgraphs.empty())
    layer.subgraphs_ = std::make_unique<std::vector<Graph>>(std::move(parts.subgraphs));
  for (const Value* input : parts.inputs) {
    if (input) data.own(input).consumers_.push_back(&layer);
  }
  for (const Value* slot : parts.outputs) {
    if (!slot) continue;
    Value& output = data.own(slot);
    output.role_ = Role::computed;
    output.producer_ = &layer;
    data.sorted = data.sorted && output.consumers_.empty();
    if (layer.name_.empty()) layer.name_ = output.name_;
  }
  return &layer;
}

const Layer* Assembler::add_copy(Graph& graph, const Layer& layer, std::span<const Value* const> inputs,
                                 std::span<const Value* const> outputs) {
  const bool keeps_signatures = layer.signatures_ != nullptr && inputs.size() == layer.inputs_.size();
  return add_layer(graph, {.descriptor = layer.descriptor_,
                           .name = layer.name_,
                           .op_type = keep(graph, layer.op_type_),
                           .path = keep(graph, layer.path_),
                           .inputs = inputs,
                           .signatures = {layer.signatures_, keeps_signatures ? inputs.size() : 0},
                           .outputs = outputs,
                           .subgraphs = {layer.subgraphs().begin(), layer.subgraphs().end()},
                           .origins = origins(layer)});
}

const Value* Assembler::unlisted_input(const Layer& layer) {
  for (std::size_t slot = 0; layer.signatures_ && slot < layer.inputs().size(); ++slot) {
    const Value* input = layer.input(slot);
    if (input && layer.signatures_[slot] && !allows(*layer.signatures_[slot], input->type())) return input;
  }
  return nullptr;
}

bool Assembler::sort(Graph& graph) { return graph.data_->sort().empty(); }

void Assembler::report(Graph& graph, Diagnostic diagnostic) {
  GraphData& data = *graph.data_;
  data.diagnostics.insert(data.diagnostics.begin() + static_cast<std::ptrdiff_t>(data.lasting_diagnostics++),
                          std::move(diagnostic));
}

Graph Assembler::empty_like(const Graph& graph) {
  Graph empty{graph.name()};
  set_model(empty, graph.model());
  GraphOrigin rebuilt = origin(graph);
  rebuilt.is_as_read = false;
  set_origin(empty, std::move(rebuilt));
  empty.data_->premises = graph.data_->premises;
  empty.data_->inherited_assumptions = graph.data_->inherited_assumptions;
  for (const Diagnostic& diagnostic : graph.diagnostics().first(graph.data_->lasting_diagnostics))
    report(empty, diagnostic);
  return empty;
}

void Assembler::inherit_assumptions(Graph& graph, const Graph& original) {
  graph.data_->inherited_assumptions = original.data_->findings.assumptions;
}

void Assembler::assume(Graph& graph, std::string assumption) {
  if (Strings& listed = graph.data_->findings.assumptions; std::ranges::count(listed, assumption) == 0)
    listed.push_back(assumption);
  graph.data_->inherited_assumptions.push_back(std::move(assumption));
}

void Assembler::share_findings(Graph& part, const Graph& whole) {
  Findings& findings = part.data_->findings;
  findings.assumptions = whole.data_->findings.assumptions;
  findings.on_declared = whole.data_->findings.on_declared;
  std::unordered_set<std::string> places;
  for (const Layer* layer : part.layers()) places.insert(to_string(layer->location()));
  std::ranges::copy_if(whole.requirements(), std::back_inserter(findings.requirements),
                       [&](const Requirement& each) { return places.contains(to_string(each.location)); });
  // A requirement names only the first layer that needs it, so the part may need the others too.
  const bool has_all =
      !whole.incomplete_from() && findings.requirements.size() == whole.requirements().size();
  if (!has_all && !part.layers().empty()) findings.incomplete_from = part.layers().front()->location();
}

Premises Assembler::premises(const Graph& graph) { return graph.data_->premises; }

Premises premises_of(const Graph& graph) { return Assembler::premises(graph); }

void Assembler::set_model(Graph& graph, ModelInfo model) { graph.data_->model = std::move(model); }

void Assembler::set_origin(Graph& graph, GraphOrigin origin) { graph.data_->origin = std::move(origin); }

const GraphOrigin& Assembler::origin(const Graph& graph) { return graph.data_->origin; }

std::span<Graph> Assembler::subgraphs(Graph& graph, const Layer* layer) {
  return graph.data_->subgraphs(layer);
}

}  // namespace strata::detail
