#pragma once

// Adding layers by ONNX's names, in an edit or in a rewrite. docs/editing.md has examples.

#include "strata/passes/rewriter.hpp"

namespace strata {

/// A node without its inputs.
struct Op {
  std::string type;
  /// An integer will do for a float, and the name of a dtype for its number.
  Fields attributes{};
  std::string domain{};
  /// Of the domain. By default the one that the model imports or, if the node needs that, the next later one.
  std::optional<std::int64_t> version{};
  /// Of the layer. By default it is made up.
  std::string name{};
  /// How many it has. By default as many as `types`, or else as few as the operator allows.
  std::optional<std::size_t> outputs{};
  /// Those of the outputs of an operator that Strata does not know. They are trusted, as a rule's are.
  std::vector<Type> types{};
};

/// An input of a new layer: a value, null for an omitted slot, or what becomes a constant.
/// Numbers and sizes take the dtype that the operator wants beside its other inputs.
struct Argument {
  Argument(const Value* given) : value(given) {}
  Argument(std::nullptr_t) {}
  Argument(Tensor constant, bool may_cast = false) : tensor(std::move(constant)), takes_dtype(may_cast) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Argument(Number number)
      : Argument(Tensor::scalar(
                     std::conditional_t<std::is_floating_point_v<Number>, double,
                                        std::conditional_t<std::same_as<Number, bool>, bool, std::int64_t>>(
                         number)),
                 true) {}
  Argument(const Ints& numbers) : Argument(Tensor::list(numbers), true) {}
  /// Sizes may be formulas in the input dims, which the model then works out during a run.
  Argument(Dims list) : sizes(std::move(list)), takes_dtype(true) {}
  Argument(const Dim& size) : sizes(Dims{size}), is_scalar(true), takes_dtype(true) {}

  const Value* value = nullptr;
  std::optional<Tensor> tensor{};
  std::optional<Dims> sizes{};
  bool is_scalar = false;
  bool takes_dtype = false;
};

/// A mistake throws a `Fault` with the diagnostic that `strata check` would give for the node.
class GraphBuilder {
 public:
  virtual ~GraphBuilder() = default;

  /// The typed first output of a new layer, as in `op("Softmax", {x}, {{"axis", -1}})`.
  const Value* op(std::string type, std::vector<Argument> inputs, Fields attributes = {});
  /// All outputs of one.
  Values add(const Op& op, std::vector<Argument> inputs);
  virtual const Value* constant(const Tensor& tensor) = 0;

 protected:
  /// For its opsets and the dims of its inputs.
  [[nodiscard]] virtual const Graph& model() const = 0;
  /// What a new layer reads if it is given this value.
  virtual const Value* current(const Value* value) = 0;
  virtual const Value* sizes(const Dims& entries, bool is_scalar) = 0;
  /// Copies a graph of one node, and returns what stands for its outputs.
  virtual Values splice(const Graph& node, const Values& inputs) = 0;

 private:
  const Value* made_of(const Argument& argument, DataType dtype);
};

/// For a pattern's result. An operator that Strata does not know takes the types of what it replaces.
class RewriteBuilder final : public GraphBuilder {
 public:
  explicit RewriteBuilder(Rewriter& r) : r_(r) {}

  const Value* constant(const Tensor& tensor) override { return r_.constant(tensor); }

 private:
  [[nodiscard]] const Graph& model() const override { return r_.model(); }
  const Value* current(const Value* value) override { return value; }
  const Value* sizes(const Dims& entries, bool is_scalar) override {
    return is_scalar ? r_.integer(entries.front()) : r_.integers(entries);
  }
  Values splice(const Graph& node, const Values& inputs) override { return r_.add_graph(node, inputs); }

  Rewriter& r_;
};

}  // namespace strata
