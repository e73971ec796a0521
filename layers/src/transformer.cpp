#include "strata/layers/transformer.hpp"

#include "support/checks.hpp"
#include "support/heads.hpp"
#include "support/inputs.hpp"
#include "traits/experts.hpp"

namespace strata {
namespace {

/// One of the tensors that are packed as [batch, length, heads, tensors, size].
Heads unpack(const Inference& in, std::size_t slot) {
  const auto [batch, length, count, tensors, size] = in.dims<5>(slot);
  return {batch, count, length, size};
}

/// A bias on the scores may be shared by the batch and by the heads. `keys` may be unknown.
void require_score_bias(Inference& in, std::size_t slot, const Heads& query, const Dim& keys) {
  if (!in.has_input(slot)) return;
  in.require_shape(slot, {{}, {}, query.length, keys});
  const auto [batch, count, rows, columns] = in.dims<4>(slot);
  in.require_broadcast({batch, count}, {query.batch, query.count});
}

}  // namespace

void ProjectedAttention::infer(Inference& in) const {
  const auto [batch, length, features] = in.dims<3>(0);
  const Dims sizes = projected_sizes(in, heads, hidden_sizes);
  const Dim head_size = floor_div(sizes[1], heads);
  in.require_shape(4, {2, batch, heads, {}, head_size});
  const Dim past = in.has_input(4) ? in.dim(4, 3) : 0;
  require_score_bias(in, 5, {batch, heads, length, head_size}, shares_cache ? Dim{} : past + length);
  in.set_output(0, in.dtype(0), {batch, length, sizes[2]});
  in.set_output(1, in.dtype(0),
                {2, batch, heads, shares_cache && in.has_input(4) ? past : past + length, head_size});
}

void MultiHeadAttention::infer(Inference& in) const {
  const Heads query = in.shape(0).rank() == 5 ? unpack(in, 0) : Heads::of(in, 0, heads);
  Heads key = !in.has_input(1) ? query : in.shape(1).rank() == 5 ? unpack(in, 1) : Heads::of(in, 1, heads);
  Heads value = in.has_input(2) ? Heads::of(in, 2, heads) : key;
  const Heads result = attend(in, query, key, value);
  Dim attended = key.length;
  if (in.has_input(6) && in.has_input(8)) {
    // The cache is a buffer of fixed length, which is written in place.
    attended = attended + in.integer(8);
    key.length = value.length = in.dim(6, 2);
    require_score_bias(in, 5, query, {});
  } else {
    key = key.after_cache(in, 6);
    value = value.after_cache(in, 7);
    attended = key.length;
    require_score_bias(in, 5, query, attended);
  }
  in.require_shape(3, {heads * (query.size + key.size + value.size)});
  in.set_output(0, in.dtype(0), result.packed());
  in.set_output(1, in.dtype(0), key.apart());
  in.set_output(2, in.dtype(0), value.apart());
  in.set_output(3, in.dtype(0), {query.batch, heads, query.length, attended});
}

void GroupQueryAttention::infer(Inference& in) const {
  if (sliding_cache && local_window.value_or(0) < 1)
    in.fail(Code::bad_attribute, "sliding_window_cache needs a positive local_window_size");
  if (!causal && local_window) in.fail(Code::bad_attribute, "local_window_size needs causal to be 1");
  if (in.has_input(14) != in.has_input(15))
    in.fail(Code::arity, "it needs a norm weight for both query and key, or for neither");
  const auto [batch, length, features] = in.dims<3>(0);
  const Dim head_size = grouped_head_size(in, heads, kv_heads);
  for (const std::size_t slot : {14U, 15U}) in.require_shape(slot, {head_size});
  in.require_shape(16, {batch});
  in.require(divides(8, head_size), "the heads have size {}, but it must be a multiple of 8", head_size);
  for (const std::size_t slot : {1U, 2U}) {
    if (!in.has_input(slot)) continue;
    in.require_shape(slot, {batch, {}, {}});
    // A layer that shares another's cache adds no keys.
    in.require(equal(in.dim(slot, 1), length) || equal(in.dim(slot, 1), 0),
               "{} must be as long as the query {}", in.input(slot), in.input(0));
  }

  const Dim total = in.integer(6);
  if (rotary && !(in.has_input(7) && in.has_input(8)))
    in.fail(Code::arity, "it turns query and key, but has no cosines and sines");
  for (const std::size_t slot : {7U, 8U}) {
    if (!rotary) break;
    const auto [rows, columns] = in.dims<2>(slot);
    if (total.is_known())
      in.require(at_least(rows, total), "{} must have a row for each of the {} positions", in.input(slot),
                 total);
    in.require(at_most(2 * columns, head_size), "{} is wider than half a head of size {}", in.input(slot),
               head_size);
  }
  require_score_bias(in, 10, {batch, heads, length, head_size}, {});
  in.set_output(0, in.dtype(0), {batch, length, head_size * heads});
  for (const std::size_t slot : {3U, 4U}) {
    in.require_shape(slot, {batch, kv_heads, {}, cache_bits == 4 ? Dim{} : head_size});
    if (in.has_input(slot)) {
      const Dim past = in.dim(slot, 2);
      if (sliding_cache)
        in.require(at_least(past, *local_window), "{} is shorter than the local_window_size of {}",
                   in.input(slot), *local_window);
      in.set_output(slot - 2, in.dtype(slot),
                    {batch, kv_heads, sliding_cache ? past : max(past, total),
                     cache_bits == 4 ? in.dim(slot, 3) : head_size});
    } else {
      in.set_output(slot - 2, in.dtype(0), {batch, kv_heads, total, head_size});
    }
  }
  in.set_output(3, in.dtype(0), {batch, heads, length, total});
}

void RelativePositionBias::infer(Inference& in) const {
  in.set_output(0, in.dtype(0), {1, in.dims<2>(0)[1], in.integer(1), in.integer(2)});
}

void MixtureOfExperts::infer(Inference& in) const {
  check_positive(in, "k", top_k);
  const Shape& shape = in.shape(0);
  const Dim experts = in.dims<3>(2)[0];
  in.require_shape(1,
                   {in.check_rank(0, 2, 3) ? product(shape.dims().first(shape.rank() - 1)) : Dim{}, experts});
  in.require(at_most(top_k, experts), "k is {}, but there are {} experts", top_k, experts);
  const Dim hidden = in.dim(0, -1);
  for (const auto [slot, bits] : expert_matrices(*this)) {
    if (bits != 2 && bits != 3 && bits != 4 && bits != 8)
      in.fail(Code::bad_attribute, "expert_weight_bits is {}, but must be 2, 3, 4 or 8", bits);
    if (!in.has_input(slot)) continue;
    in.require_shape(slot, {experts, {}, {}});
    if (weight_bits && weight_code == ExpertCode::integer && !in.has_input(slot + 1))
      in.fail(Code::arity, "the integer weights {} have no scales", in.input(slot));
    if (weight_bits && in.has_input(slot + 1))
      in.require(equal(in.dim(slot + 1, 0), experts), "{} must have scales for each of the {} experts",
                 in.input(slot + 1), experts);
    if (weight_bits) continue;
    // ONNX Runtime takes each matrix either way round.
    in.require(equal(in.dim(slot, 1), hidden) || equal(in.dim(slot, 2), hidden),
               "the matrices in {} do not fit the {} features of {}", in.input(slot), hidden, in.input(0));
  }
  in.set_output(0, tensor_like(in, 0));
}

void GatedPositionBias::infer(Inference& in) const {
  check_positive(in, "num_heads", heads);
  const bool is_packed = in.has_input(6);
  in.check_rank(0, is_packed ? 2 : 3, is_packed ? 2 : 3);
  const Dim batch = in.dim(is_packed ? 6 : 0, 0);
  const Dim length = in.dim(is_packed ? 6 : 0, 1);
  const auto [head_size, gates] = in.dims<2>(3);
  in.require(equal(in.dim(0, -1), head_size * heads), "{} must have {} features, for {} heads of size {}",
             in.input(0), head_size * heads, heads, head_size);
  in.require(divides(2, gates), "{} must have an even last dim", in.input(3));
  in.require_shape(1, {head_size * heads});
  in.require_shape(2, {1, heads, length, length});
  in.require_shape(4, {gates});
  in.require_shape(5, {1, heads, 1, 1});
  in.set_output(0, in.dtype(0), {batch, heads, length, length});
}

void DisentangledScores::infer(Inference& in) const { in.set_output(0, tensor_like(in, 0)); }

}  // namespace strata
