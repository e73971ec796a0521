#include "graph_reader.hpp"

#include "node_reader.hpp"
#include "strata/layers/opaque.hpp"

namespace strata::parser {

using detail::Assembler;

namespace {

int dtype_number(const proto::TensorOutline& tensor) { return tensor.dtype; }
int dtype_number(const onnx::TensorProto& tensor) { return tensor.data_type(); }
int dtype_number(const onnx::SparseTensorProto& sparse) { return sparse.values().data_type(); }

void check_default(const Model& model, const Value& input, const Tensor& tensor) {
  const std::string_view pattern = "the input is {}, but its default is {}";
  if (input.dtype() != tensor.dtype() && input.dtype() != DataType::undefined)
    throw Fault(Code::dtype_mismatch, pattern, input.type(), tensor.type());
  // Sizes that the user chose need not be those of the default.
  if (!input.shape().has_rank() || !model.options.dims.empty() || !model.options.shapes.empty()) return;
  const auto may_agree = [](const Dim& stated, const Dim& size) {
    return !stated.is_constant() || stated == size;
  };
  if (!std::ranges::equal(input.shape().dims(), tensor.shape().dims(), may_agree))
    throw Fault(Code::shape_mismatch, pattern, input.type(), tensor.type());
}

/// Makes the value the output of a layer that nothing is known of.
void add_unreadable(Scope& scope, const Value* value, int dtype) {
  scope.model().report(Severity::note, Code::newer_version,
                       {std::string{value->name()}, "", std::string{scope.path()}},
                       text("Strata does not know the dtype {}, so it cannot read this tensor", dtype));
  Assembler::add_layer(scope.graph(), {.descriptor = Opaque{}, .path = scope.path(), .outputs = {&value, 1}});
}

template <class Message>
void add_initializer(Scope& scope, std::string_view name, const Message& message) {
  Model& model = scope.model();
  const Value* value = scope.find(name);
  const bool is_default = value && value->role() == Role::input && !value->tensor();
  if (!is_default) value = scope.define(name, {});
  model.guarded(name, scope.path(), [&] {
    if (!value) throw Fault(Code::bad_tensor, "an initializer has no name");
    if (!is_default && model.types.is_later_dtype(dtype_number(message)))
      return add_unreadable(scope, value, dtype_number(message));
    Tensor tensor = model.tensors.read(message);
    if (is_default) check_default(model, *value, tensor);
    // A subgraph's input is always given.
    if (!is_default || &scope.graph() == &model.graph)
      Assembler::define_constant(scope.graph(), value, std::move(tensor));
  });
  if (value && value->role() == Role::undefined) scope.excuse(value);
}

void add_initializers(Scope& scope, const onnx::GraphProto& proto) {
  for (const onnx::TensorProto& tensor : proto.initializer()) add_initializer(scope, tensor.name(), tensor);
  for (const onnx::SparseTensorProto& sparse : proto.sparse_initializer())
    add_initializer(scope, sparse.values().name(), sparse);
}

void add_model_initializers(Scope& scope) {
  proto::ModelFile& file = scope.model().file;
  for (const proto::ByteSpan bytes : file.initializers()) {
    if (const proto::TensorOutline* outline = file.initializer_outline(bytes)) {
      add_initializer(scope, outline->name, *outline);
    } else {
      const onnx::TensorProto& tensor = file.initializer(bytes);
      add_initializer(scope, tensor.name(), tensor);
    }
  }
  add_initializers(scope, file.model().graph());
}

void declare(Scope& scope, const onnx::ValueInfoProto& info) {
  const Value* value = info.has_type() && scope.model().uses_declared() ? scope.find(info.name()) : nullptr;
  if (!value) return;
  scope.model().guarded(info.name(), scope.path(), [&] {
    Type type = scope.model().types.read(info.type());
    if (!value->declared() || type.innermost().shape().has_rank())
      scope.graph().declare(value, std::move(type));
  });
}

void add_outputs(Scope& scope, const onnx::GraphProto& proto) {
  for (const onnx::ValueInfoProto& output : proto.output()) {
    const Value* value = scope.read(output.name(), {});
    if (!value) {
      scope.model().report(Severity::error, Code::undefined_value, {.path = std::string{scope.path()}},
                           text("the output '{}' is not a value", output.name()));
      value = scope.invent("");
    }
    scope.graph().add_output(value);
    declare(scope, output);
  }
  scope.close();
}

void add_model_inputs(Scope& scope) {
  Model& model = scope.model();
  for (const onnx::ValueInfoProto& input : model.file.model().graph().input()) {
    // Before IR version 4, weights had to be listed as inputs too.
    const Value* listed = scope.find(input.name());
    if (listed && listed->role() != Role::input) continue;
    model.guarded(input.name(), "", [&] {
      const Value* value = scope.define(input.name(), {});
      if (!value) throw Fault(Code::undefined_value, "an input has no name");
      Assembler::define_input(model.graph, value, {});
      model.graph.set_input_type(value, model.types.read_input(input));
      if (value->type().innermost().dtype() == DataType::undefined) {
        model.report(Severity::warning, Code::declared_type, {},
                     text("the input '{}' has no dtype", input.name()));
      }
    });
  }
}

}  // namespace

void read_main_graph(Model& model) {
  proto::ModelFile& file = model.file;
  const onnx::GraphProto& proto = file.model().graph();
  Opsets opsets{model, file.model().opset_import(), nullptr};
  model.opsets = &opsets;
  Scope scope{model, opsets};
  const std::size_t values =
      file.nodes().size() + file.initializers().size() + static_cast<std::size_t>(proto.input_size());
  scope.reserve(values);
  Assembler::reserve(model.graph, file.nodes().size(), values);

  const bool inputs_have_defaults = file.model().ir_version() >= 4;
  if (inputs_have_defaults) add_model_inputs(scope);
  add_model_initializers(scope);
  if (!inputs_have_defaults) add_model_inputs(scope);
  model.types.check_dims_were_used();

  NodeReader reader{scope, file.nodes().size()};
  for (const proto::ByteSpan bytes : file.nodes()) reader.read(bytes);
  if (model.uses_declared()) {
    for (const proto::ByteSpan bytes : file.value_infos()) declare(scope, file.value_info(bytes));
  }
  add_outputs(scope, proto);
}

Graph read_subgraph(const onnx::GraphProto& proto, Captures& captures, std::string_view step) {
  Graph graph{proto.name()};
  Scope scope{graph, captures, step};
  Origins& origins = scope.model().origins;
  Assembler::set_origin(graph, {origins.source(), origins.excerpt(proto, scope.arguments() != nullptr)});
  for (const onnx::ValueInfoProto& input : proto.input()) {
    const Value* value = input.name().empty() ? scope.invent("") : scope.define(input.name(), {});
    Assembler::define_input(graph, value, {});
    // Whatever the options, since a loop gives its counter the rank that the body declares.
    scope.model().guarded(input.name(), scope.path(),
                          [&] { graph.declare(value, scope.model().types.read(input.type())); });
  }
  scope.take_captures();
  add_initializers(scope, proto);
  for (const onnx::NodeProto& node : proto.node()) {
    for (const std::string& output : node.output()) {
      scope.announce(output);
      if (!scope.is_defined_outside(output)) continue;
      scope.model().report(Severity::error, Code::duplicate_name, scope.location_of(node),
                           text("'{}' is defined here, and in a graph around this one", output));
    }
  }
  NodeReader reader{scope};
  for (const onnx::NodeProto& node : proto.node()) reader.read(node);
  for (const onnx::ValueInfoProto& info : proto.value_info()) declare(scope, info);
  add_outputs(scope, proto);
  captures.taken.push_back(captures.values.size());
  return graph;
}

}  // namespace strata::parser
