#include "page/page_model.hpp"

#include <cmath>

#include "layer_title.hpp"
#include "requirement_text.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"
#include "strata/passes/partition.hpp"

namespace strata::report {
namespace {

/// What many layers have in common: their descriptor, and so the names of their slots.
void write_description(JsonWriter& json, const Layer& layer) {
  json.object().field("title", printable(layer_title(layer))).key("telling").array();
  for (const Field& field : telling_fields(layer)) json.value(field_text(field));
  json.end().key("fields").array();
  for (const Field& field : layer.descriptor().fields()) {
    // `field_text` knows which lists are too long to spell out.
    const std::string shown = field_text({"", field.value});
    json.list(std::array{printable(field.name), shown.empty() ? "true" : shown.substr(1)});
  }
  json.end();
  const LayerTraits traits = layer.descriptor().traits();
  for (const auto& [key, names] :
       {std::pair{"inputs", traits.inputs}, std::pair{"outputs", traits.outputs}}) {
    json.key(key).array();
    for (std::size_t slot = 0; traits.stated && slot < names.most().value_or(names.least()); ++slot)
      json.value(names.name(slot));
    json.end();
  }
  json.end();
}

}  // namespace

PageModel::PageModel(const Graph& graph) : graph_(graph) { number(graph); }

void PageModel::number(const Graph& graph) {
  graphs_.push_back(&graph);
  for (const Value* value : graph.values()) ids_.insert(value, static_cast<PageId>(value_count_++));
  for (const Layer* layer : graph.layers()) {
    by_location_.insert(to_string(layer->location()), static_cast<PageId>(layer_count_));
    ids_.insert(layer, static_cast<PageId>(layer_count_++));
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) number(subgraph);
  }
}

PageId PageModel::layer_at(const Location& location) const {
  const PageId* found = by_location_.find(to_string(location));
  return found ? *found : no_id;
}

void PageModel::write_ids(JsonWriter& json, const auto& items) const {
  json.array();
  for (const auto* item : items) json.value(id_of(item));
  json.end();
}

void PageModel::write_values(JsonWriter& json) {
  json.key("values").array();
  for (const Graph* graph : graphs_) {
    const std::vector is_aside = from_constants_and_sizes(*graph);
    for (const Value* value : graph->values()) {
      json.array()
          .value(printable(value->name()))
          .value(to_string(value->role()))
          .value(is_aside[value->index()]);
      json.value(phrases_.type(value->type())).value(phrases_.contents(*value)).end();
    }
  }
  json.end();
}

void PageModel::write_layers(JsonWriter& json) {
  std::vector<const Layer*> described;
  detail::FlatMap<std::size_t, PageId> by_hash;
  const auto description_of = [&](const Layer* layer) {
    PageId& id = by_hash.find_or_add(layer->descriptor().hash(),
                                     [&] { return std::pair{layer->descriptor().hash(), no_id}; });
    if (id == no_id || described[static_cast<std::size_t>(id)]->descriptor() != layer->descriptor()) {
      id = std::ssize(described);
      described.push_back(layer);
    }
    return id;
  };
  json.key("layers").array();
  for (const Graph* graph : graphs_) {
    for (const Layer* layer : graph->layers()) {
      json.array().value(printable(layer->name())).value(description_of(layer));
      write_ids(json, layer->inputs());
      write_ids(json, layer->outputs());
      json.value(phrases_.formula(macs(*layer))).array();
      for (const Location& node : layer->sources())
        json.list(
            std::array{printable(node.op_type), node.node == layer->name() ? "" : printable(node.node)});
      json.end().end();
    }
  }
  json.end().key("descriptions").array();
  for (const Layer* layer : described) write_description(json, *layer);
  json.end();
}

