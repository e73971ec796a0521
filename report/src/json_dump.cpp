#include <utility>

#include "dim_texts.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/dump.hpp"
#include "strata/report/json_writer.hpp"

namespace strata {
namespace {

using report::JsonWriter;


/// Longer contents are data rather than parameters.
constexpr std::int64_t most_elements = 64;

class JsonDump {
 public:
  explicit JsonDump(std::ostream& out) : json_(out) {}

  void write(const Graph& graph) {
    json_.object(JsonWriter::lines).field("format_version", 1);
    write_model(graph.model());
    json_.key("graph");
    write_graph(graph);
    json_.key("symbols").array(JsonWriter::lines);
    for (const Symbol& symbol : graph.symbols()) write_symbol(symbol);
    json_.end().key("assumptions").list(graph.assumptions()).key("diagnostics");
    write_diagnostics(json_, graph.diagnostics());
    json_.end();
  }

 private:
  void write_model(const ModelInfo& model) {
    json_.key("model")
        .object()
        .field("producer", model.producer)
        .field("producer_version", model.producer_version);
    json_.field("ir_version", model.ir_version).key("opsets").array();
    for (const auto& [domain, version] : model.opsets)
      json_.object().field("domain", domain).field("version", version).end();
    json_.end().end();
  }

  void write_graph(const Graph& graph) {
    json_.object(JsonWriter::lines).field("name", graph.name());
    write_names("inputs", graph.inputs());
    write_names("outputs", graph.outputs());
    json_.key("values").array(JsonWriter::lines);
    for (const Value* value : graph.values()) write_value(*value);
    json_.end().key("layers").array(JsonWriter::lines);
    for (const Layer* layer : graph.layers()) write_layer(*layer);
    const AcceptedSizes accepted = accepted_sizes(graph);
    json_.end().key("requirements").array(JsonWriter::lines);
    for (const auto& [condition, location] : accepted.requirements) {
      json_.object().field("condition", to_string(condition));
      write_location(json_, location);
      json_.end();
    }
    json_.end().field("requirements_complete", !accepted.incomplete_from).end();
  }

  void write_names(std::string_view key, std::span<const Value* const> values) {
    json_.key(key).array();
    for (const Value* value : values) value ? json_.value(value->name()) : json_.null();
    json_.end();
  }

  void write_dim(const Dim& dim) {
    if (const auto number = dim.constant()) {
      json_.value(*number);
    } else {
      dim.is_known() ? json_.value(texts_(dim)) : json_.null();
    }
  }

  void write_type(const Type& type) {
    json_.key("dtype");
    type.is_tensor() && type.dtype() != DataType::undefined ? json_.value(to_string(type.dtype()))
                                                            : json_.null();
    json_.key("shape");
    if (type.shape().has_rank()) {
      json_.array();
      for (const Dim& dim : type.shape()) write_dim(dim);
      json_.end();
    } else {
      json_.null();
    }
    if (type.layout() != Layout::unspecified) json_.field("layout", to_string(type.layout()));
    if (type.kind() <= TypeKind::tensor) return;
    json_.field("container", to_string(type.kind()));
    if (type.kind() == TypeKind::map) json_.field("key", to_string(type.dtype()));
    json_.key("element").object();
    write_type(type.element());
    json_.end();
  }

  void write_elements(const Contents& contents) {
    if (!contents.elements()) return;
    json_.key("contents").array();
    for (const Element& element : *contents.elements()) {
      const auto* number = std::get_if<double>(&element);
      number ? void(json_.value(*number)) : write_dim(as_dim(element));
    }
    json_.end();
  }

  void write_value(const Value& value) {
    json_.object().field("name", value.name());
    write_type(value.type());
    json_.field("role", to_string(value.role()));
    if (value.uses_declared()) json_.field("declared", true);
    // Weights are left out, so that the dumps of two trainings of one model are the same.
    const std::int64_t most = is_floating(value.dtype()) ? 0 : most_elements;
    const bool is_small = value.shape().is_static() &&
                          (value.shape().rank() == 0 || surely_at_least(most, value.shape().count()));
    if (is_small || value.role() == Role::formula) write_elements(value.contents());
    json_.end();
  }

  void write_field(const Field& field) {
    json_.key(field.name);
    std::visit(
        [&]<class T>(const T& data) {
          if constexpr (std::same_as<T, std::monostate>) {
            json_.null();
          } else if constexpr (std::same_as<T, Tensor>) {
            json_.object();
            write_type(data.type());
            if (data.count() <= most_elements) write_elements(Contents::of(data));
            if (data.count() <= most_elements && data.dtype() == DataType::string && !data.sparse())
              json_.key("contents").list(data.strings());
            json_.end();
          } else if constexpr (std::same_as<T, Ints> || std::same_as<T, Floats> || std::same_as<T, Strings>) {
            json_.list(data);
          } else {
            json_.value(data);
          }
        },
        field.value);
  }

  void write_layer(const Layer& layer) {
    json_.object().field("name", layer.name()).field("kind", layer.kind()).field("op_type", layer.op_type());
    write_names("inputs", layer.inputs());
    write_names("outputs", layer.outputs());
    json_.key("fields").object();
    for (const Field& field : layer.descriptor().fields()) write_field(field);
    json_.end();
    if (!layer.subgraphs().empty()) {
      json_.key("subgraphs").array(JsonWriter::lines);
      for (const Graph& subgraph : layer.subgraphs()) write_graph(subgraph);
      json_.end();
    }
    json_.end();
  }

  void write_symbol(const Symbol& symbol) {
    json_.object()
        .field("name", symbol.name)
        .field("cause", to_string(symbol.cause))
        .field("min", symbol.bounds.low)
        .key("max");
    write_dim(report::upper_bound_of(symbol));
    if (!symbol.origin.empty()) json_.field("origin", symbol.origin);
    json_.end();
  }

  JsonWriter json_;
  report::DimTexts texts_;
};

}  // namespace

void write_json(std::ostream& out, const Graph& graph) { JsonDump{out}.write(graph); }

}  // namespace strata
