// `softmax(scores) @ value` becomes an `Attention` on [batch, heads, length, size]. That then takes in what
// made its operands: factors, the repetition of grouped heads, the cache, and the splitting into heads.

#include "strata/layers/attention.hpp"

#include <cmath>
#include <utility>

#include "strata/kernels/numbers.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/views.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/masked_rows.hpp"
#include "transforms/fuse/scores.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

/// The operands of an `Attention`.
struct Attending {
  const Value* query;
  const Value* key;
  const Value* value;
  const Value* mask = nullptr;
  /// The key and value with their pasts before them, if they have any.
  const Value* present_key = nullptr;
  const Value* present_value = nullptr;
};

/// Moves a positive factor of the operand to `scale`.
const Value* without_factor(const Value* operand, double& scale) {
  const Layer* quotient = made_by(BinaryOp::div, operand);
  const Layer* layer = quotient ? quotient : made_by(BinaryOp::mul, operand);
  for (std::size_t slot = quotient ? 1 : 0; layer && slot < 2; ++slot) {
    const double number = kernels::only_number(layer->input(slot)).value_or(0);
    if (!std::isnormal(number) || number < 0 || !have_one_shape(*operand, *layer->input(1 - slot))) continue;
    scale *= quotient ? 1 / number : number;
    return layer->input(1 - slot);
  }
  return operand;
}

const Value* with_last_axes_swapped(Rewriter& r, const Value* matrices) {
  Ints order;
  while (order.size() < matrices->shape().rank()) order.push_back(std::ssize(order));
  std::swap(order.end()[-2], order.back());
  return r.transpose(matrices, order);
}

/// The [batch, heads] that all leading dims of the scores are taken as.
Dims heads_of(const Mask& mask, const Dims& batch) {
  if (mask.value && mask.batch.size() == 2) return mask.batch;
  if (batch.size() == 1) return {batch[0], 1};
  return {product(std::span{batch}.first(batch.size() - 1)), batch.back()};
}

/// An operand of a product with these leading dims, as [batch, heads, length, size]. If the product repeats
/// it along the last of them, it has fewer heads.
const Value* in_heads(Rewriter& r, const Value* operand, const Dims& batch, Dims heads) {
  Dims own = batch_of(*operand);
  if (own.size() == batch.size() && own.back() == 1 && divides(batch.back(), heads[1]).is_true()) {
    heads[1] = floor_div(heads[1], batch.back());
    own.back() = batch.back();
  }
  if (!are_equal(own, batch)) throw Fault(Code::shape_mismatch, "{} may be broadcast to {}", *operand, batch);
  return r.view(operand, {heads[0], heads[1], dim_from_end(*operand, -2), dim_from_end(*operand, -1)});
}

/// The [batch, heads, 1, length, size] that is repeated along its third axis to give these heads; or null.
const Value* repeated_heads(const Value* heads) {
  const Value* groups = viewed_value(heads);
  if (!made_by<Expand>(groups) && !made_by<Tile>(groups)) return nullptr;
  const Value* source = groups->producer()->input(0);
  if (groups->shape().rank() != 5) return nullptr;
  const Shape& shape = heads->shape();
  const bool fits =
      are_equal(source->shape().dims(), Dims{shape[0], groups->shape()[1], 1, shape[2], shape[3]}) &&
      are_equal(groups->shape().dims(),
                Dims{shape[0], groups->shape()[1], groups->shape()[2], shape[2], shape[3]});
  return fits ? source : nullptr;
}

void take_grouped_heads(Rewriter& r, Attending& operands) {
  const Value* key = repeated_heads(operands.key);
  const Value* value = repeated_heads(operands.value);
  if (!key || !value || !surely_equal(key->shape()[1], value->shape()[1])) return;
  const auto once = [&](const Value* source) {
    const Shape& shape = source->shape();
    return r.view(source, {shape[0], shape[1], shape[3], shape[4]});
  };
  operands.key = once(key);
  operands.value = once(value);
}

