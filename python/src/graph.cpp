// Graphs, layers and values, all read-only.

#include <ranges>

#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/editing/finding.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/report/dump.hpp"
#include "strata/report/html.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;
using GraphHandle = Handle<Graph>;
using LayerHandle = Handle<Layer>;
using ValueHandle = Handle<Value>;

/// Two handles are equal if they lead to the same thing.
template <class T>
nb::class_<Handle<T>> with_name_and_identity(nb::class_<Handle<T>> handle) {
  const auto same = [](const Handle<T>& a, const Handle<T>& b) {
    return a.pointer == b.pointer && a.lease == b.lease;
  };
  return handle.def_prop_ro("name", [](const Handle<T>& self) { return decode(self->name()); })
      .def("__eq__", same, nb::is_operator())
      .def("__hash__", [](const Handle<T>& self) { return std::hash<const T*>{}(self.pointer.get()); });
}

/// A property that is computed once, so that `graph.layers[i]` in a loop is not quadratic.
template <class Get>
void def_cached(nb::class_<GraphHandle>& graph, const char* name, Get get) {
  const nb::object property =
      nb::module_::import_("functools").attr("cached_property")(nb::cpp_function(get));
  property.attr("__set_name__")(graph, name);
  graph.attr(name) = property;
}

nb::object dict_of(const Fields& fields) {
  nb::dict entries;
  for (const auto& [name, data] : fields) entries[decode(name)] = to_python(data);
  return frozen(entries);
}

nb::object metadata_of(const GraphHandle& graph) {
  nb::dict entries;
  for (const auto& [key, value] : graph->model().metadata) entries[decode(key)] = decode(value);
  return frozen(entries);
}

nb::tuple layers_found(const GraphHandle& graph, const nb::str& name, const nb::str& kind,
                       const nb::str& op) {
  return tuple_of(find_layers(*graph, {encode(kind), encode(op), encode(name)}),
                  [&](const Layer* layer) { return graph.to(layer); });
}

/// strata/_arithmetic.py says what each operator adds to an edit.
void def_arithmetic(nb::class_<ValueHandle>& value) {
  const auto def = [&](const std::string& method, const char* function, bool is_reflected) {
    value.def(method.c_str(), [function, is_reflected](nb::handle self, const nb::args& other) {
      const nb::object apply = nb::module_::import_("strata._arithmetic").attr("apply");
      return is_reflected ? apply(function, *other, self) : apply(function, self, *other);
    });
  };
  for (const char* name : {"add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul"}) {
    def(text("__{}__", name), name, false);
    def(text("__r{}__", name), name, true);
  }
  for (const char* name : {"neg", "pos", "abs"}) def(text("__{}__", name), name, false);
  // With this, an array on the left leaves the operator to the value.
  value.attr("__array_ufunc__") = nb::none();
}

std::optional<nb::tuple> elements_of(const ValueHandle& value) {
  const Contents contents = value->contents();
  if (!contents.elements()) return std::nullopt;
  return tuple_of(*contents.elements(), [](const Element& element) {
    const double* number = std::get_if<double>(&element);
    return number ? nb::cast(*number) : nb::cast(as_dim(element));
  });
}

ValueHandle value_named(const GraphHandle& graph, const nb::str& name) {
  const std::string bytes = encode(name);
  const auto value = graph.to(graph->find(bytes));
  if (!value) throw nb::key_error(printable(bytes).c_str());
  return *value;
}

nb::str listing_of(const GraphHandle& graph) {
  return decode(write_to(std::nullopt, {}, [&](std::ostream& out) { write_text(out, *graph, {}); }));
}

nb::object notebook_page_of(const GraphHandle& graph) {
  return in_notebook(decode(write_to(std::nullopt, {}, [&](std::ostream& out) { write_html(out, *graph); })));
}

nb::dict first_layers_by_name(const GraphHandle& graph) {
  nb::dict layers;
  for (const Layer* layer : graph->layers() | std::views::reverse)
    layers[decode(layer->name())] = graph.to(layer);
  return layers;
}

nb::object layer_named(const nb::handle& graph, const nb::str& name) {
  return graph.attr("_layers_by_name")[name];
}

void bind_window(nb::module_& module) {
  const auto list = [](auto ExplicitWindow::* member) {
    return [member](const ExplicitWindow& self) { return tuple_of(self.*member); };
  };
  const auto print = [](const ExplicitWindow& self) {
    return text("kernel={} strides={} dilations={} pads={}", self.kernel, self.strides, self.dilations,
                self.pads);
  };
  printed_class<ExplicitWindow>(module, "Window", print)
      .def_prop_ro("kernel", list(&ExplicitWindow::kernel))
      .def_prop_ro("strides", list(&ExplicitWindow::strides))
      .def_prop_ro("dilations", list(&ExplicitWindow::dilations))
      .def_prop_ro("pads", list(&ExplicitWindow::pads))
      .def_prop_ro("overhang", list(&ExplicitWindow::overhang));
}

