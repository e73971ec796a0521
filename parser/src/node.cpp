#include "strata/parser/node.hpp"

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

template <class T>
std::vector<T> selected(const std::vector<T>& all, const std::vector<std::size_t>& slots) {
  std::vector<T> chosen;
  chosen.reserve(slots.size());
  for (const std::size_t slot : slots) chosen.push_back(slot < all.size() ? all[slot] : nullptr);
  return chosen;
}

}  // namespace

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
  const AttributeProto* given = state_.attribute(name);
  if (!given) return std::nullopt;
  bindings::Datum value = parser::read_attribute(state_.scope.model(), *given);
  if constexpr (std::same_as<T, bool>) {
    return get<std::int64_t>(name) != 0;
  } else if constexpr (std::same_as<T, DataType>) {
    return bindings::as_dtype(name, given->has_s() ? value : get<std::int64_t>(name));
  } else if constexpr (std::same_as<T, Tensor>) {
    return bindings::as_tensor(name, std::move(value));
  } else {
    if (T* found = std::get_if<T>(&value)) return std::move(*found);
    throw Fault(Code::bad_attribute, "the attribute {} is of type {}, but must be {}", name,
                type_name(parser::type_of(*given)), type_name(stored_as<T>));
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

bool Node::same_word(std::string_view a, std::string_view b) { return bindings::same_word(a, b); }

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
