// `softmax(scores) @ value` becomes an `Attention` on [batch, heads, length, size]. That then takes in what
// made its operands: factors, the repetition of grouped heads, the cache, and the splitting into heads.

#include "strata/layers/attention.hpp"

#include <cmath>
#include <utility>

#include "strata/layers/control_flow.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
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
  using namespace match;
  if (!made_by<Binary>(operand)) return operand;
  const Coefficient factor;
  const Any x;
  if (!has_form(operand, factor * x) || !(factor.number() > 0) || !have_one_shape(*operand, *x))
    return operand;
  scale *= factor.number();
  return x;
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
  if (!are_equal(own, batch)) throw Decline("{} may be broadcast to {}", *operand, batch);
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

/// With `needs_keys`, only a cache that surely gets new keys.
void take_cache(Rewriter& r, Attending& operands, bool needs_keys) {
  const auto past_of = [](const Value* present) -> const Value* {
    const Layer* layer = made_by<Concat>(present);
    const bool extends = layer && layer->inputs().size() == 2 && normalized_axes(*layer) == Ints{2} &&
                         layer->input(0)->role() == Role::input && layer->input(1)->shape().rank() == 4;
    return extends ? layer->input(0) : nullptr;
  };
  const Value* key = past_of(operands.key);
  const Value* value = past_of(operands.value);
  if (!key || !value || !surely_equal(dim_from_end(*key, -2), dim_from_end(*value, -2))) return;
  if (needs_keys && r.may_be_zero(dim_from_end(*operands.key->producer()->input(1), -2))) return;
  operands.present_key = std::exchange(operands.key, operands.key->producer()->input(1));
  operands.present_value = std::exchange(operands.value, operands.value->producer()->input(1));
}

/// For a choice between two forms of a layer.
bool is_wanted(Rewriter& r, Consumer consumer, const Draft& draft, std::size_t outputs = 1) {
  return consumer == Consumer::any || r.prefers(draft.descriptor, draft.inputs, outputs);
}

/// The heads side by side, as [batch, length, heads * size]; null if that would take a transpose.
const Value* packed(Rewriter& r, Consumer consumer, const Value* heads) {
  const Shape& shape = heads->shape();
  const auto count = shape[1].constant();
  if (!count) return nullptr;
  const Dims dims{shape[0], shape[2], shape[3] * *count};
  if (const Layer* rotary = made_by<RotaryEmbedding>(heads); rotary && r.has_one_use(*heads)) {
    Draft on_packed = Draft::of(*rotary);
    on_packed.descriptor = rotary->descriptor().with(&rotary->as<RotaryEmbedding>()->heads, count);
    on_packed.inputs[0] = packed(r, consumer, rotary->input(0));
    if (on_packed.inputs[0] && is_wanted(r, consumer, on_packed)) return on_packed.add(r);
  }
  if (count == 1 || shape[2] == 1) return r.view(heads, dims);
  if (!made_by<Transpose>(heads) || normalized_axes(*heads->producer()) != Ints{0, 2, 1, 3}) return nullptr;
  return r.view(heads->producer()->input(0), dims);
}

/// The layer on packed operands if the target takes that, and else on heads.
Draft draft_of(Rewriter& r, Consumer consumer, Attention layer, const Attending& operands) {
  Draft on_heads{layer, {operands.query, operands.key, operands.value}};
  if (operands.mask || operands.present_key) on_heads.inputs.push_back(operands.mask);
  for (const Value* present : {operands.present_key, operands.present_value}) {
    if (present) on_heads.inputs.push_back(present->producer()->input(0));
  }
  layer.heads = operands.query->shape()[1].constant();
  layer.kv_heads = operands.key->shape()[1].constant();
  Draft on_packed{layer, on_heads.inputs};
  for (const Value*& operand : std::span{on_packed.inputs}.first(3)) {
    operand = packed(r, consumer, operand);
    if (!operand) return on_heads;
  }
  return is_wanted(r, consumer, on_packed, operands.present_key ? 3 : 1) ? on_packed : on_heads;
}

/// Applies a step to `x`, which holds `heads` packed or not, and to a value for each of its rows.
const Value* by_rows(Rewriter& r, const Value* x, const Dim& heads, const Value* rows, const auto& step) {
  const Shape& shape = x->shape();
  if (shape.rank() == 4) return step(x, rows);
  const Dims own{dim_from_end(*rows, -4), dim_from_end(*rows, -3), dim_from_end(*rows, -2), 1};
  if (own[1] == 1) return step(x, r.view(rows, {own[0], own[2], 1}));
  const Value* split = r.view(x, {shape[0], shape[1], heads, floor_div(shape[2], heads)});
  return r.view(step(split, r.transpose(r.view(rows, own), {0, 2, 1, 3})), shape.to_dims());
}

/// `least > 0 ? layer : zeros`, where `dims` are those of the result.
const Value* add_unless_empty(Rewriter& r, const Draft& layer, const Dim& least, const Dims& dims) {
  Values inputs{r.add(Binary{BinaryOp::greater}, {r.integer(least), r.integer(0)})};
  inputs.insert(inputs.end(), layer.inputs.begin(), layer.inputs.end());
  inputs.insert(inputs.end(), {r.integers(dims), r.scalar(0, layer.inputs[0]->dtype())});
  const auto branch = [&](std::string_view name, const Descriptor& descriptor, std::ptrdiff_t first,
                          std::ptrdiff_t end) {
    Graph graph{std::string{name}};
    Values captures;
    for (const Value* input : std::span{inputs}.subspan(1))
      captures.push_back(
          graph.add_input(text("{}:{}{}", input->name(), name, captures.size()), input->type()));
    graph.add_output(graph.add(descriptor, {captures.begin() + first, captures.begin() + end},
                               text("{}:{}", inputs[1]->name(), name)));
    return graph;
  };
  const std::ptrdiff_t operands = std::ssize(layer.inputs);
  std::vector<Graph> branches;
  branches.push_back(branch("attended", layer.descriptor, 0, operands));
  branches.push_back(branch("empty", Fill{}, operands, operands + 2));
  return r.add(If{inputs.size() - 1}, inputs, 1, std::move(branches)).front();
}

