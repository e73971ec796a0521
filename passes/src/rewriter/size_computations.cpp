// A size computation is a layer whose outputs the rules know element by element, as formulas in sizes. It is
// left alone until another layer reads it. That reader keeps it, or gets the materializer's plan if that adds
// fewer layers. Either way the result is then at hand for later readers, at no cost.

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/resolved.hpp"

namespace strata {
namespace rewriting {
namespace {

/// Size computations are followed for this many layers, which keeps the work linear.
constexpr std::size_t most_size_layers = 48;

bool reads_only_sizes(const Layer& layer) { return layer.descriptor().traits().use == DataUse::shape_only; }

/// Chooses between the size computations that a graph has, and plans for them.
struct SizeChooser {
  struct Alternative {
    Recipe recipe;
    std::size_t cost;
  };

  [[nodiscard]] bool is_unsettled(const Value* value) const {
    return value && value->producer() && computes_sizes(*value->producer()) &&
           !materializer.was_offered(*value);
  }

  /// The layers that keeping the value would keep.
  [[nodiscard]] std::size_t own_cost(const Value& value) const {
    std::vector<const Layer*> layers{value.producer()};
    std::size_t measured = 0;
    for (std::size_t next = 0; next < layers.size() && layers.size() < most_size_layers; ++next) {
      for (const Value* input : layers[next]->inputs()) {
        if (reads_only_sizes(*layers[next])) {
          measured += input->producer() && r.readers(input) == 1 ? 1 : 0;  // It is made only to be measured.
        } else if (is_unsettled(input) && std::ranges::find(layers, input->producer()) == layers.end()) {
          layers.push_back(input->producer());
        }
      }
    }
    return layers.size() + measured;
  }

  [[nodiscard]] std::optional<Alternative> cheaper_plan(const Value& value, std::size_t own) const {
    const bool is_narrow = value.dtype() == DataType::int32;
    if ((value.dtype() != DataType::int64 && !is_narrow) || value.shape().rank() > 1) return std::nullopt;
    auto entries = known_integers(&value);
    if (!entries || entries->size() > 2 * limits::rank) return std::nullopt;
    const std::size_t casts = is_narrow ? 1 : 0;
    auto recipe = materializer.plan({*std::move(entries), value.shape().rank() == 0}, own - casts);
    if (!recipe) return std::nullopt;
    const std::size_t cost = recipe->cost() + casts;
    return Alternative{*std::move(recipe), cost};
  }

  [[nodiscard]] Values settled_inputs(const Layer& layer, std::size_t depth) const {
    Values inputs;
    for (const Value* input : layer.inputs()) inputs.push_back(settled(input, depth));
    return inputs;
  }

  [[nodiscard]] const Value* settled(const Value* value, std::size_t depth) const {
    if (!is_unsettled(value)) return value;
    const Layer& maker = *value->producer();
    if (const auto plan = cheaper_plan(*value, own_cost(*value))) {
      const Value* built = materializer.build(plan->recipe);
      value = value->dtype() == DataType::int64 ? built : r.add(Cast{value->dtype()}, {built});
    } else if (depth < most_size_layers && !reads_only_sizes(maker)) {
      const Values inputs = settled_inputs(maker, depth + 1);
      const auto slot = std::ranges::find(maker.outputs(), value) - maker.outputs().begin();
      if (!std::ranges::equal(inputs, maker.inputs()))
        value = r.add_copy(maker, inputs)[static_cast<std::size_t>(slot)];
    }
    materializer.offer(*value);
    return value;
  }

  Rewriter& r;
  ShapeMaterializer& materializer;
};

}  // namespace
}  // namespace rewriting

bool computes_sizes(const Layer& layer) {
  const auto is_known_output = [](const Value* output) { return output && output->contents().is_complete(); };
  return std::ranges::all_of(layer.outputs(), is_known_output) && layer.subgraphs().empty();
}

std::size_t Rewriter::cost(const Value* sizes) {
  const rewriting::SizeChooser chooser{*this, sweep_.materializer()};
  if (!chooser.is_unsettled(sizes)) return 0;
  const std::size_t own = chooser.own_cost(*sizes);
  const auto plan = chooser.cheaper_plan(*sizes, own);
  return plan ? plan->cost : own;
}

std::size_t Rewriter::cost(const Dims& entries) {
  if (std::ranges::all_of(entries, &Dim::is_constant)) return 0;
  const auto recipe = sweep_.materializer().plan({entries});
  return recipe ? recipe->cost() : impossible;
}

Pattern size_computations() {
  return on_any("sizes", [](Rewriter& r, const Layer& root) -> Outcome {
    const rewriting::SizeChooser chooser{r, r.sweep_.materializer()};
    if (computes_sizes(root)) {
      if (!r.sweep_.makes_output(root)) return no_match;
      if (root.outputs().size() == 1) return chooser.settled(root.output(), 0);
    }
    if (std::ranges::none_of(root.inputs(), [&](const Value* input) { return chooser.is_unsettled(input); }))
      return no_match;
    const Values inputs = chooser.settled_inputs(root, 0);
    return std::ranges::equal(inputs, root.inputs()) ? no_match : r.add_copy(root, inputs);
  });
}

}  // namespace strata
