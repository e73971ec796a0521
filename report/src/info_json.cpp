#include "baseline.hpp"
#include "info_summary.hpp"
#include "layer_title.hpp"
#include "model_json.hpp"
#include "strata/graph/version.hpp"
#include "strata/report/info.hpp"

namespace strata {
namespace {

using report::JsonWriter;
using report::ModelJson;

void write_place(JsonWriter& json, const Location& location) {
  write_location(json.object(), location);
  json.end();
}

void write_operation(JsonWriter& json, const Operation& operation) {
  json.field("kind", operation.kind);
  if (!operation.op.empty()) json.field("op", operation.op);
}

void write_interface(ModelJson& json, std::span<const Value* const> values, bool are_inputs) {
  json.key(are_inputs ? "inputs" : "outputs").array(JsonWriter::lines);
  for (const Value* value : values) {
    const Type type = interface_type(*value);
    json.object().field("name", value->name()).field("type", to_string(type));
    json.tensor_fields(type);
    if (are_inputs) json.field("has_default", value->tensor() != nullptr);
    json.end();
  }
  json.end();
}

void write_total(ModelJson& json, std::string_view name, const Total& total) {
  json.key(name).object().key("value");
  json.dim(total.value);
  json.key("left_out").array(JsonWriter::lines);
  for (const Location& location : total.left_out) write_place(json, location);
  json.end().end();
}

}  // namespace

void write_info_json(std::ostream& out, const Graph& graph) {
  const InfoSummary summary{graph};
  ModelJson json{out};
  json.object(JsonWriter::lines)
      .field("format_version", info_format_version)
      .field("strata_version", version());
  json.model_fields(graph.model());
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
  for (const auto& [operation, count] : summary.layers) {
    write_operation(json.object(), operation);
    json.field("count", count).end();
  }
  json.end();
  write_total(json, "parameters", summary.totals.parameters);
  write_total(json, "weight_bytes", summary.totals.weight_bytes);
  write_total(json, "macs", summary.totals.macs);
  write_total(json, "peak_activation_bytes", summary.totals.peak_activation_bytes);
  json.key("costliest").array(JsonWriter::lines);
  for (const auto& ranked : summary.costliest) {
    write_location(json.object(), ranked.layer->location());
    write_operation(json, Operation::of(*ranked.layer));
    json.key("macs");
    json.dim(ranked.macs);
    json.end();
  }
  json.end().end();
}

}  // namespace strata
