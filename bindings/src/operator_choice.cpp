#include "strata/bindings/operator_choice.hpp"

#include <algorithm>

namespace strata::bindings {
namespace {

bool arrange(Values& slots, const std::vector<std::size_t>& places) {
  if (places.empty()) return true;
  Values arranged;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot]) continue;
    if (slot >= places.size() || places[slot] == omitted) return false;
    arranged.resize(std::max(arranged.size(), places[slot] + 1));
    arranged[places[slot]] = slots[slot];
  }
  slots = std::move(arranged);
  return true;
}

void trim(Values& slots, std::size_t kept) {
  while (slots.size() > kept && !slots.back()) slots.pop_back();
}

}  // namespace

bool OperatorChoice::arrange_inputs(Values& slots) const {
  for (const HeldInput& input : wiring.held) slots[input.slot] = nullptr;
  if (!arrange(slots, wiring.inputs)) return false;
  if (!form) return true;
  trim(slots, form->least_inputs);
  slots.resize(std::max(slots.size(), form->least_inputs));
  return slots.size() <= form->most_inputs;
}

bool OperatorChoice::arrange_outputs(Values& slots) const {
  if (!arrange(slots, wiring.outputs)) return false;
  if (!form) return true;
  trim(slots, form->most_outputs);
  slots.resize(std::max({slots.size(), form->least_outputs, wiring.named_outputs}));
  return slots.size() <= form->most_outputs;
}

bool OperatorChoice::needs_output(std::size_t slot) const {
  return slot < wiring.named_outputs ||
         (form && slot < form->outputs.size() && !form->outputs[slot].optional);
}

std::size_t captures_of(const Layer& layer) {
  const std::size_t* captures = layer.subgraphs().empty() ? nullptr : layer.descriptor().traits().captures;
  return captures ? *captures : 0;
}

std::span<const Value* const> operands_of(const Layer& layer) {
  return layer.inputs().first(layer.inputs().size() - captures_of(layer));
}

}  // namespace strata::bindings
