// What `compare` takes from the library: the command's reading of `--dim`, `--shape` and text syntax, a graph
// in parts, and the page.

#include <algorithm>
#include <set>

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/proto/file_kinds.hpp"
#include "strata/proto/text_syntax.hpp"
#include "strata/report/arguments.hpp"
#include "strata/report/html.hpp"

namespace strata::python {
namespace {

Strings encode_words(const std::vector<nb::str>& words) {
  Strings encoded(words.size());
  std::ranges::transform(words, encoded.begin(), encode);
  return encoded;
}

/// Gives the `dims` and `shapes` that `parse` takes.
nb::tuple read_sizes(const std::vector<nb::str>& dim_arguments, const std::vector<nb::str>& shape_arguments) {
  const ParseOptions options =
      report::read_size_arguments(encode_words(dim_arguments), encode_words(shape_arguments));
  nb::dict dims;
  for (const auto& [name, range] : options.dims) dims[decode(name)] = nb::make_tuple(range.low, range.high);
  nb::dict shapes;
  for (const auto& [name, entries] : options.shapes) shapes[decode(name)] = tuple_of(entries, decode);
  return nb::make_tuple(dims, shapes);
}

/// The binary form of a model in text syntax, which has not been through the writer; None for any other.
std::optional<nb::bytes> compile_if_text(const nb::bytes& model) {
  const std::span bytes{static_cast<const std::byte*>(model.data()), model.size()};
  if (!proto::is_text(bytes)) return std::nullopt;
  const Bytes binary = proto::compile_text(proto::as_text(bytes));
  return nb::bytes{binary.span.data(), binary.span.size()};
}

/// Each of these tensors becomes an output, and its readers take a new input instead, unless it is a size.
Handle<Graph> cut_at(const Handle<Graph>& whole, const std::vector<nb::str>& names,
                     const std::string& suffix) {
  Graph graph = *whole;
  const std::set<const Value*> outputs{graph.outputs().begin(), graph.outputs().end()};
  for (const std::string& name : encode_words(names)) {
    const Value* value = &graph.value(name);
    if (!outputs.contains(value)) graph.add_output(value);
    if (!value->depends_on_data() || value->consumers().empty()) continue;
    const auto unless_dynamic = [](const Dim& size) { return size.is_constant() ? size : Dim{}; };
    const Value* given = graph.add_input(name + suffix, value->type().map_dims(unless_dynamic));
    for (const Layer* reader : std::vector(value->consumers().begin(), value->consumers().end())) {
      const auto slot = std::ranges::find(reader->inputs(), value) - reader->inputs().begin();
      graph.connect(reader, static_cast<std::size_t>(slot), given);
    }
  }
  graph.infer();
  return share(std::move(graph));
}

void draw_errors(const Handle<Graph>& graph, const std::filesystem::path& path,
                 const std::vector<std::pair<nb::str, double>>& errors) {
  HtmlOptions options;
  for (const auto& [name, error] : errors)
    options.errors.push_back({graph->value(encode(name)).producer(), error});
  write_to(path, {&*graph}, [&](std::ostream& out) { write_html(out, *graph, options); });
}

}  // namespace

void bind_comparing(nb::module_& module) {
  module.def("_read_size_arguments", read_sizes);
  module.def("_cut_at", cut_at);
  module.def("_draw_errors", draw_errors);
  module.def("_compile_text", compile_if_text);
}

}  // namespace strata::python
