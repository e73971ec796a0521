#include "strata/parser/node.hpp"

#include <cctype>

#include "graph_reader.hpp"
#include "node_state.hpp"

namespace strata {

using detail::Assembler;
using onnx::AttributeProto;

namespace {

std::string type_name(int type) {
  return std::string{AttributeProto::AttributeType_Name(static_cast<AttributeProto::AttributeType>(type))};
}

template <class T>
constexpr AttributeProto::AttributeType stored_as = std::same_as<T, std::int64_t>  ? AttributeProto::INT
                                                    : std::same_as<T, float>       ? AttributeProto::FLOAT
                                                    : std::same_as<T, std::string> ? AttributeProto::STRING
                                                    : std::same_as<T, Ints>        ? AttributeProto::INTS
                                                    : std::same_as<T, Floats>      ? AttributeProto::FLOATS
                                                    : std::same_as<T, Strings> ? AttributeProto::STRINGS
                                                                               : AttributeProto::TYPE_PROTO;

const proto::AttributeSignature* find_default(const parser::NodeState& state, std::string_view name) {
  if (!state.meaning->signature) return nullptr;
  const std::span attributes = state.meaning->signature->attributes;
  const auto found = std::ranges::find(attributes, name, &proto::AttributeSignature::name);
  return found != attributes.end() && found->has_default ? &*found : nullptr;
}

/// The type of the attribute or of its default; `UNDEFINED` if there is neither.
int present_type(const parser::NodeState& state, std::string_view name) {
  if (const AttributeProto* attribute = state.attribute(name)) return parser::type_of(*attribute);
  const proto::AttributeSignature* fallback = find_default(state, name);
  return fallback ? fallback->type : AttributeProto::UNDEFINED;
}

template <class T>
std::optional<T> find_stored(const parser::NodeState& state, std::string_view name) {
  const AttributeProto* given = state.attribute(name);
  const proto::AttributeSignature* fallback = given ? nullptr : find_default(state, name);
  if (!given && !fallback) return std::nullopt;
  if (const int type = given ? parser::type_of(*given) : fallback->type; type != stored_as<T>) {
    throw Fault(Code::bad_attribute, "the attribute {} is of type {}, but must be {}", name, type_name(type),
                type_name(stored_as<T>));
  }
  const auto copy = [](const auto& list) { return T(list.begin(), list.end()); };
  if constexpr (std::same_as<T, std::int64_t>) return given ? given->i() : fallback->default_int;
  if constexpr (std::same_as<T, float>) return given ? given->f() : fallback->default_float;
  if constexpr (std::same_as<T, std::string>) return given ? given->s() : copy(fallback->default_string);
  if constexpr (std::same_as<T, Ints>) return given ? copy(given->ints()) : copy(fallback->default_ints);
  if constexpr (std::same_as<T, Floats>)
    return given ? copy(given->floats()) : copy(fallback->default_floats);
  if constexpr (std::same_as<T, Strings>)
    return given ? copy(given->strings()) : copy(fallback->default_strings);
  if constexpr (std::same_as<T, Type>) return state.scope.model().types.read(given->tp());
}

std::optional<Tensor> find_tensor(const Node& node, const parser::NodeState& state, std::string_view name) {
  switch (present_type(state, name)) {
    case AttributeProto::UNDEFINED: return std::nullopt;
    case AttributeProto::TENSOR: return state.scope.model().tensors.read(state.attribute(name)->t());
    case AttributeProto::SPARSE_TENSOR:
      return state.scope.model().tensors.read(state.attribute(name)->sparse_tensor());
    case AttributeProto::INT: return Tensor::scalar(node.get<std::int64_t>(name));
    case AttributeProto::FLOAT: return Tensor::scalar(node.get<float>(name));
    case AttributeProto::STRING: return Tensor{Shape::scalar(), Strings{node.get<std::string>(name)}};
    case AttributeProto::INTS: return Tensor::list(node.get<Ints>(name));
    case AttributeProto::FLOATS: return Tensor::list(node.get<Floats>(name));
    case AttributeProto::STRINGS: {
      const auto strings = node.get<Strings>(name);
      return Tensor{{std::ssize(strings)}, strings};
    }
    default: throw Fault(Code::bad_attribute, "the attribute {} must be a tensor", name);
  }
}

std::optional<DataType> find_dtype(const Node& node, const parser::NodeState& state, std::string_view name) {
  std::int64_t number = 0;
  // The first Cast named its dtype.
  if (present_type(state, name) == AttributeProto::STRING) {
    onnx::TensorProto::DataType named{};
    number = onnx::TensorProto::DataType_Parse(node.get<std::string>(name), &named) ? named : -1;
  } else {
    number = node.find<std::int64_t>(name).value_or(0);
  }
  const auto dtype = data_type_numbered(number);
  if (!dtype && number != 0)
    throw Fault(Code::bad_attribute, "{} is {}, which is not one of ONNX's dtypes", name, number);
  return dtype;
}

template <class T>
std::vector<T> selected(const std::vector<T>& all, const std::vector<std::size_t>& slots) {
  std::vector<T> chosen;
  chosen.reserve(slots.size());
  for (const std::size_t slot : slots) chosen.push_back(slot < all.size() ? all[slot] : nullptr);
  return chosen;
}

}  // namespace

AttributeProto::AttributeType parser::type_of(const AttributeProto& attribute) {
  if (attribute.type() != AttributeProto::UNDEFINED) return attribute.type();
  if (attribute.has_i()) return AttributeProto::INT;
  if (attribute.has_f()) return AttributeProto::FLOAT;
  if (attribute.has_s()) return AttributeProto::STRING;
  if (attribute.has_t()) return AttributeProto::TENSOR;
  if (attribute.has_g()) return AttributeProto::GRAPH;
  if (!attribute.floats().empty()) return AttributeProto::FLOATS;
  return attribute.strings().empty() ? AttributeProto::INTS : AttributeProto::STRINGS;
}

std::string_view Node::op_type() const { return state_.proto->op_type(); }
std::int64_t Node::opset() const { return state_.meaning->opset; }
std::size_t Node::input_count() const { return state_.inputs.size(); }
bool Node::has_input(std::size_t slot) const {
  return slot < input_count() && state_.inputs[slot] != nullptr;
}
std::size_t Node::output_count() const { return state_.outputs.size(); }
bool Node::has_attribute(std::string_view name) const { return state_.attribute(name) != nullptr; }

template <AttributeValue T>
std::optional<T> Node::find(std::string_view name) const {
  if constexpr (std::same_as<T, bool>) {
    const auto number = find<std::int64_t>(name);
    return number ? std::optional{*number != 0} : std::nullopt;
  } else if constexpr (std::same_as<T, DataType>) {
    return find_dtype(*this, state_, name);
  } else if constexpr (std::same_as<T, Tensor>) {
    return find_tensor(*this, state_, name);
  } else {
    return find_stored<T>(state_, name);
  }
}

template std::optional<bool> Node::find(std::string_view) const;
template std::optional<std::int64_t> Node::find(std::string_view) const;
template std::optional<float> Node::find(std::string_view) const;
template std::optional<std::string> Node::find(std::string_view) const;
template std::optional<Ints> Node::find(std::string_view) const;
template std::optional<Floats> Node::find(std::string_view) const;
template std::optional<Strings> Node::find(std::string_view) const;
template std::optional<DataType> Node::find(std::string_view) const;
template std::optional<Tensor> Node::find(std::string_view) const;
template std::optional<Type> Node::find(std::string_view) const;

bool Node::same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

void parser::NodeState::add_input(const AddedInput& added) {
  const Value* output = outputs.empty() ? nullptr : outputs.front();
  const Value* constant =
      scope.invent(std::string{output ? output->name() : ""}.append(":").append(added.label));
  Assembler::define_constant(scope.graph(), constant, added.tensor);
  inputs.resize(std::max(inputs.size(), added.slot + 1));
  signatures.resize(inputs.size());
  inputs[added.slot] = constant;
  signatures[added.slot] = nullptr;
}

void Node::set_input(std::size_t slot, std::string_view label, Tensor tensor) {
  state_.add_input(state_.added_inputs.emplace_back(slot, std::string{label}, std::move(tensor)));
}

void Node::set_input_from(std::size_t slot, std::string_view attribute) {
  if (auto tensor = find<Tensor>(attribute)) set_input(slot, attribute, *std::move(tensor));
}

void Node::select_inputs(const std::vector<std::size_t>& slots) {
  state_.rearranged = true;
  state_.inputs = selected(state_.inputs, slots);
  state_.signatures = selected(state_.signatures, slots);
  while (!state_.inputs.empty() && !state_.inputs.back()) state_.inputs.pop_back();
  state_.signatures.resize(input_count());
}

void Node::select_outputs(const std::vector<std::size_t>& slots) {
  state_.rearranged = true;
  Values chosen = selected(state_.outputs, slots);
  for (const Value* output : state_.outputs) {
    if (output && std::ranges::count(chosen, output) != 1)
      throw Fault(Code::arity, "its layer needs exactly one place for the output '{}'", output->name());
  }
  while (!chosen.empty() && !chosen.back()) chosen.pop_back();
  state_.outputs = std::move(chosen);
}

std::size_t parser::add_subgraphs(Node& node, const std::vector<std::string_view>& attributes,
                                  std::size_t least_inputs) {
  NodeState& state = node.state_;
  state.rearranged = true;
  Captures captures{state.scope};
  const std::string node_name = state.scope.location_of(*state.proto).node;
  for (const std::string_view name : attributes) {
    const AttributeProto* attribute = state.attribute(name);
    if (!attribute) continue;
    const std::string step = text("{}.{}", node_name, name);
    if (attribute->has_g()) state.subgraphs.push_back(read_subgraph(attribute->g(), captures, step));
    for (const onnx::GraphProto& graph : attribute->graphs())
      state.subgraphs.push_back(read_subgraph(graph, captures, step));
  }
  // Each subgraph has the captures that were known when it ended; it takes the later ones too.
  for (std::size_t i = 0; i < state.subgraphs.size(); ++i) {
    Graph& subgraph = state.subgraphs[i];
    for (const Value* outer : std::span{captures.values}.subspan(captures.taken[i])) {
      subgraph.add_input(subgraph.find(outer->name()) ? text("{}#outer", outer->name()) : outer->name(), {});
    }
  }
  state.inputs.resize(std::max(state.inputs.size(), least_inputs));
  state.inputs.insert(state.inputs.end(), captures.values.begin(), captures.values.end());
  state.signatures.resize(state.inputs.size());
  return captures.values.size();
}

}  // namespace strata
