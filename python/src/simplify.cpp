#include "strata/passes/simplify.hpp"

#include <nanobind/stl/vector.h>

#include "bindings.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

Handle<Graph> simplified(const Handle<Graph>& graph, std::optional<std::int64_t> opset, const Strings& skip,
                         bool freeze_defaults, std::optional<nb::list> log) {
  std::vector<Rewrite> rewrites;
  Handle<Graph> result = [&] {
    const nb::gil_scoped_release no_gil;
    return share(simplify(*graph, {.opset = opset,
                                   .skip = skip,
                                   .freeze_defaults = freeze_defaults,
                                   .log = log ? &rewrites : nullptr}));
  }();
  for (Rewrite& each : rewrites) log->append(std::move(each));
  return result;
}

}  // namespace

void bind_simplify(nb::module_& module) {
  printed_class<Rewrite>(module, "Rewrite")
      .def_ro("pattern", &Rewrite::pattern)
      .def_ro("location", &Rewrite::location)
      .def_prop_ro("reason", [](const Rewrite& self) { return printable(self.reason); });
  module.def("simplify", simplified, "graph"_a, nb::kw_only(), "opset"_a.none() = nb::none(),
             "skip"_a = nb::tuple{}, "freeze_defaults"_a = false, "log"_a.none() = nb::none());
}

}  // namespace strata::python
