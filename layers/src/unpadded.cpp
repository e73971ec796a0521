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

}  // namespace strata