void bind_value(nb::module_& module) {
  const auto print = [](const ValueHandle& self) { return to_string(*self); };
  auto value = with_name_and_identity(printed_class<ValueHandle>(module, "Value", print));
  def_arithmetic(value);
  value.def_prop_ro("number", [](const ValueHandle& self) { return only_number(&*self); })
      .def_prop_ro("role", [](const ValueHandle& self) { return to_string(self->role()); })
      .def_prop_ro("type", [](const ValueHandle& self) { return self->type(); })
      .def_prop_ro("dtype", [](const ValueHandle& self) { return dtype_name(self->dtype()); })
      .def_prop_ro("shape", [](const ValueHandle& self) { return dims_of(self->shape()); })
      .def_prop_ro("producer", [](const ValueHandle& self) { return self.to(self->producer()); })
      .def_prop_ro("consumers", handles(&Value::consumers))
      .def_prop_ro("elements", elements_of)
      .def_prop_ro("tensor",
                   [](const ValueHandle& self) { return nb::cast(self->tensor(), nb::rv_policy::copy); });
}

void bind_layer(nb::module_& module) {
  const auto print = [](const LayerHandle& self) { return text("'{}' {}", self->name(), self->kind()); };
  with_name_and_identity(printed_class<LayerHandle>(module, "Layer", print))
      .def_prop_ro("kind", [](const LayerHandle& self) { return self->kind(); })
      .def_prop_ro("op_type", [](const LayerHandle& self) { return decode(self->op_type()); })
      .def_prop_ro("location", [](const LayerHandle& self) { return self->location(); })
      .def_prop_ro("sources", [](const LayerHandle& self) { return tuple_of(self->sources()); })
      .def_prop_ro("fields", [](const LayerHandle& self) { return dict_of(self->descriptor().fields()); })
      .def_prop_ro("attributes", [](const LayerHandle& self) { return dict_of(attributes_of(*self)); })
      .def_prop_ro("window", [](const LayerHandle& self) { return explicit_window(*self); })
      .def_prop_ro("axes", [](const LayerHandle& self) { return normalized_axes(*self); })
      .def_prop_ro("macs", [](const LayerHandle& self) { return macs(*self); })
      .def_prop_ro("inputs", handles(&Layer::inputs))
      .def_prop_ro("outputs", handles(&Layer::outputs))
      .def_prop_ro("subgraphs", [](const LayerHandle& self) {
        // A graph's handle is used without the GIL, so it cannot have a lease.
        return tuple_of(self->subgraphs(), [&](const Graph& subgraph) {
          return self.lease ? share(subgraph) : *self.to(&subgraph);
        });
      });
}

}  // namespace

nb::object frozen(const nb::dict& entries) {
  return nb::module_::import_("strata._frozen").attr("frozen")(entries);
}

nb::object to_python(const Field::Data& data) {
  if (const auto* word = std::get_if<std::string>(&data)) return decode(*word);
  if (const auto* words = std::get_if<Strings>(&data)) return nb::list{tuple_of(*words, decode)};
  return nb::cast(data, nb::rv_policy::copy);
}

void bind_graph(nb::module_& module) {
  bind_value(module);
  bind_window(module);
  bind_layer(module);

  const auto summary = [](const GraphHandle& self) {
    return printable(text("<Graph '{}' with {} layers>", self->name(), self->layers().size()));
  };
  auto graph = with_name_and_identity(nb::class_<GraphHandle>(module, "Graph", nb::dynamic_attr()));
  graph.def("__repr__", summary)
      .def("__str__", listing_of)
      .def("_repr_html_", notebook_page_of)
      .def("value", value_named, "name"_a)
      .def("layer", layer_named, "name"_a)
      .def("find", layers_found, "name"_a = "*", nb::kw_only(), "kind"_a = "*", "op"_a = "*")
      .def("edit", [](nb::handle self) { return nb::module_::import_("strata._editing").attr("Edit")(self); })
      .def_prop_ro("metadata", metadata_of)
      .def("to_onnx",
           [](nb::handle self, const nb::kwargs& options) {
             return nb::module_::import_("strata._saving").attr("to_onnx")(self, **options);
           })
      .def_prop_ro("inputs", handles(&Graph::inputs))
      .def_prop_ro("outputs", handles(&Graph::outputs))
      .def_prop_ro("ok", [](const GraphHandle& self) { return self->ok(); })
      .def_prop_ro("diagnostics", [](const GraphHandle& self) { return tuple_of(self->diagnostics()); })
      .def_prop_ro("requirements", [](const GraphHandle& self) { return tuple_of(self->requirements()); })
      .def_prop_ro("assumptions",
                   [](const GraphHandle& self) { return tuple_of(self->assumptions(), decode); })
      .def_prop_ro("symbols", [](const GraphHandle& self) { return tuple_of(self->symbols()); });
  def_cached(graph, "layers", handles(&Graph::layers));
  def_cached(graph, "_layers_by_name", first_layers_by_name);
  def_cached(graph, "values", handles(&Graph::values));
}

}  // namespace strata::python
