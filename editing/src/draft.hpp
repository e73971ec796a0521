#pragma once

// The copy of a graph that an edit works on. Between calls:
//
// - Nothing is erased, so pointers stay valid. A replaced value has a successor, and its layer just loses its
//   readers.
// - Each value has the type that its layer's rule gives for the inputs as they now are, or else a fault: that
//   of its rule, or one that it inherits. A change is undone if a fault reaches an output.
// - No layer has a lower level than one that it reads from, and a new layer takes the highest among those.
//   So searches stop early, and a change takes time for the types that it changes, not for the graph.

#include "dim_names.hpp"
#include "strata/editing/edit.hpp"
#include "strata/graph/retyping.hpp"

namespace strata::editing {

class Draft {
 public:
  /// How strong a value's claim to its name is, the weakest first.
  enum class NameIs : std::uint8_t { made_up, given, chosen };

  explicit Draft(const Graph& base);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] DimNames& dim_names() { return dim_names_ ? *dim_names_ : dim_names_.emplace(graph_); }

  // draft.cpp: what stands for what.
  [[nodiscard]] bool has(const Value* value) const;
  /// The draft's copy of a value of the base, or the value itself.
  [[nodiscard]] const Value* own(const Value* value) const;
  /// Its last successor.
  [[nodiscard]] const Value* latest(const Value* value);
  /// The same, but it throws the fault of one that has no valid computation.
  [[nodiscard]] const Value* current(const Value* value);
  void require_valid(const Value& value) const;
  [[nodiscard]] const Layer& current(const Layer* layer) const;
  /// Null if no value has the name.
  [[nodiscard]] const Value* find(std::string_view name) const;
  /// Whether nothing can read it any more.
  [[nodiscard]] bool is_gone(const Value& value) const { return notes_[value.index()].is_gone; }

  // draft.cpp: new values.
  const Value* add_constant(const Tensor& tensor);
  const Value* add_formula(const Type& type, const Dims& elements);
  const Value* add_input(const std::string& name, const Type& type, const Tensor* fallback);
  Values splice(const Graph& piece, const Values& inputs, NameIs names);

  // rewiring.cpp: changes to what layers read.
  void replace(const std::vector<Edit::Replacement>& replacements);
  void require_no_cycle(const Layer& reader, const Value& value) const;
  /// The slot must not be omitted.
  void connect(const Layer& layer, std::size_t slot, const Value& value);
  void withdraw(const Value& input);
  /// Puts the outputs of a new layer in place of these of an old one, whose handles then lead to the new.
  void exchange(const Layer& layer, const Values& before, const Values& after);
  void bypass(const Layer& layer);

  // interface.cpp: names, outputs and what the model imports.
  [[nodiscard]] std::vector<Edit::Output> outputs();
  [[nodiscard]] bool is_output_name(std::string_view name) const { return output_names_.contains(name); }
  void require_free(const std::string& name, const Value* owner = nullptr) const;
  void set_outputs(std::vector<Edit::Output> outputs, bool keeps_earlier);
  void rename(const Value* value, const std::string& name);
  void import(const Graph& other);
  void import(const ModelInfo::Opset& opset);

  // commit.cpp
  [[nodiscard]] Graph commit(const Metadata& metadata);

 private:
  struct Notes {
    const Value* successor = nullptr;
    std::shared_ptr<const Diagnostic> fault{};
    NameIs name = NameIs::given;
    bool is_output = false;
    bool is_gone = false;
  };
  class Commit;

  Notes& notes(const Value& value) { return notes_[value.index()]; }
  [[nodiscard]] std::uint32_t level(const Value* value) const {
    return value && value->producer() ? levels_[value->producer()->index()] : 0;
  }
  [[nodiscard]] bool is_retired(const Layer& layer) const;
  const Value* enter(const Value* value, NameIs name);
  /// Types the layer's outputs, and returns its error. To break a branch or a body that may run is one too.
  [[nodiscard]] std::optional<Diagnostic> run_rule(const Layer& layer);

  /// Makes a change, and undoes it if it throws or an output gets a fault.
  void transact(const std::function<void()>& change);
  void change_notes(const Value& value, const std::function<void(Notes&)>& change);
  void declare(const Value& value, const Type& type, bool is_proven = false);
  /// For a value of the graph, or of a subgraph that lies in `layer`.
  void declare(Graph& graph, const Layer* layer, const Value& value, const Type& type,
               bool is_proven = false);
  /// Declares what `revised` gives for each declared value in the layer's subgraphs.
  void revise_inside(const Layer& layer, const std::function<Type(const Value&)>& revised);
  void replace(const Value* before, const Value* after);
  void require_same_folded_sizes(const Value& input, const Value& after) const;
  void abandon(const Value& value, const std::string& message);
  void pass_type_on(const Value& before, const Value& after);
  [[nodiscard]] std::vector<const Layer*> readers_among_ancestors(const Value& before,
                                                                  const Value& after) const;
  void rewire(const Layer& layer, std::size_t slot, const Value* value);
  void link(const Layer& layer, std::size_t slot, const Value* value);
  void schedule(const Layer& layer, bool has_new_types);
  void retype(const Layer& layer, bool has_new_types);
  /// Runs the scheduled rules, and those that they affect.
  void settle();

  const Graph& base_;
  Graph graph_;
  /// The copies of the base's layers, which inference may have sorted.
  std::vector<const Layer*> copies_;
  detail::Retyping rules_;
  std::vector<Notes> notes_;
  std::vector<std::uint32_t> levels_;
  detail::FlatMap<const Layer*, const Layer*> heirs_;
  /// The layers that came with a subgraph that cannot run.
  detail::FlatSet<const Layer*> excused_;
  std::vector<Edit::Output> outputs_;
  detail::FlatSet<std::string> output_names_;
  detail::FlatMap<std::string, const Value*> new_names_;
  detail::FlatMap<std::string, std::size_t> last_numbers_;
  bool is_changed_ = false;

  // Of the change that is being made.
  /// By level and index: whether the types of the layer's inputs have changed.
  std::map<std::pair<std::uint32_t, std::size_t>, bool> scheduled_;
  std::vector<std::function<void()>> undo_;
  Values endangered_outputs_;
  bool is_undoing_ = false;

  // Each is worked out when it is first needed.
  std::optional<DimNames> dim_names_;
  std::optional<Graph> base_for_saving_;
};

}  // namespace strata::editing
