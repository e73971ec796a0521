// The analyses and reports. Graphs never change, so all of them run without the GIL.

#include <nanobind/stl/map.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/info.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

nb::object info(const Handle<Graph>& graph) {
  const std::string json =
      write_to(std::nullopt, {}, [&](std::ostream& out) { write_info_json(out, *graph); });
  return nb::module_::import_("json").attr("loads")(json);
}

}  // namespace

void bind_passes(nb::module_& module) {
  const auto print = [](const AcceptedSizes& self) {
    Strings parts;
    for (const Requirement& requirement : self.requirements)
      parts.push_back(to_string(requirement.condition));
    if (self.incomplete_from) parts.emplace_back("perhaps more");
    return parts.empty() ? "any" : join(parts, "; ");
  };
  printed_class<AcceptedSizes>(module, "AcceptedSizes", print)
      .def_prop_ro("requirements", [](const AcceptedSizes& self) { return tuple_of(self.requirements); })
      .def_ro("incomplete_from", &AcceptedSizes::incomplete_from);

  module
      .def(
          "accepted_sizes", [](const Handle<Graph>& graph) { return accepted_sizes(*graph); }, "graph"_a,
          WithoutGil{})
      .def(
          "nearest_sizes",
          [](const Handle<Graph>& graph, const Sizes& wanted) { return nearest_sizes(*graph, wanted); },
          "graph"_a, "wanted"_a, WithoutGil{})
      .def("info", info, "graph"_a);
}

}  // namespace strata::python
