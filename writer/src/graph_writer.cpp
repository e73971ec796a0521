#include "graph_writer.hpp"

#include <algorithm>

#include "strata/proto/remarks.hpp"

namespace strata::writer {
namespace {

using bindings::OperatorChoice;
using onnx::GraphProto;

bool has_dtype(const Type& type) { return type.innermost().dtype() != DataType::undefined; }

/// The remarks on one value.
struct ValueRemarks {
  const onnx::ValueInfoProto* info = nullptr;
  const onnx::TensorProto* initializer = nullptr;
  const onnx::NodeProto* constant_node = nullptr;
  bool is_sparse_initializer = false;
};

class GraphWriter {
 public:
  GraphWriter(ModelState& model, const Graph& graph, const GraphProto& remarks, Scope& scope, bool is_main)
      : model_(model),
        graph_(graph),
        remarks_(remarks),
        scope_(scope),
        is_main_(is_main),
        is_done_(graph.values().size()) {
    for (const auto& info : remarks.value_info()) by_name_[std::string_view{info.name()}].info = &info;
    for (const auto& tensor : remarks.initializer())
      by_name_[std::string_view{tensor.name()}].initializer = &tensor;
    for (const auto& sparse : remarks.sparse_initializer())
      by_name_[std::string_view{sparse.values().name()}].is_sparse_initializer = true;
    if (!model.keeps_constant_nodes) return;
    for (const auto& node : remarks.node()) by_name_[std::string_view{node.output(0)}].constant_node = &node;
  }

  proto::Encoding write() && {
    choose_operators();
    node_names_.reserve(graph_.layers().size());
    for (const Layer* layer : graph_.layers()) write_node(*layer);
    for (const Value* value : graph_.values()) write_if_constant_node(value);
    const std::vector<std::string_view> outputs = name_outputs();
    message_.add_text(GraphProto::kNameFieldNumber, graph_.name().empty() ? "graph" : graph_.name());
    write_initializers_and_inputs();
    for (std::size_t i = 0; i < outputs.size(); ++i) write_output(*graph_.outputs()[i], outputs[i]);
    write_inner_types();
    write_notes();
    return std::move(message_);
  }

 private:
  [[nodiscard]] ValueRemarks remarks_on(const Value& value) const {
    const ValueRemarks* found = by_name_.find(value.name());
    return found ? *found : ValueRemarks{};
  }

  /// Finds each layer's operator, and so which constants go into attributes.
  void choose_operators() {
    std::vector<std::size_t> held_by(graph_.values().size());
    choices_.reserve(graph_.layers().size());
    for (const Layer* layer : graph_.layers()) {
      const std::span inputs = bindings::operands_of(*layer);
      slots_.resize(inputs.size());
      std::ranges::transform(inputs, slots_.begin(),
                             [&](const Value* input) { return scope_.resolved(input); });
      auto [choice, obstacle] = operator_for(*layer, slots_, model_.options, model_.search);
      if (!choice) throw Inexpressible{place_of(*layer), text("this {}", layer->kind()), std::move(obstacle)};
      for (const bindings::HeldInput& held : choice->wiring.held) ++held_by[inputs[held.slot]->index()];
      choices_.push_back(std::move(choice));
    }
    for (const Value* value : graph_.values()) {
      const std::size_t held = held_by[value->index()];
      is_done_[value->index()] =
          value->role() == Role::constant && held > 0 && held == value->consumers().size();
      if (value->role() == Role::formula && !value->consumers().empty())
        throw Inexpressible{place_of(*value->consumers().front()), text("the formula {}", *value), ""};
    }
    for (const Value* output : graph_.outputs()) {
      is_done_[output->index()] = false;
      if (output->role() == Role::formula) throw Inexpressible{{}, text("the formula {}", *output), ""};
    }
  }

  /// As the user knows it, also if a pattern made the layer.
  Location place_of(const Layer& layer) {
    Location location = layer.location();
    origin_.read(layer);
    if (!origin_.name.empty()) location.node = origin_.name;
    if (origin_.op) location.op_type = origin_.op->name;
    return location;
  }

  // Nodes.

  void write_node(const Layer& layer) {
    const OperatorChoice& choice = *choices_[layer.index()];
    write_constant_nodes_before(layer);
    model_.imports.add(choice.domain, choice.version);
    ++model_.operators[choice.op_type];
    part_.clear();
    slots_.assign(layer.inputs().begin(),
                  layer.inputs().end() - static_cast<std::ptrdiff_t>(bindings::captures_of(layer)));
    choice.arrange_inputs(slots_);
    for (const Value* input : slots_) part_.add_text(onnx::NodeProto::kInputFieldNumber, scope_.name(input));
    slots_.assign(layer.outputs().begin(), layer.outputs().end());
    choice.arrange_outputs(slots_);
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
      const std::span formals = choice.form ? choice.form->outputs : decltype(choice.form->outputs){};
      const bool needs_name = !slots_[slot] && slot < formals.size() && !formals[slot].optional;
      part_.add_text(onnx::NodeProto::kOutputFieldNumber,
                     needs_name ? scope_.invent("unused") : scope_.name(slots_[slot]));
    }
    origin_.read(layer);
    if (!origin_.op || !origin_.name.empty()) name_node(layer.name());
    part_.append(model_.operations.of(choices_[layer.index()]));
    for (const std::string_view note : origin_.notes) part_.append(note);
    write_subgraphs(layer, choice);
    message_.add_message(GraphProto::kNodeFieldNumber, part_);
  }

