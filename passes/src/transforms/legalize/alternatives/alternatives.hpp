#pragma once

// Other ways to compute a layer, for the search alone: they need not be plainer than what they replace. Where
// two of them could undo each other, one adds its layer only `if_supported`, which keeps the search short.
// The helpers here decline the rule if they cannot give what is asked.

#include "strata/layers/quantization.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {

/// The most pieces that a rule may cut a tensor into.
inline constexpr std::int64_t most_pieces = 64;
/// The most elements of a table that a rule may make up.
inline constexpr std::int64_t largest_table = std::int64_t{1} << 23;

template <class List>
decltype(auto) nth(List& list, std::int64_t place) {
  return list.at(static_cast<std::size_t>(place));
}

/// The size as a number, which is at most `limit`.
std::int64_t fixed(const Dim& size, std::int64_t limit = open_end);
[[nodiscard]] Dims dims_of(const Ints& numbers);
/// The number of elements in the axes from `first` up to `end`.
[[nodiscard]] Dim count_between(const Operand& x, std::int64_t first, std::int64_t end);
/// The operand's dims, with another size on one axis.
[[nodiscard]] Dims dims_with(const Operand& x, std::int64_t axis, const Dim& size);
/// The elements of an integer value, however many, if they are known.
[[nodiscard]] std::optional<Ints> constant_integers(const Operand& x);
/// Whether no element can be infinite or NaN.
[[nodiscard]] bool is_finite(const Operand& x);

/// The output of a layer that the target supports as it is.
[[nodiscard]] Operand if_supported(const Site& at, const Descriptor& descriptor,
                                   const std::vector<Operand>& operands);
[[nodiscard]] Operand table(const Site& at, DataType dtype, const Dims& dims,
                            const std::vector<double>& numbers);
/// A tensor that holds the scalar throughout; a constant, if it can be.
[[nodiscard]] Operand filled(const Site& at, const Operand& scalar, const Dims& dims);
[[nodiscard]] Operand concatenated(const std::vector<Operand>& parts, std::int64_t axis);
[[nodiscard]] Operand gathered(const Site& at, const Operand& x, std::int64_t axis, const Ints& places);
/// `x`, extended by a constant or cropped at the ends of one axis.
[[nodiscard]] Operand padded(const Operand& x, std::int64_t axis, const Dim& before, const Dim& after);

// Weights stay constants through these, whatever that adds to the file: few engines take computed ones.
[[nodiscard]] Operand reshaped_weights(const Site& at, const Operand& weights, const Dims& dims);
[[nodiscard]] Operand transposed_weights(const Site& at, const Operand& weights, const Ints& permutation);
[[nodiscard]] Operand rows_of_weights(const Site& at, const Operand& weights, std::int64_t first,
                                      std::int64_t count);

/// A rule for one operation of a kind. `Formula` takes the site and each input, as far as the second.
template <class Kind, auto Op, auto Formula>
Outcome apply_formula(const Site& at) {
  const Kind& layer = *at.layer.as<Kind>();
  if (layer.op != Op) return no_match;
  Operand result;
  if constexpr (std::same_as<Kind, Unary>) {
    result = Formula(at, at.input(0));
  } else if constexpr (std::same_as<Kind, Binary>) {
    if (!layer.align_axis) result = Formula(at, at.input(0), at.input(1));
  } else if (at.layer.inputs().size() == 2) {
    result = Formula(at, at.input(0), at.input(1));
  }
  return result ? Outcome{result.value()} : no_match;
}

/// The formula gives no operand where it does not hold.
template <auto Op, auto Formula>
constexpr Rule formula() {
  using Kind = std::conditional_t<std::same_as<decltype(Op), UnaryOp>, Unary,
                                  std::conditional_t<std::same_as<decltype(Op), BinaryOp>, Binary, Variadic>>;
  return {Kind::kind, apply_formula<Kind, Op, Formula>};
}

/// A rule for a kind, quantized or not, whose form is `kept`.
template <auto Apply>
constexpr Rule in_place() {
  using Kind = decltype(kind_taken_by(Apply));
  const auto apply = [](const Site& at) {
    const Kind* operation = operation_of<Kind>(at.layer);
    return operation ? Apply(at, *operation) : no_match;
  };
  return {"", apply, Form::kept};
}

/// The layer's descriptor with another operation, which is quantized if its own is.
template <class Kind>
[[nodiscard]] Descriptor with_operation(const Site& at, const Kind& operation) {
  return at.layer.descriptor().with(operation_of<Kind>(at.layer), operation);
}

std::span<const Rule> code_rules_in_place();
std::span<const Rule> convolution_rules_in_place();
std::span<const Rule> window_rules_in_place();
std::span<const Rule> arithmetic_alternatives();
std::span<const Rule> convolution_alternatives();
std::span<const Rule> indexing_alternatives();
std::span<const Rule> indicator_alternatives();
std::span<const Rule> interpolation_alternatives();
std::span<const Rule> logic_alternatives();
std::span<const Rule> control_flow_alternatives();
std::span<const Rule> product_alternatives();
std::span<const Rule> recurrent_alternatives();
std::span<const Rule> reduction_alternatives();
std::span<const Rule> signal_alternatives();
std::span<const Rule> slicing_alternatives();
std::span<const Rule> window_alternatives();

}  // namespace strata::decomposition
