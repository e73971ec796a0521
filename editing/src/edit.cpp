#include "strata/editing/edit.hpp"

#include <algorithm>

#include "draft.hpp"
#include "nodes.hpp"
#include "strata/bindings/node_origin.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/declared_types.hpp"

namespace strata {

using detail::Assembler;
using editing::Draft;

namespace editing {
namespace {

std::vector<bool> which_are_there(const Values& slots) {
  std::vector<bool> are_there;
  for (const Value* value : slots) are_there.push_back(value != nullptr);
  return are_there;
}

/// The graph in the dims of the values that it is given. Its other dims are kept apart.
Graph in_dims_of(const Values& given, Graph graph, DimNames& names) {
  std::map<std::string, Dim> dims;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Shape& own = graph.inputs()[i]->type().innermost().shape();
    const Shape& actual = given[i]->type().innermost().shape();
    for (std::size_t axis = 0; axis < own.rank() && own.rank() == actual.rank(); ++axis) {
      const Symbol* symbol = as_symbol(own[axis]);
      if (symbol && actual[axis].follows_from_inputs()) dims.emplace(symbol->name, actual[axis]);
    }
  }
  Assembler::map_dims(graph, [&](const Dim& dim) {
    return dim.substitute([&](const Symbol& symbol) {
      if (symbol.cause == Cause::declared && !dims.contains(symbol.name))
        dims.emplace(symbol.name, names.apart(symbol));
      const auto found = dims.find(symbol.name);
      return found == dims.end() ? Dim{} : found->second;
    });
  });
  return graph;
}

}  // namespace
}  // namespace editing

Edit::Edit(const Graph& graph) : draft_(std::make_unique<Draft>(graph)), metadata_(graph.model().metadata) {}
Edit::~Edit() = default;

const Value* Edit::value(std::string_view name) {
  const Value* found = draft_->find(name);
  for (const Output& output : draft_->is_output_name(name) ? outputs() : std::vector<Output>{}) {
    if (output.name == name) found = output.value;
  }
  if (!found) throw std::out_of_range(text("the graph has no value named '{}'", printable(name)));
  return draft_->latest(found);
}

bool Edit::has(const Value* value) const { return draft_->has(value); }

Values Edit::inputs() const {
  Values left;
  std::ranges::copy_if(model().inputs(), std::back_inserter(left),
                       [&](const Value* input) { return !draft_->is_gone(*input); });
  return left;
}

std::vector<Edit::Output> Edit::outputs() { return draft_->outputs(); }
const Graph& Edit::model() const { return draft_->graph(); }
const Value* Edit::current(const Value* value) { return draft_->current(value); }
const Value* Edit::constant(const Tensor& tensor) { return draft_->add_constant(tensor); }

const Value* Edit::sizes(const Dims& entries, bool is_scalar) {
  for (const Dim& size : entries) {
    for (const Symbol* symbol : size.symbols()) {
      if (!editing::find_input_dim(model(), symbol->name))
        throw std::invalid_argument(printable(text("no input has the dim '{}'", symbol->name)));
    }
  }
  return draft_->add_formula({DataType::int64, is_scalar ? Shape::scalar() : Shape{std::ssize(entries)}},
                             entries);
}

Values Edit::splice(const Graph& node, const Values& inputs) {
  Values outputs = draft_->splice(node, inputs, Draft::NameIs::made_up);
  draft_->import(node.model().opsets.front());
  return outputs;
}

const Value* Edit::add_input(const std::string& name, const Type& type, const Tensor* fallback) {
  draft_->require_free(name);
  if (type.innermost().dtype() == DataType::undefined)
    throw std::invalid_argument(printable(text("the input '{}' needs a dtype", name)));
  editing::require_possible(type, name);
  std::map<std::string, Dim> own;
  const auto in_model = [&](const Symbol& symbol) {
    if (auto known = editing::find_input_dim(model(), symbol.name)) return *known;
    if (!own.contains(symbol.name))
      own.emplace(symbol.name, draft_->dim_names().named(symbol, std::string{editing::name_in_file(symbol)}));
    return own.at(symbol.name);
  };
  std::size_t axes = 0;
  const Type settled = type.map_dims([&](const Dim& dim) {
    const std::size_t axis = axes++;
    if (dim.follows_from_inputs()) return dim.substitute(in_model);
    // The items of a sequence may differ in a dim.
    if (!type.is_tensor()) return Dim{};
    return draft_->dim_names().apart(
        {.name = text("{}_{}", name, axis), .bounds = {1, limits::input_dim}, .spelling = ""});
  });
  return draft_->add_input(name, settled, fallback);
}

