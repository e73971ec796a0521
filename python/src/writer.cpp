// Saving. strata/_saving.py brings the arguments into the forms that are taken here.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/litert/litert.hpp"
#include "strata/passes/extract.hpp"
#include "strata/writer/save.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;
using Version = std::optional<std::int64_t>;
using NameList = std::vector<nb::str>;

Strings encode_all(const NameList& names) {
  Strings encoded;
  for (const nb::str& name : names) encoded.push_back(encode(name));
  return encoded;
}

SaveOptions save_options(Version opset, Version ir_version, const nb::dict& rename, bool fold, bool lower) {
  SaveOptions options{.opset = opset, .ir_version = ir_version, .fold = fold, .lower = lower};
  for (const auto& [before, after] : rename)
    options.names[encode(nb::cast<nb::str>(before))] = encode(nb::cast<nb::str>(after));
  return options;
}

nb::tuple save_file(const Handle<Graph>& graph, const std::filesystem::path& path,
                    const std::filesystem::path& external_data, bool inline_data, bool share_weights,
                    Version opset, Version ir_version, const nb::dict& rename, bool fold, bool lower) {
  SaveOptions options = save_options(opset, ir_version, rename, fold, lower);
  options.external_data = external_data;
  options.inline_data = inline_data;
  options.share_weights = share_weights;
  const Saved saved = [&] {
    const nb::gil_scoped_release no_gil;
    return save(*graph, path, options);
  }();
  for (const std::string& message : saved.warnings) warn(message);
  for (const std::string& message : saved.missing_kernels) warn(message);
  return nb::make_tuple(saved.weights_file.empty() ? nb::none() : nb::cast(saved.weights_file),
                        tuple_of(saved.assumptions, decode));
}

nb::bytes save_bytes(const Handle<Graph>& graph, Version opset, Version ir_version, const nb::dict& rename,
                     bool fold, bool lower) {
  const SaveOptions options = save_options(opset, ir_version, rename, fold, lower);
  const std::string bytes = [&] {
    const nb::gil_scoped_release no_gil;
    return to_bytes(*graph, options);
  }();
  return nb::bytes{bytes.data(), bytes.size()};
}

nb::tuple save_litert(const Handle<Graph>& graph, const std::filesystem::path& path, const nb::dict& rename) {
  const litert::SaveOptions options{save_options({}, {}, rename, false, false).names};
  const Saved saved = [&] {
    const nb::gil_scoped_release no_gil;
    return litert::save(*graph, path, options);
  }();
  return tuple_of(saved.assumptions, decode);
}

nb::bytes litert_bytes(const Handle<Graph>& graph, const nb::dict& rename) {
  const litert::SaveOptions options{save_options({}, {}, rename, false, false).names};
  const std::string bytes = [&] {
    const nb::gil_scoped_release no_gil;
    return litert::to_bytes(*graph, options);
  }();
  return nb::bytes{bytes.data(), bytes.size()};
}

Handle<Graph> extract_part(const Handle<Graph>& graph, const NameList& inputs, const NameList& outputs) {
  const Strings from = encode_all(inputs);
  const Strings to = encode_all(outputs);
  const nb::gil_scoped_release no_gil;
  return share(extract(*graph, from, to));
}

}  // namespace

void bind_writer(nb::module_& module) {
  module
      .def("save", save_file, "graph"_a, "path"_a, "external_data"_a, "inline_data"_a, "share_weights"_a,
           "opset"_a.none(), "ir_version"_a.none(), "rename"_a, "fold"_a, "lower"_a)
      .def("to_bytes", save_bytes, "graph"_a, "opset"_a.none(), "ir_version"_a.none(), "rename"_a, "fold"_a,
           "lower"_a)
      .def("save_litert", save_litert, "graph"_a, "path"_a, "rename"_a)
      .def("litert_bytes", litert_bytes, "graph"_a, "rename"_a)
      .def("extract", extract_part, "graph"_a, "inputs"_a = nb::tuple{}, "outputs"_a = nb::tuple{});
}

}  // namespace strata::python
