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
  check_positive(in, "the number of heads", heads);
  const auto [batch, length, features] = in.dims<3>(0);
  in.require_shape(1, {features, {}});
  const Dim total = in.dim(1, 1);
  in.require_shape(2, {total});
  in.require(hidden_sizes.empty() || hidden_sizes.size() == 3, "the hidden sizes {} must be three",
             hidden_sizes);
  const Dims sizes =
      hidden_sizes.empty() ? Dims(3, floor_div(total, 3)) : Dims(hidden_sizes.begin(), hidden_sizes.end());
  in.require(equal(sizes[0] + sizes[1] + sizes[2], total), "{} does not divide into the hidden sizes {}",
             in.input(1), sizes);
  in.require(equal(sizes[0], sizes[1]), "of the hidden sizes {}, the query's and the key's must be equal",
             sizes);
  for (const Dim& size : sizes)
    in.require(divides(heads, size), "{} heads do not divide the hidden size {}", heads, size);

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
  check_positive(in, "the number of heads", heads);
  check_positive(in, "the number of key heads", kv_heads);
  in.require(heads % kv_heads == 0, "there are {} heads, which the key's {} do not divide", heads, kv_heads);
  const auto [batch, length, features] = in.dims<3>(0);
  const Dim packed_heads = in.has_input(1) ? heads : heads + Dim{2} * kv_heads;
  in.require(divides(packed_heads, features), "{} has {} features, which {} heads do not divide", in.input(0),
             features, packed_heads);
  const Dim head_size = floor_div(features, packed_heads);
  in.require(divides(8, head_size), "the heads have size {}, but it must be a multiple of 8", head_size);
  for (const std::size_t slot : {1U, 2U}) {
    if (!in.has_input(slot)) continue;
    in.require_shape(slot, {batch, {}, head_size * kv_heads});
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
      in.set_output(
          slot - 2, in.dtype(slot),
          {batch, kv_heads, max(in.dim(slot, 2), total), cache_bits == 4 ? in.dim(slot, 3) : head_size});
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
  for (const std::size_t slot : expert_weight_slots(*this)) {
    if (!in.has_input(slot)) continue;
    in.require_shape(slot, {experts, {}, {}});
    if (weight_bits) continue;
    // ONNX Runtime takes each matrix either way round.
    in.require(equal(in.dim(slot, 1), hidden) || equal(in.dim(slot, 2), hidden),
               "the matrices in {} do not fit the {} features of {}", in.input(slot), hidden, in.input(0));
  }
  in.set_output(0, tensor_like(in, 0));
}

}  // namespace strata
