#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(Cell, rnn, gru, lstm);
STRATA_ENUM(Direction, forward, reverse, bidirectional);

/// Inputs: data, input weights, recurrence weights, [bias], [lengths], [state], [cell state], [peepholes].
/// Outputs: [all states], [last state], [last cell state].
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
};

}  // namespace strata
