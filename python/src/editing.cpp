// Edits, merging and splitting. strata/_building.py and _editing.py bring the arguments into the forms that
// are taken here. An edit holds the GIL, which is what keeps its handles safe to read.

#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "building.hpp"
#include "strata/editing/composing.hpp"
#include "strata/editing/edit.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/passes/extract.hpp"

namespace strata::python {
namespace {

using TextPairs = std::vector<std::pair<nb::str, nb::str>>;

Strings encoded(const nb::handle& names) {
  Strings all;
  for (const nb::handle name : names) all.push_back(encode(nb::cast<nb::str>(name)));
  return all;
}

Metadata map_from(const TextPairs& entries) {
  Metadata map;
  for (const auto& [key, value] : entries) map[encode(key)] = encode(value);
  return map;
}

DataType dtype_from(const std::string& name) {
  const auto dtype = data_type_named(name);
  if (!dtype) throw std::invalid_argument(printable(text("ONNX has no dtype '{}'", name)));
  return *dtype;
}

/// An entry is a dim, a name, or None for one that is unknown.
Type type_from(const std::string& dtype, const std::optional<nb::tuple>& shape) {
  if (!shape) return {dtype_from(dtype), {}};
  Dims dims;
  for (const nb::handle entry : *shape) {
    dims.push_back(entry.is_none()                  ? Dim{}
                   : nb::isinstance<nb::str>(entry) ? Dim::named(encode(nb::borrow<nb::str>(entry)))
                                                    : nb::cast<Dim>(entry));
  }
  return {dtype_from(dtype), std::move(dims)};
}

Shape shape_from(const Ints& sizes) { return Dims(sizes.begin(), sizes.end()); }

Tensor tensor_from(const std::string& dtype, const Ints& sizes,
                   const nb::ndarray<const std::uint8_t, nb::ndim<1>, nb::c_contig>& bytes) {
  return {dtype_from(dtype), shape_from(sizes), std::string{bytes.data(), bytes.data() + bytes.size()}};
}

/// A tensor in a tuple may be cast, as numbers may.
Argument argument_from(const Session& session, const nb::handle& given) {
  if (nb::isinstance<nb::bool_>(given)) return nb::cast<bool>(given);
  if (nb::isinstance<nb::float_>(given)) return nb::cast<double>(given);
  if (nb::isinstance<nb::int_>(given) || nb::isinstance<Dim>(given)) return nb::cast<Dim>(given);
  if (nb::isinstance<nb::list>(given)) return nb::cast<Dims>(given);
  if (nb::isinstance<nb::tuple>(given)) return {nb::cast<Tensor>(given[0]), true};
  if (nb::isinstance<Tensor>(given)) return nb::cast<Tensor>(given);
  return session.take(given);
}

nb::tuple given_values(Session& session, const Values& values) {
  return tuple_of(values, [&](const Value* value) { return session.give(value); });
}

nb::tuple add_op(Session& session, const nb::str& type, const nb::list& inputs, const nb::dict& attributes,
                 const nb::str& domain, std::optional<std::int64_t> version, const nb::str& name,
                 std::optional<std::size_t> outputs, std::vector<Type> types) {
  GraphBuilder& builder = session.builder();
  std::vector<Argument> arguments;
  for (const nb::handle input : inputs) arguments.push_back(argument_from(session, input));
  const Op op{encode(type), fields_from(attributes), encode(domain), version, encode(name),
              outputs,      std::move(types)};
  return given_values(session, builder.add(op, std::move(arguments)));
}

class EditSession final : public Session {
 public:
  explicit EditSession(Handle<Graph> graph) : graph_(std::move(graph)), edit_(*graph_) {}

  /// Its values can be read for good, as they keep it alive.
  void check() const override {}
  GraphBuilder& builder() override { return edit(); }

  Edit& edit() {
    if (is_committed_) throw std::runtime_error("this edit is committed; call edit() on its result");
    return edit_;
  }
  [[nodiscard]] bool is_open_for(const Handle<Value>& value) const {
    return !is_committed_ && edit_.has(&*value);
  }

  std::vector<Edit::Output> outputs_from(const std::vector<std::pair<nb::str, nb::object>>& outputs) const {
    std::vector<Edit::Output> all;
    for (const auto& [name, value] : outputs) all.push_back({encode(name), take(value)});
    return all;
  }

  Handle<Graph> commit(const TextPairs& metadata) {
    edit().metadata() = map_from(metadata);
    Handle<Graph> result = share(edit_.commit());
    is_committed_ = true;
    return result;
  }

 private:
  [[nodiscard]] bool takes_finished_values() const override { return true; }

