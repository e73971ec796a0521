#include "strata/layers/attention.hpp"

#include "strata/graph/subgraphs.hpp"
#include "support/heads.hpp"
#include "support/inputs.hpp"

namespace strata {

using detail::Subgraphs;

void Attention::infer(Inference& in) const {
  if (left_window.value_or(0) < 0 || right_window.value_or(0) < 0) {
    in.fail(Code::bad_attribute,
            "left_window_size and right_window_size are {} and {}, but must be at least -1",
            left_window.value_or(-1), right_window.value_or(-1));
  }
  const Heads query = Heads::of(in, 0, heads);
  const Heads key = Heads::of(in, 1, kv_heads).after_cache(in, 4);
  const Heads value = Heads::of(in, 2, kv_heads).after_cache(in, 5);
  const Heads result = attend(in, query, key, value);
  if (in.has_input(3) && in.shape(3).rank() > 0) {
    // A mask that is shorter than the keys is padded.
    const Dim covered = in.dim(3, -1);
    in.require(at_most(covered, key.length), "the mask {} is longer than the {} keys", in.input(3),
               key.length);
    in.require_broadcast(in.shape(3), {query.batch, query.count, query.length, covered});
  }
  const Shape& given = in.shape(0);
  in.set_output(0, in.dtype(0),
                !given.has_rank()   ? Shape{}
                : given.rank() == 3 ? result.packed()
                                    : result.apart());
  in.set_output(1, in.dtype(1), key.apart());
  in.set_output(2, in.dtype(2), value.apart());
  in.set_output(3, in.dtype(0), {query.batch, query.count, query.length, key.length});
}

void FlexAttention::infer(Inference& in) const {
  const Heads key = Heads::of(in, 1, std::nullopt);
  const Heads result = attend(in, Heads::of(in, 0, std::nullopt), key, Heads::of(in, 2, std::nullopt));
  const DataType precise = in.dtype(0) == DataType::float64 ? DataType::float64 : DataType::float32;
  const Type scores{compute_dtype.value_or(precise), {result.batch, result.count, result.length, key.length}};
  Subgraphs modifiers{in};
  for (std::size_t index = 0; index < modifiers.size(); ++index)
    modifiers.adopt(modifiers.infer(index, {{scores}}, captures), false);
  in.set_output(0, in.dtype(0), result.apart());
}

void LinearAttention::infer(Inference& in) const {
  const Heads query = Heads::of(in, 0, heads);
  const Heads value = Heads::of(in, 2, value_heads.value_or(kv_heads));
  if (value_heads && (heads != kv_heads || *value_heads % heads != 0))
    in.fail(Code::bad_attribute,
            "v_num_heads is {}, which needs q_num_heads and kv_num_heads to be one divisor of it",
            *value_heads);
  Dims state{query.batch, value_heads.value_or(kv_heads), query.size, value.size};
  const DataType state_dtype = in.dtype(in.has_input(3) ? 3 : 0);
  in.set_output(2, state_dtype, inserted(state, 1, query.length));
  if (state_window) state = inserted(std::move(state), 0, *state_window);
  in.require_shape(1, {query.batch, query.length, {}});
  in.require_shape(3, state);
  if ((rule == UpdateRule::gated || rule == UpdateRule::gated_delta) && !in.has_input(4))
    in.fail(Code::arity, "the rule {} needs the decay as an input", rule);
  if ((rule == UpdateRule::delta || rule == UpdateRule::gated_delta) && !in.has_input(5))
    in.fail(Code::arity, "the rule {} needs the rate, beta, as an input", rule);
  in.set_output(0, in.dtype(0),
                {query.batch, query.length, value.size * std::max(heads, value_heads.value_or(kv_heads))});
  in.set_output(1, state_dtype, state);
}

void RotaryEmbedding::infer(Inference& in) const {
  in.check_rank(0, 3, 4);
  if (in.shape(1).has_rank()) in.require_shape(2, in.shape(1).to_dims());
  const Dim turned = 2 * in.dim(1, -1);
  if (heads || in.shape(0).rank() == 4) {
    const Dim size = Heads::of(in, 0, heads).size;
    in.require(at_most(turned, size), "{} is wider than half a head of size {}", in.input(1), size);
  } else {
    in.require(divides(turned, in.dim(0, -1)),
               "{} turns heads of size {}, which does not divide the features of {}", in.input(1), turned,
               in.input(0));
  }
  if (in.has_input(3) && !packed_batches) {
    in.require(at_least(in.dim(1, 0), in.dim(0, -2)), "{} must have a row for each position of {}",
               in.input(1), in.input(0));
  }
  in.set_output(0, tensor_like(in, 0));
}

void LinearAttentionGate::infer(Inference& in) const {
  const auto [batch, length, heads] = in.dims<3>(0);
  for (const std::size_t slot : {1U, 2U}) in.require_shape(slot, {heads});
  in.require_shape(3, {batch, length, heads});
  if (in.has_output(1) && !in.has_input(3)) in.fail(Code::arity, "it gives beta, but has no input b");
  for (const std::size_t slot : {0U, 1U}) in.set_output(slot, in.dtype(0), {batch, length, heads});
}

}  // namespace strata
