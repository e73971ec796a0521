#include <algorithm>

#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/sequences.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/recognition.hpp"

namespace strata::rewriting {
namespace {

/// Whether all that the layer does is to insert this axis, counted in its output.
bool inserts_axis(const Layer& layer, std::int64_t axis) {
  if (!layer.as<ExpandDims>() && !layer.as<Reshape>()) return false;
  if (layer.as<ExpandDims>() && only_integer(layer.input(1)) == axis) return true;
  const Shape& before = layer.input(0)->shape();
  const Shape& after = layer.output()->shape();
  const auto rank = std::ssize(after.dims());
  if (!before.has_rank() || after.rank() != before.rank() + 1 || axis < -rank || axis >= rank) return false;
  Dims expanded = before.to_dims();
  expanded.insert(expanded.begin() + (axis < 0 ? axis + rank : axis), 1);
  return std::ranges::equal(expanded, after, surely_equal);
}

}  // namespace

std::optional<Values> items_of(const Value* sequence) {
  std::vector<const Layer*> edits;
  const Layer* layer = sequence->producer();
  for (; layer && (layer->as<SequenceInsert>() || layer->as<SequenceErase>());
       layer = layer->input(0)->producer()) {
    if (edits.size() == limits::contents) return std::nullopt;
    edits.push_back(layer);
  }
  if (!layer || !layer->as<MakeSequence>() || layer->inputs().size() > limits::contents) return std::nullopt;

  Values items(layer->inputs().begin(), layer->inputs().end());
  std::ranges::reverse(edits);
  for (const Layer* edit : edits) {
    const bool inserts = edit->as<SequenceInsert>() != nullptr;
    const std::int64_t last = std::ssize(items) - (inserts ? 0 : 1);
    const Value* given = edit->input(inserts ? 2 : 1);
    const auto position = given ? only_integer(given) : last;
    if (!position || *position < -std::ssize(items) || *position > last) return std::nullopt;
    const auto place = (*position < 0 ? items.end() : items.begin()) + *position;
    inserts ? items.insert(place, edit->input(1)) : items.erase(place);
  }
  return items;
}

Outcome join_of_known_items(Rewriter& r, const Layer& root) {
  const ConcatFromSequence& join = *root.as<ConcatFromSequence>();
  const auto items = items_of(root.input(0));
  if (!items || items->empty()) return no_match;
  return r.add(join.new_axis ? Descriptor{Stack{join.axis}} : Concat{join.axis}, *items);
}

Outcome stack_of_expanded(Rewriter& r, const Layer& root) {
  const std::int64_t axis = root.as<Concat>()->axis;
  Values parts;
  for (const Value* input : root.inputs()) {
    if (!input->producer() || !inserts_axis(*input->producer(), axis)) return no_match;
    parts.push_back(input->producer()->input(0));
  }
  return r.add(Stack{axis}, parts);
}

}  // namespace strata::rewriting
