#include "strata/layers/attention.hpp"

#include <cmath>
#include <utility>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/layers/transformer.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

constexpr double minus_infinity = -std::numeric_limits<double>::infinity();

/// [batch, length, heads, size] of [batch, length, heads * size].
Operand split_heads(const Operand& x, const Dim& heads) {
  return x.reshape({x.dim(0), x.dim(1), heads, floor_div(x.dim(2), heads)});
}

Operand heads_first(const Operand& x, std::optional<std::int64_t> heads) {
  return x.rank() == 4 ? x : split_heads(x, heads.value_or(1)).transpose({0, 2, 1, 3});
}

/// Each head of a key or value serves neighbouring heads of the query.
Operand repeat_heads(const Operand& x, const Dim& heads) {
  if (x.dim(1) == heads || x.dim(1) == 1) return x;
  const Operand repeated =
      x.expand_dims({2}).through(Expand{}, {x.integers({1, 1, floor_div(heads, x.dim(1)), 1, 1})});
  return repeated.reshape({x.dim(0), heads, x.dim(2), x.dim(3)});
}

/// What is added to the scores: minus infinity where a query may not look. Absent if there is nothing to add.
Operand score_bias(const Site& at, const Attention& layer, const Operand& query, const Operand& key) {
  const Operand mask = at.input(3);
  const Operand lengths = at.input(6) ? at.input(6).expand_dims({1, 2, 3}) : Operand{};
  const Operand hidden = query.number(minus_infinity);
  Operand bias = !mask                               ? mask
                 : mask.dtype() == DataType::boolean ? mask.choose(query.number(0), hidden)
                                                     : mask.cast(query.dtype());
  if (mask && !surely_equal(mask.dim(-1), key.dim(2)))
    bias = bias.through(Pad{}, {bias.integers({0, key.dim(2) - mask.dim(-1)}), hidden, bias.integers({-1})});
  const auto hide_where = [&](const Operand& condition) {
    bias = condition.choose(hidden, bias ? bias : query.number(0));
  };
  if (layer.causal || layer.left_window || layer.right_window) {
    // The last query lines up with the last key of a cache.
    Operand places = query.positions(2).expand_dims({1});
    if (at.input(4)) places = places + query.integer(at.input(4).dim(2));
    if (lengths && !at.input(4)) places = places + (lengths - query.integer(query.dim(2)));
    if (layer.causal) hide_where(key.positions(2) > places);
    if (layer.right_window) hide_where(key.positions(2) - places > query.integer(*layer.right_window));
    if (layer.left_window) hide_where(places - key.positions(2) > query.integer(*layer.left_window));
  }
  if (lengths) hide_where(key.positions(2) + 1 > lengths);
  return bias;
}

/// At rank 4 the shapes tell the numbers of heads.
Outcome without_head_counts(const Site& at, const Attention& layer) {
  Attention plain = layer;
  plain.heads = plain.kv_heads = std::nullopt;
  return at.layer.input(0)->shape().rank() == 4 && at.layer.input(1)->shape().rank() == 4 &&
                 at.layer.input(2)->shape().rank() == 4
             ? at.offer(plain)
             : no_match;
}

Outcome decompose_attention(const Site& at, const Attention& layer) {
  const auto& [heads, kv_heads, causal, scale, softcap, scores_mode, compute_dtype, left_window,
               right_window] = layer;
  const auto after = [](const Operand& past, const Operand& x) {
    return past ? past.through(Concat{2}, {x}) : x;
  };
  const Operand query = heads_first(at.input(0), heads);
  const Operand key = after(at.input(4), heads_first(at.input(1), kv_heads));
  const Operand value = after(at.input(5), heads_first(at.input(2), kv_heads));

  const auto size = query.dim(3).constant();
  const Operand scaled = scale ? query.times(*scale)
                         : size
                             ? query.times(1 / std::sqrt(static_cast<double>(*size)))
                             : query / query.integer(query.dim(3)).cast(query.dtype()).apply(UnaryOp::sqrt);
  const Operand products =
      scaled.through(MatMul{}, {repeat_heads(key, query.dim(1)).transpose({0, 1, 3, 2})});
  const Operand capped = softcap > 0 ? (products / *softcap).apply(UnaryOp::tanh) * *softcap : products;
  const Operand bias = score_bias(at, layer, query, key);
  const bool hides = bias.value() != at.input(3).value();
  if (hides && scores_mode == 2 && at.is_read(3))
    return at.r.decline("runtimes differ on the score of a hidden key");
  const Operand biased = capped.plus_any(bias);
  Operand weights = biased.cast(compute_dtype.value_or(query.dtype())).through(Softmax{}).cast(query.dtype());
  // A query that may look at no key gives zeros.
  if (at.input(3) || at.input(6) || left_window)
    weights =
        bias.reduce(ReduceOp::max, {-1}).apply(UnaryOp::is_negative_inf).choose(weights.number(0), weights);

  Operand result = weights.through(MatMul{}, {repeat_heads(value, query.dim(1)).cast(query.dtype())});
  if (at.input(0).rank() == 3)
    result =
        result.transpose({0, 2, 1, 3}).reshape({result.dim(0), result.dim(2), result.dim(1) * result.dim(3)});
  const std::array steps{products, capped, biased, weights};
  const bool has_step = scores_mode >= 0 && scores_mode < std::ssize(steps);
  return values_of(
      {result, key, value, has_step ? steps.at(static_cast<std::size_t>(scores_mode)) : Operand{}});
}

