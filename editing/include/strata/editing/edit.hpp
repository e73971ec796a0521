#pragma once

#include "strata/editing/builder.hpp"

namespace strata {

namespace editing {
class Draft;
}

/// Changes to a graph, which itself stays as it is. docs/editing.md has examples.
///
/// Each call takes layers and values of the graph, and values that the edit has returned. Types follow at
/// once. A call that would leave an output without a valid computation throws a `Fault`, and changes nothing.
/// A layer or value of another graph, or a name that is taken, throws `std::invalid_argument`.
class Edit final : public GraphBuilder {
 public:
  struct Output {
    std::string name;
    const Value* value;
  };
  struct Replacement {
    const Value* before;
    const Value* after;
  };

  /// The graph must outlive the edit, and have no errors.
  explicit Edit(const Graph& graph);
  explicit Edit(Graph&& graph) = delete;
  ~Edit() override;

  /// The value that now stands for this name, with the type that it now has. Throws `std::out_of_range`.
  [[nodiscard]] const Value* value(std::string_view name);
  /// Whether the value is one of the graph or of the edit.
  [[nodiscard]] bool has(const Value* value) const;
  [[nodiscard]] Values inputs() const;
  [[nodiscard]] std::vector<Output> outputs();
  [[nodiscard]] Metadata& metadata() { return metadata_; }

  const Value* constant(const Tensor& tensor) override;
  /// A dim with the name of another input's is that dim, and an unknown one is a dim of its own.
  const Value* add_input(const std::string& name, const Type& type, const Tensor* fallback = nullptr);
  /// All layers of another graph, of any opset, on these inputs. Returns what stands for its outputs.
  Values add_graph(const Graph& graph, const Values& inputs);

  /// From now on `after` is read in place of `before`, except by the new layers that compute `after`. Outputs
  /// keep their names. The output of an operator that Strata does not know takes the type of `before`.
  void replace(const Value* before, const Value* after) { replace({{before, after}}); }
  /// Several that only fit together, such as a weight and its bias.
  void replace(const std::vector<Replacement>& replacements);
  /// Makes one layer read another value; null omits the slot.
  void set_input(const Layer* layer, std::size_t slot, const Value* value);
  /// By ONNX's names. The others stay, and `std::monostate` brings the default back.
  void set_attributes(const Layer* layer, const Fields& attributes);
  /// What read its first output then reads its first input.
  void remove(const Layer* layer);
  /// No output may still need it. An input that was replaced goes without this.
  void remove_input(const Value* input);

  /// An inner value that has the name of an output gives it up. An empty name stands for the value's own.
  void set_outputs(const std::vector<Output>& outputs);
  void add_outputs(const std::vector<Output>& outputs);
  void rename(const Value* value, const std::string& name);

  /// The inferred result, without the layers and constants that no output needs.
  [[nodiscard]] Graph commit();

 private:
  [[nodiscard]] const Graph& model() const override;
  const Value* current(const Value* value) override;
  const Value* sizes(const Dims& entries, bool is_scalar) override;
  Values splice(const Graph& node, const Values& inputs) override;
  /// Replaces the layer by its own node, on these inputs and with these attributes changed.
  void remake(const Layer& layer, Values inputs, Fields attributes);

  std::unique_ptr<editing::Draft> draft_;
  Metadata metadata_;
};

/// The graph with new names for tensors and dims, as `SaveOptions::names` gives them to a file.
[[nodiscard]] Graph renamed(Graph graph, const std::map<std::string, std::string, std::less<>>& names);

}  // namespace strata
