// Parsing. strata/_parsing.py brings the arguments into the forms that are taken here.

#include "strata/parser/parser.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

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

Handle<Graph> parse(const nb::object& source,
                    const std::vector<std::pair<nb::str, std::pair<std::int64_t, std::int64_t>>>& dims,
                    const std::vector<std::pair<nb::str, Strings>>& shapes, bool ignore_declared,
                    const std::filesystem::path& data_folder) {
  ParseOptions options{.ignore_declared = ignore_declared, .data_folder = data_folder};
  for (const auto& [name, range] : dims) options.dims[encode(name)] = {range.first, range.second};
  for (const auto& [name, shape] : shapes) options.shapes[encode(name)] = shape;

  const bool is_file = !nb::isinstance<nb::bytes>(source);
  const auto path = is_file ? nb::cast<std::filesystem::path>(source) : std::filesystem::path{};
  const Bytes bytes = is_file ? Bytes{} : share_bytes(nb::bytes{source});
  const nb::gil_scoped_release no_gil;
  return share(is_file ? parse_file(path, options) : parse_bytes(bytes, options));
}

}  // namespace

void bind_parser(nb::module_& module) {
  nb::register_exception_translator(translate);
  module.attr("_largest_dim") = limits::input_dim;
  module.def("parse", parse, "source"_a, "dims"_a, "shapes"_a, "ignore_declared"_a, "data_folder"_a);
}

}  // namespace strata::python
