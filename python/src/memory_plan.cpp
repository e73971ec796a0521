#include "strata/passes/memory_plan.hpp"

#include <nanobind/stl/map.h>

#include "bindings.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

struct PlanView {
  std::int64_t arena_bytes;
  nb::dict offsets;
  nb::tuple unplanned;
};

PlanView planned(const Handle<Graph>& graph, std::int64_t alignment, bool alias_views, bool in_place,
                 const Sizes& sizes) {
  const MemoryPlan plan = [&] {
    const nb::gil_scoped_release no_gil;
    return plan_memory(*graph, {alignment, alias_views, in_place, sizes});
  }();
  nb::dict offsets;
  for (const Value* value : graph->values()) {
    if (const auto found = plan.offsets.find(value); found != plan.offsets.end())
      offsets[nb::cast(graph.to(value))] = found->second;
  }
  return {plan.arena_bytes, offsets,
          tuple_of(plan.unplanned, [&](const Value* value) { return graph.to(value); })};
}

nb::dict lifetimes_in(const Handle<Graph>& graph) {
  nb::dict spans;
  for (const auto& [value, first, last] : lifetimes(*graph))
    spans[nb::cast(graph.to(value))] = nb::make_tuple(first, last);
  return spans;
}

}  // namespace

void bind_memory_plan(nb::module_& module) {
  nb::class_<PlanView>(module, "MemoryPlan")
      .def_ro("arena_bytes", &PlanView::arena_bytes)
      .def_ro("offsets", &PlanView::offsets)
      .def_ro("unplanned", &PlanView::unplanned);
  module
      .def("plan_memory", planned, "graph"_a, nb::kw_only(), "alignment"_a = PlanOptions{}.alignment,
           "alias_views"_a = false, "in_place"_a = false, "sizes"_a = nb::dict{})
      .def("lifetimes", lifetimes_in, "graph"_a);
}

}  // namespace strata::python
