#pragma once

// The sweep for changes that give values another form: another dtype, layout or batch.

#include "strata/passes/rewriter.hpp"

namespace strata {

/// Says how each layer is computed in the new form, and how a value gets back to the old one. It knows by an
/// original value which form stands for it. The original's shapes may name sizes that depend on data; only
/// those that follow from the inputs mean the same in the new graph.
class Translation {
 public:
  /// The name is for the log.
  explicit Translation(std::string name) : name_(std::move(name)) {}
  virtual ~Translation() = default;

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Is offered each needed layer of the original once, in order, with the values that stand for its inputs.
  /// Returns values of any type for its outputs. A layer that it leaves is copied, on restored inputs.
  virtual Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) = 0;
  /// Tells that the driver has kept what `translate` last returned for this layer.
  virtual void accept(const Layer& /*layer*/) {}
  /// The layers between these two calls are those of a subgraph of the layer that was offered last. They are
  /// copies, with the original's indices.
  virtual void enter(std::size_t /*subgraph*/) {}
  virtual void leave() {}
  /// The value that stands for `original`, in the form that the original has. Equal conversions are merged.
  virtual const Value* restore(Rewriter& r, const Value& original, const Value* value) = 0;
  /// Whether the value that stands for `original` means the same, so that it may have its name.
  [[nodiscard]] virtual bool keeps_name(const Value& /*original*/) const { return true; }

  // The model's interface stays as it is, unless these say otherwise.
  virtual Type input_type(const Value& input) { return input.type(); }
  virtual const Value* output(Rewriter& r, const Value& original, const Value* value) {
    return restore(r, original, value);
  }

 private:
  std::string name_;
};

/// The inferred graph that one sweep of the translation makes of `graph`. Subgraphs are translated too, and
/// keep their interface. The patterns are offered each new layer, as in `rewrite`. A graph with errors comes
/// back unchanged.
[[nodiscard]] Graph translate(const Graph& graph, Translation& translation, const Patterns& patterns = {},
                              const RewriteOptions& options = {});

}  // namespace strata
