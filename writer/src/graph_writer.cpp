#include "graph_writer.hpp"

#include <algorithm>

#include "strata/graph/dtype_check.hpp"
#include "strata/layers/decoding.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/proto/metadata.hpp"

namespace strata::writer {
namespace {

using bindings::OperatorChoice;
using onnx::GraphProto;

bool has_dtype(const Type& type) { return type.innermost().dtype() != DataType::undefined; }

/// How many messages lie inside each other in a type.
std::size_t levels_of(const Type& type) {
  if (!type.is_tensor()) return type.kind() == TypeKind::unknown ? 0 : 2 + levels_of(type.element());
  return !type.shape().has_rank() ? 2 : type.shape().rank() == 0 ? 3 : 4;
}

const proto::Signature& standard_form(std::string_view op_type, std::int64_t opset) {
  return *bindings::form_of(*bindings::find_row("", op_type), std::max<std::int64_t>(opset, 1));
}

/// The tensor as the attribute of a `Constant` that has this name, if that can hold it.
std::optional<bindings::Datum> as_constant_attribute(std::string_view name, const Tensor& tensor,
                                                     std::int64_t opset) {
  if (!name.starts_with("value_") || tensor.count() == 0) return std::nullopt;
  const std::span formals = standard_form("Constant", opset).attributes;
  const auto formal = std::ranges::find(formals, name, &proto::AttributeSignature::name);
  auto value = formal == formals.end() ? std::nullopt : bindings::held_by(*formal, tensor);
  return value && bindings::as_tensor(name, *value).type() == tensor.type() ? value : std::nullopt;
}

/// The metadata on one value.
struct ValueMetadata {
  const onnx::ValueInfoProto* info = nullptr;
  const onnx::TensorProto* initializer = nullptr;
  const onnx::NodeProto* constant_node = nullptr;
  bool is_sparse_initializer = false;
};

class GraphWriter {
 public:
  GraphWriter(ModelState& model, const Graph& graph, const GraphProto& metadata, Scope& scope,
              std::size_t depth)
      : model_(model),
        graph_(graph),
        metadata_(metadata),
        scope_(scope),
        depth_(depth),
        is_main_(depth == 0),
        is_done_(graph.values().size()) {
    for (const auto& info : metadata.value_info()) by_name_[std::string_view{info.name()}].info = &info;
    for (const auto& tensor : metadata.initializer())
      by_name_[std::string_view{tensor.name()}].initializer = &tensor;
    for (const auto& sparse : metadata.sparse_initializer())
      by_name_[std::string_view{sparse.values().name()}].is_sparse_initializer = true;
    if (!model.is_as_read) return;
    for (const auto& node : metadata.node()) by_name_[std::string_view{node.output(0)}].constant_node = &node;
  }

  /// `owner` is the operator that has it as a subgraph.
  proto::Encoding write(const OperatorChoice* owner = nullptr) && {
    require_levels(3);  // A node, its attribute and a tensor.
    choose_operators();
    node_names_.reserve(graph_.layers().size());
    for (const Layer* layer : graph_.layers()) write_node(*layer);
    for (const Value* value : graph_.values()) write_if_constant_node(value);
    const std::vector<std::string_view> outputs = name_outputs();
    message_.add_text(GraphProto::kNameFieldNumber, graph_.name().empty() ? "graph" : graph_.name());
    write_initializers_and_inputs();
    for (std::size_t i = 0; i < outputs.size(); ++i) write_output(*graph_.outputs()[i], outputs[i]);
    if (is_main_ && detail::Assembler::origin(graph_).has_inner_types) write_all_inner_types();
    write_inner_types();
    if (owner && !owner->domain.empty()) write_outer_types(*owner);
    write_metadata();
    return std::move(message_);
  }

 private:
  [[nodiscard]] ValueMetadata metadata_on(const Value& value) const {
    const ValueMetadata* found = by_name_.find(value.name());
    return found ? *found : ValueMetadata{};
  }

