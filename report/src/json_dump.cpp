#include <utility>

#include "model_json.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/dump.hpp"

namespace strata {
namespace {

using report::JsonWriter;

/// Longer contents are data rather than parameters.
constexpr std::int64_t most_elements = 64;

class JsonDump {
 public:
  explicit JsonDump(std::ostream& out) : json_(out) {}

  void write(const Graph& graph, const MemoryPlan* plan = nullptr) {
    model_ = &graph;
    json_.object(JsonWriter::lines).field("format_version", 1);
    json_.key("model").object();
    json_.model_fields(graph.model());
    json_.end().key("graph");
    write_graph(graph);
    json_.key("symbols").array(JsonWriter::lines);
    for (const Symbol& symbol : graph.symbols()) write_symbol(symbol);
    json_.end().key("assumptions").list(graph.assumptions()).key("diagnostics");
    write_diagnostics(json_, graph.diagnostics());
    if (plan) write_plan(graph, *plan);
    json_.end();
  }

 private:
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
      if (model_->rests_on_declared(location)) json_.field("declared", true);
      json_.end();
    }
    json_.end().field("requirements_complete", !accepted.incomplete_from).end();
  }

  void write_plan(const Graph& graph, const MemoryPlan& plan) {
    json_.key("plan").object(JsonWriter::lines).field("arena_bytes", plan.arena_bytes);
    json_.key("offsets").object(JsonWriter::lines);
    for (const Lifetime& life : lifetimes(graph)) {
      if (const auto found = plan.offsets.find(life.value); found != plan.offsets.end())
        json_.field(life.value->name(), found->second);
    }
    json_.end();
    write_names("unplanned", plan.unplanned);
    json_.end();
  }

  /// A layer that is one node as it was read says so by its name and operator.
  void write_sources(const Layer& layer) {
    const std::vector<Location> nodes = layer.op_type().empty() ? layer.sources() : std::vector<Location>{};
    if (nodes.empty()) return;
    json_.key("sources").array();
    for (const Location& node : nodes)
      json_.object().field("node", node.node).field("op_type", node.op_type).end();
    json_.end();
  }

  void write_names(std::string_view key, std::span<const Value* const> values) {
    json_.key(key).array();
    for (const Value* value : values) value ? json_.value(value->name()) : json_.null();
    json_.end();
  }

  void write_type(const Type& type) {
    json_.tensor_fields(type);
    if (type.layout() != Layout::unspecified) json_.field("layout", to_string(type.layout()));
    if (type.kind() <= TypeKind::tensor) return;
    json_.field("container", to_string(type.kind()));
    if (type.kind() == TypeKind::map) json_.field("key", to_string(type.dtype()));
    json_.key("element").object();
    write_type(type.element());
    json_.end();
  }

  void write_elements(const Contents& contents, DataType dtype) {
    if (!contents.elements()) return;
    json_.key("contents").array();
    for (const Element& element : *contents.elements()) {
      if (const auto* number = std::get_if<double>(&element)) {
        dtype == DataType::float64 ? json_.value(*number) : json_.value(static_cast<float>(*number));
      } else {
        json_.dim(as_dim(element));
      }
    }
    json_.end();
  }

  void write_value(const Value& value) {
    json_.object().field("name", value.name());
    write_type(value.type());
    json_.field("role", to_string(value.role()));
    if (value.rests_on_declared()) json_.field("declared", true);
    // Weights are left out, so that the dumps of two trainings of one model are the same.
    const std::int64_t most = is_floating(value.dtype()) ? 0 : most_elements;
    const bool is_small = value.shape().is_static() &&
                          (value.shape().rank() == 0 || surely_at_least(most, value.shape().count()));
    if (is_small || value.role() == Role::formula) write_elements(value.contents(), value.dtype());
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
            if (data.count() <= most_elements) write_elements(Contents::of(data), data.dtype());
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
    if (const std::string path = layer.location().path; !path.empty()) json_.field("path", path);
    write_sources(layer);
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
    json_.dim(report::upper_bound_of(symbol));
    if (!symbol.origin.empty()) json_.field("origin", symbol.origin);
    json_.end();
  }

  report::ModelJson json_;
  const Graph* model_ = nullptr;
};

}  // namespace

void write_json(std::ostream& out, const Graph& graph) { JsonDump{out}.write(graph); }

void write_json(std::ostream& out, const Graph& graph, const MemoryPlan& plan) {
  JsonDump{out}.write(graph, &plan);
}

}  // namespace strata
