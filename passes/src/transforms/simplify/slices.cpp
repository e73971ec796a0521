// Slices: fewer of them, with bounds that need no size code.

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/cuts.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

constexpr std::int64_t open_end = std::numeric_limits<std::int64_t>::max();
/// Each slice looks at all its siblings, so their number is bounded.
constexpr std::size_t most_siblings = 128;

/// A number that means the same place on an axis of this size, or else the bound itself.
Dim plain_bound(const Dim& bound, const Dim& size) {
  if (bound.is_constant()) return bound;
  if (surely_at_least(bound, size)) return open_end;
  const Dim from_end = bound - size;
  return from_end.is_constant() && surely_at_least(bound, 0) ? from_end : bound;
}

/// The cuts that change anything, with plain bounds.
std::vector<Cut> lean_cuts(std::vector<Cut> cuts, const Layer& slice) {
  const Shape& from = slice.input(0)->shape();
  std::erase_if(cuts, [&](const Cut& cut) {
    return cut.step == 1 && surely_equal(from[cut.axis], slice.output()->shape()[cut.axis]);
  });
  for (Cut& cut : cuts) {
    if (cut.step > 0)
      cut = {cut.axis, plain_bound(cut.start, from[cut.axis]), plain_bound(cut.end, from[cut.axis]),
             cut.step};
  }
  return cuts;
}

/// The cuts of the inner slice and then these, unless they meet on an axis whose size is not a number.
std::optional<std::vector<Cut>> after(const Layer& inner, const std::vector<Cut>& cuts, const Shape& result) {
  auto all = cuts_of(inner);
  for (std::size_t i = 0; all && i < cuts.size(); ++i) {
    const Cut& second = cuts[i];
    const auto first = std::ranges::find(*all, second.axis, &Cut::axis);
    if (first == all->end()) {
      all->push_back(second);
      continue;
    }
    const Dim step = Dim{first->step} * second.step;
    const Dim start = first_place(*first, inner.input(0)->shape()[second.axis]) +
                      first_place(second, inner.output()->shape()[second.axis]) * first->step;
    const Dim end = start + result[second.axis] * step;
    if (first->step < 0 || second.step < 0 || !start.is_constant() || !end.is_constant() ||
        !step.is_constant())
      return std::nullopt;
    *first = {second.axis, start, end, *step.constant()};
  }
  return all;
}

/// The inputs of a `Slice`.
struct CutLists {
  explicit CutLists(const std::vector<Cut>& cuts) {
    for (const auto& [axis, start, end, step] : cuts) {
      starts.push_back(start);
      ends.push_back(end);
      axes.emplace_back(static_cast<std::int64_t>(axis));
      steps.emplace_back(step);
    }
  }

  [[nodiscard]] std::size_t cost(Rewriter& r) const { return 1 + r.cost(starts) + r.cost(ends); }

  const Value* add(Rewriter& r, const Value* data) const {
    Values inputs{data, r.integers(starts), r.integers(ends), r.integers(axes)};
    if (!std::ranges::all_of(steps, is_one)) inputs.push_back(r.integers(steps));
    return r.add(Slice{}, inputs);
  }

  Dims starts;
  Dims ends;
  Dims axes;
  Dims steps;
};

/// The places at which the readers of a value cut an axis, if their stretches tile it.
std::optional<Ints> tiling(const Value& value, std::size_t axis, std::int64_t size) {
  std::vector<std::pair<std::int64_t, std::int64_t>> stretches;
  for (const Layer* reader : value.consumers()) {
    // The original's types may rest on more than this sweep's, so a bound that is a formula proves nothing.
    const auto stretch = known_numbers_in(reader->input(2)) ? stretch_of(*reader) : std::nullopt;
    if (stretch && reader->input(0) == &value && stretch->axis == axis && stretch->first.is_constant() &&
        stretch->end.is_constant())
      stretches.emplace_back(*stretch->first.constant(), *stretch->end.constant());
  }
  std::ranges::sort(stretches);
  Ints edges{0};
  for (const auto& [first, end] : stretches) {
    if (first == edges.back() && end > first) edges.push_back(end);
  }
  return edges.size() > 2 && edges.back() == size ? std::optional{edges} : std::nullopt;
}

/// Whether all readers of the value are slices, which could each do without it.
bool is_only_sliced(Rewriter& r, const Value& value) {
  const Value* original = r.original_of(value);
  const auto is_slice = [](const Layer* reader) { return reader->as<Slice>() != nullptr; };
  return r.readers(&value) == 1 || (original && r.readers(&value) <= original->consumers().size() &&
                                    original->consumers().size() <= most_siblings &&
                                    std::ranges::all_of(original->consumers(), is_slice));
}

