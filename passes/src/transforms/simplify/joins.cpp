// Joins, and what takes them apart again.

#include <utility>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/sequences.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/cuts.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/recognition.hpp"

namespace strata::rewriting {
namespace {

/// A chain of joins becomes joins of this many, so that the work stays linear.
constexpr std::size_t most_parts = 256;

/// How many of the values, from the first, are all parts of one `Split` along the axis, in order.
std::size_t whole_split(std::span<const Value* const> values, std::size_t axis) {
  const Layer* split = made_by<Split>(values.front());
  if (!split || split->outputs().size() > values.size()) return 0;
  const bool is_whole = std::ranges::equal(split->outputs(), values.first(split->outputs().size()));
  return is_whole && only_axis(*split) == axis ? split->outputs().size() : 0;
}

std::optional<Stretch> gathered_stretch(const Layer& gather) {
  const auto axis = only_axis(gather);
  const auto index = is_single(gather.input(1)->shape()) ? known_numbers_in(gather.input(1)) : std::nullopt;
  if (!axis || !index) return std::nullopt;
  const Dim first = index->front() < 0 ? gather.input(0)->shape()[*axis] + index->front() : index->front();
  return Stretch{*axis, first, first + 1};
}

/// A `Concat` takes the parts of one before it, needs no empty ones, and undoes a `Split`.
Outcome simpler_concat(Rewriter& r, const Layer& root) {
  const auto axis = only_axis(root);
  if (!axis || computes_sizes(root)) return no_match;
  const auto can_open = [&](const Value* joined) {
    const std::size_t reads = r.readers(joined);
    return root.inputs().size() + reads * joined->producer()->inputs().size() <= most_parts &&
           std::cmp_equal(reads, std::ranges::count(root.inputs(), joined));
  };
  Values parts;
  for (std::span rest = root.inputs(); !rest.empty();) {
    const Value* part = rest.front();
    const Layer* inner = made_by<Concat>(part);
    const std::size_t split = whole_split(rest, *axis);
    if (split > 0) {
      parts.push_back(part->producer()->input(0));
    } else if (inner && only_axis(*inner) == axis && can_open(part)) {
      parts.insert(parts.end(), inner->inputs().begin(), inner->inputs().end());
    } else if (part->shape().rank() <= *axis || part->shape()[*axis] != 0) {
      parts.push_back(part);
    }
    rest = rest.subspan(std::max<std::size_t>(split, 1));
  }
  return parts.empty() || std::ranges::equal(parts, root.inputs()) ? no_match : r.add_copy(root, parts);
}

/// What is cut from a `Concat` where one part begins and ends is that part.
Outcome part_of_concat(Rewriter& r, const Layer& root) {
  const Layer* concat = made_by<Concat>(root.input(0));
  if (!concat || concat->inputs().size() > most_parts || computes_sizes(root)) return no_match;
  const auto stretch = root.as<Gather>() ? gathered_stretch(root) : stretch_of(root);
  if (!stretch || only_axis(*concat) != stretch->axis) return no_match;
  Dim first = 0;
  for (const Value* part : concat->inputs()) {
    if (part->shape().rank() != concat->output()->shape().rank()) break;
    const Dim end = first + part->shape()[stretch->axis];
    if (surely_equal(first, stretch->first) && surely_equal(end, stretch->end)) {
      const ViewPlan view{r, part->shape(), root.output()->shape().to_dims()};
      return view.cost() <= 1 ? view.add(part) : no_match;
    }
    first = end;
  }
  return no_match;
}

/// A sequence whose items are known values need not be made to take one out, or to join them.
Outcome known_items(Rewriter& r, const Layer& root) {
  const auto items = items_of(root.input(0));
  if (!items || items->empty()) return no_match;
  if (const auto* join = root.as<ConcatFromSequence>())
    return join->new_axis ? no_match : r.add(Concat{join->axis}, *items);
  const auto position = known_numbers_in(root.input(1));
  const std::int64_t count = std::ssize(*items);
  if (!position || position->size() != 1 || position->front() < -count || position->front() >= count)
    return no_match;
  return (*items)[static_cast<std::size_t>((position->front() + count) % count)];
}

}  // namespace

Patterns join_rewrites() {
  return {
      on<Slice, Gather>("slices", part_of_concat),
      on<Concat>("concats", simpler_concat),
      on<SequenceAt, ConcatFromSequence>("sequences", known_items),
  };
}

}  // namespace strata::rewriting
