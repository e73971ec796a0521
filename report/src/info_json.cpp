#include "baseline.hpp"
#include "info_summary.hpp"
#include "layer_title.hpp"
#include "strata/report/info.hpp"
#include "strata/report/json_writer.hpp"

namespace strata {
namespace {

using report::JsonWriter;


void write_amount(JsonWriter& json, const Dim& dim) {
  if (!dim.is_known()) {
    json.null();
  } else {
    dim.is_constant() ? json.value(*dim.constant()) : json.value(to_string(dim));
  }
}

void write_place(JsonWriter& json, const Location& location) {
  write_location(json.object(), location);
  json.end();
}

void write_interface(JsonWriter& json, std::span<const Value* const> values, bool are_inputs) {
  json.key(are_inputs ? "inputs" : "outputs").array(JsonWriter::lines);
  for (const Value* value : values) {
    const Type type = interface_type(*value);
    json.object().field("name", value->name()).field("type", to_string(type)).key("dtype");
    type.is_tensor() && type.dtype() != DataType::undefined ? json.value(to_string(type.dtype()))
                                                            : json.null();
    json.key("shape");
    type.shape().has_rank() ? json.array() : json.null();
    for (const Dim& dim : type.shape()) write_amount(json, dim);
    if (type.shape().has_rank()) json.end();
    if (are_inputs) json.field("has_default", value->tensor() != nullptr);
    json.end();
  }
  json.end();
}

void write_total(JsonWriter& json, std::string_view name, const Total& total) {
  write_amount(json.key(name).object().key("value"), total.value);
  json.key("left_out").array(JsonWriter::lines);
  for (const Location& location : total.left_out) write_place(json, location);
  json.end().end();
}

}  // namespace

void write_info_json(std::ostream& out, const Graph& graph) {
  const InfoSummary summary{graph};
  const ModelInfo& model = graph.model();
  JsonWriter json{out};
  json.object(JsonWriter::lines).field("format_version", info_format_version);
  json.field("producer", model.producer).field("producer_version", model.producer_version);
  json.field("ir_version", model.ir_version).key("opsets").array();
  for (const auto& [domain, version] : model.opsets)
    json.object().field("domain", domain).field("version", version).end();
  json.end();
  write_interface(json, graph.inputs(), true);
  write_interface(json, graph.outputs(), false);

  json.key("dims").array(JsonWriter::lines);
  for (const Symbol& dim : summary.dims)
    json.object().field("name", dim.name).field("min", dim.bounds.low).field("max", dim.bounds.high).end();
  json.end().key("accepted_sizes").object().key("conditions").array(JsonWriter::lines);
  for (const Requirement& requirement : summary.accepted.requirements)
    json.value(to_string(requirement.condition));
  json.end().key("incomplete_from");
  summary.accepted.incomplete_from ? write_place(json, *summary.accepted.incomplete_from) : void(json.null());

  json.end().key("layers").array(JsonWriter::lines);
  for (const auto& [kind, count] : summary.layers)
    json.object().field("kind", kind).field("count", count).end();
  json.end();
  write_total(json, "parameters", summary.totals.parameters);
  write_total(json, "weight_bytes", summary.totals.weight_bytes);
  write_total(json, "macs", summary.totals.macs);
  write_total(json, "peak_activation_bytes", summary.totals.peak_activation_bytes);
  json.key("costliest").array(JsonWriter::lines);
  for (const auto& ranked : summary.costliest) {
    json.object().field("name", ranked.layer->name()).field("kind", layer_title(*ranked.layer));
    write_amount(json.key("macs"), ranked.macs);
    json.end();
  }
  json.end().end();
}

}  // namespace strata
