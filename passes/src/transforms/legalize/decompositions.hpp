#pragma once

// A spelling says a layer in other layers. It is only asked about one that the vocabulary lacks, and does not
// know why: it takes one step towards plainer layers, or gives `no_match` if there is none left to take.
// One that does not pass its descriptor on unpacks every field, so that a new field fails to compile here.

#include "strata/passes/operand.hpp"

namespace strata::spelling {

/// The layer that is being spelled out.
struct Site {
  Rewriter& r;
  const Layer& layer;
  std::int64_t opset;

  [[nodiscard]] Operand input(std::size_t slot) const { return {r, layer.input(slot)}; }
  [[nodiscard]] std::vector<Operand> inputs() const;
  /// Only for its type.
  [[nodiscard]] Operand output() const { return {r, layer.output()}; }
  [[nodiscard]] bool is_read(std::size_t slot) const {
    return layer.output(slot) && r.readers(layer.output(slot)) > 0;
  }
  [[nodiscard]] Operand constant(const Tensor& tensor) const { return {r, r.constant(tensor)}; }

  /// The outputs of another layer with as many.
  [[nodiscard]] std::vector<Operand> add(const Descriptor& descriptor,
                                         const std::vector<Operand>& operands) const;
  /// The same, but `no_match` if that would be this layer again.
  [[nodiscard]] Outcome restate(const Descriptor& descriptor, const std::vector<Operand>& operands) const;
  [[nodiscard]] Outcome restate(const Descriptor& descriptor) const { return restate(descriptor, inputs()); }
};

struct Spelling {
  /// Empty for any kind.
  std::string_view kind;
  Outcome (*spell)(const Site&);
};

template <class Kind>
Kind kind_spelled_by(Outcome (*)(const Site&, const Kind&));

template <auto Spell>
constexpr Spelling spelling() {
  using Kind = decltype(kind_spelled_by(Spell));
  return {Kind::kind, [](const Site& at) { return Spell(at, *at.layer.as<Kind>()); }};
}

[[nodiscard]] Operand activate(const Operand& x, const FusedActivation& fused);

// The spellings of each family.
std::span<const Spelling> attention_spellings();
std::span<const Spelling> elementwise_spellings();
std::span<const Spelling> general_spellings();
std::span<const Spelling> linear_spellings();
std::span<const Spelling> movement_spellings();
std::span<const Spelling> normalization_spellings();
std::span<const Spelling> quantization_spellings();
std::span<const Spelling> reduction_spellings();
std::span<const Spelling> resampling_spellings();

}  // namespace strata::spelling