  /// ONNX Runtime refuses two nodes of one name.
  void name_node(std::string_view name) {
    if (!name.empty()) part_.add_text(onnx::NodeProto::kNameFieldNumber, node_names_.claim_like(name));
  }

  void write_subgraphs(const Layer& layer, const OperatorChoice& choice) {
    using onnx::AttributeProto;
    std::span rest = layer.subgraphs();
    for (const auto& [name, count] : choice.graphs) {
      proto::Encoding attribute;
      attribute.add_text(AttributeProto::kNameFieldNumber, name);
      for (std::size_t i = 0; i < count.value_or(1) && !rest.empty(); ++i, rest = rest.subspan(1)) {
        const Graph& subgraph = rest.front();
        GraphProto remarks;
        if (const auto& bytes = detail::Assembler::origin(subgraph).subgraph)
          std::ignore = remarks.ParsePartialFromString(std::string{proto::as_text(*bytes)});
        Scope inner{subgraph, scope_, layer};
        attribute.add_message(count ? AttributeProto::kGraphsFieldNumber : AttributeProto::kGFieldNumber,
                              GraphWriter{model_, subgraph, remarks, inner, false}.write());
      }
      attribute.add_number(AttributeProto::kTypeFieldNumber,
                           count ? AttributeProto::GRAPHS : AttributeProto::GRAPH);
      part_.add_message(onnx::NodeProto::kAttributeFieldNumber, attribute);
    }
    if (!rest.empty())
      throw Inexpressible{place_of(layer), "its subgraphs", "no attribute is known to hold them"};
  }

  /// A subgraph must make each of its outputs itself, and once.
  std::vector<std::string_view> name_outputs() {
    std::vector<std::string_view> names;
    detail::FlatSet<const Value*> seen;
    for (const Value* output : graph_.outputs()) {
      names.push_back(scope_.name(output));
      if (is_main_ || (!scope_.is_captured(*output) && seen.insert(output))) continue;
      part_.clear();
      part_.add_text(onnx::NodeProto::kInputFieldNumber, names.back());
      names.back() = scope_.invent(names.back());
      add_standard_node("Identity", names.back());
      ++model_.operators["Identity"];
    }
    return names;
  }

  void add_standard_node(std::string_view op_type, std::string_view output) {
    model_.imports.add("", model_.imports.opset());
    part_.add_text(onnx::NodeProto::kOutputFieldNumber, output);
    part_.add_text(onnx::NodeProto::kOpTypeFieldNumber, op_type);
    message_.add_message(GraphProto::kNodeFieldNumber, part_);
  }

  // Constants.

  /// Those that the layer reads, and those that stood just before its node.
  void write_constant_nodes_before(const Layer& layer) {
    for (; model_.keeps_constant_nodes && next_constant_ < remarks_.node_size(); ++next_constant_) {
      const onnx::NodeProto& constant = remarks_.node(next_constant_);
      if (constant.input().empty() || !layer.output() || constant.input(0) != layer.output()->name()) break;
      write_if_constant_node(graph_.find(constant.output(0)));
    }
    for (const Value* input : layer.inputs()) write_if_constant_node(input);
  }

  void write_if_constant_node(const Value* value) {
    if (!value || value->role() != Role::constant || is_done_[value->index()]) return;
    const ValueRemarks remarks = remarks_on(*value);
    const Tensor& tensor = *value->tensor();
    // A sparse initializer has a sparse type, which few operators take. Before IR version 4, an initializer
    // had to be an input too, which one of a subgraph cannot be.
    const bool must_be_node =
        (tensor.sparse() && !remarks.is_sparse_initializer && model_.imports.opset() >= 11) ||
        (!is_main_ && model_.ir_version < 4);
    if (!remarks.constant_node && !must_be_node) return;
    is_done_[value->index()] = true;
    part_.clear();
    if (remarks.constant_node) {
      name_node(remarks.constant_node->name());
      onnx::NodeProto notes;
      proto::copy_notes(*remarks.constant_node, notes);
      part_.append(notes.SerializePartialAsString());
    }
    part_.add_message(onnx::NodeProto::kAttributeFieldNumber,
                      model_.weights.attribute(tensor.sparse() ? "sparse_value" : "value", tensor));
    add_standard_node("Constant", scope_.name(value));
  }

