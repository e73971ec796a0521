#include "support/cases.hpp"

#include <algorithm>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/passes/cost.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"
#include "support/round_trip.hpp"

namespace strata::test {
namespace {

Graph parse(const Case& row) {
  const std::size_t nodes = row.body.starts_with('<') ? row.body.find('>') + 1 : 0;
  const std::size_t bar = std::min(row.body.find('|'), row.body.size());
  const std::string functions = bar < row.body.size() ? row.body.substr(bar + 1) : "";
  return parse_graph(row.opset, "model (" + row.inputs + ") => (y) " + row.body.substr(0, nodes) + " {" +
                                    row.body.substr(nodes, bar - nodes) + "} " + functions);
}

Dim in_input_dims(const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; }

/// Compares what `describe` says of each sound model; one that is not sound shows its diagnostics.
void check_each(std::initializer_list<Case> cases, std::string (*describe)(const Graph&)) {
  const auto is_note = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::note; };
  for (const Case& row : cases) {
    CAPTURE(row.opset, row.inputs, row.body);
    const Graph graph = parse(row);
    const bool is_sound = std::ranges::all_of(graph.diagnostics(), is_note);
    const std::string found = is_sound ? describe(graph) : diagnostics_of(graph);
    CHECK(found == row.expected);
    if (is_sound) check_round_trip(graph);
  }
}

}  // namespace

void check_types(std::initializer_list<Case> cases) {
  check_each(cases, [](const Graph& graph) {
    Strings types;
    for (const Value* value = &graph.value("y"); value; value = graph.find(text("y{}", types.size() + 1)))
      types.push_back(to_string(value->type().map_dims(in_input_dims)));
    return join(types, "; ");
  });
}

void check_elements(std::initializer_list<Case> cases) {
  check_each(cases, [](const Graph& graph) {
    const Contents contents = graph.value("y").contents();
    return contents.elements() ? "[" + join(*contents.elements()) + "]" : "unknown";
  });
}

void check_layers(std::initializer_list<Case> cases) { check_each(cases, layers_of); }

void check_macs(std::initializer_list<Case> cases) {
  check_each(cases, [](const Graph& graph) { return to_string(macs(*graph.value("y").producer())); });
}

void check_requirements(std::initializer_list<Case> cases) {
  check_each(cases, [](const Graph& graph) {
    Strings conditions;
    for (const Requirement& requirement : graph.requirements())
      conditions.push_back(to_string(requirement.condition));
    return join(conditions, "; ");
  });
}

void check_faults(std::initializer_list<Case> cases) {
  for (const Case& row : cases) {
    CAPTURE(row.opset, row.inputs, row.body);
    const Graph graph = parse(row);
    const std::string found = diagnostics_of(graph);
    const std::size_t colon = row.expected.find(": ");
    CHECK_THAT(found, Catch::Matchers::StartsWith("error[" + row.expected.substr(0, colon) + "]") &&
                          Catch::Matchers::ContainsSubstring(row.expected.substr(colon + 2)) &&
                          !Catch::Matchers::ContainsSubstring("\n"));
  }
}

}  // namespace strata::test
