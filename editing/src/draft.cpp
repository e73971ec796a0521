#include "draft.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "nodes.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"

namespace strata::editing {

using detail::Assembler;

namespace {

template <class Part>
bool is_among(std::span<const Part* const> all, const Part* one) {
  return one && one->index() < all.size() && all[one->index()] == one;
}

bool has_faulty_subgraph(const Layer* layer) {
  return std::ranges::any_of(layer->subgraphs(), [](const Graph& subgraph) {
    return !subgraph.ok() || std::ranges::any_of(subgraph.layers(), has_faulty_subgraph);
  });
}

Graph editable_copy(const Graph& graph) {
  if (Assembler::origin(graph).subgraph)
    throw std::invalid_argument("a subgraph cannot be edited by itself; a pattern reaches into it");
  refuse_errors(graph);
  return graph;
}

}  // namespace

Draft::Draft(const Graph& base)
    : base_(base),
      graph_(editable_copy(base)),
      copies_(graph_.layers().begin(), graph_.layers().end()),
      rules_(graph_),
      notes_(graph_.values().size()),
      levels_(graph_.layers().size()) {
  refuse_errors(graph_);
  std::iota(levels_.begin(), levels_.end(), 1);
  for (const Layer* layer : graph_.layers()) {
    if (has_faulty_subgraph(layer)) excused_.insert(layer);
  }
  for (const Value* output : graph_.outputs()) {
    outputs_.push_back({std::string{output->name()}, output});
    output_names_.insert(output->name());
    notes(*output).is_output = true;
  }
}

bool Draft::has(const Value* value) const {
  return is_among(base_.values(), value) || is_among(graph_.values(), value);
}

const Value* Draft::own(const Value* value) const {
  if (!value) throw std::invalid_argument("a value is needed here");
  if (!has(value))
    throw std::invalid_argument(printable(text("'{}' is a value of another graph or edit", value->name())));
  return graph_.values()[value->index()];
}

const Value* Draft::latest(const Value* value) {
  value = own(value);
  const Value* last = value;
  while (notes(*last).successor) last = notes(*last).successor;
  // The next search is short. During a change, its steps may yet be undone.
  while (undo_.empty() && value != last) value = std::exchange(notes(*value).successor, last);
  return last;
}

const Value* Draft::current(const Value* value) {
  value = latest(value);
  require_valid(*value);
  return value;
}

void Draft::require_valid(const Value& value) const {
  if (const auto& fault = notes_[value.index()].fault) refuse(*fault);
}

const Layer& Draft::current(const Layer* layer) const {
  if (!layer) throw std::invalid_argument("a layer is needed here");
  if (is_among(base_.layers(), layer)) layer = copies_[layer->index()];
  if (!is_among(graph_.layers(), layer))
    throw std::invalid_argument(printable(text("'{}' is a layer of another graph or edit", layer->name())));
  while (const auto* heir = heirs_.find(layer)) layer = *heir;
  if (is_retired(*layer))
    throw std::invalid_argument(
        printable(text("the layer '{}' has been removed or replaced", layer->name())));
  return *layer;
}

bool Draft::is_retired(const Layer& layer) const {
  return std::ranges::all_of(layer.outputs(),
                             [&](const Value* output) { return !output || is_gone(*output); });
}

const Value* Draft::find(std::string_view name) const {
  const auto* added = new_names_.find(name);
  const Value* value = added ? *added : base_.find(name);
  return value && own(value)->name() == name ? own(value) : nullptr;
}

/// Takes note of a value that was just added to the graph.
const Value* Draft::enter(const Value* value, NameIs name) {
  notes_.resize(graph_.values().size());
  notes(*value).name = name;
  const std::string stem{value->name()};
  std::string unused = stem;
  while (name == NameIs::made_up && find(unused)) unused = text("{}_{}", stem, ++last_numbers_[stem] + 1);
  if (unused != stem) graph_.rename(value, unused);
  if (name == NameIs::chosen || !find(unused)) new_names_[unused] = value;
  rules_.prepare(*value);
  return value;
}

std::optional<Diagnostic> Draft::run_rule(const Layer& layer) {
  std::optional<Diagnostic> error = rules_.run(layer);
  if (error || excused_.contains(&layer) || !has_faulty_subgraph(&layer)) return error;
  // To a report that is only a note, as a run may pass it by. But an engine would not load the model.
  for (const Diagnostic& note : graph_.diagnostics()) {
    if (std::ranges::count(std::array{Code::shape_mismatch, Code::bad_axis, Code::bad_index, Code::bad_value},
                           note.code) > 0)
      return Diagnostic{Severity::error, note.code, note.location, note.message};
  }
  return std::nullopt;
}

const Value* Draft::add_constant(const Tensor& tensor) {
  return enter(graph_.add_constant("constant", tensor), NameIs::made_up);
}

const Value* Draft::add_formula(const Type& type, const Dims& elements) {
  return enter(graph_.add_formula("sizes", type, elements), NameIs::made_up);
}

const Value* Draft::add_input(const std::string& name, const Type& type, const Tensor* fallback) {
  const Value* input = graph_.add_input(name, type);
  if (fallback) Assembler::define_constant(graph_, input, *fallback);
  is_changed_ = true;
  return enter(input, NameIs::chosen);
}

Values Draft::splice(const Graph& piece, const Values& inputs, NameIs names) {
  detail::Copier copier{piece, graph_};
  for (std::size_t i = 0; i < inputs.size(); ++i) copier.substitute(*piece.inputs()[i], inputs[i]);
  const std::size_t first_new = graph_.values().size();
  for (const Value* value : piece.values()) {
    if (value->role() != Role::input) enter(copier.copy(value), names);
  }
  for (const Layer* original : piece.layers()) {
    const Layer& layer = *copier.copy(*original);
    std::uint32_t highest = 0;
    for (const Value* input : layer.inputs()) highest = std::max(highest, level(input));
    levels_.push_back(highest);
    if (has_faulty_subgraph(original)) excused_.insert(&layer);
    if (const auto error = run_rule(layer)) {
      for (const Value* value : graph_.values().subspan(first_new)) {
        notes(*value).is_gone = true;
        notes(*value).fault = std::make_shared<const Diagnostic>(*error);
      }
      refuse(*error);
    }
  }
  return copier.copy(piece.outputs());
}

}  // namespace strata::editing
