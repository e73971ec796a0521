#include "node_reader.hpp"

#include "signature_check.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/opaque.hpp"

namespace strata::parser {

using detail::Assembler;
using onnx::AttributeProto;

namespace {

/// The attributes of a node that Strata does not know, and the names of those that are graphs.
std::pair<Fields, std::vector<std::string_view>> list_attributes(NodeState& state) {
  Fields fields;
  std::vector<std::string_view> graphs;
  detail::FlatSet<std::string_view> seen;
  const auto as_field = []<class T>(const T& value) -> Field::Data {
    if constexpr (std::same_as<T, Type>) {
      return to_string(value);
    } else {
      return value;
    }
  };
  for (const auto& [name, attribute] : state.attributes) {
    if (!seen.insert(name)) continue;
    if (type_of(*attribute) == AttributeProto::GRAPH || type_of(*attribute) == AttributeProto::GRAPHS) {
      graphs.push_back(name);
    } else {
      fields.push_back(
          {std::string{name}, std::visit(as_field, read_attribute(state.scope.model(), *attribute))});
    }
  }
  std::ranges::sort(graphs);
  return {std::move(fields), std::move(graphs)};
}

void count_copied(Model& model, std::size_t bytes) {
  model.inlined_bytes += bytes;
  if (model.inlined_bytes <= Functions::copied_bytes_limit) return;
  throw Refusal{
      {Code::limit,
       "with its functions inlined, the names and attributes in the model pass the limit of {} bytes",
       Functions::copied_bytes_limit}};
}

void count_inlined(Model& model, const Function& function) {
  if (model.nodes + function.nodes > limits::nodes) {
    throw Refusal{{Code::limit, "with the function {} inlined, the model has more than the limit of {} nodes",
                   function.proto->name(), limits::nodes}};
  }
  count_copied(model, function.name_bytes);
}

bool is_same_in_each_call(const onnx::NodeProto& node) {
  return std::ranges::none_of(node.attribute(), [](const auto& each) { return each.has_ref_attr_name(); });
}

}  // namespace

void NodeReader::read(proto::ByteSpan bytes) {
  constexpr std::size_t longest_compared = 512;
  origin_bytes_ = bytes;
  is_main_graph_ = true;
  const bool has_key =
      outline_.read(bytes) && outline_.is_plain && outline_.operation.size() <= longest_compared;
  key_ = has_key ? translations_.key_of(outline_.operation, outline_.inputs, outline_.outputs) : std::nullopt;
  const NodeName name{outline_.name, outline_.outputs.empty() ? "" : outline_.outputs.front(),
                      outline_.op_type};
  begin(outline_.name, name);
  const Translation* known = translations_.find(key_);
  if (!known || model_.open.unlisted_dtypes.contains(place_)) return decode(model_.file.node(bytes));
  connect(name, outline_.inputs, outline_.outputs);
  repeat(*known, outline_.name);
}

void NodeReader::read(const onnx::NodeProto& proto) {
  origin_bytes_ = {};
  begin(proto.name(), proto);
  decode(proto);
}

void NodeReader::begin(std::string_view name, const NodeName& node) {
  place_ = model_.nodes_read++;
  // A runtime makes a weight of a `Constant`, and names the nodes of a function anew.
  if (name.empty() || scope_.arguments() || node.op_type == "Constant" || names_.insert(name)) return;
  model_.report(Severity::error, Code::duplicate_name, scope_.location_of(node),
                "an earlier node has the same name");
}

void NodeReader::repeat(const Translation& translation, std::string_view name) {
  for (const AddedInput& added : translation.added_inputs) node_.add_input(added);
  node_.inputs.resize(translation.signatures.size());
  emit(translation, name);
}

void NodeReader::decode(const onnx::NodeProto& proto) {
  node_.proto = &proto;
  node_.added_inputs.clear();
  node_.rearranged = false;
  connect(proto, proto.input(), proto.output());
  function_key_.reset();
  if (scope_.arguments() && is_same_in_each_call(proto) && !model_.open.unlisted_dtypes.contains(place_))
    function_key_ = model_.function_translations.key_of(&proto, node_.inputs, node_.outputs);
  if (const Translation* known = model_.function_translations.find(function_key_)) {
    origin_bytes_ = known->excerpt;
    return repeat(*known, proto.name());
  }
  node_.meaning = &scope_.opsets().resolve(proto);
  try {
    resolve_attributes();
    translate(settle_meaning());
  } catch (const Fault& fault) {
    model_.report(Severity::error, fault.code(), scope_.location_of(proto), fault.what());
    emit_faulty();
  }
}

template <class Names>
void NodeReader::connect(const NodeName& name, const Names& inputs, const Names& outputs) {
  node_.inputs.clear();
  node_.signatures.clear();
  node_.outputs.clear();
  for (const std::string_view input : inputs) node_.inputs.push_back(scope_.read(input, name));
  for (const std::string_view output : outputs) node_.outputs.push_back(scope_.define(output, name));
  if (node_.outputs.size() < 2) return;
  detail::FlatSet<const Value*> distinct;
  for (const Value*& output : node_.outputs) {
    if (output && !distinct.insert(output)) output = scope_.redefine(output->name(), name);
  }
}

void NodeReader::resolve_attributes() {
  node_.attributes.clear();
  for (const AttributeProto& attribute : node_.proto->attribute()) {
    if (attribute.ref_attr_name().empty()) {
      check_stored_type(model_, attribute);
      node_.attributes.push_back({attribute.name(), &attribute});
      continue;
    }
    const std::vector<Attribute>* arguments = scope_.arguments();
    if (!arguments)
      throw Fault(Code::bad_attribute, "the attribute {} refers to {}, but the node is not in a function",
                  attribute.name(), attribute.ref_attr_name());
    const auto argument = std::ranges::find(*arguments, attribute.ref_attr_name(), &Attribute::name);
    if (argument != arguments->end()) node_.attributes.push_back({attribute.name(), argument->value});
  }
}

/// A function's imports must give the same forms as the model's. If they do not, ONNX Runtime takes the
/// model's.
Meaning& NodeReader::settle_meaning() {
  Meaning& own = scope_.opsets().resolve(*node_.proto);
  if (!own.in_model) return own;
  Meaning& chosen = fits(node_, *own.in_model->signature) ? *own.in_model : own;
  if (!std::exchange(own.reported, true)) {
    model_.report(
        Severity::warning, Code::missing_opset, scope_.location_of(*node_.proto),
        text("{} differs between the function's opset {} and the model's opset {}; it is read as in opset {}",
             own.name, own.opset, own.in_model->opset, chosen.opset));
  }
  node_.meaning = &chosen;
  return chosen;
}

std::optional<std::string> NodeReader::find_unknown() const {
  for (const Attribute& attribute : node_.attributes) {
    if (const int dtype = attribute.value->t().data_type(); model_.types.is_later_dtype(dtype))
      return text("the dtype {}", dtype);
  }
  return node_.meaning->is_open ? unknown_part(node_) : std::nullopt;
}

void NodeReader::drop_stray_attributes(const Meaning& meaning) {
  if (!meaning.row || !meaning.row->takes_any_attribute || meaning.opset >= meaning.row->standard_since ||
      model_.functions.find(*node_.proto))
    return;
  std::erase_if(node_.attributes, [&](const Attribute& attribute) {
    if (is_known_attribute(*meaning.signature, attribute.name)) return false;
    model_.report(
        Severity::warning, Code::bad_attribute, scope_.location_of(*node_.proto),
        text("it has the unknown attribute {}, which is ignored, as ONNX Runtime does", attribute.name));
    return true;
  });
}

void NodeReader::translate(Meaning& meaning) {
  const onnx::NodeProto& proto = *node_.proto;
  drop_stray_attributes(meaning);
  const std::optional<std::string> unknown = find_unknown();
  // As in ONNX Runtime, a function does not replace an operator that can stand as it is.
  const bool stands = meaning.custom ||
                      (meaning.row && !unknown && !meaning.signature->deprecated && proto.overload().empty());
  if (const Function* function = stands ? nullptr : model_.functions.find(proto))
    return inline_call(*function);
  if (scope_.arguments()) {
    for (const Attribute& attribute : node_.attributes) count_copied(model_, bytes_in(*attribute.value));
  }
  node_.signatures.resize(node_.inputs.size());
  if (meaning.custom) {
    if (!is_main_graph_) origin_bytes_ = model_.origins.excerpt(node_, {});
    Node node = node_.view();
    return emit((*meaning.custom)(node));
  }
  if (unknown) return read_unknown(meaning, *unknown);
  if (const auto unlisted = model_.open.unlisted_dtypes.find(place_);
      unlisted != model_.open.unlisted_dtypes.end())
    return read_unknown(meaning, text("{} for an input of dtype {}", proto.op_type(), unlisted->second));
  if (meaning.signature) return read_known(meaning);

  const std::span forms = proto::signatures_of(canonical_domain(proto.domain()), proto.op_type());
  if (forms.empty())
    throw Fault(Code::unknown_operator, "{} has no operator {}", shown_domain(proto.domain()),
                proto.op_type());
  throw Fault(Code::unknown_operator, "{} came with opset {}, but the model imports opset {}",
              proto.op_type(), forms.front().since, meaning.opset);
}

void NodeReader::read_known(Meaning& meaning) {
  const onnx::NodeProto& proto = *node_.proto;
  check_signature(node_);
  if (meaning.signature->deprecated && !std::exchange(meaning.reported, true)) {
    model_.report(Severity::warning, Code::deprecated_operator, scope_.location_of(proto),
                  text("{} is deprecated in opset {}", proto.op_type(), meaning.opset));
  }
  std::optional<decltype(Translation::result)> result;
  try {
    meaning.row->read ? result.emplace(bind(meaning)) : result.emplace(read_constant());
  } catch (const bindings::UnknownValue& unknown) {
    if (!meaning.is_open) throw;
    node_.signatures.assign(node_.inputs.size(), nullptr);
    return read_unknown(meaning, text("{} of {}", unknown.subject, proto.op_type()));
  }
  Translation translation{
      meaning.name, &meaning, *std::move(result), node_.signatures, std::move(node_.added_inputs),
      origin_bytes_};
  emit(translation, proto.name());
  if (node_.rearranged) return;
  if (key_) {
    translations_.add(*key_, std::move(translation));
  } else if (function_key_) {
    model_.function_translations.add(*function_key_, std::move(translation));
  }
}

Descriptor NodeReader::bind(const Meaning& meaning) {
  Node node = node_.view();
  bindings::Binder op{bindings::Binder::Mode::read, *meaning.signature, meaning.opset, node_.inputs,
                      node_.outputs.size()};
  for (const auto& [name, attribute] : node_.attributes) {
    if (!name.starts_with("__")) op.attributes.push_back({name, read_attribute(model_, *attribute)});
  }
  op.read_subgraphs = [&](const std::vector<std::string_view>& names, std::size_t least_inputs) {
    return add_subgraphs(node, names, least_inputs);
  };
  Descriptor descriptor = meaning.row->read(op);
  if (!op.wiring.inputs.empty()) node.select_inputs(op.wiring.inputs);
  if (!op.wiring.outputs.empty()) node.select_outputs(op.wiring.outputs);
  for (auto& [slot, label, tensor] : op.wiring.held) node.set_input(slot, label, std::move(tensor));
  if (!is_main_graph_) origin_bytes_ = model_.origins.excerpt(node_, op.wiring.ignored);
  return descriptor;
}

Tensor NodeReader::read_constant() {
  const auto is_value = [](const Attribute& attribute) { return !attribute.name.starts_with("__"); };
  if (std::ranges::count_if(node_.attributes, is_value) != 1)
    throw Fault(Code::bad_attribute, "it must have exactly one value attribute");
  return node_.view().get<Tensor>(std::ranges::find_if(node_.attributes, is_value)->name);
}

void NodeReader::read_unknown(Meaning& meaning, const std::string& what) {
  const onnx::NodeProto& proto = *node_.proto;
  if (!std::exchange(meaning.reported, true)) {
    model_.report(Severity::note, Code::opaque_operator, scope_.location_of(proto),
                  text("Strata does not know {}, so its outputs are unknown unless declared", what));
  }
  auto [attributes, graphs] = list_attributes(node_);
  if (!is_main_graph_) origin_bytes_ = model_.origins.opaque_excerpt(node_);
  Node node = node_.view();
  const std::size_t captures = add_subgraphs(node, graphs);
  emit(Opaque{.domain = proto.domain(),
              .op_type = proto.op_type(),
              .attributes = std::move(attributes),
              .captures = captures});
}

void NodeReader::inline_call(const Function& function) {
  const onnx::FunctionProto& body = *function.proto;
  if (function.recursive) return emit_faulty();
  if (std::ssize(node_.inputs) > body.input_size() || std::ssize(node_.outputs) > body.output_size()) {
    throw Fault(Code::arity, "it has {} inputs and {} outputs, but the function has {} and {}",
                node_.inputs.size(), node_.outputs.size(), body.input_size(), body.output_size());
  }
  if (!scope_.arguments()) count_inlined(model_, function);

  std::vector<Attribute> arguments = node_.attributes;
  for (const AttributeProto& fallback : body.attribute_proto())
    arguments.push_back({fallback.name(), &fallback});
  Opsets& opsets =
      model_.function_opsets.try_emplace(&function, model_, body.opset_import(), model_.opsets).first->second;
  Scope call{scope_, opsets, node_.proto->name().empty() ? body.name() : node_.proto->name(),
             std::move(arguments)};
  for (int i = 0; i < body.input_size(); ++i)
    call.bind(body.input(i),
              i < std::ssize(node_.inputs) ? node_.inputs[static_cast<std::size_t>(i)] : nullptr);
  for (int i = 0; i < std::ssize(node_.outputs); ++i) {
    if (const Value* output = node_.outputs[static_cast<std::size_t>(i)]) call.bind(body.output(i), output);
  }
  NodeReader reader{call};
  for (const onnx::NodeProto& inner : body.node()) reader.read(inner);
  for (const onnx::ValueInfoProto& info : body.value_info()) declare_in_call(call, info);

  for (int i = 0; i < std::ssize(node_.outputs); ++i) {
    const Value* output = node_.outputs[static_cast<std::size_t>(i)];
    const Value* result = output ? call.read(body.output(i), {}) : nullptr;
    if (result == output) continue;
    // The function returns one of its inputs, or one value twice.
    Assembler::add_layer(
        scope_.graph(),
        {.descriptor = Identity{}, .path = call.path(), .inputs = {&result, 1}, .outputs = {&output, 1}});
  }
  call.close();
}

void NodeReader::declare_in_call(Scope& call, const onnx::ValueInfoProto& info) {
  const Value* value = info.has_type() && model_.uses_declared() ? call.find(info.name()) : nullptr;
  if (!value || !value->producer() || std::ranges::count(node_.inputs, value) > 0) return;
  // A name may stand for another size in each call.
  const auto number_or_unknown = [](const Dim& dim) { return dim.is_constant() ? dim : Dim{}; };
  model_.guarded(info.name(), call.path(), [&] {
    call.graph().declare(value, model_.types.read(info.type()).map_dims(number_or_unknown));
  });
}

void NodeReader::emit(Descriptor descriptor) {
  const onnx::NodeProto& proto = *node_.proto;
  emit({Assembler::keep(scope_.graph(), proto.op_type()), node_.meaning, std::move(descriptor),
        node_.signatures},
       proto.name());
}

void NodeReader::emit(const Translation& translation, std::string_view name) {
  if (++model_.nodes > limits::nodes)
    throw Refusal{{Code::limit, "the model has more than the limit of {} nodes", limits::nodes}};
  if (const auto* tensor = std::get_if<Tensor>(&translation.result)) {
    if (const Value* output = node_.outputs.front())
      Assembler::define_constant(scope_.graph(), output, *tensor);
    return;
  }
  const detail::Origin origin{translation.meaning->source, origin_bytes_};
  const Layer* layer =
      Assembler::add_layer(scope_.graph(), {.descriptor = std::get<Descriptor>(translation.result),
                                            .name = name,
                                            .op_type = translation.op_type,
                                            .path = scope_.path(),
                                            .inputs = node_.inputs,
                                            .signatures = translation.signatures,
                                            .outputs = node_.outputs,
                                            .subgraphs = std::exchange(node_.subgraphs, {}),
                                            .origins = {&origin, 1}});
  if (translation.meaning->is_open) model_.open.places[layer] = place_;
}

void NodeReader::emit_faulty() {
  node_.signatures.clear();
  node_.subgraphs.clear();
  emit(Opaque{.domain = node_.proto->domain(), .op_type = node_.proto->op_type(), .faulty = true});
}

}  // namespace strata::parser
