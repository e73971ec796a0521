#include "strata/layers/unpadded.hpp"

#include "support/checks.hpp"
#include "support/heads.hpp"

namespace strata {
namespace {

/// For the offsets at `slot`, and the starts and the attention bias after them.
void check_sequences(Inference& in, std::size_t slot, std::int64_t heads) {
  const auto [batch, length] = in.dims<2>(slot);
  in.require_shape(slot + 1, {batch + 1});
  if (in.has_input(slot + 2)) in.require_broadcast(in.shape(slot + 2), {batch, heads, length, length});
}

/// For the counts at `slot`, which say how many tokens of each sequence the updates hold.
void check_updates(Inference& in, std::int64_t capacity, std::size_t slot, const Dim& batch) {
  if (capacity < 0 || (capacity > 0) != in.has_input(slot))
    in.fail(Code::bad_attribute,
            "state_update_capacity is {}, but must be positive with capture_count, and else 0", capacity);
  in.require_shape(slot, {batch});
}

}  // namespace

void RemovePadding::infer(Inference& in) const {
  const auto [batch, length, features] = in.dims<3>(0);
  in.require_shape(1, {batch});
  in.set_output(0, in.dtype(0), {in.data_size(batch * length), features});
  in.set_output(1, DataType::int32, {batch, length});
  in.set_output(2, DataType::int32, {batch + 1});
  in.set_output(3, DataType::int32, {1});
}

void RestorePadding::infer(Inference& in) const {
  const auto [batch, length] = in.dims<2>(1);
  in.set_output(0, in.dtype(0), {batch, length, in.dims<2>(0)[1]});
}

void UnpaddedAttention::infer(Inference& in) const {
  check_positive(in, "num_heads", heads);
  check_sequences(in, 4, heads);
  const Dim tokens = in.dim(0, 0);
  if (!in.has_input(1)) {
    in.require_shape(0, {tokens, heads, 3, {}});
    return in.set_output(0, in.dtype(0), {tokens, in.dim(0, 3) * heads});
  }
  in.check_rank(0, 2, 2);
  in.require_shape(1, {tokens, head_size_in(in, 0, heads) * heads});
  in.require_shape(2, {tokens, {}});
  const Dim features = head_size_in(in, 2, heads) * heads;
  in.require_shape(3, {2 * in.dim(0, 1) + features});
  in.set_output(0, in.dtype(0), {tokens, in.dim(2, 1)});
}

void ProjectedUnpaddedAttention::infer(Inference& in) const {
  const Dim tokens = in.dims<2>(0)[0];
  in.set_output(0, in.dtype(0), {tokens, projected_sizes(in, heads, hidden_sizes)[2]});
  check_sequences(in, 3, heads);
}

void UnpaddedCausalConvolution::infer(Inference& in) const {
  check_positive(in, "dilation", dilation);
  check_positive(in, "group_size", group_size);
  const auto [tokens, channels] = in.dims<2>(0);
  in.require_shape(1, {channels, 1, {}});
  in.require_shape(3, {channels});
  const Dim batch = in.dims<3>(4)[0];
  const Dims state{batch, channels, (in.dim(1, 2) - 1) * dilation};
  in.require_shape(2, {batch + 1});
  in.require_shape(4, state);
  check_updates(in, update_capacity, 5, batch);
  in.require_shape(6, {tokens, {}, floor_div(channels, group_size)});
  in.require_shape(7, {tokens, 1});
  in.set_output(0, in.dtype(0), {tokens, channels});
  in.set_output(1, in.dtype(0), state);
  in.set_output(2, in.dtype(0), {batch, update_capacity, channels});
}

void UnpaddedLinearAttention::infer(Inference& in) const {
  const bool is_packed = !in.has_input(1);
  if (is_packed == in.has_input(2)) in.fail(Code::arity, "it needs both a key and a value, or neither");
  if (!in.has_input(6) && (is_packed || !in.has_input(3)))
    in.fail(Code::arity, "it needs the initial state, unless it has a key and the starts");
  const std::size_t head_axes = is_packed ? 1 : 2;
  const bool ranked = in.check_rank(0, head_axes + 1, head_axes + (in.has_input(3) ? 1 : 2));
  const Dim batch = in.has_input(3) ? in.dims<1>(3)[0] - 1 : in.dims<4>(6)[0];
  const Dim heads = is_packed ? in.dims<4>(6)[1] : in.dim(2, -2);
  const Dim value_size = is_packed ? in.dims<4>(6)[2] : in.dim(2, -1);
  const Dim key_size = is_packed ? in.dims<4>(6)[3] : in.dim(0, -1);
  const Dims state{batch, heads, value_size, key_size};
  in.require_shape(6, state);
  check_updates(in, update_capacity, 9, batch);
  in.set_output(1, DataType::float32, state);
  if (!ranked) {
    in.set_output(2, DataType::float32, {batch, {}});
    return in.defer(0, in.dtype(0));
  }
  in.require_shape(1, in.shape(0).to_dims());
  Dims result = in.shape(0).to_dims();
  result.resize(result.size() - head_axes);
  result.insert(result.end(), {heads, value_size});
  // There is a decay for each head, or for each feature of its key.
  const Dim decays = !in.has_input(4)          ? heads
                     : !in.shape(4).has_rank() ? Dim{}
                                               : heads * (in.shape(4).rank() == result.size() ? key_size : 1);
  const Dim keys = is_packed ? floor_div(in.dim(0, -1) - heads * value_size, 2) : in.dim(0, -2) * key_size;
  in.set_output(2, DataType::float32, {batch, (decays + keys + heads * value_size) * update_capacity});
  in.set_output(0, in.dtype(0), std::move(result));
}

}  // namespace strata