  void write_initializers_and_inputs() {
    Values listed;
    for (const Value* value : graph_.values()) {
      const Tensor* tensor = value->tensor();
      if (!tensor || is_done_[value->index()] || (!is_main_ && value->role() == Role::input)) continue;
      part_.clear();
      model_.weights.encode(*tensor, scope_.name(value), part_);
      if (const onnx::TensorProto* noted = remarks_on(*value).initializer; noted && !tensor->sparse()) {
        onnx::TensorProto notes;
        proto::copy_notes(*noted, notes);
        part_.append(notes.SerializePartialAsString());
      }
      message_.add_message(
          tensor->sparse() ? GraphProto::kSparseInitializerFieldNumber : GraphProto::kInitializerFieldNumber,
          part_);
      if (model_.ir_version < 4) listed.push_back(value);
    }
    for (const Value* input : graph_.inputs()) {
      if (!scope_.is_captured(*input)) write_input(*input);
    }
    for (const Value* constant : listed) write_input(*constant);
  }

  // Types.

  void write_info(int field, const Value& value, std::string_view name, const Type& type) {
    const onnx::ValueInfoProto* noted = remarks_on(value).info;
    noted ? info_.CopyFrom(*noted) : info_.Clear();
    info_.set_name(std::string{name});
    // ONNX has no way to state a type without its dtype.
    if (has_dtype(type))
      write_type(type, *info_.mutable_type(), model_.options.names, is_main_ && value.role() == Role::input);
    message_.add_message(field, info_);
  }

  void write_input(const Value& input) {
    // A loop gives its counter and condition the rank that the body declares.
    const Type type =
        !is_main_ && input.declared() ? model_.types.of(input, Telling::declared) : input.type();
    write_info(GraphProto::kInputFieldNumber, input, scope_.name(&input), type);
  }

  void write_output(const Value& output, std::string_view name) {
    is_done_[output.index()] = true;
    Type type = model_.types.of(output, is_main_ ? Telling::own_names : Telling::declared);
    if (is_main_ && !has_dtype(type)) type = output.type();
    // onnx's checker wants a rank for each output of a model.
    if (is_main_ && type.is_tensor() && !type.shape().has_rank() && output.shape().has_rank())
      type = {type.dtype(), Shape::of_rank(output.shape().rank())};
    write_info(GraphProto::kOutputFieldNumber, output, name, type);
  }

  void write_inner_types() {
    for (const Value* value : graph_.values()) {
      const Layer* producer = value->producer();
      if (!producer || is_done_[value->index()]) continue;
      // No other tool can infer the types of an operator of the user's.
      const bool is_custom = is_main_ && !choices_[producer->index()]->form && !producer->as<Opaque>();
      if (!is_custom && !value->declared() && !remarks_on(*value).info) continue;
      const Type type = model_.types.of(*value, is_custom ? Telling::own_names : Telling::declared);
      write_info(GraphProto::kValueInfoFieldNumber, *value, scope_.name(value), type);
    }
  }

  void write_notes() {
    GraphProto notes;
    proto::copy_notes(remarks_, notes);
    const auto follow = [&](std::string& name) {
      const Value* value = graph_.find(name);
      if (value) name = scope_.name(value);
      return value != nullptr;
    };
    for (onnx::TensorAnnotation annotation : remarks_.quantization_annotation()) {
      for (auto& parameter : *annotation.mutable_quant_parameter_tensor_names())
        follow(*parameter.mutable_value());
      if (follow(*annotation.mutable_tensor_name()))
        *notes.add_quantization_annotation() = std::move(annotation);
    }
    message_.append(notes.SerializePartialAsString());
  }

  ModelState& model_;
  const Graph& graph_;
  const GraphProto& remarks_;
  Scope& scope_;
  bool is_main_;
  detail::FlatMap<std::string_view, ValueRemarks> by_name_;
  std::vector<std::shared_ptr<const OperatorChoice>> choices_;
  /// Of a constant, whether a node or attribute holds it; of any other value, whether its type is stated.
  std::vector<bool> is_done_;
  int next_constant_ = 0;
  NamePool node_names_;
  proto::Encoding message_;
  // These are reused from one node or value to the next.
  proto::Encoding part_;
  Values slots_;
  bindings::NodeOrigin origin_;
  onnx::ValueInfoProto info_;
};

}  // namespace

bindings::SearchResult operator_for(const Layer& layer, std::span<const Value* const> operands,
                                    const SaveOptions& options, bindings::OperatorSearch& search) {
  const auto own = options.operators.find(layer.kind());
  return own == options.operators.end() ? search.find(layer, operands)
                                        : search.as_node(layer, own->second(layer));
}

proto::Encoding encode_main_graph(ModelState& model, const Graph& graph, const GraphProto& remarks) {
  Scope scope{graph, model.options.names};
  return GraphWriter{model, graph, remarks, scope, true}.write();
}

}  // namespace strata::writer
