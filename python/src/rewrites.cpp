// The passes that run on the rewriter and keep a log.

#include <algorithm>

#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/passes/free_batch.hpp"
#include "strata/passes/fuse.hpp"
#include "strata/passes/layout.hpp"
#include "strata/passes/simplify.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;
using Opset = std::optional<std::int64_t>;
using Log = std::optional<nb::list>;

/// Runs a pass without the GIL, and then appends what it logged.
Handle<Graph> logged(Log& log, const std::function<Graph(std::vector<Rewrite>*)>& pass) {
  std::vector<Rewrite> rewrites;
  Handle<Graph> result = [&] {
    const nb::gil_scoped_release no_gil;
    return share(pass(log ? &rewrites : nullptr));
  }();
  for (Rewrite& each : rewrites) log->append(std::move(each));
  return result;
}

Layout layout_named(std::string_view given) {
  std::string name{given};
  std::ranges::replace(name, '-', '_');  // As the command spells it.
  for (const Layout layout : {Layout::channels_first, Layout::channels_last}) {
    if (name == to_string(layout)) return layout;
  }
  throw std::invalid_argument(text("the layout must be channels_first or channels_last, not '{}'", given));
}

std::unique_ptr<Backend> any_backend(const nb::object& description) {
  return description.is_none() ? nullptr : backend_of(description);
}

Handle<Graph> simplified(const Handle<Graph>& graph, Opset opset, const Strings& skip, bool freeze_defaults,
                         Log log) {
  return logged(log, [&](std::vector<Rewrite>* rewrites) {
    return simplify(*graph,
                    {.opset = opset, .skip = skip, .freeze_defaults = freeze_defaults, .log = rewrites});
  });
}

Handle<Graph> fused(const Handle<Graph>& graph, const nb::object& description,
                    std::optional<std::string_view> layout, Opset opset, const Strings& skip, Log log) {
  const auto backend = any_backend(description);
  return logged(log, [&](std::vector<Rewrite>* rewrites) {
    return fuse(*graph,
                {backend.get(), layout ? layout_named(*layout) : Layout::unspecified, opset, skip, rewrites});
  });
}

Handle<Graph> laid_out(const Handle<Graph>& graph, std::string_view layout, const nb::object& description,
                       Opset opset, Log log) {
  const auto backend = any_backend(description);
  return logged(log, [&](std::vector<Rewrite>* rewrites) {
    return with_layout(*graph, layout_named(layout), {backend.get(), opset, rewrites});
  });
}

Handle<Graph> freed(const Handle<Graph>& graph, const std::string& name) {
  return share(free_batch(*graph, name));
}

}  // namespace

void bind_rewrites(nb::module_& module) {
  printed_class<Rewrite>(module, "Rewrite")
      .def_ro("pattern", &Rewrite::pattern)
      .def_ro("location", &Rewrite::location)
      .def_prop_ro("reason", [](const Rewrite& self) { return printable(self.reason); });
  const auto optional = [](const char* name) { return nb::arg{name}.none() = nb::none(); };
  module
      .def("simplify", simplified, "graph"_a, nb::kw_only(), optional("opset"), "skip"_a = nb::tuple{},
           "freeze_defaults"_a = false, optional("log"))
      .def("fuse", fused, "graph"_a, nb::kw_only(), optional("backend"), optional("layout"),
           optional("opset"), "skip"_a = nb::tuple{}, optional("log"))
      .def("with_layout", laid_out, "graph"_a, "layout"_a, nb::kw_only(), optional("backend"),
           optional("opset"), optional("log"))
      .def("free_batch", freed, "graph"_a, "name"_a = "batch", WithoutGil{});
}

}  // namespace strata::python
