// Recurrent layers: in simpler forms, or step by step.

#include "strata/layers/recurrent.hpp"

#include <algorithm>

#include "strata/layers/linear.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

constexpr std::int64_t most_steps = 1024;

namespace slot {
constexpr std::size_t weights = 1;
constexpr std::size_t recurrence = 2;
constexpr std::size_t bias = 3;
constexpr std::size_t lengths = 4;
constexpr std::size_t state = 5;
constexpr std::size_t cell_state = 6;
constexpr std::size_t peepholes = 7;
}  // namespace slot

/// An operand for each slot, of a layer whose time comes first. Lengths that cut nothing off are left out.
std::vector<Operand> recurrent_inputs(const Site& at, const Recurrent& layer) {
  if (layer.batch_first || layer.transposed_weights) throw Decline("its axes are in another order");
  std::vector<Operand> inputs = at.inputs();
  inputs.resize(slot::peepholes + 1);
  const auto lengths = known_numbers(inputs[slot::lengths]);
  if (lengths &&
      std::ranges::all_of(*lengths, [&](std::int64_t length) { return inputs[0].dim(0) == length; }))
    inputs[slot::lengths] = {};
  return inputs;
}

Outcome with_explicit_states(const Site& at, const Recurrent& layer) {
  std::vector inputs = recurrent_inputs(at, layer);
  if (at.supports(layer, inputs)) return at.replace_by(layer, inputs);
  const Operand x = inputs[0];
  const Operand recurrence = inputs[slot::recurrence];
  const auto fill = [&](std::size_t place, const Dims& dims) {
    if (!inputs[place]) inputs[place] = filled(at, x.number(0), dims);
  };
  const Dims state{recurrence.dim(0), x.dim(1), recurrence.dim(2)};
  fill(slot::bias, {recurrence.dim(0), recurrence.dim(1) * 2});
  fill(slot::state, state);
  if (layer.cell == Cell::lstm) fill(slot::cell_state, state);
  return at.offer(layer, inputs);
}

Outcome each_direction(const Site& at, const Recurrent& layer) {
  if (layer.direction != Direction::bidirectional || !layer.activation_alpha.empty() ||
      !layer.activation_beta.empty())
    return no_match;
  const auto one_way = [&](std::int64_t way) {
    Recurrent half = layer;
    half.direction = way == 0 ? Direction::forward : Direction::reverse;
    const std::int64_t count = std::ssize(layer.activations) / 2;
    half.activations.assign(layer.activations.begin() + way * count,
                            layer.activations.begin() + (way + 1) * count);
    std::vector inputs = recurrent_inputs(at, layer);
    for (std::size_t place = 1; place < inputs.size(); ++place) {
      if (place != slot::lengths) inputs[place] = rows_of_weights(at, inputs[place], way, 1);
    }
    return at.add(half, inputs);
  };
  std::vector results = one_way(0);
  const std::vector backward = one_way(1);
  for (std::size_t place = 0; place < results.size(); ++place)
    results[place] =
        at.is_read(place) ? concatenated({results[place], backward[place]}, place == 0 ? 1 : 0) : Operand{};
  return values_of(results);
}

Outcome reverse_as_forward(const Site& at, const Recurrent& layer) {
  std::vector inputs = recurrent_inputs(at, layer);
  Recurrent forward = layer;
  forward.direction = Direction::forward;
  if (layer.direction != Direction::reverse || inputs[slot::lengths] || !at.supports(forward, inputs))
    return no_match;
  const auto reversed = [](const Operand& x) { return x.slice(0, -1, -open_end, -1); };
  inputs[0] = reversed(inputs[0]);
  std::vector results = at.add(forward, inputs);
  if (at.is_read(0)) results[0] = reversed(results[0]);
  return values_of(results);
}

/// The arithmetic of a layer with one direction. States are [batch, hidden].
class Cells {
 public:
  struct State {
    Operand hidden;
    Operand cell;
  };

  Cells(const Site& at, const Recurrent& layer, const std::vector<Operand>& inputs)
      : layer_(layer), batch_(inputs[0].dim(1)) {
    const std::int64_t size = fixed(inputs[slot::recurrence].dim(2));
    const std::int64_t gates = layer.cell == Cell::lstm ? 4 : layer.cell == Cell::gru ? 3 : 1;
    // The weights of one gate, or nothing.
    const auto part = [&](std::size_t place, std::int64_t gate) {
      const Operand& all = inputs[place];
      if (!all) return all;
      Dims dims = all.dims();
      dims.erase(dims.begin());
      const Operand rows = rows_of_weights(at, reshaped_weights(at, all, dims), gate * size, size);
      return rows.rank() == 2 ? transposed_weights(at, rows, {1, 0}) : reshaped_weights(at, rows, {1, size});
    };
    const Operand x = inputs[0].reshape({inputs[0].dim(0) * batch_, inputs[0].dim(2)});
    for (const std::int64_t gate : counting(0, gates)) {
      Operand bias = part(slot::bias, gate);
      const Operand second_bias = part(slot::bias, gates + gate);
      if (gate == 2 && layer.cell == Cell::gru && layer.linear_before_reset) {
        reset_bias_ = second_bias;
      } else if (bias) {
        bias = bias + second_bias;
      }
      gates_.push_back({x.through(MatMul{}, {part(slot::weights, gate)}).plus_any(bias),
                        part(slot::recurrence, gate), gate < 3 ? part(slot::peepholes, gate) : Operand{}});
    }
  }

