// Splitting a graph for a backend that is given as a description.

#include "strata/passes/partition.hpp"

#include "bindings.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;
using Part = Partition::Part;

Handle<Partition> split(const Handle<Graph>& graph, const nb::object& backend) {
  const std::unique_ptr<Backend> described = engine_of(backend);
  if (!described) throw std::invalid_argument("there is no backend to ask");
  const nb::gil_scoped_release no_gil;
  // A partition points into its graph, so the two have one owner.
  const auto both =
      std::make_shared<const std::pair<Handle<Graph>, Partition>>(graph, partition(*graph, *described));
  return {{both, &both->second}};
}

nb::tuple parts_of(const Handle<Partition>& partition) {
  return tuple_of(partition->parts, [&](const Part& part) { return partition.to(&part); });
}

nb::dict reasons_of(const Handle<Partition>& partition) {
  nb::dict reasons;
  for (const auto& [layer, reason] : partition->unsupported)
    reasons[nb::cast(partition.to(layer))] = printable(reason);
  return reasons;
}

}  // namespace

void bind_partition(nb::module_& module) {
  nb::class_<Handle<Part>>(module, "Part")
      .def_prop_ro("supported", [](const Handle<Part>& self) { return self->supported; })
      .def_prop_ro("layers", handles(&Part::layers))
      .def_prop_ro("inputs", handles(&Part::inputs))
      .def_prop_ro("outputs", handles(&Part::outputs));

  nb::class_<Handle<Partition>>(module, "Partition")
      .def_prop_ro("parts", parts_of)
      .def_prop_ro("crossing", handles(&Partition::crossing))
      .def_prop_ro("unsupported", reasons_of);

  module.def("partition", split, "graph"_a, "backend"_a);
}

}  // namespace strata::python