void PageModel::write_box(JsonWriter& json, const Box& box) {
  json.object().field("kind", to_string(box.kind)).field("label", printable(box.label));
  if (box.macs != 0) json.field("macs", phrases_.formula(box.macs));
  if (!box.has_all_macs) json.field("lacksMacs", true);
  if (box.layer) {
    json.field("layer", id_of(box.layer));
  } else {
    json.field("name", printable(box.name));
  }
  if (box.kind == BoxKind::repeat) json.field("copies", box.copies).field("isUniform", box.is_uniform);
  if (!box.asides.empty()) write_ids(json.key("asides"), box.asides);
  if (box.graph) {
    write_ids(json.key("inputs"), box.graph->inputs());
    write_ids(json.key("outputs"), box.graph->outputs());
  }
  if (!box.children.empty()) {
    json.key("children").array();
    for (const Box& child : box.children) write_box(json, child);
    json.end();
  }
  json.end();
}

void PageModel::write_findings(JsonWriter& json) {
  json.key("dims").array();
  for (const Symbol& symbol : graph_.symbols()) {
    if (symbol.cause != Cause::input) continue;
    json.object().field("name", symbol.name).field("low", text("{}", symbol.bounds.low));
    json.field("high", text("{}", symbol.bounds.high)).end();
  }
  const AcceptedSizes accepted = accepted_sizes(graph_);
  json.end().field("hasAllRequirements", !accepted.incomplete_from).key("requirements").array();
  for (const Requirement& requirement : accepted.requirements) {
    constexpr std::array signs{"==", "!=", ">="};
    json.object()
        .field("text", requirement_text(graph_, requirement))
        .field("layer", layer_at(requirement.location));
    json.key("alternatives").array();
    for (const auto& [dim, sign] : requirement.condition.alternatives())
      json.array().value(phrases_.formula(dim)).value(signs.at(static_cast<std::size_t>(sign))).end();
    json.end().end();
  }
  json.end().key("assumptions").array();
  for (const std::string& assumption : graph_.assumptions()) json.value(printable(assumption));
  json.end().key("faults").array();
  for (const Diagnostic& diagnostic : graph_.diagnostics()) {
    json.object().field("severity", to_string(diagnostic.severity)).field("code", code_name(diagnostic.code));
    json.field("message", printable(diagnostic.message)).field("layer", layer_at(diagnostic.location)).end();
  }
  json.end();
}

void PageModel::write_totals(JsonWriter& json) {
  const auto write_total = [&](std::string_view name, const Total& total, bool is_bytes) {
    json.object().field("name", name).field("formula", phrases_.formula(total.value));
    json.field("isComplete", total.is_complete()).field("isBytes", is_bytes).end();
  };
  json.key("totals").array();
  if (graph_.ok()) {
    const Cost totals = cost(graph_);
    write_total("parameters", totals.parameters, false);
    write_total("weights", totals.weight_bytes, true);
    write_total("MACs", totals.macs, false);
    write_total("peak activations", totals.peak_activation_bytes, true);
  }
  json.end();
}

void PageModel::write_refusals(JsonWriter& json, const Backend& backend) const {
  json.field("backend", printable(backend.name())).key("refusals").array();
  for (const auto& [layer, reason] : partition(graph_, backend).unsupported)
    json.array().value(id_of(layer)).value(printable(reason)).end();
  json.end();
}

void PageModel::write(JsonWriter& json, const HtmlOptions& options) {
  json.object().field("facts", printable(graph_facts(graph_)));
  write_values(json);
  write_layers(json);
  write_box(json.key("root"), structure_of(graph_));
  write_findings(json);
  write_totals(json);
  if (options.backend && graph_.ok()) write_refusals(json, *options.backend);
  json.key("errors").array();
  // JSON has no infinity, but the script reads it from text.
  for (const auto& [layer, error] : options.errors)
    json.array().value(id_of(layer)).value(std::isfinite(error) ? text("{}", error) : "Infinity").end();
  json.end();
  phrases_.write(json);
  json.end();
}

}  // namespace strata::report