void take_cache(Attending& operands) {
  const auto past_of = [](const Value* present) -> const Value* {
    const Layer* layer = made_by<Concat>(present);
    const bool extends = layer && layer->inputs().size() == 2 && normalized_axes(*layer) == Ints{2} &&
                         layer->input(0)->role() == Role::input && layer->input(1)->shape().rank() == 4;
    return extends ? layer->input(0) : nullptr;
  };
  const Value* key = past_of(operands.key);
  const Value* value = past_of(operands.value);
  if (!key || !value || !surely_equal(dim_from_end(*key, -2), dim_from_end(*value, -2))) return;
  operands.present_key = std::exchange(operands.key, operands.key->producer()->input(1));
  operands.present_value = std::exchange(operands.value, operands.value->producer()->input(1));
}

/// The heads side by side, as [batch, length, heads * size]; null if that would take a transpose.
const Value* packed(Rewriter& r, const Target& target, const Value* heads) {
  const Shape& shape = heads->shape();
  const auto count = shape[1].constant();
  if (!count) return nullptr;
  const Dims dims{shape[0], shape[2], shape[3] * *count};
  if (const Layer* rotary = made_by<RotaryEmbedding>(heads); rotary && r.has_one_use(*heads)) {
    Values inputs{rotary->inputs().begin(), rotary->inputs().end()};
    RotaryEmbedding on_packed = *rotary->as<RotaryEmbedding>();
    on_packed.heads = count;
    inputs[0] = packed(r, target, inputs[0]);
    const Outcome turned = inputs[0] ? target.add(r, {on_packed, inputs}) : no_match;
    if (!turned.values.empty()) return turned.values[0];
  }
  if (count == 1 || shape[2] == 1) return r.view(heads, dims);
  if (!made_by<Transpose>(heads) || normalized_axes(*heads->producer()) != Ints{0, 2, 1, 3}) return nullptr;
  return r.view(heads->producer()->input(0), dims);
}

/// The result, or null if the target does not want the layer.
const Value* add_attention(Rewriter& r, const Target& target, const Attention& layer,
                           const Attending& operands) {
  Proposal proposal{layer, {operands.query, operands.key, operands.value}};
  if (operands.mask || operands.present_key) proposal.inputs.push_back(operands.mask);
  if (operands.present_key) {
    for (const Value* present : {operands.present_key, operands.present_value})
      proposal.inputs.push_back(present->producer()->input(0));
    proposal.outputs = 3;
  }
  const Values outputs = target.add(r, proposal).values;
  if (outputs.size() == 3) {
    r.note_equal(*operands.present_key, *outputs[1]);
    r.note_equal(*operands.present_value, *outputs[2]);
  }
  return outputs.empty() ? nullptr : outputs[0];
}

const Value* add_packed_attention(Rewriter& r, const Target& target, Attention layer, Attending operands) {
  layer.heads = operands.query->shape()[1].constant();
  layer.kv_heads = operands.key->shape()[1].constant();
  for (const Value** operand : {&operands.query, &operands.key, &operands.value}) {
    *operand = packed(r, target, *operand);
    if (!*operand) return nullptr;
  }
  return add_attention(r, target, layer, operands);
}

/// The result as [batch, heads, length, size], with `fill` in the rows that the mask blocks if that is given.
const Value* attend(Rewriter& r, const Target& target, const Attention& layer, const Attending& operands,
                    std::optional<double> fill) {
  const Shape& query = operands.query->shape();
  const Value* blocked = fill ? blocked_rows(r, operands.mask) : nullptr;
  const auto with_fill = [&](const Value* result, const Value* rows) {
    return r.add(Where{}, {rows, r.scalar(*fill, result->dtype()), result});
  };
  const bool may_pack = !blocked || dim_from_end(*blocked, -3) == 1;
  if (const Value* result = may_pack ? add_packed_attention(r, target, layer, operands) : nullptr) {
    if (blocked)
      result =
          with_fill(result, r.view(blocked, {dim_from_end(*blocked, -4), dim_from_end(*blocked, -2), 1}));
    return r.transpose(r.view(result, {query[0], query[2], query[1], operands.value->shape()[3]}),
                       {0, 2, 1, 3});
  }
  const Value* result = add_attention(r, target, layer, operands);
  return result && blocked ? with_fill(result, blocked) : result;
}