  [[nodiscard]] State after(std::int64_t time, const State& state) const {
    const auto given = [&](std::size_t gate) {
      return gates_[gate].from_data.slice(0, batch_ * time, batch_ * (time + 1));
    };
    const auto recalled = [&](std::size_t gate, const Operand& hidden) {
      return hidden.through(MatMul{}, {gates_[gate].recurrence});
    };
    const auto opening = [&](std::size_t gate, const Operand& cell) {
      const Operand& peephole = gates_[gate].peephole;
      return activated(
          0, (given(gate) + recalled(gate, state.hidden)).plus_any(peephole ? peephole * cell : peephole));
    };
    if (layer_.cell == Cell::rnn) return {opening(0, {}), {}};
    if (layer_.cell == Cell::gru) {
      const Operand reset = opening(1, {});
      const Operand candidate = activated(
          1, given(2) + (layer_.linear_before_reset ? reset * recalled(2, state.hidden).plus_any(reset_bias_)
                                                    : recalled(2, reset * state.hidden)));
      return {candidate + opening(0, {}) * (state.hidden - candidate), {}};
    }
    const Operand cell = opening(2, state.cell) * state.cell +
                         opening(0, state.cell) * activated(1, given(3) + recalled(3, state.hidden));
    return {opening(1, cell) * activated(2, cell), cell};
  }

 private:
  struct Gate {
    /// For all steps, one after the other.
    Operand from_data;
    Operand recurrence;
    Operand peephole;
  };

  [[nodiscard]] Operand activated(std::size_t which, const Operand& x) const {
    if (which >= layer_.activations.size())
      return x.apply(which == 0 && layer_.cell != Cell::rnn ? UnaryOp::sigmoid : UnaryOp::tanh);
    constexpr auto known =
        std::to_array<std::pair<std::string_view, UnaryOp>>({{"Sigmoid", UnaryOp::sigmoid},
                                                             {"Tanh", UnaryOp::tanh},
                                                             {"Relu", UnaryOp::relu},
                                                             {"Softsign", UnaryOp::softsign}});
    for (const auto& [name, op] : known) {
      if (name == layer_.activations[which]) return x.apply(op);
    }
    throw Decline("its activation is {}", layer_.activations[which]);
  }

  const Recurrent& layer_;
  Dim batch_;
  std::vector<Gate> gates_;
  Operand reset_bias_;
};

/// Past its length, a sequence keeps its state and gives zeros. An empty one ends in zeros.
Outcome step_by_step(const Site& at, const Recurrent& layer) {
  if (layer.direction == Direction::bidirectional || layer.clip || layer.couple_input_forget) return no_match;
  const std::vector inputs = recurrent_inputs(at, layer);
  const Operand x = inputs[0];
  const std::int64_t steps = fixed(x.dim(0), most_steps);
  const Dims dims{x.dim(1), inputs[slot::recurrence].dim(2)};
  const Cells cells{at, layer, inputs};
  const auto initial = [&](std::size_t place) {
    return inputs[place] ? reshaped_weights(at, inputs[place], dims) : filled(at, x.number(0), dims);
  };
  const Operand lengths = inputs[slot::lengths] ? inputs[slot::lengths].with_ones_after(1) : Operand{};
  const auto within = [&](std::int64_t time, const Operand& inside, const Operand& outside) {
    return lengths && inside ? (lengths > static_cast<double>(time)).choose(inside, outside) : inside;
  };
  Cells::State state{initial(slot::state), initial(slot::cell_state)};
  std::vector<Operand> outputs(static_cast<std::size_t>(steps));
  for (const std::int64_t step : counting(0, steps)) {
    const std::int64_t time = layer.direction == Direction::reverse ? steps - 1 - step : step;
    const Cells::State next = cells.after(time, state);
    nth(outputs, time) = within(time, next.hidden, x.number(0));
    state = {within(time, next.hidden, state.hidden), within(time, next.cell, state.cell)};
  }
  const auto last = [&](const Operand& each) {
    return each ? within(0, each, x.number(0)).reshape({1, dims[0], dims[1]}) : each;
  };
  return values_of(
      {concatenated(outputs, 0).reshape({steps, 1, dims[0], dims[1]}), last(state.hidden), last(state.cell)});
}

}  // namespace

std::span<const Rule> recurrent_alternatives() {
  static constexpr std::array all{rule<with_explicit_states>(), rule<each_direction>(),
                                  rule<reverse_as_forward>(), rule<step_by_step>()};
  return all;
}

}  // namespace strata::decomposition
