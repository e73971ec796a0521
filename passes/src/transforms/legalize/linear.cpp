// Convolutions, matrix products and recurrent layers.

#include "strata/layers/linear.hpp"

#include "strata/layers/convolution.hpp"
#include "strata/layers/recurrent.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::spelling {
namespace {

/// The layer on its first three inputs, then the residual and the activation by themselves.
template <class Kind>
Outcome unfused(const Site& at, const Kind& layer) {
  if (layer.fused.activation == Activation::none && !at.input(3)) return no_match;
  Kind plain = layer;
  plain.fused = {};
  return activate(at.input(0).through(plain, {at.input(1), at.input(2)}).plus_any(at.input(3)), layer.fused);
}

/// C was required before opset 11.
Outcome gemm_with_c(const Site& at, const Gemm& layer) {
  if (at.opset >= 11 || at.input(2)) return no_match;
  return at.restate(layer, {at.input(0), at.input(1), at.input(0).number(0)});
}

/// Before opset 29, a was a matrix.
Outcome gemm_of_its_opset(const Site& at, const Gemm& layer) {
  const auto& [alpha, beta, transpose_a, transpose_b, fused, any_rank] = layer;
  if (any_rank == (at.opset >= 29)) return no_match;
  Gemm other = layer;
  other.any_rank = !any_rank;
  const Operand a = at.input(0);
  if (!any_rank) return at.restate(other, {a.rank() == 1 ? a.expand_dims({0}) : a, at.input(1), at.input(2)});
  if (a.rank() == 2) return at.restate(other);
  const Operand product = a.through(MatMul{alpha, transpose_a, transpose_b}, {at.input(1)});
  return at.input(2) && beta != 0 ? product + at.input(2).times(beta) : product;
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
  if (!layer.batch_first) return at.restate(plain, inputs);
  swap({0, 5, 6}, {1, 0, 2});
  std::vector<Operand> results = at.add(plain, inputs);
  for (std::size_t slot = 0; slot < results.size(); ++slot)
    results[slot] = results[slot].transpose(slot == 0 ? Ints{2, 0, 1, 3} : Ints{1, 0, 2});
  return values_of(results);
}

}  // namespace

std::span<const Spelling> linear_spellings() {
  static constexpr std::array all{spelling<unfused<Convolution>>(),
                                  spelling<unfused<Gemm>>(),
                                  spelling<gemm_of_its_opset>(),
                                  spelling<gemm_with_c>(),
                                  spelling<unfused<MatMul>>(),
                                  spelling<plain_product>(),
                                  spelling<time_first>()};
  return all;
}

}  // namespace strata::spelling