bool drops_axis(const Layer& view, std::size_t axis) {
  Dims dims = view.input(0)->shape().to_dims();
  if (!is_view(view) || axis >= dims.size() || dims[axis] != 1) return false;
  dims.erase(dims.begin() + static_cast<std::ptrdiff_t>(axis));
  return same_dims(dims, view.output()->shape());
}

/// The part that the value is of a `Split` all of whose parts are only read to drop that axis.
std::optional<Stretch> squeezed_part(Rewriter& r, const Value& value) {
  const Layer& split = *value.producer();
  const Layer* original = made_by<Split>(r.original_of(value));
  const auto axis = only_axis(split);
  const auto is_squeezed = [&](const Value* part) {
    return part && part->consumers().size() == 1 && drops_axis(*part->consumers().front(), *axis);
  };
  const auto is_thin = [&](const Value* part) { return part && part->shape()[*axis] == 1; };
  if (!original || !axis || split.outputs().size() > most_siblings ||
      !std::ranges::all_of(split.outputs(), is_thin) ||
      !std::ranges::all_of(original->outputs(), is_squeezed))
    return std::nullopt;
  const auto place = std::ranges::find(split.outputs(), &value) - split.outputs().begin();
  return Stretch{*axis, place, place + 1};
}

Outcome simpler_slice(Rewriter& r, const Layer& root) {
  const auto stated = cuts_of(root);
  if (!stated) return no_match;
  const Value* data = root.input(0);
  const std::vector<Cut> cuts = lean_cuts(*stated, root);
  if (cuts.empty()) return data;
  if (computes_sizes(root)) return no_match;
  const Layer* inner = made_by<Slice>(data) && is_only_sliced(r, *data) ? data->producer() : nullptr;
  if (const auto both = inner ? after(*inner, cuts, root.output()->shape()) : std::nullopt) {
    if (const CutLists lists{*both}; lists.cost(r) <= move_cost(r, root))
      return lists.add(r, inner->input(0));
  }
  if (cuts == *stated) return no_match;
  const CutLists lists{cuts};
  return lists.cost(r) <= move_cost(r, root) ? lists.add(r, data) : no_match;
}

/// A slice is a part of a `Split`. That pays if its siblings, which ask for an equal `Split`, are the others.
/// The sweep has yet to reach those, so the original graph tells where to cut.
Outcome slices_as_split(Rewriter& r, const Layer& root) {
  const Value* data = root.input(0);
  const Value* original = r.original_of(*data);
  if (!original || original->consumers().size() < 2 || original->consumers().size() > most_siblings ||
      !r.merges() || computes_sizes(root))
    return no_match;
  const auto stretch = stretch_of(root);
  const auto size = stretch ? data->shape()[stretch->axis].constant() : std::nullopt;
  const auto edges = size ? tiling(*original, stretch->axis, *size) : std::nullopt;
  if (!edges) return no_match;
  Dims sizes;
  std::optional<std::size_t> own;
  for (std::size_t part = 0; part + 1 < edges->size(); ++part) {
    if (stretch->first == (*edges)[part] && stretch->end == (*edges)[part + 1]) own = part;
    sizes.emplace_back((*edges)[part + 1] - (*edges)[part]);
  }
  if (!own) return no_match;
  return r.add(Split{static_cast<std::int64_t>(stretch->axis)}, {data, r.integers(sizes)},
               sizes.size())[*own];
}

/// One place of an axis, without the axis, is a `Gather` of that index.
Outcome squeezed_slice(Rewriter& r, const Layer& root) {
  const Value* part = root.input(0);
  const auto stretch = made_by<Split>(part)            ? squeezed_part(r, *part)
                       : private_maker<Slice>(r, part) ? stretch_of(*part->producer())
                                                       : std::nullopt;
  if (!stretch || !drops_axis(root, stretch->axis) || computes_sizes(root)) return no_match;
  const Value* data = part->producer()->input(0);
  const Dim index =
      stretch->first.is_constant() ? stretch->first : stretch->first - data->shape()[stretch->axis];
  if (!index.is_constant()) return no_match;
  return r.add(Gather{static_cast<std::int64_t>(stretch->axis)}, {data, r.integer(index)});
}

}  // namespace

Patterns slice_rewrites() {
  return {
      on<Slice>("slices", simpler_slice),
      on<Slice>("split", slices_as_split),
      on<Reshape, Flatten, Squeeze>("gather", squeezed_slice),
  };
}

}  // namespace strata::rewriting
