#pragma once

// Rewriting by patterns. docs/extending.md has examples.
//
// A sweep copies a graph layer by layer. Each copy is typed at once and offered to the patterns of its kind,
// in their order, until one replaces it. So a pattern sees what earlier patterns made of its inputs, and the
// layers that it adds are offered to the patterns in turn. A pattern only says which values equal the
// layer's outputs. Names, the graph's outputs, subgraphs, the target and what has become unused are the
// driver's work. Types rest only on what a saved model may: an input may be empty, its default may be
// overridden, and a declared shape may be stale.

#include <functional>

#include "strata/targets/target.hpp"

namespace strata {

namespace match {
class Form;
}
namespace rewriting {
class Sweep;
}

/// The values that stand for a layer's outputs, in order; null will do for an output that nothing reads.
/// No values mean that the layer stays.
struct Outcome {
  Outcome() = default;
  Outcome(const Value* value) : values{value} {}
  Outcome(Values all) : values(std::move(all)) {}

  Values values;
};

inline const Outcome no_match;

/// Declines a rewrite from deep inside a pattern, as `Rewriter::decline` does from its body.
class Decline : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Decline(std::string_view reason, const Arguments&... arguments)
      : std::runtime_error(text(reason, arguments...)) {}
};

/// What a pattern may do to the graph that is being built. Values that it makes but does not use cost
/// nothing.
class Rewriter {
 public:
  /// The cost of sizes that no layers can work out.
  static constexpr std::size_t impossible = 1000;

  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;

  // Making values.

  /// The typed and named output of a layer, or whatever the patterns make of it.
  const Value* add(const Descriptor& descriptor, const Values& inputs);
  Values add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
             std::vector<Graph> subgraphs = {});
  /// The same for a copy of a layer, with its name, origin and subgraphs, that reads other inputs.
  Values add_copy(const Layer& layer, const Values& inputs);
  /// The same for all layers of a graph, such as a branch. Returns what stands for its outputs.
  Values add_graph(const Graph& graph, const Values& inputs);
  /// The data under other dims, by the cheapest layers; see `ViewPlan`.
  const Value* view(const Value* data, const Dims& dims);
  /// The data itself, if the permutation moves no axis.
  const Value* transpose(const Value* data, const Ints& permutation);

  const Value* constant(const Tensor& tensor);
  /// In a subgraph, the input that captures such a constant of the main graph, so that it is stored once.
  const Value* shared_constant(const Tensor& tensor);
  /// A number as a tensor without axes, rounded to the dtype, which has at least 8 bits and is no 8-bit
  /// float.
  const Value* scalar(double number, DataType dtype);
  /// Integers that follow from the input dims, as a value that no layer computes.
  const Value* formula(const Type& type, const Dims& elements);

  // Sizes.

  /// A list of int64s: a constant, or else the cheapest layers that work the sizes out during a run.
  const Value* integers(const Dims& entries);
  /// The same for one int64 without axes.
  const Value* integer(const Dim& size);
  /// How many layers `integers` would add.
  [[nodiscard]] std::size_t cost(const Dims& entries);
  /// How many layers it takes to have these sizes, beyond those that earlier readers have settled on.
  [[nodiscard]] std::size_t cost(const Value* sizes);
  /// Until the pattern returns or calls this again, no size is measured on these tensors.
  void do_without(Values tensors);
  /// False if the size is not 0 in any run in which the original succeeds.
  [[nodiscard]] bool may_be_zero(const Dim& size);

  // The graph around the layer.

  /// How many input slots and graph outputs read the value, those that the sweep has yet to reach included.
  [[nodiscard]] std::size_t readers(const Value* value) const;
  /// Whether just one layer of the original reads the value's elements, and it is no output.
  [[nodiscard]] bool has_one_use(const Value& value) const;
  /// The first value of the original that it stands for, whose consumers show what is to come; or null.
  [[nodiscard]] const Value* original_of(const Value& value) const;
  /// The first value that it was put in place of, whose layer can still be looked at; or null.
  [[nodiscard]] const Value* predecessor_of(const Value& value) const;
  /// The graph that `rewrite` was given.
  [[nodiscard]] const Graph& model() const;
  /// Whether equal layers on equal inputs become one.
  [[nodiscard]] bool merges() const;
  /// Whether a later step, such as a `Floor`, would magnify a change in the last place of the layer's result.
  [[nodiscard]] bool rounding_matters();

  /// Whether the layer's output has this form, and nothing outside the form reads the layers inside it.
  /// `strata/passes/match.hpp` has the forms.
  [[nodiscard]] bool match(const Layer& root, const match::Form& form) const;

  // The target. The driver asks it about each result, so a pattern asks only to choose between forms.

  [[nodiscard]] Support supports(const Descriptor& descriptor, const Values& inputs, std::size_t outputs = 1);
  /// Whether it supports such a layer, and prefers it to its parts.
  [[nodiscard]] Support prefers(const Descriptor& descriptor, const Values& inputs, std::size_t outputs = 1);
  /// Whether new constants may make the file larger by this much.
  [[nodiscard]] bool may_grow(std::int64_t bytes);
  /// Says that they do. What a rewrite frees is a negative amount.
  void grow(std::int64_t bytes);

  // Notes for the driver.

  /// Leaves the layer as it is, and logs why.
  template <class... Arguments>
  Outcome decline(std::string_view reason, const Arguments&... arguments) {
    if (is_logging()) log_reason(text(reason, arguments...));
    return no_match;
  }
  /// Adds to the result's `assumptions()`.
  void assume(std::string assumption);
  /// Says that a further output of a new layer equals an earlier value. If the layer stays, a graph output
  /// that is the earlier value becomes the later one.
  void note_equal(const Value& earlier, const Value& later);
  /// Says which new layer does the work, and so takes the name and the sources of what is replaced. By
  /// default, it is the one behind any views and transposes at the end.
  void credit(const Layer& layer);

 private:
  friend class rewriting::Sweep;
  friend class ViewPlan;
  friend struct Pattern size_computations();

  explicit Rewriter(rewriting::Sweep& sweep) : sweep_(sweep) {}

  [[nodiscard]] bool is_logging() const;
  void log_reason(std::string reason);

  rewriting::Sweep& sweep_;
};

