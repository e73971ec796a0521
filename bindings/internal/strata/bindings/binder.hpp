#pragma once

// A binding is one function that ties the attributes and slots of an operator to a layer. The parser runs it
// with a `Binder` that reads, and the writer with one that writes. It translates and nothing else.
//
// - An attribute that the form lacks is skipped, so one binding serves every opset.
// - Writing need not notice what a form cannot say: the writer reads the result back, and compares.
// - While writing, the binding has a copy of the layer. So a field that a file holds differently is bound in
//   three steps: make a local of the field, bind the local, and make the field of the local.

#include <functional>

#include "strata/bindings/attribute.hpp"
#include "strata/graph/graph.hpp"

namespace strata::bindings {

/// A place that the node has no slot for.
inline constexpr std::size_t omitted = -1;

/// An input of the layer that an attribute holds.
struct HeldInput {
  std::size_t slot;
  std::string_view label;
  Tensor tensor;
};

/// How the slots and subgraphs of a layer are those of its node.
struct Wiring {
  /// For each slot of the layer, the node's. If empty, they are the same.
  std::vector<std::size_t> inputs{};
  std::vector<std::size_t> outputs{};
  std::vector<HeldInput> held{};
  /// The attributes that hold the subgraphs, in order.
  std::vector<std::string_view> subgraphs{};
  /// The attributes that the layer does not hold.
  std::vector<std::string_view> ignored{};
  /// If not 0, the node has just this many outputs, and each needs a name.
  std::size_t named_outputs = 0;
};

/// What a flag means that is neither 0 nor 1.
enum class OtherNumbers : std::uint8_t { are_errors, are_false, are_true };

/// The value of an attribute that stands for "not set".
template <class T>
struct Unset {
  T value;
};

/// How an attribute stands for an input.
struct AsInput {
  /// What the input is if the attribute is not given.
  std::optional<Tensor> absent{};
  /// One element has the shape [1].
  bool is_list = false;
};

template <class T>
using Words = std::vector<std::pair<std::string_view, T>>;

class Binder {
 public:
  /// `check` reads what `write` gave. It leaves an optional field unset where `read` takes the default.
  enum class Mode : std::uint8_t { read, write, check };
  /// Reads the graphs in these attributes, and returns how many outer values they capture.
  using SubgraphReader = std::function<std::size_t(const std::vector<std::string_view>&, std::size_t)>;

  /// `inputs` are the node's or, for writing, the layer's.
  Binder(Mode mode, const proto::Signature& form, std::int64_t opset, std::span<const Value* const> inputs,
         std::size_t outputs)
      : mode_(mode), form_(form), opset_(opset), inputs_(inputs), outputs_(outputs) {}

  [[nodiscard]] bool writes() const { return mode_ == Mode::write; }
  /// The version that the model imports of the operator's domain.
  [[nodiscard]] std::int64_t opset() const { return opset_; }
  [[nodiscard]] std::size_t input_count() const { return inputs_.size(); }
  [[nodiscard]] bool has_input(std::size_t slot) const { return slot < inputs_.size() && inputs_[slot]; }
  [[nodiscard]] std::size_t output_count() const { return outputs_; }
  /// Whether the form has this attribute.
  [[nodiscard]] bool takes(std::string_view name) const { return formal_of(name) != nullptr; }

  /// Reads the attribute, else its default, else leaves the field as it is.
  template <class T>
  void attribute(std::string_view name, T& field) {
    std::optional<T> value;
    if (writes()) value = field;
    exchange(name, value, /*is_optional=*/false);
    if (value) field = *std::move(value);
  }
  template <class T>
  void attribute(std::string_view name, std::optional<T>& field) {
    exchange(name, field, /*is_optional=*/true);
  }
  template <class T>
  void attribute(std::string_view name, std::optional<T>& field, Unset<std::type_identity_t<T>> unset) {
    attribute(name, field);
    if (field == unset.value) field.reset();
  }
  void attribute(std::string_view name, bool& field, OtherNumbers others = OtherNumbers::are_errors);