/// The result as [batch, heads, length, size].
const Value* attend(Rewriter& r, Consumer consumer, const Attention& layer, Attending operands,
                    const MaskedRows& rows) {
  const Shape& query = operands.query->shape();
  const Dim size = operands.value->shape()[3];
  // ONNX Runtime's operator refuses an empty batch or sequence. The original then gives zeros, if anything.
  const bool is_operator =
      consumer != Consumer::backend && r.supports(layer, {operands.query, operands.key, operands.value});
  if (is_operator && (r.may_be_zero(query[3]) || r.may_be_zero(size)))
    throw Decline("the heads of {} or {} may be empty", *operands.query, *operands.value);
  std::optional<Dim> least;
  for (const Dim& length : {query[0], query[1], query[2], operands.key->shape()[2]}) {
    if (is_operator && r.may_be_zero(length)) least = min(least.value_or(length), length);
  }
  if (!least) take_cache(r, operands, is_operator);

  Draft draft = draft_of(r, consumer, layer, operands);
  if (consumer == Consumer::backend) {
    if (const Support support = r.prefers(draft.descriptor, draft.inputs, operands.present_key ? 3 : 1);
        !support)
      throw Decline("{}", support.reason);
  }
  const bool is_packed = draft.inputs[0]->shape().rank() == 3;
  if (rows.query_factor) {
    draft.inputs[0] = by_rows(
        r, draft.inputs[0], query[1], rows.query_factor,
        [&](const Value* x, const Value* factor) { return r.add(Binary{BinaryOp::mul}, {x, factor}); });
  }
  const Dims dims =
      is_packed ? Dims{query[0], query[2], query[1] * size} : Dims{query[0], query[1], query[2], size};
  const Values outputs = least ? Values{add_unless_empty(r, draft, *least, dims)}
                               : r.add(draft.descriptor, draft.inputs, operands.present_key ? 3 : 1);
  if (operands.present_key) {
    r.note_equal(*operands.present_key, *outputs[1]);
    r.note_equal(*operands.present_value, *outputs[2]);
  }
  const Value* result = outputs[0];
  if (result->producer()) r.credit(*result->producer());
  if (rows.kept) {
    result = by_rows(r, result, query[1], rows.kept, [&](const Value* x, const Value* kept) {
      return r.add(Where{}, {kept, x, r.scalar(0, x->dtype())});
    });
  }
  return is_packed ? r.transpose(r.view(result, {query[0], query[2], query[1], size}), {0, 2, 1, 3}) : result;
}

/// ONNX Runtime broadcasts a mask over batch and heads only, and ONNX pads one that is shorter than the keys.
const Value* whole_mask(Rewriter& r, const Value* mask, const Dims& lengths) {
  const bool is_whole = mask->shape().rank() >= 2 && are_equal(mask->shape().dims().last(2), lengths);
  return is_whole ? mask : r.add(Expand{}, {mask, r.integers(lengths)});
}

Outcome attention(Rewriter& r, const Layer& root, Consumer consumer) {
  if (!is_fusable(root) || root.descriptor() != MatMul{} || root.input(2) || root.input(3)) return no_match;
  const Value& result = *root.output();
  const auto path = score_path(r, root.input(0));
  if (!path || path->softmax->as<Softmax>()->form != SoftmaxForm::soft) return no_match;
  const Layer& product = *path->product;
  const MatMul& form = *product.as<MatMul>();
  // The driver would ask too, but only after all the work.
  if (const Value* value = root.input(1); consumer == Consumer::opset && value->shape().rank() == 4) {
    if (const Support support = r.supports(Attention{}, {value, value, value}); !support)
      return r.decline("{}", support.reason);
  }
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
  if (path->zeroes_nan) r.assume(std::string{no_nan});
  MaskedRows rows;
  if (mask.value) {
    const RowResult blocked = mask.hides_by_lowest ? RowResult::uniform
                              : path->zeroes_nan   ? RowResult::zeros
                                                   : RowResult::nan;
    rows = masked_rows(r, mask_for(r, mask, heads), blocked, consumer);
    operands.mask = whole_mask(r, rows.mask, lengths);
  }
  take_grouped_heads(r, operands);

  Attention layer{.scale = static_cast<float>(scale)};
  if (const DataType precise = path->softmax->output()->dtype(); precise != result.dtype())
    layer.compute_dtype = precise;
  return r.view(attend(r, consumer, layer, operands, rows), result.shape().to_dims());
}

}  // namespace

Pattern attention_fusion(Consumer consumer) {
  return on<MatMul>("attention",
                    [consumer](Rewriter& r, const Layer& root) { return attention(r, root, consumer); })
      .inexact();
}

Pattern attention_without_softmax() {
  const auto rewrite = [](Rewriter& r, const Layer& root) -> Outcome {
    const auto path = score_path(r, root.input(0));
    if (!path || r.supports(path->softmax->descriptor(), {path->softmax->input(0)})) return no_match;
    return attention(r, root, Consumer::backend);
  };
  return on<MatMul>("attention", rewrite).inexact().demanding(Demand::none);
}

}  // namespace strata::fusion
