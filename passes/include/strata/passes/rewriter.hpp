#pragma once

// Rewriting by patterns. docs/rewriting.md has examples.
//
// A sweep copies a graph layer by layer. Each copy is typed at once and offered to the patterns of its kind,
// in their order, until one replaces it. So a pattern sees what earlier patterns made of its inputs, and the
// layers that it adds are offered to the patterns in turn. A pattern only says which values equal the
// layer's outputs. Names, the graph's outputs, subgraphs and what has become unused are the driver's work.

#include <functional>

#include "strata/graph/graph.hpp"

namespace strata {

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

/// What a pattern may do to the graph that is being built. Values that it makes but does not use cost
/// nothing. If a step throws a `Fault`, as a layer with wrong inputs does, the rewrite is declined for that
/// reason.
class Rewriter {
 public:
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;

  /// The typed and named output of a layer, or whatever the patterns make of it.
  const Value* add(const Descriptor& descriptor, const Values& inputs);
  Values add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
             std::vector<Graph> subgraphs = {});
  /// The same for a copy of a layer, with its name, origin and subgraphs, that reads other inputs.
  Values add_copy(const Layer& layer, const Values& inputs);
  /// The same for all layers of a graph, such as a branch. Returns what stands for its outputs.
  Values add_graph(const Graph& graph, const Values& inputs);

  const Value* constant(const Tensor& tensor);
  /// A number as a tensor without axes, rounded to the dtype, which has at least 8 bits and is no 8-bit
  /// float.
  const Value* scalar(double number, DataType dtype);
  /// A list of int64s: a constant, or else the cheapest layers that work the sizes out during a run.
  const Value* integers(const Dims& entries);
  /// The same for one int64 without axes.
  const Value* integer(const Dim& size);

  /// How many input slots and graph outputs read the value, those that the sweep has yet to reach included.
  [[nodiscard]] std::size_t readers(const Value* value) const;

  /// Whether the layer's output has this form, and nothing outside the form reads the layers inside it.
  /// `strata/passes/match.hpp` has the forms.
  template <class Form>
  [[nodiscard]] bool match(const Layer& root, const Form& form) const {
    std::vector<const Layer*> matched;
    return root.output() && form.match(root.output(), matched, [&] { return is_closed(matched); });
  }

  /// Leaves the layer as it is, and logs why.
  template <class... Arguments>
  Outcome decline(std::string_view reason, const Arguments&... arguments) {
    if (is_logging()) log_reason(text(reason, arguments...));
    return no_match;
  }
  /// Adds to the result's `assumptions()`.
  void assume(std::string assumption);

 private:
  friend class rewriting::Sweep;

  explicit Rewriter(rewriting::Sweep& sweep) : sweep_(sweep) {}

  [[nodiscard]] bool is_closed(std::span<const Layer* const> matched) const;
  [[nodiscard]] bool is_logging() const;
  void log_reason(std::string reason);

  rewriting::Sweep& sweep_;
};

struct Pattern {
  using Function = std::function<Outcome(Rewriter&, const Layer&)>;

  std::string name;
  /// The kind of layer that it is offered; every kind, if this is empty.
  std::string_view kind;
  Function rewrite;
};

template <LayerKind Root>
[[nodiscard]] Pattern on(std::string name, Pattern::Function rewrite) {
  return {std::move(name), Root::kind, std::move(rewrite)};
}

[[nodiscard]] inline Pattern on_any(std::string name, Pattern::Function rewrite) {
  return {std::move(name), {}, std::move(rewrite)};
}

/// A rewrite that was made, or declined.
struct Rewrite {
  std::string pattern;
  Location location;
  /// Why it was declined; empty if it was made.
  std::string reason{};
};

/// `gemm at fc (Add)`, or `declined gemm at fc (Add): ...`, safe to show on a terminal.
[[nodiscard]] std::string to_string(const Rewrite& rewrite);

struct RewriteOptions {
  /// Equal layers on equal inputs become one, and so do equal constants.
  bool merge = true;
  /// Keeps the layers and constants that nothing read to begin with, and the name of each replaced value.
  /// A graph with errors is then rewritten too, except for the faulty layers.
  bool preserve = false;
  /// Types rest only on what a saved model may: an input may be empty, and declared types are not trusted.
  /// Otherwise they are inferred as the graph's own were. An input's default is never used.
  bool for_saving = true;
  /// Sweeps repeat until one changes nothing, but no more often than this.
  std::size_t most_sweeps = 8;
  /// The opset for which `Rewriter::integers` chooses its layers; the model's own if it is not set.
  std::optional<std::int64_t> opset{};
  /// Gets each rewrite that was made, and then those that the last sweep declined.
  std::vector<Rewrite>* log = nullptr;
};

/// The inferred graph that the patterns make of `graph`, in subgraphs too. Inputs and outputs keep their
/// names and types, and any other name that is left has the value that it had. A graph with errors comes back
/// unchanged. Throws `std::logic_error` if patterns rewrite each other's results without end.
[[nodiscard]] Graph rewrite(const Graph& graph, const std::vector<Pattern>& patterns,
                            const RewriteOptions& options = {});

}  // namespace strata