  /// A word, in any case, for each value. The first for a value is the one that is written.
  template <class T>
  void one_of(std::string_view name, T& field, const Words<std::type_identity_t<T>>& words) {
    std::vector<std::string_view> all;
    std::optional<std::size_t> chosen;
    for (const auto& [word, value] : words) {
      if (!chosen && value == field) chosen = all.size();
      all.push_back(word);
    }
    exchange_word(name, all, chosen);
    if (chosen) field = words[*chosen].second;
  }
  /// The name of an enumerator, or one of `further`, which go first.
  template <class Enum>
  void choice(std::string_view name, Enum& field, Words<std::type_identity_t<Enum>> further = {}) {
    for (const Enum each : enumerators<Enum>()) further.emplace_back(to_string(each), each);
    one_of(name, field, further);
  }
  /// Attributes of several types that hold the same thing. The first that is not empty counts.
  void table(std::optional<Tensor>& field, std::initializer_list<std::string_view> names);
  /// An attribute that does not change the result. It is copied from the node that the layer came from.
  void ignored(std::string_view name);

  /// The operator means this value, and no other.
  template <class T>
  void implies(T& field, const std::type_identity_t<T>& value) {
    refuse_unless(field == value);
    presume(field, value);
  }
  /// What the field is unless an attribute says otherwise.
  template <class T>
  void presume(T& field, const std::type_identity_t<T>& value) {
    if (!writes()) field = value;
  }
  /// A limit of the form that its signature does not have. Reading is lenient.
  void require(bool holds) { past_limit_ = past_limit_ || (writes() && !holds); }

  /// The layer's input in this slot is the attribute, in the forms that have it.
  void input_or_attribute(std::size_t slot, std::string_view name, const AsInput& how = {});
  /// The two halves of that. Writing takes the constant in a slot, and reading gives it.
  [[nodiscard]] std::optional<Tensor> take_constant(std::size_t slot);
  void give_constant(std::size_t slot, std::string_view label, Tensor tensor);
  /// For each slot of the layer, the node's slot, or `omitted`.
  void inputs(std::vector<std::size_t> slots) { wiring.inputs = std::move(slots); }
  void outputs(std::vector<std::size_t> slots) { wiring.outputs = std::move(slots); }
  /// The node has this many outputs, whether the layer has them or not.
  void named_outputs(std::size_t count) { wiring.named_outputs = count; }
  /// These attributes hold the layer's subgraphs. What they capture follows at least `least_inputs` inputs.
  void subgraphs(std::vector<std::string_view> names, std::size_t& captures, std::size_t least_inputs = 0);
  /// Whether the node has a graph in this attribute.
  void has_subgraph(std::string_view name, bool& field);

  // For those who run a binding.

  /// Whether writing found that the form cannot say the layer.
  [[nodiscard]] bool refused() const { return refused_; }
  /// Whether it can, but may not.
  [[nodiscard]] bool past_limit() const { return past_limit_; }
  /// Whether writing asked for the constant in a slot.
  [[nodiscard]] bool reads_constants() const { return reads_constants_; }
  /// Whether an attribute of the form stands for an input, which can change while the descriptor does not.
  [[nodiscard]] bool holds_inputs() const { return holds_inputs_ || reads_constants_; }

  /// What reading takes apart, or writing gives.
  std::vector<Attribute> attributes;
  Wiring wiring;
  SubgraphReader read_subgraphs;
  /// Attributes to write even if they have their default.
  std::span<const std::string_view> explicit_attributes;
  /// If set, it gets the name of each attribute that the binding speaks of.
  std::vector<std::string>* mentioned = nullptr;

 private:
  void refuse_unless(bool holds) { refused_ = refused_ || (writes() && !holds); }
  [[nodiscard]] const proto::AttributeSignature* formal_of(std::string_view name) const;
  const proto::AttributeSignature* mention(std::string_view name);
  /// The attribute's value, which is then used up.
  std::optional<Datum> take(std::string_view name);
  void put(const proto::AttributeSignature& formal, Datum value, bool even_if_default);

  template <class T>
  void exchange(std::string_view name, std::optional<T>& value, bool is_optional);
  void exchange_word(std::string_view name, std::span<const std::string_view> words,
                     std::optional<std::size_t>& chosen);

  Mode mode_;
  const proto::Signature& form_;
  std::int64_t opset_;
  std::span<const Value* const> inputs_;
  std::size_t outputs_;
  bool refused_ = false;
  bool past_limit_ = false;
  bool reads_constants_ = false;
  bool holds_inputs_ = false;
};

}  // namespace strata::bindings