/// ONNX Runtime broadcasts a mask over batch and heads only, and ONNX pads one that is shorter than the keys.
const Value* whole_mask(Rewriter& r, const Value* mask, const Dims& lengths) {
  const bool is_whole = mask->shape().rank() >= 2 && are_equal(mask->shape().dims().last(2), lengths);
  return is_whole ? mask : r.add(Expand{}, {mask, r.integers(lengths)});
}

std::optional<double> fill_of_blocked_rows(Rewriter& r, const Target& target, const ScorePath& path,
                                           const Value* mask) {
  if (path.zeroes_nan) r.assume("attention scores are below 1e20 in size");
  // A backend is held to the definition, which has the zeros. A runtime that finds the operator in a file is
  // not.
  const bool has_zeros = target.backend && !target.has_operator(Attention{});
  if (!mask || (path.zeroes_nan && has_zeros) || !may_block_rows(r, *mask)) return std::nullopt;
  return path.zeroes_nan ? 0 : std::nan("");
}

}  // namespace

Outcome attention(Rewriter& r, const Layer& root, const Target& target) {
  const Value& result = *root.output();
  if (!is_fusable(result.dtype()) || root.descriptor() != MatMul{} || root.input(2) || root.input(3))
    return no_match;
  const auto path = score_path(r, root.input(0));
  if (!path || path->softmax->as<Softmax>()->form != SoftmaxForm::soft) return no_match;
  const Layer& product = *path->product;
  const MatMul& form = *product.as<MatMul>();
  if (!target.wants(r, Attention{})) return no_match;
  if (path->shared) return r.decline("{} is read elsewhere too", *path->shared);
  if (!works_along_last_axis(*path->softmax)) return r.decline("the softmax is not over the keys alone");
  if (product.descriptor() != MatMul{.alpha = form.alpha, .transpose_b = form.transpose_b} ||
      product.input(2) || product.input(3) || product.output()->dtype() != result.dtype())
    return r.decline("{} is no plain product of query and key", *product.output());
  for (const Value* operand : {product.input(0), product.input(1), root.input(0), root.input(1)}) {
    if (operand->shape().rank() < 3) return r.decline("{} has no batch axis", *operand);
  }
  const Dims lengths{dim_from_end(*product.output(), -2), dim_from_end(*product.output(), -1)};
  if (!surely_equal(lengths[1], dim_from_end(*root.input(1), -2)) ||
      !are_equal(batch_of(*root.input(0)), batch_of(result)))
    return r.decline("the values {} may not match the scores {}", *root.input(1), *product.output());

  auto [query, scale, mask] = scoring_of(r, *path);
  const Value* key = without_factor(product.input(1), scale);
  if (!form.transpose_b) key = without_factor(with_last_axes_swapped(r, key), scale);
  query = without_factor(query, scale);
  if (!std::isnormal(static_cast<float>(scale)) || scale < 0) return r.decline("the scale is {}", scale);
  const Dims batch = batch_of(*product.output());
  const Dims heads = heads_of(mask, batch);
  if (!are_equal(batch_of(*query), batch)) return r.decline("{} may be broadcast to {}", *query, batch);
  Attending operands{in_heads(r, query, batch, heads), in_heads(r, key, batch, heads),
                     in_heads(r, root.input(1), batch_of(result), heads)};
  if (mask.value) operands.mask = whole_mask(r, mask_for(r, mask, heads), lengths);
  take_grouped_heads(r, operands);
  take_cache(operands);

  Attention layer{.scale = static_cast<float>(scale)};
  if (const DataType precise = path->softmax->output()->dtype(); precise != result.dtype())
    layer.compute_dtype = precise;
  const Value* attended =
      attend(r, target, layer, operands, fill_of_blocked_rows(r, target, *path, operands.mask));
  return attended ? r.view(attended, result.shape().to_dims()) : no_match;
}

}  // namespace strata::fusion
