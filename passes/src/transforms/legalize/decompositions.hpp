#pragma once

// A rule replaces a layer by other layers. It is only asked about one that the target lacks, and does not
// know why: it takes one step towards plainer layers, or gives `no_match` if there is none left to take.
// Where neither of two forms is plainer, it offers the other one, which is taken only if the target supports
// it. A rule that does not pass its descriptor on unpacks every field, so that a new field fails to compile
// here.

#include "strata/passes/operand.hpp"

namespace strata::decomposition {

/// The layer that is being replaced.
struct Site {
  Rewriter& r;
  const Layer& layer;

  [[nodiscard]] Operand input(std::size_t slot) const { return {r, layer.input(slot)}; }
  [[nodiscard]] std::vector<Operand> inputs() const;
  /// Only for its type.
  [[nodiscard]] Operand output() const { return {r, layer.output()}; }
  [[nodiscard]] bool is_read(std::size_t slot) const {
    return layer.output(slot) && r.readers(layer.output(slot)) > 0;
  }
  [[nodiscard]] Operand constant(const Tensor& tensor) const { return {r, r.constant(tensor)}; }

  /// Whether the target supports another layer with as many outputs.
  [[nodiscard]] bool supports(const Descriptor& descriptor, const std::vector<Operand>& operands) const;
  /// The outputs of such a layer.
  [[nodiscard]] std::vector<Operand> add(const Descriptor& descriptor,
                                         const std::vector<Operand>& operands) const;
  /// The same, but `no_match` if that would be this layer again.
  [[nodiscard]] Outcome replace_by(const Descriptor& descriptor, const std::vector<Operand>& operands) const;
  [[nodiscard]] Outcome replace_by(const Descriptor& descriptor) const {
    return replace_by(descriptor, inputs());
  }
  /// The same, but only if the target supports it.
  [[nodiscard]] Outcome offer(const Descriptor& descriptor, const std::vector<Operand>& operands) const;
  [[nodiscard]] Outcome offer(const Descriptor& descriptor) const { return offer(descriptor, inputs()); }
};

/// What a rule does to a layer that is quantized, or has its channels last.
enum class Form : std::uint8_t {
  any,
  /// It is only for such a layer, and is of use only if that stays so.
  kept,
  /// It computes the layer in floats, or with its channels first.
  given_up,
};

struct Rule {
  /// Empty for any kind.
  std::string_view kind;
  Outcome (*apply)(const Site&);
  Form form = Form::any;
};

template <class Kind>
Kind kind_taken_by(Outcome (*)(const Site&, const Kind&));

template <auto Apply>
constexpr Rule rule() {
  using Kind = decltype(kind_taken_by(Apply));
  return {Kind::kind, [](const Site& at) { return Apply(at, *at.layer.as<Kind>()); }};
}

[[nodiscard]] Operand activate(const Operand& x, const FusedActivation& fused);
/// A `Pad` with `axes` as one with an amount for each end of every axis.
[[nodiscard]] Outcome pad_all_axes(const Site& at);

// The rules of each family.
std::span<const Rule> attention_rules();
std::span<const Rule> elementwise_rules();
std::span<const Rule> general_rules();
std::span<const Rule> linear_rules();
std::span<const Rule> movement_rules();
std::span<const Rule> normalization_rules();
std::span<const Rule> quantization_rules();
std::span<const Rule> reduction_rules();
std::span<const Rule> resampling_rules();
/// All of them but the general ones.
std::vector<std::span<const Rule>> rules_by_kind();
/// Further rules by kind, for a search alone.
std::vector<std::span<const Rule>> alternatives();
/// Those that keep a layer on codes or in its layout, for a search alone.
std::vector<std::span<const Rule>> rules_in_place();

}  // namespace strata::decomposition
