// What matrix products can do themselves.

#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/magnifying.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/weights.hpp"

namespace strata::rewriting {
namespace {

bool has_gemm(DataType dtype) {
  return dtype == DataType::float32 || dtype == DataType::float64 || dtype == DataType::float16;
}

/// The product as a `Gemm`, if it is one of float matrices. One on dequantized weights stays as it is,
/// since runtimes look for that.
std::optional<Gemm> as_gemm(const Layer& layer) {
  if (layer.as<Gemm>()) return *layer.as<Gemm>();
  const auto is_matrix = [](const Value* operand) {
    return operand->shape().rank() == 2 && !made_by<Dequantize>(operand);
  };
  return has_gemm(layer.output()->dtype()) && is_plain_product(layer) &&
                 std::ranges::all_of(layer.inputs(), is_matrix)
             ? std::optional{Gemm{}}
             : std::nullopt;
}

/// a @ b + c is a `Gemm`, if c is a constant row. Engines get other biases wrong, or refuse them.
Outcome product_with_bias(Rewriter& r, const Layer& root) {
  // Quantizers look for the weights of a `MatMul`, and pass those of a `Gemm` by.
  constexpr std::int64_t least_weights_to_quantize = 1024;
  if (root.as<Binary>()->op != BinaryOp::add || !is_pointwise(root)) return no_match;
  for (const std::size_t slot : {0U, 1U}) {
    const Layer* product =
        root.input(slot)->shape().rank() == 2 ? private_maker(r, root.input(slot)) : nullptr;
    auto gemm = product ? as_gemm(*product) : std::nullopt;
    if (!gemm || product->input(2) || (product->as<Gemm>() && !ends_with_bias(*product))) continue;
    const Value* bias = root.input(1 - slot);
    if (!same_dims(root.output()->shape(), product->output()->shape()))
      return r.decline("{} widens the product", *bias);
    if (bias->role() != Role::constant || size_from_end(bias->shape(), 2) != 1)
      return r.decline("{} is no constant row", *bias);
    if (is_large_offset(bias) && r.rounding_matters())
      return r.decline("a Gemm may round each part of its sum at the size of {}", *bias);
    const Tensor* weights = product->as<MatMul>() ? product->input(1)->tensor() : nullptr;
    if (weights && weights->count() >= least_weights_to_quantize &&
        r.supports(MatMul{}, {product->input(0), product->input(1)}) &&
        r.supports(root.descriptor(), {root.input(0), root.input(1)}))
      return r.decline("a Gemm would hide {} from quantizers", *product->input(1));
    gemm->beta = 1;
    return r.add(*gemm, {product->input(0), product->input(1), bias});
  }
  return no_match;
}

Outcome product_of_transposed(Rewriter& r, const Layer& root) {
  auto gemm = as_gemm(root);
  if (!gemm) return no_match;
  Values inputs{root.inputs().begin(), root.inputs().end()};
  for (const auto& [slot, flag] : {std::pair{0U, &gemm->transpose_a}, std::pair{1U, &gemm->transpose_b}}) {
    const Layer* transpose = made_by<Transpose>(inputs[slot]);
    if (!transpose || normalized_axes(*transpose) != Ints{1, 0} || made_by<Dequantize>(transpose->input(0)))
      continue;
    inputs[slot] = transpose->input(0);
    *flag = !*flag;
  }
  return std::ranges::equal(inputs, root.inputs()) ? no_match : r.add(*gemm, inputs);
}

/// A `Gemm` on rows that are flattened before it and restored after it is a batched product and a sum.
Outcome unflattened_gemm(Rewriter& r, const Layer& root) {
  const Layer* product = private_maker<Gemm>(r, root.input(0));
  const Layer* flattening = product ? product->input(0)->producer() : nullptr;
  if (!flattening || !is_view(*flattening) || !ends_with_bias(*product)) return no_match;
  const Gemm& gemm = *product->as<Gemm>();
  const Value* weights = product->input(1);
  const Value* bias = product->input(2);
  Dims rows = root.output()->shape().to_dims();
  if (gemm.transpose_a || gemm.alpha != 1 || gemm.beta != 1 || weights->role() != Role::constant ||
      rows.size() < 3 || rows.back() != size_from_end(product->output()->shape(), 1) ||
      !is_floating(weights->dtype()) || (bias && (!bias->shape().has_rank() || bias->shape().rank() > 1)))
    return no_match;
  rows.back() = weights->shape()[gemm.transpose_b ? 1 : 0];
  Dims nonzero;
  add_nonzero_sizes(root, nonzero);
  const ViewPlan view{r, flattening->input(0)->shape(), rows, nonzero};
  if (view.cost() + (bias ? 1 : 0) >= move_cost(r, root) + (private_maker(r, product->input(0)) ? 1 : 0))
    return no_match;
  if (gemm.transpose_b) weights = r.constant(transposed(weights_to_change(r, *weights), {1, 0}));
  const Value* result = r.add(MatMul{}, {view.add(flattening->input(0)), weights});
  return bias ? r.add(Binary{BinaryOp::add}, {result, bias}) : result;
}

/// x @ a, x @ b and x @ c are the parts of x @ [a, b, c]. A `Split` copies its parts, so that is no slower
/// only while they are so small that starting a layer is what takes time.
Outcome sibling_products(Rewriter& r, const Layer& root) {
  constexpr std::size_t most_siblings = 16;
  constexpr std::int64_t most_elements = 1024;
  const Value* original = r.merges() && is_plain_product(root) ? r.original_of(*root.input(0)) : nullptr;
  if (!original || original->consumers().size() < 3 || original->consumers().size() > most_siblings)
    return no_match;
  const auto is_small = [](const Shape& shape) { return surely_at_least(most_elements, shape.count()); };
  // What has a constant operand may go into the weights, or make a `Gemm`.
  const auto may_fold = [](const Layer* reader) {
    return !is_view(*reader) && std::ranges::any_of(reader->inputs(), [](const Value* input) {
      return input && !input->depends_on_data();
    });
  };
  Values parts;
  Dims widths;
  std::optional<std::size_t> own;
  for (const Layer* sibling : original->consumers()) {
    const Tensor* weights = is_plain_product(*sibling) ? readable_numbers(sibling->input(1)) : nullptr;
    if (!weights || weights->shape().rank() != 2 || sibling->input(1)->consumers().size() > 1 ||
        !is_small(weights->shape()) || !is_small(sibling->output()->shape()) ||
        std::ranges::any_of(sibling->output()->consumers(), may_fold))
      continue;
    parts.push_back(r.constant(*weights));
    widths.push_back(weights->shape()[1]);
    if (parts.back() == root.input(1) && !own) own = parts.size() - 1;
  }
  if (!own || parts.size() < 3) return no_match;
  const Value* whole = r.add(MatMul{}, {root.input(0), r.add(Concat{1}, parts)});
  const auto last = std::ssize(whole->shape().dims()) - 1;
  return last < 0 ? no_match : r.add(Split{last}, {whole, r.integers(widths)}, parts.size())[*own];
}

}  // namespace

Patterns product_rewrites() {
  return {
      on<Binary>("gemm", product_with_bias),
      on<Gemm, MatMul>("gemm", product_of_transposed),
      on<Reshape>("batched-product", unflattened_gemm),
      on<MatMul>("sibling-products", sibling_products),
  };
}

}  // namespace strata::rewriting
