#include "transforms/support/size_code.hpp"

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::rewriting {
namespace {

/// Size code is followed for this many layers, which keeps the work linear.
constexpr std::size_t most_size_layers = 48;

bool is_unsettled(const ShapeMaterializer& materializer, const Value* value) {
  return value && value->producer() && is_size_code(*value->producer()) && !materializer.was_offered(*value);
}

bool reads_only_sizes(const Layer& layer) { return layer.descriptor().traits().use == DataUse::shape_only; }

/// The layers that keeping the value would keep, counted up to `enough`.
std::size_t own_cost(Rewriter& r, const Value* value, std::size_t enough) {
  const ShapeMaterializer& materializer = Sweep::of(r).materializer();
  if (!is_unsettled(materializer, value)) return 0;
  std::vector<const Layer*> layers{value->producer()};
  std::size_t measured = 0;
  enough = std::min(enough, most_size_layers);
  for (std::size_t next = 0; next < layers.size() && layers.size() < enough; ++next) {
    for (const Value* input : layers[next]->inputs()) {
      if (reads_only_sizes(*layers[next])) {
        measured += input->producer() && r.readers(input) == 1 ? 1 : 0;  // It is made only to be measured.
      } else if (is_unsettled(materializer, input) &&
                 std::ranges::find(layers, input->producer()) == layers.end()) {
        layers.push_back(input->producer());
      }
    }
  }
  return layers.size() + measured;
}

struct Alternative {
  Recipe recipe;
  std::size_t cost;
};

std::optional<Alternative> cheaper_plan(Rewriter& r, const Value& value) {
  const bool is_narrow = value.dtype() == DataType::int32;
  if ((value.dtype() != DataType::int64 && !is_narrow) || value.shape().rank() > 1) return std::nullopt;
  auto entries = known_integers(&value);
  if (!entries || entries->size() > 2 * limits::rank) return std::nullopt;
  auto recipe = Sweep::of(r).materializer().plan({*std::move(entries), value.shape().rank() == 0});
  if (!recipe) return std::nullopt;
  const std::size_t cost = recipe->cost() + (is_narrow ? 1 : 0);
  if (cost >= own_cost(r, &value, cost + 1)) return std::nullopt;
  return Alternative{*std::move(recipe), cost};
}

const Value* settled(Rewriter& r, const Value* value, std::size_t depth);

Values settled_inputs(Rewriter& r, const Layer& layer, std::size_t depth) {
  Values inputs;
  for (const Value* input : layer.inputs()) inputs.push_back(settled(r, input, depth));
  return inputs;
}

const Value* settled(Rewriter& r, const Value* value, std::size_t depth) {
  ShapeMaterializer& materializer = Sweep::of(r).materializer();
  if (!is_unsettled(materializer, value)) return value;
  const Layer& maker = *value->producer();
  if (const auto plan = cheaper_plan(r, *value)) {
    const Value* built = materializer.build(plan->recipe);
    value = value->dtype() == DataType::int64 ? built : r.add(Cast{value->dtype()}, {built});
  } else if (depth < most_size_layers && !reads_only_sizes(maker)) {
    const Values inputs = settled_inputs(r, maker, depth + 1);
    const auto slot = std::ranges::find(maker.outputs(), value) - maker.outputs().begin();
    if (!std::ranges::equal(inputs, maker.inputs()))
      value = r.add_copy(maker, inputs)[static_cast<std::size_t>(slot)];
  }
  materializer.offer(*value);
  return value;
}

}  // namespace

bool is_size_code(const Layer& layer) {
  const auto is_known_output = [](const Value* output) { return output && output->contents().is_complete(); };
  return std::ranges::all_of(layer.outputs(), is_known_output) && layer.subgraphs().empty();
}

std::size_t size_cost(Rewriter& r, const Value* value) {
  if (!is_unsettled(Sweep::of(r).materializer(), value)) return 0;
  const auto plan = cheaper_plan(r, *value);
  return plan ? plan->cost : own_cost(r, value, most_size_layers);
}

std::size_t size_cost(Rewriter& r, const Dims& entries) {
  if (std::ranges::all_of(entries, &Dim::is_constant)) return 0;
  const auto recipe = Sweep::of(r).materializer().plan({entries});
  return recipe ? recipe->cost() : Recipe::very_many;
}

Outcome cheapest_sizes(Rewriter& r, const Layer& root) {
  Sweep& sweep = Sweep::of(r);
  if (is_size_code(root)) {
    if (!sweep.makes_output(root)) return no_match;
    if (root.outputs().size() == 1) return settled(r, root.output(), 0);
  }
  const auto needs_work = [&](const Value* input) { return is_unsettled(sweep.materializer(), input); };
  if (std::ranges::none_of(root.inputs(), needs_work)) return no_match;
  const Values inputs = settled_inputs(r, root, 0);
  return std::ranges::equal(inputs, root.inputs()) ? no_match : r.add_copy(root, inputs);
}

}  // namespace strata::rewriting
