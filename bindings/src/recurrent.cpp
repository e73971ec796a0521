#include "rows.hpp"

namespace strata::bindings {

void bind_recurrent(Binder& op, Recurrent& layer) {
  op.choice("direction", layer.direction);
  op.attribute("hidden_size", layer.hidden_size);
  op.attribute("layout", layer.batch_first);
  op.attribute("activations", layer.activations);
  op.attribute("activation_alpha", layer.activation_alpha);
  op.attribute("activation_beta", layer.activation_beta);
  op.attribute("clip", layer.clip);
  op.attribute("input_forget", layer.couple_input_forget);
  op.attribute("linear_before_reset", layer.linear_before_reset, OtherNumbers::are_true);
  op.ignored("output_sequence");
}

std::span<const Row> recurrent_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_recurrent, fixed<&Recurrent::cell, Cell::gru>>("GRU"),
      row<bind_recurrent, fixed<&Recurrent::cell, Cell::lstm>>("LSTM"),
      row<bind_recurrent, fixed<&Recurrent::cell, Cell::rnn>>("RNN"),
  });
  return rows;
}

}  // namespace strata::bindings
