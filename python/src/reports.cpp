// Listings, pictures and explanations. strata/_reports.py brings the arguments into the forms taken here.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "option_names.hpp"
#include "strata/report/explain.hpp"
#include "strata/report/named_tensors.hpp"
#include "strata/report/view.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

report::Format text_format(std::string_view name) {
  const report::Format format = report::format_named(name);
  if (report::is_binary(format))
    throw std::invalid_argument(text("{} is not text; `draw` writes it to a file", format));
  return format;
}

/// Gives what it writes, unless that goes to `path`.
nb::bytes show(const Handle<Graph>& graph, const std::optional<std::filesystem::path>& path,
               const std::optional<std::string>& format, std::optional<bool> outline, const nb::str& around,
               std::optional<std::size_t> depth, const nb::object& backend) {
  const std::unique_ptr<Backend> described = engine_of(backend);
  Strings warnings;
  const report::View view{
      .format = format ? text_format(*format) : report::picture_format_of(path.value_or("").string()),
      .around = encode(around),
      .depth = depth,
      .outline = outline,
      .backend = described.get(),
      .names = keyword_names,
      .warn = [&](const std::string& message) { warnings.push_back(message); }};
  const std::string written = write_to(path, {&*graph}, [&](std::ostream& out) { view.write(out, *graph); });
  for (const std::string& message : warnings) warn(message);
  return nb::bytes{written.data(), written.size()};
}

nb::str explain(const Handle<Graph>& graph, const std::optional<nb::str>& name) {
  if (!name && !graph->ok())
    throw std::invalid_argument("a model with errors accepts no sizes; name a tensor");
  const Values tensors = name ? report::tensors_named(*graph, encode(*name)) : Values{};
  return decode(write_to(std::nullopt, {}, [&](std::ostream& out) {
    if (!name) write_explanation(out, *graph);
    for (const Value* value : tensors) write_explanation(out, *graph, *value);
  }));
}

}  // namespace

void bind_reports(nb::module_& module) {
  module.def("_show", show, "graph"_a, "path"_a.none(), "format"_a.none(), "outline"_a.none(), "around"_a,
             "depth"_a.none(), "backend"_a.none());
  module.def("explain", explain, "graph"_a, "name"_a.none() = nb::none());
}

}  // namespace strata::python