/// The layer of this kind that makes the value, or null.
template <LayerKind Kind>
[[nodiscard]] const Layer* made_by(const Value* value) {
  const Layer* layer = value ? value->producer() : nullptr;
  return layer && layer->as<Kind>() ? layer : nullptr;
}

/// The layer that makes the value, if it would go with the value's one reader; otherwise null.
[[nodiscard]] const Layer* private_maker(const Rewriter& r, const Value* value);

template <LayerKind Kind>
[[nodiscard]] const Layer* private_maker(const Rewriter& r, const Value* value) {
  return made_by<Kind>(value) ? private_maker(r, value) : nullptr;
}

/// What a value takes as a constant, for `Rewriter::may_grow`. Nothing is larger than one of unknown size.
[[nodiscard]] std::int64_t constant_bytes(const Type& type);

/// What the target must say of a rewrite's new layers for the driver to keep it.
enum class Demand : std::uint8_t {
  /// It supports them, if it supported the layer that they replace.
  no_worse,
  /// It supports them.
  supported,
  /// It supports them, and prefers them to their parts. This is for fusions.
  preferred,
  /// It supports them, and the pattern is offered only the layers that it does not. This is for legalizing.
  legalized,
  /// Nothing: they are kept, and decomposed in the end if it lacks them.
  none,
};

struct Pattern {
  using Function = std::function<Outcome(Rewriter&, const Layer&)>;

  std::string name;
  /// The kinds of layer that it is offered; every kind, if there are none.
  std::vector<std::string_view> kinds;
  Function rewrite;
  Demand demand = Demand::no_worse;
  /// Its results may differ in the last places. The driver keeps none where `rounding_matters`.
  bool changes_rounding = false;
  /// Its bugs throw, as those of all patterns do with `RewriteOptions::check_patterns`.
  bool is_checked = false;

  [[nodiscard]] Pattern demanding(Demand wanted) && {
    demand = wanted;
    return std::move(*this);
  }
  [[nodiscard]] Pattern inexact() && {
    changes_rounding = true;
    return std::move(*this);
  }
};

using Patterns = std::vector<Pattern>;

template <LayerKind First, LayerKind... Others>
[[nodiscard]] Pattern on(std::string name, Pattern::Function rewrite) {
  return {std::move(name), {First::kind, Others::kind...}, std::move(rewrite)};
}

[[nodiscard]] inline Pattern on_any(std::string name, Pattern::Function rewrite) {
  return {std::move(name), {}, std::move(rewrite)};
}

/// Replaces the size computations that a layer reads by cheaper ones, where `Rewriter::integers` has any.
/// It belongs after the patterns that may do without those sizes.
[[nodiscard]] Pattern size_computations();
/// Whether the rules know the layer's outputs element by element, as formulas in sizes.
[[nodiscard]] bool computes_sizes(const Layer& layer);

/// A rewrite that was made, or declined.
struct Rewrite {
  std::string pattern;
  Location location;
  /// Why it was declined; empty if it was made.
  std::string reason{};
};

/// `gemm at fc (Add)`, or `declined gemm at fc (Add): ...`, safe to show on a terminal.
[[nodiscard]] std::string to_string(const Rewrite& rewrite);

/// Whether the environment has STRATA_CHECK_PATTERNS=1.
[[nodiscard]] bool checks_patterns_by_default();

struct RewriteOptions {
  /// Equal layers on equal inputs become one, and so do equal constants.
  bool merge = true;
  /// Keeps the layers and constants that nothing read to begin with, and the name of each replaced value.
  /// A graph with errors is then rewritten too, except for the faulty layers.
  bool preserve = false;
  /// Sweeps repeat until one changes nothing, but no more often than this.
  std::size_t most_sweeps = 8;
  /// The opset that the result is to be saved in; the model's own if it is not set.
  std::optional<std::int64_t> opset{};
  /// It must meet each pattern's `demand`. Without one all results are kept, and patterns ask the opset.
  const Target* target = nullptr;
  /// Gets each rewrite that was made, and then those that the last sweep declined.
  std::vector<Rewrite>* log = nullptr;
  /// Is set to false if the last of several sweeps still changed something.
  bool* is_settled = nullptr;
  /// A new layer that fails its rule, or a result of another type, is a bug in its pattern. With this it
  /// throws `std::logic_error`; without, the rewrite is declined.
  bool check_patterns = checks_patterns_by_default();
};

/// The inferred graph that the patterns make of `graph`, in subgraphs too. Inputs and outputs keep their
/// names and types, and any other name that is left has the value that it had. A graph with errors comes back
/// unchanged. Throws `std::logic_error` if patterns rewrite each other's results without end.
[[nodiscard]] Graph rewrite(const Graph& graph, const Patterns& patterns, const RewriteOptions& options = {});

}  // namespace strata