  /// For messages that lie this many levels inside the graph's own.
  void require_levels(std::size_t levels) const {
    constexpr std::size_t most_levels = 100;
    if (1 + 3 * depth_ + levels > most_levels)
      throw Fault(Code::limit,
                  "with its functions inlined, the model's subgraphs nest at least {} deep, which protobuf "
                  "cannot read",
                  depth_);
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
      const auto own = model_.options.operators.find(layer->kind());
      auto [choice, obstacle, assumption] = own == model_.options.operators.end()
                                                ? model_.search.find(*layer, slots_)
                                                : model_.search.as_node(*layer, own->second(*layer));
      if (!choice) throw Inexpressible{place_of(*layer), text("this {}", layer->kind()), std::move(obstacle)};
      for (const bindings::HeldInput& held : choice->wiring.held) ++held_by[inputs[held.slot]->index()];
      if (!assumption.empty()) model_.assumptions.insert(assumption);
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
      const bool needs_name = !slots_[slot] && choice.needs_output(slot);
      part_.add_text(onnx::NodeProto::kOutputFieldNumber,
                     needs_name ? scope_.invent("unused") : scope_.name(slots_[slot]));
    }
    origin_.read(layer);
    if (!origin_.op || !origin_.name.empty()) name_node(layer.name());
    part_.append(model_.operations.of(choices_[layer.index()]));
    for (const std::string_view field : origin_.descriptions) part_.append(field);
    for (const proto::ByteSpan given : origin_.device_configurations)
      part_.add_message(onnx::NodeProto::kDeviceConfigurationsFieldNumber,
                        device_configuration_of(layer, given, scope_));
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
        GraphProto metadata;
        if (const auto& bytes = detail::Assembler::origin(subgraph).subgraph)
          std::ignore = metadata.ParsePartialFromString(std::string{proto::as_text(*bytes)});
        const bool is_unchanged = model_.is_as_read && model_.options.names.empty();
        Scope inner{subgraph, scope_, layer, is_unchanged || !choice.domain.empty()};
        if (layer.as<TokenSearch>()) require_own_names(layer, subgraph, inner);
        attribute.add_message(count ? AttributeProto::kGraphsFieldNumber : AttributeProto::kGFieldNumber,
                              GraphWriter{model_, subgraph, metadata, inner, depth_ + 1}.write(&choice));
      }
      attribute.add_number(AttributeProto::kTypeFieldNumber,
                           count ? AttributeProto::GRAPHS : AttributeProto::GRAPH);
      part_.add_message(onnx::NodeProto::kAttributeFieldNumber, attribute);
    }
    if (!rest.empty())
      throw Inexpressible{place_of(layer), "its subgraphs", "no attribute is known to hold them"};
  }

  /// ONNX Runtime finds the inputs and outputs of a search's subgraphs by their names.
  void require_own_names(const Layer& layer, const Graph& subgraph, const Scope& inner) {
    for (const std::span values : {subgraph.inputs(), subgraph.outputs()}) {
      for (const Value* value : values) {
        if (inner.is_captured(*value) || inner.name(value) == value->name()) continue;
        throw Fault(Code::duplicate_name, "{}: its subgraph needs the name '{}', which an outer tensor has",
                    place_of(layer), value->name());
      }
    }
  }

  /// A subgraph must make each of its outputs itself, and once.
  std::vector<std::string_view> name_outputs() {
    std::vector<std::string_view> names;
    detail::FlatSet<const Value*> seen;
    for (const Value* output : graph_.outputs()) {
      names.push_back(scope_.name(output));
      if (is_main_ || (!scope_.is_captured(*output) && seen.insert(output))) continue;
      if (!detail::allows(standard_form("Identity", model_.imports.opset()).inputs.front(), output->type()))
        throw Inexpressible{{}, text("that a subgraph passes on {}", *output), "Identity does not take it"};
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
    for (; model_.is_as_read && next_constant_ < metadata_.node_size(); ++next_constant_) {
      const onnx::NodeProto& constant = metadata_.node(next_constant_);
      if (constant.input().empty() || !layer.output() || constant.input(0) != layer.output()->name()) break;
      write_if_constant_node(graph_.find(constant.output(0)));
    }
    for (const Value* input : layer.inputs()) write_if_constant_node(input);
  }

  /// A `Constant` could not be sparse before opset 11.
  [[nodiscard]] Tensor tensor_of_node(const Value& value) const {
    const Tensor& tensor = *value.tensor();
    return tensor.sparse() && model_.imports.opset() < 11 ? cast(tensor, tensor.dtype()) : tensor;
  }

  void write_if_constant_node(const Value* value) {
    if (!value || value->role() != Role::constant || is_done_[value->index()]) return;
    const ValueMetadata metadata = metadata_on(*value);
    // A sparse initializer has a sparse type, which few operators take. Before IR version 4, an initializer
    // had to be an input too, which one of a subgraph cannot be.
    const bool must_be_node = (value->tensor()->sparse() && !metadata.is_sparse_initializer) ||
                              (!is_main_ && model_.ir_version < 4);
    if (!metadata.constant_node && !must_be_node) return;
    is_done_[value->index()] = true;
    part_.clear();
    if (metadata.constant_node) {
      name_node(metadata.constant_node->name());
      onnx::NodeProto notes;
      proto::copy_descriptions(*metadata.constant_node, notes);
      part_.append(notes.SerializePartialAsString());
    }
    const Tensor tensor = tensor_of_node(*value);
    const bool has_form = metadata.constant_node && metadata.constant_node->attribute_size() == 1;
    const std::string_view form =
        has_form ? std::string_view{metadata.constant_node->attribute(0).name()} : "";
    const auto listed = as_constant_attribute(form, tensor, model_.imports.opset());
    part_.add_message(onnx::NodeProto::kAttributeFieldNumber,
                      listed ? encode_attribute(form, *listed)
                             : model_.weights.attribute(tensor.sparse() ? "sparse_value" : "value", tensor));
    add_standard_node("Constant", scope_.name(value));
  }

  void write_initializers_and_inputs() {
    Values listed;
    for (const Value* value : graph_.values()) {
      const Tensor* tensor = value->tensor();
      if (!tensor || is_done_[value->index()] || (!is_main_ && value->role() == Role::input)) continue;
      part_.clear();
      model_.weights.encode(*tensor, scope_.name(value), part_);
      if (const onnx::TensorProto* noted = metadata_on(*value).initializer; noted && !tensor->sparse()) {
        onnx::TensorProto notes;
        proto::copy_descriptions(*noted, notes);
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
    const onnx::ValueInfoProto* noted = metadata_on(value).info;
    noted ? info_.CopyFrom(*noted) : info_.Clear();
    info_.set_name(std::string{name});
    require_levels(1 + levels_of(type));
    // ONNX has no way to write a type without its dtype.
    if (has_dtype(type))
      write_type(type, *info_.mutable_type(), model_.options.names, is_main_ && value.role() == Role::input);
    message_.add_message(field, info_);
  }

  void write_input(const Value& input) {
    // A loop gives its counter and condition the rank that the body declares.
    const Type type =
        !is_main_ && input.declared() ? model_.types.of(input, TypeDetail::declared) : input.type();
    write_info(GraphProto::kInputFieldNumber, input, scope_.name(&input), type);
  }

  void write_output(const Value& output, std::string_view name) {
    is_done_[output.index()] = true;
    Type type = model_.types.of(output, is_main_ ? TypeDetail::own_names : TypeDetail::declared);
    if (is_main_ && !has_dtype(type)) type = output.type();
    // onnx's checker wants a rank for each output of a model.
    if (is_main_ && type.is_tensor() && !type.shape().has_rank() && output.shape().has_rank())
      type = {type.dtype(), Shape::of_rank(output.shape().rank())};
    write_info(GraphProto::kOutputFieldNumber, output, name, type);
  }

  void write_all_inner_types() {
    InnerTypes types{graph_, model_.types, model_.options.names};
    for (const Layer* layer : graph_.layers()) {
      for (const Value* value : layer->outputs()) {
        if (!value) continue;
        const Type& type = types.of(*value);
        if (is_done_[value->index()] || !has_dtype(type)) continue;
        is_done_[value->index()] = true;
        if (metadata_on(*value).info) {
          write_info(GraphProto::kValueInfoFieldNumber, *value, scope_.name(value), type);
          continue;
        }
        part_.clear();
        part_.add_text(onnx::ValueInfoProto::kNameFieldNumber, scope_.name(value));
        part_.add_text(onnx::ValueInfoProto::kTypeFieldNumber, types.encoded(type));
        message_.add_message(GraphProto::kValueInfoFieldNumber, part_);
      }
    }
  }

  void write_inner_types() {
    for (const Value* value : graph_.values()) {
      const Layer* producer = value->producer();
      if (!producer || is_done_[value->index()]) continue;
      // No other tool can infer the types of an operator of the user's.
      const bool is_custom = is_main_ && !choices_[producer->index()]->form && !producer->as<Opaque>();
      const bool is_needed = model_.needs_type.contains(value);
      if (!is_custom && !is_needed && !value->declared() && !metadata_on(*value).info) continue;
      const Type type = is_needed && !is_custom ? model_.types.numbers_of(*value)
                                                : model_.types.of(*value, is_custom ? TypeDetail::own_names
                                                                                    : TypeDetail::declared);
      write_info(GraphProto::kValueInfoFieldNumber, *value, scope_.name(value), type);
    }
  }

  /// onnx's inference brings the outer types into the subgraphs of its own operators only.
  void write_outer_types(const OperatorChoice& owner) {
    for (const Value* input : graph_.inputs()) {
      const Value* outer = scope_.outer_value(*input);
      if (!outer || input->consumers().empty() || !has_dtype(outer->type())) continue;
      // The subgraph of an unknown operator stays as it was.
      if (owner.form || !model_.is_as_read || metadata_on(*input).info)
        write_info(GraphProto::kValueInfoFieldNumber, *input, scope_.name(input),
                   model_.types.numbers_of(*outer));
    }
  }

  /// Gives a name in an annotation the one that its tensor has now. False if there is no such tensor.
  bool follow(std::string& name) {
    if (const Value* value = graph_.find(name)) {
      name = scope_.name(value);
      return true;
    }
    const auto lost = is_main_ ? model_.lost_parameters.find(name) : model_.lost_parameters.end();
    if (lost == model_.lost_parameters.end()) return model_.is_as_read;
    std::string_view& restored = restored_[std::string_view{lost->first}];
    if (restored.empty()) {
      restored = scope_.invent(lost->first);
      part_.clear();
      model_.weights.encode(lost->second, restored, part_);
      message_.add_message(GraphProto::kInitializerFieldNumber, part_);
    }
    name = restored;
    return true;
  }

  void write_metadata() {
    GraphProto fields;
    proto::copy_descriptions(metadata_, fields);
    const auto follow_parameter = [&](auto& parameter) { return follow(*parameter.mutable_value()); };
    for (onnx::TensorAnnotation annotation : metadata_.quantization_annotation()) {
      if (graph_.find(annotation.tensor_name()) && follow(*annotation.mutable_tensor_name()) &&
          std::ranges::all_of(*annotation.mutable_quant_parameter_tensor_names(), follow_parameter))
        *fields.add_quantization_annotation() = std::move(annotation);
    }
    message_.append(fields.SerializePartialAsString());
  }

  ModelState& model_;
  const Graph& graph_;
  const GraphProto& metadata_;
  Scope& scope_;
  /// How many graphs lie around it.
  std::size_t depth_;
  bool is_main_;
  detail::FlatMap<std::string_view, ValueMetadata> by_name_;
  std::vector<std::shared_ptr<const OperatorChoice>> choices_;
  /// Of a constant, whether a node or attribute holds it; of any other value, whether its type is written.
  std::vector<bool> is_done_;
  /// The names of the lost parameters that have been written.
  detail::FlatMap<std::string_view, std::string_view> restored_;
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

proto::Encoding encode_main_graph(ModelState& model, const Graph& graph, const GraphProto& metadata) {
  Scope scope{graph, model.options.names};
  return GraphWriter{model, graph, metadata, scope, 0}.write();
}

}  // namespace strata::writer
