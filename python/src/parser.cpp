// Parsing. strata/_parsing.py brings the arguments into the forms that are taken here.

#include "strata/parser/parser.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "option_names.hpp"
#include "strata/parser/annotate.hpp"
#include "strata/report/verdict.hpp"
#include "strata/writer/annotation.hpp"

namespace strata::python {
namespace {

/// Shares a `bytes` object, which cannot change. Its last owner may not hold the GIL.
Bytes share_bytes(const nb::bytes& bytes) {
  const auto release = [](PyObject* object) {
    const nb::gil_scoped_acquire gil;
    Py_DECREF(object);
  };
  return {{static_cast<const std::byte*>(bytes.data()), bytes.size()},
          std::shared_ptr<PyObject>{bytes.inc_ref().ptr(), release}};
}

void translate(const std::exception_ptr& exception, void*) {
  try {
    std::rethrow_exception(exception);
  } catch (const FileError& error) {
    PyErr_SetString(PyExc_OSError, printable(error.what()).c_str());
  } catch (const OptionError& error) {
    PyErr_SetString(PyExc_ValueError, printable(error.what()).c_str());
  }
}

using DimList = std::vector<std::pair<nb::str, std::pair<std::int64_t, std::int64_t>>>;
using ShapeList = std::vector<std::pair<nb::str, Strings>>;

/// A model and its options, which can be parsed without the GIL.
struct Request {
  Request(const nb::object& source, const DimList& dims, const ShapeList& shapes, bool ignore_declared,
          const std::filesystem::path& data_folder, bool lazy)
      : options{.ignore_declared = ignore_declared, .data_folder = data_folder, .lazy = lazy} {
    for (const auto& [name, range] : dims) options.dims[encode(name)] = {range.first, range.second};
    for (const auto& [name, shape] : shapes) options.shapes[encode(name)] = shape;
    if (nb::isinstance<nb::bytes>(source)) {
      bytes = share_bytes(nb::bytes{source});
    } else {
      path = nb::cast<std::filesystem::path>(source);
    }
  }

  Graph operator()(const ParseOptions& chosen) const {
    return bytes ? parse_bytes(*bytes, chosen) : parse_file(path, chosen);
  }

  ParseOptions options;
  std::optional<Bytes> bytes;
  std::filesystem::path path;
};

report::Verdict check(const Request& request, const Strings& allow, bool must_be_static,
                      bool needs_all_sizes) {
  const report::Gates gates{allow, must_be_static, needs_all_sizes, keyword_names};
  gates.check();
  return gates.judge(std::cref(request), request.options);
}

/// Gives the warnings.
Strings annotate_file(const Request& request, const std::filesystem::path& output, bool share_weights) {
  writer::check_annotation_options(request.options);
  const Graph graph = request(request.options);
  for (const Diagnostic& diagnostic : graph.diagnostics()) {
    if (diagnostic.severity == Severity::error) throw Fault(diagnostic.code, "{}", diagnostic);
  }
  Strings warnings = annotate(graph, output, {share_weights}).warnings;
  for (std::string& message : warnings) message = printable(message);
  return warnings;
}

nb::list list_operators() {
  const auto entry = [](const Operator& op) {
    return nb::make_tuple(op.domain, op.name, op.kind, tuple_of(op.opsets));
  };
  return nb::list{tuple_of(operators(), entry)};
}

}  // namespace

void bind_parser(nb::module_& module) {
  nb::register_exception_translator(translate);
  module.attr("_largest_dim") = limits::input_dim;
  nb::class_<Request>(module, "_Request")
      .def(nb::init<const nb::object&, const DimList&, const ShapeList&, bool, const std::filesystem::path&,
                    bool>())
      .def(
          "parse", [](const Request& self) { return share(self(self.options)); }, WithoutGil{})
      .def("check", check, WithoutGil{})
      .def("annotate", annotate_file, WithoutGil{});
  module.def("_operators", list_operators);

  printed_class<report::Verdict>(module, "Verdict")
      .def("__bool__", &report::Verdict::ok)
      .def_prop_ro("ok", &report::Verdict::ok)
      .def_prop_ro("diagnostics", [](const report::Verdict& self) { return tuple_of(self.diagnostics); })
      .def_ro("requirements_complete", &report::Verdict::requirements_complete);
}

}  // namespace strata::python
