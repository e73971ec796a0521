#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(Cell, rnn, gru, lstm);
STRATA_ENUM(Direction, forward, reverse, bidirectional);

/// Steps through time. For `rnn`, `state = f(x @ weights' + state @ recurrence' + both biases)`. A `gru`
/// stacks three such gates (update, reset, hidden), and an `lstm` four (input, output, forget, cell). Omitted
/// states are zero.
struct Recurrent {
  Cell cell{};
  Direction direction = Direction::forward;
  std::optional<std::int64_t> hidden_size{};
  bool batch_first = false;
  /// ONNX operator names; empty for the cell's usual functions.
  Strings activations{};
  Floats activation_alpha{};
  Floats activation_beta{};
  std::optional<float> clip{};
  bool couple_input_forget = false;
  bool linear_before_reset = false;
  /// Both weights have their last two axes swapped.
  bool transposed_weights = false;
  STRATA_LAYER(Recurrent, cell, direction, hidden_size, batch_first, activations, activation_alpha,
               activation_beta, clip, couple_input_forget, linear_before_reset, transposed_weights);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, recurrence, [bias], [lengths], [state], [cell state], [peepholes]",
            .outputs = "[states], [last state], [last cell state]",
            .operation = &cell};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] Dim scaled_channels(const Inference& in, std::size_t slot) const;
};

}  // namespace strata
