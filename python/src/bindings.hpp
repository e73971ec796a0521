#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "strata/targets/engine.hpp"

namespace strata::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// The time in which the parts of a graph that is still being built can be read.
class Lease {
 public:
  virtual ~Lease() = default;
  /// Throws once it is over.
  virtual void check() const = 0;
};

/// A graph or a part of one, which keeps the whole graph alive. Parts do not hold each other, so
/// walking a graph from Python makes neither cycles nor long chains of references.
template <class T>
struct Handle {
  std::shared_ptr<const T> pointer;
  /// Null for a finished graph. Otherwise it is what `pointer` keeps alive.
  Lease* lease = nullptr;

  const T& operator*() const { return *operator->(); }
  const T* operator->() const {
    if (lease) lease->check();
    return pointer.get();
  }

  template <class Part>
  [[nodiscard]] std::optional<Handle<Part>> to(const Part* part) const {
    return part ? std::optional{Handle<Part>{{pointer, part}, lease}} : std::nullopt;
  }
};

inline Handle<Graph> share(Graph graph) { return {std::make_shared<const Graph>(std::move(graph))}; }

/// Names in a model are any bytes. Like file names, they pass through `str` by "surrogateescape".
nb::str decode(std::string_view bytes);
std::string encode(const nb::str& name);

template <class Range, class Convert = std::identity>
nb::tuple tuple_of(const Range& items, Convert convert = {}) {
  nb::list list;
  for (const auto& item : items) list.append(nb::cast(convert(item), nb::rv_policy::copy));
  return nb::tuple{list};
}

/// A getter of handles to the layers or values that a member lists; an omitted slot is None.
template <class T, class List>
auto handles(List T::* list) {
  return [list](const Handle<T>& self) {
    return tuple_of(std::invoke(list, *self), [&](const auto* part) { return self.to(part); });
  };
}

/// Gives a class the `str` that C++ prints, and a `repr` of the form `<Name that text>`.
template <class T, class Print>
nb::class_<T> printed_class(nb::module_& module, const char* name, Print print) {
  return nb::class_<T>(module, name)
      .def("__str__", [print](const T& self) { return printable(print(self)); })
      .def("__repr__", [name, print](const T& self) {
        return printable(text("<{} {}>", std::string_view{name}, print(self)));
      });
}

template <class T>
nb::class_<T> printed_class(nb::module_& module, const char* name) {
  return printed_class<T>(module, name, [](const T& self) { return to_string(self); });
}

/// Makes a class compare as it does in C++. What is equal must print alike, since that is what is hashed.
template <class T>
nb::class_<T> with_equality(nb::class_<T> value) {
  const auto same = [](const T& a, const T& b) { return a == b; };
  return value.def("__eq__", same, nb::is_operator()).def("__hash__", [](nb::handle self) {
    return nb::hash(nb::repr(self));
  });
}

nb::object to_python(const Field::Data& data);
/// A `dict` that raises if it is written to, as do the lists in it.
nb::object frozen(const nb::dict& entries);
/// None for what is not known.
std::optional<std::string_view> dtype_name(DataType dtype);
std::optional<nb::tuple> dims_of(const Shape& shape);

/// From a description, as a `dict` or a path, or from the name of one that comes with Strata. Null for None.
std::unique_ptr<Engine> engine_of(const nb::object& description);

/// Runs `write` without the GIL: to `path`, which may be no file of the graphs' weights, or else to the
/// result.
std::string write_to(const std::optional<std::filesystem::path>& path,
                     std::initializer_list<const Graph*> graphs,
                     const std::function<void(std::ostream&)>& write);
/// Issues a `UserWarning`.
void warn(const std::string& message);
/// A page as a notebook shows it.
inline nb::object in_notebook(const nb::object& page) {
  return nb::module_::import_("strata._reports").attr("in_notebook")(page);
}

void make_picklable(nb::class_<Dim>& dim);
void make_picklable(nb::class_<Symbol>& symbol);

void bind_comparing(nb::module_& module);
void bind_dims(nb::module_& module);
void bind_editing(nb::module_& module);
void bind_engines(nb::module_& module);
void bind_types(nb::module_& module);
void bind_findings(nb::module_& module);
void bind_graph(nb::module_& module);
void bind_parser(nb::module_& module);
void bind_passes(nb::module_& module);
void bind_partition(nb::module_& module);
void bind_pipeline(nb::module_& module);
void bind_memory_plan(nb::module_& module);
void bind_resolved(nb::module_& module);
void bind_reports(nb::module_& module);
void bind_differences(nb::module_& module);
void bind_writer(nb::module_& module);

}  // namespace strata::python