Outcome decompose_multi_head_attention(const Site& at, const MultiHeadAttention& layer) {
  const auto& [heads, causal, scale, mask_value] = layer;
  std::vector<Operand> inputs = at.inputs();
  inputs.resize(10);
  const bool is_plain = inputs[1] && inputs[2] && inputs[0].rank() == 3 && inputs[1].rank() == 3 &&
                        !inputs[4] && !inputs[8] && !inputs[9];
  if (!is_plain || at.is_read(3) || (causal && !surely_equal(inputs[0].dim(1), inputs[1].dim(1))))
    return no_match;
  Dim start = 0;
  for (std::size_t slot = 0; inputs[3] && slot < 3; ++slot) {
    const Dim end = start + inputs[slot].dim(2);
    inputs[slot] = inputs[slot] + inputs[3].slice(0, std::exchange(start, end), end);
  }
  const Attention standard{.heads = heads, .kv_heads = heads, .causal = causal, .scale = scale};
  return at.replace_by(standard, {inputs[0], inputs[1], inputs[2], inputs[5], inputs[6], inputs[7]});
}

/// Makes explicit what ONNX Runtime's form leaves to the shapes, with a position for each token.
Outcome rotate_at_each_position(const Site& at, const RotaryEmbedding& layer) {
  if (!layer.offset_positions || layer.packed_batches || !at.input(3)) return no_match;
  const Operand data = at.input(0);
  Operand positions = at.input(3);
  if (positions.rank() < 2) {
    if (positions.value()->shape().count() != 1) return no_match;
    positions =
        (positions + data.positions(-2)).through(Expand{}, {data.integers({data.dim(0), data.dim(-2)})});
  }
  const Dim half = layer.rotary_size ? *layer.rotary_size / 2 : at.input(1).dim(-1);
  RotaryEmbedding plain = layer;
  plain.offset_positions = false;
  plain.rotary_size = (half * 2).constant();
  if (!plain.heads && data.rank() == 3) plain.heads = floor_div(data.dim(2), half * 2).constant();
  return at.replace_by(plain,
                       {data, at.input(1).slice(1, 0, half), at.input(2).slice(1, 0, half), positions});
}

Outcome decompose_rotary_embedding(const Site& at, const RotaryEmbedding& layer) {
  const auto& [heads, rotary_size, interleaved, packed_batches, scale, offset_positions] = layer;
  const Operand data = at.input(0);
  const Operand positions = at.input(3);
  if (packed_batches || scale != 1 || (positions && positions.rank() != 2)) return no_match;
  const Dim half = rotary_size ? *rotary_size / 2 : at.input(1).dim(-1);
  const Operand x =
      data.rank() == 4 ? data : split_heads(data, heads ? *heads : floor_div(data.dim(2), half * 2));
  const auto for_each_token = [&](const Operand& table) {
    const Operand rows = positions ? table.through(Gather{}, {positions}) : table;
    return rows.slice(2, 0, half).expand_dims({data.rank() == 4 ? 1 : 2});
  };
  const Operand cosines = for_each_token(at.input(1));
  const Operand sines = for_each_token(at.input(2));
  const Operand a = interleaved ? x.slice(3, 0, half * 2, 2) : x.slice(3, 0, half);
  const Operand b = interleaved ? x.slice(3, 1, half * 2, 2) : x.slice(3, half, half * 2);
  const Operand first = a * cosines - b * sines;
  const Operand second = a * sines + b * cosines;
  Operand turned = interleaved
                       ? first.through(Stack{4}, {second}).reshape({x.dim(0), x.dim(1), x.dim(2), half * 2})
                       : first.through(Concat{3}, {second});
  if (!surely_equal(half * 2, x.dim(3))) turned = turned.through(Concat{3}, {x.slice(3, half * 2, open_end)});
  return data.rank() == 4 ? turned : turned.reshape(data.dims());
}

Outcome decompose_linear_attention_gate(const Site& at, const LinearAttentionGate& /*layer*/) {
  const Operand a = at.input(0);
  const Operand decay = (a.cast(DataType::float32) + at.input(1)).apply(UnaryOp::softplus) * at.input(2);
  return values_of({decay.cast(a.dtype()), at.input(3) ? at.input(3).apply(UnaryOp::sigmoid) : Operand{}});
}

}  // namespace

std::span<const Rule> attention_rules() {
  static constexpr std::array all{rule<without_head_counts>(),
                                  rule<decompose_attention>(),
                                  rule<decompose_multi_head_attention>(),
                                  rule<rotate_at_each_position>(),
                                  rule<decompose_rotary_embedding>(),
                                  rule<decompose_linear_attention_gate>()};
  return all;
}

}  // namespace strata::decomposition
