// The engines that `target` names. strata/_targets.py gives the results their form.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/report/fitness.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

std::string fitness_json(const Handle<Graph>& graph, const nb::object& target) {
  const auto engine = engine_of(target);
  if (!engine) throw std::invalid_argument("there is no target to ask");
  return write_to(std::nullopt, {},
                  [&](std::ostream& out) { write_json(out, fitness(*graph, *engine), *engine); });
}

std::string format_of_target(const nb::object& target) {
  const auto engine = engine_of(target);
  return engine ? engine->limits().format : "";
}

nb::list node_facts(const Handle<Graph>& graph, std::size_t index) {
  static const Engine any = Engine::parse(R"({"operators": {}})");
  nb::list facts;
  if (index >= graph->layers().size()) throw std::out_of_range("there is no such layer");
  for (const auto& [name, value] : any.reading(*graph).facts(*graph->layers()[index]))
    facts.append(nb::make_tuple(name, to_python(value)));
  return facts;
}

}  // namespace

std::unique_ptr<Engine> engine_of(const nb::object& description) {
  if (description.is_none()) return nullptr;
  if (!nb::isinstance<nb::dict>(description))
    return std::make_unique<Engine>(Engine::load(nb::cast<std::filesystem::path>(description).string()));
  return std::make_unique<Engine>(
      Engine::parse(nb::cast<std::string>(nb::module_::import_("json").attr("dumps")(description))));
}

void bind_engines(nb::module_& module) {
  module.def("targets", engine_names)
      .def("description_of", description_of, "name"_a)
      .def("fitness_json", fitness_json, "graph"_a, "target"_a)
      .def("format_of_target", format_of_target, "target"_a)
      .def("node_facts", node_facts, "graph"_a, "index"_a);
}

}  // namespace strata::python
