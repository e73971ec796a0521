// What convolutions and matrix products can do themselves.

#include <ranges>

#include "rewriter/sweep.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/views.hpp"
#include "transforms/support/weights.hpp"

namespace strata::rewriting {
namespace {

/// The first opset in which a `Gemm` needs no bias.
constexpr std::int64_t lone_gemm_opset = 11;
constexpr std::int64_t attention_opset = 23;
/// How many of a value's readers are looked at.
constexpr std::ptrdiff_t most_readers = 16;

/// What a `Pad` of zeros adds to the spatial axes: the starts, then the ends.
Dims spatial_pads(const Layer& pad, Layout layout) {
  const auto axes = normalized_axes(pad);
  const auto amounts = known_integers(pad.input(1));
  if (pad.as<Pad>()->mode != PadMode::constant || (pad.input(2) && !is_all(pad.input(2), 0)))
    throw Fault(Code::bad_value, "the padding is not zeros");
  if (!axes || !amounts) throw Fault(Code::dynamic_dim, "the pads are not known");
  const auto spatial = std::ssize(pad.output()->shape().dims()) - 2;
  Dims pads(static_cast<std::size_t>(2 * spatial), 0);
  for (std::size_t entry = 0; entry < amounts->size(); ++entry) {
    const Dim& amount = (*amounts)[entry];
    const std::int64_t axis = (*axes)[entry % axes->size()] - (layout == Layout::channels_last ? 1 : 2);
    if (amount == 0) continue;
    if (const std::int64_t number = amount.constant().value_or(0); number < 0 || number > limits::input_dim)
      throw Fault(Code::bad_value, "the pads {} crop or are huge", *amounts);
    if (axis < 0 || axis >= spatial) throw Fault(Code::bad_axis, "the batch or the channels are padded");
    pads[static_cast<std::size_t>(axis + (entry < axes->size() ? 0 : spatial))] = amount;
  }
  return pads;
}

/// Whether a convolution without padding of its own reads these pads as it would read `same_upper`.
/// Runtimes do not all have that with dilations, or with strides past the kernel.
bool pads_to_same(const Layer& convolution, const Dims& pads, const Shape& unpadded) {
  const auto window = explicit_window(convolution);
  const auto is_zero = [](const Dim& amount) { return amount == 0; };
  if (!window || !std::ranges::all_of(window->pads, is_zero) || !unpadded.has_rank()) return false;
  const std::size_t first = convolution.as<Convolution>()->layout == Layout::channels_last ? 1 : 2;
  const std::size_t spatial = pads.size() / 2;
  for (std::size_t axis = 0; axis < spatial; ++axis) {
    const Dim& size = unpadded[first + axis];
    const std::int64_t stride = window->strides[axis];
    const Dim total = (ceil_div(size, stride) - 1) * stride + window->kernel[axis] - size;
    if (window->dilations[axis] != 1 || !surely_at_least(window->kernel[axis], stride) ||
        !surely_equal(pads[axis], floor_div(total, 2)) ||
        !surely_equal(pads[axis] + pads[spatial + axis], total))
      return false;
  }
  return true;
}

/// An average must count the zeros, which it can only do for all its padding, and within its kernel.
void count_zeros(Pooling& pooling, const Window& before) {
  const Window& window = pooling.window;
  const auto is_zero = [](std::int64_t amount) { return amount == 0; };
  if (pooling.op != PoolOp::average)
    throw Fault(Code::bad_value, "only an average can count padding as zeros");
  if (window.ceil_mode ||
      (!pooling.count_padding && before.has_pads() && !std::ranges::all_of(before.pads, is_zero)))
    throw Fault(Code::bad_value, "the average does not count its own padding");
  for (std::size_t entry = 0; entry < window.pads.size(); ++entry) {
    if (window.pads[entry] >= window.kernel.at(entry % window.kernel.size()))
      throw Fault(Code::bad_value, "the pads are as large as the kernel");
  }
  pooling.count_padding = true;
}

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

}  // namespace

Outcome pad_into_window(Rewriter& r, const Layer& root) {
  const Layer* pad = made_by<Pad>(root.input(0));
  const Pooling* pooling = root.as<Pooling>();
  if (!pad || root.input(0)->shape().rank() < 3 || (pooling && pooling->global)) return no_match;
  const LayerTraits traits = root.descriptor().traits();
  const Window& before = *traits.window;
  if (before.pads_to_same()) return r.decline("the layer's own padding depends on the size");
  Window window = before;
  const Dims pads = spatial_pads(*pad, *traits.layout);
  const auto numbers = Shape{pads}.constants();
  if (!numbers && (pooling || !pads_to_same(root, pads, pad->input(0)->shape())))
    return r.decline("the pads depend on the size");
  window.auto_pad = numbers ? AutoPad::notset : AutoPad::same_upper;
  window.pads = numbers.value_or(Ints{});
  for (std::size_t entry = 0; before.has_pads() && entry < window.pads.size(); ++entry)
    window.pads[entry] += std::min(before.pads.at(entry), limits::input_dim);
  Descriptor wider = root.descriptor().with(traits.window, window);
  if (pooling) {
    Pooling counting = *wider.as<Pooling>();
    count_zeros(counting, before);
    wider = counting;
  }
  Values inputs{root.inputs().begin(), root.inputs().end()};
  inputs[0] = pad->input(0);
  return r.add(wider, inputs);
}

/// a @ b + c is a `Gemm`, if c does not widen it.
Outcome product_with_bias(Rewriter& r, const Layer& root) {
  if (root.as<Binary>()->op != BinaryOp::add || !is_pointwise(root)) return no_match;
  for (const std::size_t slot : {0U, 1U}) {
    const Layer* product =
        root.input(slot)->shape().rank() == 2 ? private_maker(r, root.input(slot)) : nullptr;
    auto gemm = product ? as_gemm(*product) : std::nullopt;
    if (!gemm || product->input(2) || (product->as<Gemm>() && !ends_with_bias(*product))) continue;
    const Value* bias = root.input(1 - slot);
    if (!same_dims(root.output()->shape(), product->output()->shape()))
      return r.decline("{} widens the product", *bias);
    gemm->beta = 1;
    return r.add(*gemm, {product->input(0), product->input(1), bias});
  }
  return no_match;
}

Outcome product_of_transposed(Rewriter& r, const Layer& root) {
  auto gemm = as_gemm(root);
  if (!gemm || (!root.as<Gemm>() && Sweep::of(r).opset() < lone_gemm_opset)) return no_match;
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
  Dims filled;
  add_filled_sizes(root, filled);
  const ViewPlan view{r, flattening->input(0)->shape(), rows, filled};
  if (view.cost() + (bias ? 1 : 0) >= move_cost(r, root) + (private_maker(r, product->input(0)) ? 1 : 0))
    return no_match;
  if (gemm.transpose_b) weights = r.constant(kernels::transposed(weights_to_change(r, *weights), {1, 0}));
  const Value* result = r.add(MatMul{}, {view.add(flattening->input(0)), weights});
  return bias ? r.add(Binary{BinaryOp::add}, {result, bias}) : result;
}

/// The reverse pays at fixed sizes, where the result is reshaped anyway, if flattening the rows costs
/// nothing: they come from a view, or several products share them.
Outcome flattened_product(Rewriter& r, const Layer& root) {
  const Layer* sum = root.output()->shape().is_static() ? private_maker<Binary>(r, root.input(0)) : nullptr;
  if (!sum || sum->as<Binary>()->op != BinaryOp::add || !is_pointwise(*sum)) return no_match;
  const std::size_t slot = made_by<MatMul>(sum->input(0)) ? 0 : 1;
  const Layer* product = private_maker<MatMul>(r, sum->input(slot));
  const Value* bias = sum->input(1 - slot);
  if (!product || !is_plain_product(*product) || bias->role() != Role::constant || bias->shape().rank() > 1)
    return no_match;
  const Value* rows = product->input(0);
  const Value* weights = product->input(1);
  if (weights->role() != Role::constant || weights->shape().rank() != 2 || !rows->shape().is_static() ||
      rows->shape().rank() < 3 || !has_gemm(rows->dtype()) ||
      sum->output()->shape() != product->output()->shape())
    return no_match;
  const Value* original = Sweep::of(r).original_of(*rows);
  const auto is_product = [](const Layer* reader) { return reader->as<MatMul>() != nullptr; };
  const Layer* view = private_maker(r, rows);
  // An `Attention` would take such products as they are.
  const bool is_shared =
      original && Sweep::of(r).merges() && Sweep::of(r).opset() < attention_opset &&
      std::ranges::count_if(original->consumers() | std::views::take(most_readers), is_product) > 1;
  if (!is_shared && !(view && is_view(*view))) return no_match;
  const std::span dims = rows->shape().dims();
  const Value* matrix = add_view(r, rows, {strata::product(dims.first(dims.size() - 1)), dims.back()});
  return add_view(r, r.add(Gemm{}, {matrix, weights, bias}), root.output()->shape().to_dims());
}

}  // namespace strata::rewriting