  Handle<Graph> graph_;
  Edit edit_;
  bool is_committed_ = false;
};

void bind_edit(nb::module_& module) {
  using Self = EditSession;
  using ValueHandle = Handle<Value>;
  using LayerHandle = Handle<Layer>;
  using Outputs = std::vector<std::pair<nb::str, nb::object>>;
  module.def("_edit", [](const Handle<Graph>& graph) { return std::make_shared<Self>(graph); });
  nb::class_<Self, Session>(module, "_Edit")
      .def("is_open_for", &Self::is_open_for)
      .def("check_open", [](Self& self) { self.edit(); })
      .def("value",
           [](Self& self, const nb::str& name) { return self.give(self.edit().value(encode(name))); })
      .def("inputs", [](Self& self) { return given_values(self, self.edit().inputs()); })
      .def("outputs",
           [](Self& self) {
             return tuple_of(self.edit().outputs(), [&](const Edit::Output& output) {
               return nb::make_tuple(decode(output.name), self.give(output.value));
             });
           })
      .def("add_input", [](Self& self, const nb::str& name,
                           const Type& type) { return self.give(self.edit().add_input(encode(name), type)); })
      .def("add_graph",
           [](Self& self, const Handle<Graph>& graph, const nb::tuple& inputs) {
             Values values;
             for (const nb::handle input : inputs) values.push_back(self.take(input));
             return given_values(self, self.edit().add_graph(*graph, values));
           })
      .def("replace",
           [](Self& self, const nb::list& pairs) {
             std::vector<Edit::Replacement> replacements;
             for (const nb::handle pair : pairs)
               replacements.push_back({self.take(pair[0]), self.take(pair[1])});
             self.edit().replace(replacements);
           })
      .def(
          "set_input",
          [](Self& self, const LayerHandle& layer, std::size_t slot,
             const std::optional<ValueHandle>& value) {
            self.edit().set_input(&*layer, slot, value ? &**value : nullptr);
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def("set_attributes",
           [](Self& self, const LayerHandle& layer, const nb::dict& attributes) {
             self.edit().set_attributes(&*layer, fields_from(attributes));
           })
      .def("remove", [](Self& self, const LayerHandle& layer) { self.edit().remove(&*layer); })
      .def("remove_input", [](Self& self, const ValueHandle& input) { self.edit().remove_input(&*input); })
      .def("set_outputs",
           [](Self& self, const Outputs& outputs) { self.edit().set_outputs(self.outputs_from(outputs)); })
      .def("add_outputs",
           [](Self& self, const Outputs& outputs) { self.edit().add_outputs(self.outputs_from(outputs)); })
      .def("rename", [](Self& self, const ValueHandle& value,
                        const nb::str& name) { self.edit().rename(&*value, encode(name)); })
      .def("commit", &Self::commit);
}

Handle<Graph> merged(const Handle<Graph>& first, const Handle<Graph>& second,
                     const std::optional<TextPairs>& pairs) {
  std::vector<Connection> connections =
      pairs ? std::vector<Connection>{} : connections_by_name(*first, *second);
  for (const auto& [from, to] : pairs.value_or(TextPairs{}))
    connections.push_back({encode(from), encode(to)});
  const nb::gil_scoped_release no_gil;
  return share(merge(*first, *second, connections));
}

std::vector<Handle<Graph>> stages_of(const Handle<Graph>& graph, const nb::list& given) {
  std::vector<Strings> cuts;
  for (const nb::handle cut : given) cuts.push_back(encoded(cut));
  const nb::gil_scoped_release no_gil;
  std::vector<Handle<Graph>> stages;
  for (Graph& stage : split(*graph, cuts)) stages.push_back(share(std::move(stage)));
  return stages;
}

/// What the command does to a model before its passes. The graph remembers the versions until it is saved.
Handle<Graph> selected(const Handle<Graph>& original, const nb::list& inputs, const nb::list& outputs,
                       const nb::list& added_outputs, const TextPairs& metadata,
                       std::optional<std::int64_t> opset, std::optional<std::int64_t> ir_version) {
  Graph graph = select_part(*original, encoded(inputs), encoded(outputs), encoded(added_outputs));
  for (const auto& [key, value] : metadata) graph.set_metadata(encode(key), encode(value));
  detail::GraphOrigin origin = detail::Assembler::origin(graph);
  if (opset) origin.target_opset = opset;
  if (ir_version) origin.named_ir_version = ir_version;
  detail::Assembler::set_origin(graph, std::move(origin));
  return share(std::move(graph));
}

}  // namespace

const Value* Session::take(nb::handle value) const {
  if (value.is_none()) return nullptr;
  const Handle<Value>* handle = nullptr;
  if (!nb::try_cast(value, handle, false))
    throw nb::type_error(text("a value is needed, not {}", nb::inst_name(value).c_str()).c_str());
  const Value& taken = **handle;
  if (handle->lease != this && (handle->lease || !takes_finished_values()))
    throw std::invalid_argument(printable(text("'{}' is a value of another graph or edit", taken.name())));
  return &taken;
}

Fields fields_from(const nb::dict& attributes) {
  Fields fields;
  for (const auto& [name, given] : attributes) {
    Field& field = fields.emplace_back(Field{encode(nb::cast<nb::str>(name))});
    if (nb::isinstance<nb::bytes>(given)) {
      const auto bytes = nb::borrow<nb::bytes>(given);
      field.value = std::string{bytes.c_str(), bytes.size()};
    } else if (nb::isinstance<nb::float_>(given)) {
      field.value = static_cast<float>(nb::cast<double>(given));
    } else if (!nb::try_cast(given, field.value)) {
      throw nb::type_error(
          printable(text("the attribute {} cannot hold {}", field.name, nb::repr(given).c_str())).c_str());
    }
  }
  return fields;
}

void bind_editing(nb::module_& module) {
  const auto any = nb::arg();
  const auto optional = nb::arg().none();
  nb::class_<Session>(module, "_Session")
      .def("op", add_op, any, any, any, any, optional, any, optional, any)
      .def("constant",
           [](Session& self, const Tensor& tensor) { return self.give(self.builder().constant(tensor)); });
  bind_edit(module);
  bind_patterns(module);
  module.def("_session_of", [](const Handle<Value>& value) {
    return value.lease ? static_cast<Session*>(value.lease)->shared_from_this() : nullptr;
  });
  module.def("_type", type_from, any, optional)
      .def("_tensor", tensor_from)
      .def("_string_tensor",
           [](const Ints& sizes, const nb::list& words) { return Tensor{shape_from(sizes), encoded(words)}; })
      .def("_merge", merged, any, any, optional)
      .def("_split", stages_of)
      .def("_select", selected, any, any, any, any, any, optional, optional)
      .def("_renamed", [](const Handle<Graph>& graph, const TextPairs& names) {
        return share(renamed(*graph, map_from(names)));
      });
}

}  // namespace strata::python
