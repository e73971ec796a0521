#include "strata/passes/history.hpp"

#include <algorithm>
#include <set>

#include "strata/layers/opaque.hpp"

namespace strata {
namespace {

/// A size in a value: a dim of its shape or, with no axis, one of its elements or of its items' dims.
struct SizePlace {
  const Value* value;
  std::optional<std::size_t> axis;
  Dim dim;
};

using SizePlaces = std::vector<SizePlace>;

void add_contents(SizePlaces& places, const Value* value) {
  if (value->role() == Role::constant) return;
  const auto add = [&](const Dim& dim) {
    if (dim.is_known() && !dim.is_constant()) places.push_back({value, std::nullopt, dim});
    return dim;
  };
  static_cast<void>(value->contents().map_dims(add));
  if (!value->type().is_tensor()) std::ranges::for_each(value->type().innermost().shape(), add);
}

/// The sizes that a layer reads. Those on the same axis, counted from the end, go first; then elements.
SizePlaces sources_of(const SizePlace& place) {
  SizePlaces aligned;
  SizePlaces elements;
  SizePlaces others;
  for (const Value* input : place.value->producer()->inputs()) {
    if (!input) continue;
    add_contents(elements, input);
    const Shape& shape = input->shape();
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
      const bool is_aligned = place.axis && shape.rank() - axis == place.value->shape().rank() - *place.axis;
      (is_aligned ? aligned : others).push_back({input, axis, shape[axis]});
    }
  }
  aligned.insert(aligned.end(), elements.begin(), elements.end());
  aligned.insert(aligned.end(), others.begin(), others.end());
  return aligned;
}

bool speaks_of(const Dim& dim, const Symbol& symbol) {
  return std::ranges::any_of(dim.symbols(), [&](const Symbol* each) { return each->name == symbol.name; });
}

/// The same formula if the layer reads it; else, for each symbol, the first size that brings it.
SizePlaces formula_sources(const SizePlace& place) {
  const SizePlaces sources = sources_of(place);
  if (const auto same = std::ranges::find(sources, place.dim, &SizePlace::dim); same != sources.end())
    return {*same};
  SizePlaces chosen;
  for (const Symbol* symbol : place.dim.symbols()) {
    const auto brings = [&](const SizePlace& source) { return speaks_of(source.dim, *symbol); };
    const auto source = std::ranges::find_if(sources, brings);
    if (source != sources.end() && std::ranges::none_of(chosen, brings)) chosen.push_back(*source);
  }
  return chosen;
}

bool only_moves_axes(const Shape& from, const Shape& to) {
  const auto without_ones = [](const Shape& shape) {
    Dims dims = shape.to_dims();
    std::erase(dims, 1);
    return dims;
  };
  return std::ranges::is_permutation(without_ones(from), without_ones(to));
}

/// Equal numbers may be a coincidence, so one is followed only where its axis plainly stays or moves.
SizePlaces number_sources(const SizePlace& place) {
  const Shape& shape = place.value->shape();
  for (const Value* input : place.value->producer()->inputs()) {
    if (!input || input->role() == Role::constant) continue;
    const Shape& from = input->shape();
    const bool stays = from.rank() == shape.rank() && from[*place.axis] == place.dim;
    if (place.dim != 1 && from != shape && std::ranges::count(from, place.dim) == 1 &&
        only_moves_axes(from, shape)) {
      const auto axis = std::ranges::find(from, place.dim) - from.begin();
      return {{input, static_cast<std::size_t>(axis), place.dim}};
    }
    if (stays) return {{input, place.axis, place.dim}};
  }
  return {};
}

}  // namespace

std::vector<HistoryStep> history_of(const Value& value, std::size_t axis) {
  const auto position = [](const HistoryStep& step) {
    return std::pair{step.value->producer() ? step.value->producer()->index() + 1 : 0, step.value->index()};
  };
  std::vector<HistoryStep> steps;
  std::set<std::pair<const Value*, std::string>> seen;
  for (SizePlaces open{{&value, axis, value.shape()[axis]}}; !open.empty();) {
    const SizePlace place = std::move(open.back());
    open.pop_back();
    if (!seen.emplace(place.value, to_string(place.dim)).second) continue;
    const SizePlaces sources = !place.value->producer()  ? SizePlaces{}
                               : place.dim.is_constant() ? number_sources(place)
                                                         : formula_sources(place);
    if (sources.empty() || sources.front().dim != place.dim) steps.push_back({place.value, place.dim});
    open.insert(open.end(), sources.begin(), sources.end());
  }
  std::ranges::stable_sort(steps, {}, position);
  // A size that is lost and comes back, as by padding and cropping, counts where it first arose.
  std::set<std::string> named;
  std::erase_if(steps, [&](const HistoryStep& step) { return !named.insert(to_string(step.dim)).second; });
  const auto last = std::ranges::find(steps, value.shape()[axis], &HistoryStep::dim);
  if (last != steps.end()) steps.erase(last + 1, steps.end());
  return steps;
}

const Value& first_unknown(const Value& value) {
  const Value* first = &value;
  while (first->producer() && !first->producer()->as<Opaque>()) {
    const Layer* layer = first->producer();
    // In a faulty graph, a layer may read its own results.
    const auto is_unknown = [&](const Value* input) {
      if (!input) return false;
      return input->producer() ? input->deferred() && input->producer()->index() < layer->index()
                               : !input->type().innermost().shape().has_rank();
    };
    const auto input = std::ranges::find_if(layer->inputs(), is_unknown);
    if (input == layer->inputs().end()) break;
    first = *input;
  }
  return *first;
}

}  // namespace strata
