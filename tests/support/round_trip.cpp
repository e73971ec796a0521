#include "support/round_trip.hpp"

#include <algorithm>

#include "strata/writer/save.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

/// What stands in each slot. Names are left out, as those of different scopes may be kept apart.
std::string wiring_of(const Layer& layer) {
  Strings slots;
  for (const Value* input : layer.inputs()) {
    const Layer* producer = input ? input->producer() : nullptr;
    slots.push_back(!input     ? "-"
                    : producer ? text("layer {}", producer->index())
                               : text("{}", input->role()));
  }
  while (!slots.empty() && slots.back() == "-") slots.pop_back();
  return join(slots);
}

void check_same_layers(const Graph& graph, const Graph& read) {
  // A subgraph may gain an Identity for an output that it does not make itself.
  REQUIRE(read.layers().size() >= graph.layers().size());
  for (const Layer* layer : graph.layers()) {
    const Layer& again = *read.layers()[layer->index()];
    CAPTURE(layer->name());
    CHECK((again.descriptor() == layer->descriptor()));
    REQUIRE(wiring_of(again) == wiring_of(*layer));
    for (std::size_t slot = 0; slot < layer->inputs().size(); ++slot) {
      const Tensor* tensor = layer->input(slot) ? layer->input(slot)->tensor() : nullptr;
      if (tensor && tensor->has_data()) CHECK((*tensor == *again.input(slot)->tensor()));
    }
    REQUIRE(again.subgraphs().size() == layer->subgraphs().size());
    for (std::size_t i = 0; i < again.subgraphs().size(); ++i)
      check_same_layers(layer->subgraphs()[i], again.subgraphs()[i]);
  }
}

std::string settled_type(const Value& value) {
  return to_string(
      value.type().map_dims([](const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; }));
}

}  // namespace

void check_round_trip(const Graph& graph) {
  const Graph read = parse_bytes(Bytes::owning(to_bytes(graph)));
  INFO(diagnostics_of(read));
  REQUIRE(read.ok());
  CHECK(read.layers().size() == graph.layers().size());
  check_same_layers(graph, read);
  for (const Value* value : graph.values()) {
    if (value->role() != Role::constant)
      CHECK(settled_type(read.value(value->name())) == settled_type(*value));
  }
}

}  // namespace strata::test
