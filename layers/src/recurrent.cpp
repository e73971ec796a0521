#include "strata/layers/recurrent.hpp"

#include "support/checks.hpp"

namespace strata {

void Recurrent::infer(Inference& in) const {
  auto [steps, batch, features] = in.dims<3>(0);
  if (batch_first) std::swap(steps, batch);
  if (hidden_size) check_positive(in, "hidden_size", *hidden_size);
  const Dim directions = direction == Direction::bidirectional ? 2 : 1;
  const Dim hidden = hidden_size ? *hidden_size : in.dims<3>(2)[transposed_weights ? 1 : 2];
  const Dim gates = hidden * (cell == Cell::lstm ? 4 : cell == Cell::gru ? 3 : 1);

  const auto weights = [&](const Dim& depth) {
    return transposed_weights ? Dims{directions, depth, gates} : Dims{directions, gates, depth};
  };
  const Dims state = batch_first ? Dims{batch, directions, hidden} : Dims{directions, batch, hidden};
  in.require_shape(1, weights(features));
  in.require_shape(2, weights(hidden));
  in.require_shape(3, {directions, 2 * gates});
  in.require_shape(4, {batch});
  in.require_shape(5, state);
  in.require_shape(6, state);
  in.require_shape(7, {directions, 3 * hidden});

  in.set_output(
      0, in.dtype(0),
      batch_first ? Dims{batch, steps, directions, hidden} : Dims{steps, directions, batch, hidden});
  in.set_output(1, in.dtype(0), state);
  if (cell == Cell::lstm) in.set_output(2, in.dtype(0), state);
}

}  // namespace strata
