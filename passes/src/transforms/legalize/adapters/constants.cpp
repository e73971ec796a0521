// What follows from constants is computed beforehand if the target needs that, though the file grows.

#include <algorithm>
#include <map>

#include "strata/passes/tensors.hpp"
#include "transforms/legalize/adapters/adapters.hpp"

namespace strata::adaptation {
namespace {

constexpr std::int64_t most_computed_bytes = std::int64_t{256} << 20U;
constexpr std::size_t most_computed_values = 32;

/// Computes a value, and those before it that were too large to fold.
class Computation {
 public:
  std::optional<Tensor> of(const Value& value) {
    if (value.role() == Role::constant) return *value.tensor();
    if (const auto found = done_.find(&value); found != done_.end()) return found->second;
    const Layer* layer = value.producer();
    if (!layer || value.depends_on_data() || !layer->subgraphs().empty() ||
        done_.size() == most_computed_values || constant_bytes(value.type()) > most_computed_bytes)
      return std::nullopt;
    std::optional<Tensor>& result = done_[&value];
    Graph alone;
    Values inputs;
    for (const Value* input : layer->inputs()) {
      const auto tensor = input ? of(*input) : std::nullopt;
      if (input && !tensor) return std::nullopt;
      inputs.push_back(tensor ? alone.add_constant(text("input{}", inputs.size()), *tensor) : nullptr);
    }
    Strings outputs;
    while (outputs.size() < layer->outputs().size()) outputs.push_back(text("output{}", outputs.size()));
    const Layer& copy = *alone.add_layer(layer->descriptor(), inputs, outputs);
    const auto slot = std::ranges::find(layer->outputs(), &value) - layer->outputs().begin();
    if (!alone.infer() || !can_evaluate(copy)) return std::nullopt;
    if (const std::vector<Tensor> all = evaluate(copy); !all.empty())
      result = all.at(static_cast<std::size_t>(slot));
    return result;
  }

 private:
  std::map<const Value*, std::optional<Tensor>> done_;
};

}  // namespace

Outcome computed(const Site& at) {
  Values constants;
  for (const Value* output : at.layer.outputs()) {
    const auto tensor = output ? Computation{}.of(*output) : std::nullopt;
    if (output && !tensor) return no_match;
    constants.push_back(tensor ? at.r.constant(*tensor) : nullptr);
  }
  return constants;
}

Outcome with_computed_operands(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  for (Operand& input : inputs) {
    if (!input || input.value()->role() != Role::computed) continue;
    if (const auto tensor = Computation{}.of(*input.value())) input = at.constant(*tensor);
  }
  return at.replace_by(at.layer.descriptor(), inputs);
}

}  // namespace strata::adaptation
