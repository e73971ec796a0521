// Making a graph of a draft: only what the outputs need, under names that are each given once.

#include <algorithm>

#include "draft.hpp"
#include "nodes.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata::editing {

using detail::Assembler;

class UniqueNames {
 public:
  /// Whether the name was free.
  bool claim(std::string_view name) { return last_numbers_.insert(name, 1); }
  /// The name, with a number after it if it is taken. It lives as long as the graph.
  std::string_view claim_like(std::string_view stem, Graph& graph) {
    std::string_view name = Assembler::keep(graph, stem);
    while (!claim(name)) name = Assembler::keep(graph, text("{}_{}", stem, ++last_numbers_[stem]));
    return name;
  }

 private:
  detail::FlatMap<std::string_view, std::size_t> last_numbers_;
};

namespace {

/// A formula is worked out from the dims of the inputs, so those must still be there.
void check_formulas(const Graph& graph) {
  const auto is_at_hand = [&](const Symbol* symbol) {
    return find_input_dim(graph, symbol->name).has_value();
  };
  for_each_folded_size(graph, [&](const Value& formula, const Dim& size) {
    if (!size.is_known() || !std::ranges::all_of(size.symbols(), is_at_hand))
      throw Fault(Code::undefined_value,
                  "'{}' holds the size {}, which the dims of the inputs no longer give", formula.name(),
                  size);
  });
}

/// The model's name for a size that depends on data says which tensors have the same one, which the edit
/// may have made untrue. An engine would give them one buffer. The names on outputs are their interface.
void forget_names_of_unknown_sizes(Graph& graph, bool is_main) {
  std::vector<bool> stays(graph.values().size());
  for (const Value* output : graph.outputs()) stays[output->index()] = is_main;
  for (const Value* value : graph.values()) {
    if (stays[value->index()] || !value->declared() || value->is_declared_proven()) continue;
    const Shape& shape = value->type().innermost().shape();
    if (shape.rank() != value->declared()->innermost().shape().rank() ||
        std::ranges::none_of(shape, is_made_up))
      continue;
    std::size_t axis = 0;
    graph.declare(value, value->declared()->map_dims(
                             [&](const Dim& dim) { return is_made_up(shape[axis++]) ? Dim{} : dim; }));
  }
  for (const Layer* layer : graph.layers()) {
    if (layer->subgraphs().empty()) continue;
    for (Graph& subgraph : Assembler::subgraphs(graph, layer)) forget_names_of_unknown_sizes(subgraph, false);
  }
}

}  // namespace

class Draft::Commit {
 public:
  explicit Commit(Draft& draft)
      : draft_(draft),
        graph_(draft.graph_),
        outputs_(draft.outputs()),
        is_needed_(graph_.layers().size()),
        is_named_(graph_.values().size()) {}

  Graph run() && {
    copy_needed();
    for (const Value* input : graph_.inputs()) give_name(input, input->name());
    for (const Edit::Output& output : outputs_) add_output(output);
    name_inner_values();
    name_layers();
    detail::infer(result_, detail::premises_of(draft_.base_));
    refuse_errors(result_);
    check_formulas(result_);
    forget_names_of_unknown_sizes(result_, true);
    return std::move(result_);
  }

 private:
  void copy_needed() {
    std::vector<bool> is_read(graph_.values().size());
    Values open;
    for (const Edit::Output& output : outputs_) open.push_back(output.value);
    while (!open.empty()) {
      const Value* value = open.back();
      open.pop_back();
      if (!value) continue;
      is_read[value->index()] = true;
      const Layer* layer = value->producer();
      if (!layer || is_needed_[layer->index()]) continue;
      is_needed_[layer->index()] = true;
      open.insert(open.end(), layer->inputs().begin(), layer->inputs().end());
    }
    for (const Value* input : graph_.inputs()) {
      if (!draft_.is_gone(*input)) copier_.copy(input);
    }
    for (const Value* value : graph_.values()) {
      if (is_read[value->index()]) copier_.copy(value);
    }
    for (const Layer* layer : graph_.layers()) {
      if (is_needed_[layer->index()]) copier_.copy(*layer);
    }
  }

  /// False if the value is not in the result or has a name, or if the name is taken.
  bool give_name(const Value* value, std::string_view name) {
    const Value* copy = copier_.find(*value);
    if (!copy || is_named_[value->index()] || !names_.claim(name)) return false;
    if (copy->name() != name) result_.rename(copy, name);
    return is_named_[value->index()] = true;
  }

  void add_output(const Edit::Output& output) {
    give_name(output.value, output.name);
    const Value* copy = copier_.find(*output.value);
    if (is_named_[output.value->index()] && copy->name() == output.name) return result_.add_output(copy);
    if (!names_.claim(output.name))
      throw std::invalid_argument(
          printable(text("two tensors would be named '{}'; rename one", output.name)));
    // It is an input, or another output too.
    result_.add_output(result_.add(Identity{}, {copy}, output.name));
  }

  void name_inner_values() {
    const auto with_names = [&](NameIs strength, const std::function<void(const Value*)>& visit) {
      for (const Value* value : graph_.values()) {
        if (draft_.notes(*value).name == strength) visit(value);
      }
    };
    const auto keep_name = [&](const Value* value) { give_name(value, value->name()); };
    with_names(NameIs::chosen, keep_name);
    with_names(NameIs::given, keep_name);
    // A new value takes the name of the one whose place it has taken.
    for (const NameIs strength : {NameIs::chosen, NameIs::given}) {
      with_names(strength, [&](const Value* value) {
        const Value* heir = draft_.latest(value);
        if (!copier_.find(*value) && draft_.notes(*heir).name == NameIs::made_up)
          give_name(heir, value->name());
      });
    }
    with_names(NameIs::made_up, keep_name);
    for (const Value* value : graph_.values()) {
      if (const Value* copy = copier_.find(*value); copy && !is_named_[value->index()])
        result_.rename(copy, names_.claim_like(value->name(), result_));
    }
  }

  /// The base's layers come first, and keep their names even where those repeat.
  void name_layers() {
    const auto kept = std::count(is_needed_.begin(), is_needed_.begin() + std::ssize(draft_.copies_), true);
    UniqueNames names;
    for (const Layer* layer : result_.layers()) {
      if (!names.claim(layer->name()) && std::cmp_greater_equal(layer->index(), kept))
        Assembler::relabel(result_, layer, names.claim_like(layer->name(), result_),
                           Assembler::origins(*layer));
    }
  }

  Draft& draft_;
  const Graph& graph_;
  const std::vector<Edit::Output> outputs_;
  Graph result_ = Assembler::empty_like(graph_);
  detail::Copier copier_{graph_, result_};
  std::vector<bool> is_needed_;
  std::vector<bool> is_named_;
  UniqueNames names_;
};

Graph Draft::commit(const Metadata& metadata) {
  Graph result = is_changed_ ? Commit{*this}.run() : base_;
  ModelInfo model = result.model();
  model.metadata = metadata;
  Assembler::set_model(result, std::move(model));
  detail::GraphOrigin origin = Assembler::origin(result);
  origin.is_for_engine = origin.is_for_engine && !is_changed_;
  Assembler::set_origin(result, std::move(origin));
  return result;
}

}  // namespace strata::editing