Values Edit::add_graph(const Graph& graph, const Values& inputs) {
  editing::refuse_errors(graph);
  if (inputs.size() != graph.inputs().size())
    throw Fault(Code::arity, "the graph takes {} inputs, not {}", graph.inputs().size(), inputs.size());
  Values given;
  for (const Value* input : inputs) given.push_back(current(input));
  Graph piece = editing::in_dims_of(given, graph, draft_->dim_names());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Type& wanted = piece.inputs()[i]->type();
    if (!detail::contradicts(given[i]->type(), wanted)) continue;
    const bool has_dtype = given[i]->type().innermost().dtype() == wanted.innermost().dtype();
    editing::refuse({Severity::error,
                     has_dtype ? Code::shape_mismatch : Code::dtype_mismatch,
                     {},
                     text("{} cannot feed the input {}", *given[i], *graph.inputs()[i])});
  }
  if (!Assembler::sort(piece)) throw Fault(Code::cycle, "the graph has a cycle");
  Values outputs = draft_->splice(piece, given, Draft::NameIs::given);
  draft_->import(graph);
  return outputs;
}

void Edit::replace(const std::vector<Replacement>& replacements) { draft_->replace(replacements); }

void Edit::set_input(const Layer* layer, std::size_t slot, const Value* value) {
  const Layer& reader = draft_->current(layer);
  if (value) draft_->require_no_cycle(reader, *(value = current(value)));
  if (value && reader.input(slot)) return draft_->connect(reader, slot, *value);
  // Only its operator can tell which slots it may have.
  Values inputs{reader.inputs().begin(), reader.inputs().end()};
  if (slot >= reader.descriptor().traits().inputs.most().value_or(inputs.size() + 1))
    editing::refuse({Severity::error, Code::arity, reader.location(), text("it has no input {}", slot)});
  inputs.resize(std::max(inputs.size(), slot + 1));
  inputs[slot] = value;
  remake(reader, std::move(inputs), {});
}

void Edit::set_attributes(const Layer* layer, const Fields& attributes) {
  const Layer& changed = draft_->current(layer);
  remake(changed, {changed.inputs().begin(), changed.inputs().end()}, attributes);
}

void Edit::remake(const Layer& layer, Values inputs, Fields attributes) {
  using namespace editing;
  const auto choice = layer.subgraphs().empty() ? node_of(layer) : nullptr;
  if (!choice)
    throw std::invalid_argument(
        text("{} has {}, so it can only be replaced", layer.location(),
             std::string_view{layer.subgraphs().empty() ? "no ONNX operator" : "subgraphs"}));
  for (const bindings::HeldInput& held : choice->wiring.held) {
    if (!inputs[held.slot]) attributes.push_back({std::string{held.label}, {}});
  }
  // Too many inputs are for the parser to judge, as a later form may take them.
  if (!choice->arrange_inputs(inputs) && !choice->wiring.inputs.empty())
    refuse({Severity::error, Code::arity, layer.location(), "its operator has no place for that input"});
  Values outputs{layer.outputs().begin(), layer.outputs().end()};
  choice->arrange_outputs(outputs);
  KeptParts kept{choice->attributes, "", which_are_there(outputs)};
  bindings::NodeOrigin origin;
  origin.read(layer);
  for (const std::string_view field : origin.descriptions) kept.descriptions += field;
  const Op op{choice->op_type, std::move(attributes), choice->domain, choice->version,
              std::string{layer.name()}};
  const NewNode node = read_node(model(), op, which_are_there(inputs), kept);

  std::erase(inputs, nullptr);
  std::erase(outputs, nullptr);
  for (const Value* input : inputs) draft_->require_valid(*input);
  draft_->exchange(layer, outputs, splice(node.graph, inputs));
}

void Edit::remove(const Layer* layer) {
  const Layer& removed = draft_->current(layer);
  if (!removed.input(0) || !removed.output())
    throw std::invalid_argument(
        text("{} has no first input that could stand for its first output", removed.location()));
  draft_->bypass(removed);
}

void Edit::remove_input(const Value* input) {
  const Value& own = *draft_->own(input);
  if (own.role() != Role::input)
    throw std::invalid_argument(printable(text("'{}' is not an input", own.name())));
  draft_->withdraw(own);
}

void Edit::set_outputs(const std::vector<Output>& outputs) { draft_->set_outputs(outputs, false); }
void Edit::add_outputs(const std::vector<Output>& outputs) { draft_->set_outputs(outputs, true); }
void Edit::rename(const Value* value, const std::string& name) { draft_->rename(value, name); }
Graph Edit::commit() { return draft_->commit(metadata_); }

}  // namespace strata
