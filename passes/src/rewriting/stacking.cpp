#include "rewriting/stacking.hpp"

#include <algorithm>

#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/sequences.hpp"

namespace strata::rewriting {
namespace {

std::optional<std::int64_t> only_number(const Value* value) {
  const auto integers = known_integers(value);
  return integers && integers->size() == 1 ? integers->front().constant() : std::nullopt;
}

/// Whether all that the layer does is to insert this axis, counted in its output.
bool inserts_axis(const Layer& layer, std::int64_t axis) {
  if (!layer.as<ExpandDims>() && !layer.as<Reshape>()) return false;
  if (layer.as<ExpandDims>() && only_number(layer.input(1)) == axis) return true;
  const Shape& before = layer.input(0)->shape();
  const Shape& after = layer.output()->shape();
  const auto rank = std::ssize(after.dims());
  if (!before.has_rank() || after.rank() != before.rank() + 1 || axis < -rank || axis >= rank) return false;
  Dims expanded = before.to_dims();
  expanded.insert(expanded.begin() + (axis < 0 ? axis + rank : axis), 1);
  return std::ranges::equal(expanded, after, surely_equal);
}

/// The items of a sequence that was made, and then changed only at fixed positions.
std::optional<std::vector<Operand>> items_of(const Plan& plan, const Value* sequence) {
  std::vector<const Layer*> edits;
  const Layer* layer = plan.producer(sequence);
  for (; layer && (layer->as<SequenceInsert>() || layer->as<SequenceErase>());
       layer = plan.producer(layer->input(0))) {
    if (edits.size() == limits::contents) return std::nullopt;
    edits.push_back(layer);
  }
  if (!layer || !layer->as<MakeSequence>() || layer->inputs().size() > limits::contents) return std::nullopt;

  std::vector<Operand> items(layer->inputs().begin(), layer->inputs().end());
  std::ranges::reverse(edits);
  for (const Layer* edit : edits) {
    const bool inserts = edit->as<SequenceInsert>() != nullptr;
    const std::int64_t last = std::ssize(items) - (inserts ? 0 : 1);
    const Value* given = edit->input(inserts ? 2 : 1);
    const auto position = given ? only_number(given) : last;
    if (!position || *position < -std::ssize(items) || *position > last) return std::nullopt;
    const auto place = (*position < 0 ? items.end() : items.begin()) + *position;
    inserts ? items.insert(place, edit->input(1)) : items.erase(place);
  }
  return items;
}

}  // namespace

std::optional<Step> recognize_stack(const Plan& plan, const Layer& layer) {
  if (const auto* join = layer.as<ConcatFromSequence>()) {
    auto items = items_of(plan, layer.input(0));
    if (!items || items->empty()) return std::nullopt;
    return Step{join->new_axis ? Descriptor{Stack{join->axis}} : Concat{join->axis}, *std::move(items)};
  }
  const auto* concat = layer.as<Concat>();
  if (!concat) return std::nullopt;
  std::vector<Operand> parts;
  for (const Value* input : layer.inputs()) {
    const Layer* producer = plan.producer(input);
    if (!producer || !inserts_axis(*producer, concat->axis)) return std::nullopt;
    parts.emplace_back(producer->input(0));
  }
  return Step{Stack{concat->axis}, std::move(parts)};
}

}  // namespace strata::rewriting
