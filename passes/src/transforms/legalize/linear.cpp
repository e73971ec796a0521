// Convolutions, matrix products and recurrent layers.

#include "strata/layers/linear.hpp"

#include "strata/layers/convolution.hpp"
#include "strata/layers/recurrent.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

/// The layer on its first three inputs, then the residual and the activation by themselves.
template <class Kind>
Outcome unfused(const Site& at, const Kind& layer) {
  if (layer.fused.activation == Activation::none && !at.input(3)) return no_match;
  Kind plain = layer;
  plain.fused = {};
  return activate(at.input(0).through(plain, {at.input(1), at.input(2)}).plus_any(at.input(3)), layer.fused);
}

Outcome gemm_as_mat_mul(const Site& at, const Gemm& layer) {
  const auto& [alpha, beta, transpose_a, transpose_b, fused, any_rank] = layer;
  const Operand a = any_rank || at.input(0).rank() > 1 ? at.input(0) : at.input(0).expand_dims({0});
  if (!is_floating(a.dtype()) && (alpha != 1 || beta != 1)) return at.r.decline("it scales integers");
  const Operand product = a.through(MatMul{alpha, transpose_a, transpose_b}, {at.input(1)});
  return at.input(2) && beta != 0 ? product + at.input(2).times(beta) : product;
}

/// Older operators take only a matrix, and the oldest need a C.
Outcome gemm_of_another_form(const Site& at, const Gemm& layer) {
  const Operand a = at.input(0);
  const bool is_vector = a.value()->shape().rank() == 1;
  if (layer.any_rank && a.rank() != 2) return no_match;
  const Operand matrix = is_vector ? a.expand_dims({0}) : a;
  Gemm other = layer;
  for (const bool any_rank : {false, true}) {
    other.any_rank = any_rank;
    for (const Operand& c : {at.input(2), at.input(2) ? at.input(2) : a.number(0)}) {
      if (at.supports(other, {matrix, at.input(1), c})) return at.replace_by(other, {matrix, at.input(1), c});
    }
  }
  return no_match;
}

Outcome plain_product(const Site& at, const MatMul& layer) {
  const auto& [alpha, transpose_a, transpose_b, transpose_batch_a, transpose_batch_b, fused] = layer;
  const auto arranged = [](Operand x, bool moves_batch, bool swaps) {
    if (moves_batch) x = x.move_axis(0, -2);
    return swaps && x.rank() > 1 ? x.move_axis(-1, -2) : x;
  };
  if (Descriptor{layer} == MatMul{} && !at.input(2)) return no_match;
  const Operand a = arranged(at.input(0), transpose_batch_a, transpose_a);
  const Operand b = arranged(at.input(1), transpose_batch_b, transpose_b);
  return a.through(MatMul{}, {b}).times(alpha).plus_any(at.input(2));
}

Outcome time_first(const Site& at, const Recurrent& layer) {
  Recurrent plain = layer;
  plain.batch_first = plain.transposed_weights = false;
  std::vector<Operand> inputs = at.inputs();
  const auto swap = [&](std::initializer_list<std::size_t> slots, const Ints& permutation) {
    for (const std::size_t slot : slots) {
      if (at.input(slot)) inputs[slot] = inputs[slot].transpose(permutation);
    }
  };
  if (layer.transposed_weights) swap({1, 2}, {0, 2, 1});
  if (!layer.batch_first) return at.replace_by(plain, inputs);
  swap({0, 5, 6}, {1, 0, 2});
  std::vector<Operand> results = at.add(plain, inputs);
  for (std::size_t slot = 0; slot < results.size(); ++slot)
    results[slot] = results[slot].transpose(slot == 0 ? Ints{2, 0, 1, 3} : Ints{1, 0, 2});
  return values_of(results);
}

}  // namespace

std::span<const Rule> linear_rules() {
  static constexpr std::array all{rule<unfused<Convolution>>(),
                                  rule<unfused<Gemm>>(),
                                  rule<gemm_of_another_form>(),
                                  rule<gemm_as_mat_mul>(),
                                  rule<unfused<MatMul>>(),
                                  rule<plain_product>(),
                                  rule<time_first>()};
  return all;
}

}  // namespace strata::decomposition
