#pragma once

#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strata/graph/condition.hpp"
#include "strata/graph/contents.hpp"
#include "strata/graph/descriptor.hpp"
#include "strata/graph/diagnostic.hpp"

namespace strata {

class Graph;
class Layer;

namespace detail {
struct Assembler;
struct GraphData;
struct InputSignature;
struct Origin;
class RuleLoop;
}  // namespace detail

/// Where a value comes from. A formula is a constant whose elements are formulas in the input dims.
/// A value is undefined if a layer reads it but nothing makes it.
STRATA_ENUM(Role, undefined, input, constant, formula, computed);

/// An edge of the graph: an input, a constant, or an output slot of a layer.
class Value {
 public:
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  [[nodiscard]] std::string_view name() const { return name_; }
  /// Its place in `Graph::values()`.
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] Role role() const { return role_; }
  [[nodiscard]] const Type& type() const { return type_; }
  [[nodiscard]] DataType dtype() const { return type_.dtype(); }
  [[nodiscard]] const Shape& shape() const { return type_.shape(); }
  /// Null unless a layer computes it.
  [[nodiscard]] const Layer* producer() const { return producer_; }
  /// The layers that read it, once for each slot.
  [[nodiscard]] std::span<const Layer* const> consumers() const { return consumers_; }
  /// The data of a constant, or the default of an input; otherwise null.
  [[nodiscard]] const Tensor* tensor() const { return tensor_ ? &*tensor_ : nullptr; }
  [[nodiscard]] Contents contents() const {
    return tensor_ && !ignores_default_ && tensor_->shape() == shape() ? Contents::of(*tensor_) : contents_;
  }
  /// The type that the model or `Graph::declare` states, or null.
  [[nodiscard]] const Type* declared() const { return declared_.get(); }
  /// Whether Strata itself has derived the declared type, from layers that an unknown operator has replaced.
  [[nodiscard]] bool is_declared_proven() const { return is_declared_proven_; }
  /// Whether some of `type()` comes from the declared type and not from a rule.
  [[nodiscard]] bool uses_declared() const { return uses_declared_; }
  /// Whether its type uses a declared type, or is derived from one that does.
  [[nodiscard]] bool rests_on_declared() const { return rests_on_declared_; }
  /// Whether its elements change with the data that the model is given, not just with its sizes.
  [[nodiscard]] bool depends_on_data() const { return depends_on_data_; }
  /// Why the rank is unknown, if a layer left it so.
  [[nodiscard]] std::optional<Cause> deferred() const { return deferred_; }

 private:
  friend class Graph;
  friend class Inference;
  friend struct detail::Assembler;
  friend struct detail::GraphData;
  friend class detail::RuleLoop;

  explicit Value(std::pmr::memory_resource* arena) : consumers_(arena) {}
  ~Value() = default;

  std::string_view name_;
  Type type_;
  Contents contents_;
  std::optional<Tensor> tensor_;
  std::unique_ptr<const Type> declared_;
  const Layer* producer_ = nullptr;
  std::pmr::vector<const Layer*> consumers_;
  std::uint32_t index_ = 0;
  Role role_ = Role::undefined;
  bool is_declared_proven_ = false;
  bool uses_declared_ = false;
  bool rests_on_declared_ = false;
  bool depends_on_data_ = false;
  bool ignores_default_ = false;
  std::optional<Cause> deferred_;
};

using Values = std::vector<const Value*>;

/// A node of the graph: a descriptor, with input and output slots. An omitted slot is null.
class Layer {
 public:
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;

  /// The name of its node or, if that has none, of its first output.
  [[nodiscard]] std::string_view name() const { return name_; }
  /// Its place in `Graph::layers()`.
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] std::string_view kind() const { return descriptor_.kind(); }
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }
  /// The typed descriptor, or null if the layer is another kind.
  template <LayerKind T>
  [[nodiscard]] const T* as() const {
    return descriptor_.as<T>();
  }

  [[nodiscard]] std::span<const Value* const> inputs() const { return inputs_; }
  [[nodiscard]] std::span<const Value* const> outputs() const { return outputs_; }
  [[nodiscard]] const Value* input(std::size_t slot) const {
    return slot < inputs_.size() ? inputs_[slot] : nullptr;
  }
  [[nodiscard]] const Value* output(std::size_t slot = 0) const {
    return slot < outputs_.size() ? outputs_[slot] : nullptr;
  }
  /// The slot that the kind's traits give this name, such as "bias". Throws `std::out_of_range` if none has
  /// it.
  [[nodiscard]] const Value* input(std::string_view name) const;
  [[nodiscard]] const Value* output(std::string_view name) const;
  /// Branches and loop bodies. The last inputs of each are the layer's captured inputs.
  [[nodiscard]] std::span<const Graph> subgraphs() const;

  /// The ONNX operator that it came from; empty for a layer that was added by hand.
  [[nodiscard]] std::string_view op_type() const { return op_type_; }
  [[nodiscard]] Location location() const;
  /// The name and operator of each ONNX node that it came from: one, or all that a rewrite made it of.
  [[nodiscard]] std::vector<Location> sources() const;

 private:
  friend class Graph;
  friend struct detail::Assembler;
  friend struct detail::GraphData;
  friend class detail::RuleLoop;

  explicit Layer(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}
  ~Layer();

  Descriptor descriptor_;
  std::string_view name_;
  std::string_view op_type_;
  std::string_view path_;
  std::span<const Value*> inputs_;
  std::span<const Value*> outputs_;
  /// What the ONNX operator allows in each input slot. Null for a layer that was added by hand.
  const detail::InputSignature** signatures_ = nullptr;
  std::unique_ptr<std::vector<Graph>> subgraphs_;
  const detail::Origin* origins_ = nullptr;
  std::uint32_t origin_count_ = 0;
  std::uint32_t index_ = 0;
};

