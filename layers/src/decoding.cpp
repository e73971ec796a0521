#include "strata/layers/decoding.hpp"

#include "strata/layers/opaque.hpp"
#include "support/checks.hpp"
#include "support/heads.hpp"
#include "support/inputs.hpp"

namespace strata {

void PagedAttention::infer(Inference& in) const {
  const Dim tokens = in.dims<2>(0)[0];
  if (latent && (!in.has_input(1) || in.has_input(2) || in.has_input(4)))
    in.fail(Code::arity, "kv_cache_layout is LATENT, which takes a key, and neither a value nor its cache");
  if (!latent && !in.has_input(4)) in.fail(Code::arity, "it needs a value cache");
  const Dim head_size = grouped_head_size(in, heads, kv_heads);
  for (const std::size_t slot : {1U, 2U}) in.require_shape(slot, {tokens, {}});
  const auto [batch] = in.dims<1>(6);
  in.require_shape(5, {batch + 1});
  in.require_shape(7, {batch, {}});
  in.require_shape(10, {tokens});
  in.require_shape(11, {heads});
  for (const std::size_t slot : {12U, 13U}) in.require_shape(slot, {head_size});
  in.set_output(0, in.dtype(0), {tokens, (value_size ? *value_size : head_size) * heads});
  for (const std::size_t slot : {3U, 4U}) {
    if (!in.has_input(slot)) continue;
    // A uint8 holds two features.
    const bool is_plain = in.dtype(slot) != DataType::uint8 && in.dtype(slot) != DataType::undefined;
    in.require_shape(slot, {{}, {}, kv_heads, is_plain ? head_size : Dim{}});
    in.set_output(slot - 2, tensor_like(in, slot));
  }
}

void SparseAttention::infer(Inference& in) const {
  check_positive(in, "sparse_block_size", block_size);
  const auto [batch, length, features] = in.dims<3>(0);
  const Dim head_size = grouped_head_size(in, heads, kv_heads);
  for (const std::size_t slot : {1U, 2U}) in.require_shape(slot, {batch, length, {}});
  const Dim layouts = in.dims<2>(5)[0];
  in.require(divides(layouts, heads), "there are {} heads, which the layouts in {} do not divide", heads,
             in.input(5));
  in.require_shape(6, {layouts, {}});
  in.require_shape(8, {batch});
  const Dims cache{batch, kv_heads, in.dim(3, 2), head_size};
  in.set_output(0, in.dtype(0), {batch, length, head_size * heads});
  for (const std::size_t slot : {3U, 4U}) {
    in.require_shape(slot, cache);
    in.set_output(slot - 2, in.dtype(0), cache);
  }
}

void StepAttention::infer(Inference& in) const {
  check_positive(in, "num_heads", heads);
  in.require_shape(0, {{}, 1, {}});
  const Heads query{in.dim(0, 0), heads, 1, head_size_in(in, 0, Dim{heads} * (in.has_input(1) ? 1 : 3))};
  const Heads key = in.has_input(1) ? Heads::of(in, 1, heads) : query;
  const Heads value = in.has_input(2) ? Heads::of(in, 2, heads) : key;
  in.set_output(0, in.dtype(0), attend(in, query, key, value).packed());
  for (const std::size_t slot : {5U, 6U}) {
    Heads present = (slot == 5 ? key : value).after_cache(in, slot);
    if (shares_cache && in.has_input(slot)) present.length = in.dim(slot, 2);
    in.set_output(slot - 4, in.dtype(0), present.apart());
  }
  // The scores cover the cache's whole buffer in some kernels, and only what it holds in others.
  in.set_output(3, in.dtype(0), {query.batch, heads, 1, in.has_input(5) ? Dim{} : key.length});
}

void ProjectedStepAttention::infer(Inference& in) const {
  in.require_shape(0, {{}, 1, {}});
  operation.infer(in);
}

void TokenSearch::infer(Inference& in) const {
  // What the subgraphs are given is up to the runtime.
  Opaque{.captures = captures}.infer(in);
  const Dim batch = in.dim(0, 0);
  const Dim longest = in.integer(1);
  const Dim words = vocabulary ? *vocabulary : Dim{};
  if (method == SearchMethod::greedy || method == SearchMethod::sampling) {
    in.set_output(0, DataType::int32, {batch, longest});
    return in.set_output(1, DataType::float32, {batch, words});
  }
  const Dim returned = in.integer(4);
  const Dim beams = in.integer(3);
  in.require(Code::bad_value, at_most(returned, beams), "it is to return {} sequences, but has {} beams",
             returned, beams);
  constexpr std::size_t length_penalty = 5;
  const bool has_penalty = in.has_input(length_penalty) && length_penalty + captures < in.input_count();
  const DataType scores = has_penalty ? in.dtype(length_penalty) : DataType::undefined;
  in.set_output(0, DataType::int32, {batch, returned, longest});
  in.set_output(1, scores, {batch, returned});
  in.set_output(2, scores, {{}, batch, beams, words});
  in.defer(3, DataType::float32);
  in.set_output(4, scores, {batch});
}

}  // namespace strata