/// What must hold for a run to succeed, and the layer that needs it.
struct Requirement {
  Condition condition;
  Location location;

  friend bool operator==(const Requirement&, const Requirement&) = default;
};

/// A model's `metadata_props`.
using Metadata = std::map<std::string, std::string, std::less<>>;

/// What a file says of itself.
struct ModelInfo {
  struct Opset {
    std::string domain;
    std::int64_t version;
  };

  std::string producer;
  std::string producer_version;
  std::int64_t ir_version = 0;
  std::vector<Opset> opsets;
  Metadata metadata{};
};

/// Layers, and the values between them.
///
/// The graph owns both, and pointers to them stay valid until they are erased, also when the graph
/// moves. Reading is safe from many threads. An edit that is given a layer or value of another graph
/// throws `std::invalid_argument`; types follow an edit at the next `infer()`.
class Graph {
 public:
  explicit Graph(std::string name = "");
  Graph(const Graph& other);
  Graph(Graph&& other) noexcept;
  Graph& operator=(Graph other) noexcept;
  ~Graph();

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const ModelInfo& model() const;
  /// After `infer()`, each layer comes after those that it reads from.
  [[nodiscard]] std::span<const Layer* const> layers() const;
  [[nodiscard]] std::span<const Value* const> values() const;
  [[nodiscard]] std::span<const Value* const> inputs() const;
  [[nodiscard]] std::span<const Value* const> outputs() const;
  /// Null if no value has this name.
  [[nodiscard]] const Value* find(std::string_view name) const;
  /// Throws `std::out_of_range` if no value has this name.
  [[nodiscard]] const Value& value(std::string_view name) const;

  /// What parsing and the last `infer()` found.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;
  /// Whether no diagnostic is an error.
  [[nodiscard]] bool ok() const;
  /// Each requirement as a rule stated it, with the first layer that did.
  [[nodiscard]] std::span<const Requirement> requirements() const;
  /// The first layer whose needs are not all among the requirements, if there is one.
  [[nodiscard]] const std::optional<Location>& incomplete_from() const;
  /// Whether the error or the requirements of the layer at this place, in a subgraph too, are only as true as
  /// the types that the model declares.
  [[nodiscard]] bool rests_on_declared(const Location& location) const;
  /// What the shapes rest on, beyond the model itself.
  [[nodiscard]] std::span<const std::string> assumptions() const;
  /// Every symbol in the values' types, in subgraphs too, those of the inputs first.
  [[nodiscard]] std::vector<Symbol> symbols() const;

  const Value* add_input(std::string_view name, Type type);
  const Value* add_constant(std::string_view name, Tensor tensor);
  /// A small integer constant whose elements are formulas in the input dims.
  const Value* add_formula(std::string_view name, Type type, const Dims& elements);
  /// A layer with an output for each name; an empty name omits that output.
  const Layer* add_layer(Descriptor descriptor, const Values& inputs, const Strings& outputs,
                         std::vector<Graph> subgraphs = {});
  /// A layer with one output, which is returned.
  const Value* add(Descriptor descriptor, const Values& inputs, std::string output);
  /// A copy of a layer of any graph, with its names and types, that reads `inputs`.
  const Layer* clone(const Layer* layer, const Values& inputs);
  void add_output(const Value* value);

  /// Makes an input slot read `value`; null omits it.
  void connect(const Layer* layer, std::size_t slot, const Value* value);
  /// Gives a layer other parameters, or makes it another kind. It then counts as added by hand.
  void replace(const Layer* layer, Descriptor descriptor);
  /// Makes every reader of `from` read `to`, except the layer that makes `to`. So do the graph's outputs.
  void replace_uses(const Value* from, const Value* to);
  /// Removes layers and their outputs, which nothing else may still read. Takes time for the whole graph.
  void erase(const std::vector<const Layer*>& layers);
  void rename(const Value* value, std::string_view name);
  void set_input_type(const Value* input, Type type);
  /// States the type of an output slot.
  /// It fills what the rule leaves unknown, and is checked against the rest.
  void declare(const Value* value, Type type);
  /// Adds an entry to the model's metadata, or replaces it.
  void set_metadata(std::string key, std::string value);

  /// Sorts the layers and runs their rules. Returns `ok()`.
  bool infer();
  /// Infers, then returns every warning and error: of connections, names, dtypes, shapes and declared types.
  [[nodiscard]] std::vector<Diagnostic> validate();

 private:
  friend struct detail::Assembler;
  friend class detail::RuleLoop;

  std::unique_ptr<detail::GraphData> data_;
};

/// `'x' float[batch, 3]`.
[[nodiscard]] std::string to_string(const Value& value);

}  // namespace strata
