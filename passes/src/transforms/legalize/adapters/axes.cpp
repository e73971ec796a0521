// A layer on other axes: neighbours are merged, axes of size 1 come and go, or their order changes.

#include <algorithm>

#include "strata/layers/independent_axes.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/support/arrangement.hpp"
#include "transforms/support/data_movement.hpp"

namespace strata::adaptation {
namespace {

using rewriting::permuted;

/// For each new axis, the old ones that it holds. One that holds none has size 1.
using Groups = std::vector<Ints>;

Dims grouped(const Dims& dims, const Groups& groups) {
  Dims merged;
  for (const Ints& group : groups) merged.push_back(product(permuted(dims, group)));
  return merged;
}

/// The operands of a layer that share their axes, lined up.
struct Frame {
  /// The size of each axis, as the operands have it unless they are broadcast.
  Dims dims;
  /// The dims of each such operand, by its slot.
  std::vector<std::pair<std::size_t, Dims>> operands{};
  /// The axes along which the layer treats all places alike.
  Ints free{};
  /// Whether further axes go at the end, since the first ones have a meaning.
  bool grows_at_end = false;

  [[nodiscard]] bool is_free(const Ints& group) const {
    return std::ranges::all_of(group, [&](std::int64_t axis) { return std::ranges::count(free, axis) > 0; });
  }

  /// Each operand must have all of the axes, or be broadcast along all.
  [[nodiscard]] bool can_merge(const Ints& group) const {
    const Dims whole = permuted(dims, group);
    return is_free(group) && std::ranges::all_of(operands, [&](const auto& operand) {
             const Dims own = permuted(operand.second, group);
             return own == whole || product(own) == 1;
           });
  }

  [[nodiscard]] bool can_drop(const Ints& group) const {
    return product(permuted(dims, group)) == 1 && can_merge(group);
  }
};

/// A vector is a matrix of one row, or of one column. Against one matrix, rows are as good as batches.
std::optional<Frame> frame_of_product(const Site& at, const MatMul& layer) {
  if (layer.transpose_batch_a || layer.transpose_batch_b || at.layer.inputs().size() > 2) return std::nullopt;
  Dims a = at.input(0).dims();
  Dims b = at.input(1).dims();
  if (std::min(a.size(), b.size()) == 1 && (layer.transpose_a || layer.transpose_b)) return std::nullopt;
  if (b.size() == 2 && !layer.transpose_a) return Frame{a, {{0, a}}, counting(0, std::ssize(a) - 1)};
  if (b.size() == 1) b.emplace_back(1);
  const std::size_t rank = std::max(a.size(), b.size());
  a.insert(a.begin(), rank - a.size(), 1);
  b.insert(b.begin(), rank - b.size(), 1);
  Dims dims = at.output().dims();
  dims.resize(rank, 1);
  return Frame{dims, {{0, a}, {1, b}}, counting(0, std::ssize(a) - 2)};
}

bool normalizes_channels(const Layer& layer) {
  if (const auto* norm = layer.as<BatchNorm>()) return norm->spatial;
  const auto* norm = layer.as<GroupNorm>();
  return norm && norm->layout == Layout::channels_first && layer.inputs().size() == 3;
}

/// Whether the layer's other inputs hold for any number of axes in front of those that it works along.
bool has_leading_axes(const Layer& layer) {
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.use == DataUse::along_axes && traits.quantized_operands) {
    // Scales for blocks have the rank of the data.
    const Shape& scales = layer.input(1)->shape();
    return scales.rank() <= 1 &&
           (scales.count() == 1 || (scales.has_rank() && layer.input(0)->shape().rank() > 1));
  }
  if (layer.as<Triangle>() || (layer.as<Tile>() && !layer.input(2))) return true;
  const auto axes = normalized_axes(layer);
  if (!axes || axes->empty()) return false;
  if (layer.as<LayerNorm>()) {
    return std::ranges::all_of(layer.inputs().subspan(1), [&](const Value* input) {
      return !input || (input->shape().has_rank() && std::ssize(input->shape().dims()) + axes->front() <=
                                                         std::ssize(layer.input(0)->shape().dims()));
    });
  }
  return traits.use == DataUse::along_axes || layer.as<Softmax>() || layer.as<MeanVarianceNorm>() ||
         layer.as<GatherElements>() || layer.as<ScatterElements>() || layer.as<Gather>();
}

std::optional<Frame> frame_of(const Site& at) {
  const Layer& layer = at.layer;
  if (!layer.input(0) || !layer.output()) return std::nullopt;
  if (const auto* product = layer.as<MatMul>()) return frame_of_product(at, *product);
  const bool is_elementwise = layer.descriptor().traits().use == DataUse::elementwise;
  const bool broadcasts = is_elementwise || layer.as<Expand>();
  if (!broadcasts && !normalizes_channels(layer) && !has_leading_axes(layer)) return std::nullopt;

  Frame frame{(broadcasts ? at.output() : at.input(0)).dims()};
  const bool takes_all = (is_elementwise && !layer.as<Clip>()) || layer.as<Concat>() ||
                         layer.as<GatherElements>() || layer.as<ScatterElements>();
  for (const std::size_t slot : takes_all ? rewriting::given_slots(layer) : rewriting::Slots{0})
    frame.operands.emplace_back(slot, aligned_dims(at.input(slot), frame.dims.size()));
  if (normalizes_channels(layer)) {
    frame.free = counting(2, std::ssize(frame.dims));
    frame.grows_at_end = true;
    return frame.dims.size() < 2 ? std::nullopt : std::optional{frame};
  }
  for (const IndependentAxis& axis : independent_axes(layer)) {
    if (broadcasts || axis.inputs[0])
      frame.free.push_back(broadcasts ? static_cast<std::int64_t>(axis.outputs[0])
                                      : axis.inputs[0].value_or(0));
  }
  return frame;
}

/// Axes of size 1 go first, and then the foremost neighbours merge.
std::optional<Groups> groups_for(const Frame& frame, std::size_t rank) {
  Groups groups;
  for (const std::int64_t axis : counting(0, std::ssize(frame.dims))) groups.push_back({axis});
  const auto both = [](Ints first, const Ints& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  };
  while (groups.size() > rank) {
    auto gone = std::ranges::find_if(groups, [&](const Ints& group) { return frame.can_drop(group); });
    if (gone == groups.end()) {
      gone = std::ranges::adjacent_find(
          groups, [&](const Ints& a, const Ints& b) { return frame.can_merge(both(a, b)); });
      if (gone == groups.end()) return std::nullopt;
      gone[1] = both(gone[0], gone[1]);
    }
    groups.erase(gone);
  }
  groups.insert(frame.grows_at_end ? groups.end() : groups.begin(), rank - groups.size(), Ints{});
  return groups;
}

std::int64_t place_among(const Groups& groups, std::int64_t axis) {
  const auto holds_it = [&](const Ints& group) { return std::ranges::count(group, axis) > 0; };
  return std::ranges::find_if(groups, holds_it) - groups.begin();
}

/// A `Pad`'s starts and ends for all of the new axes.
Dims regrouped_pads(const Layer& layer, const Ints& axes, const Groups& groups) {
  const auto given = known_integers(layer.input(1));
  if (!given) throw Decline("its pads are not known");
  Dims pads(2 * groups.size(), 0);
  for (std::size_t entry = 0; entry < axes.size(); ++entry) {
    const auto place = static_cast<std::size_t>(place_among(groups, axes[entry]));
    if (place == groups.size()) continue;
    pads[place] = given->at(entry);
    pads[place + groups.size()] = given->at(entry + axes.size());
  }
  return pads;
}

/// Gives the layer's axes, and its lists with an entry for each axis, the new numbers.
void renumber(const Site& at, const Groups& groups, Descriptor& descriptor, std::vector<Operand>& inputs) {
  const Layer& layer = at.layer;
  const LayerTraits traits = descriptor.traits();
  const Ints axes = normalized_axes(layer).value_or(Ints{});
  Ints places;
  for (const std::int64_t axis : axes) places.push_back(place_among(groups, axis));
  const Operand x = inputs[0];
  if (layer.as<Expand>() || layer.as<Tile>()) {
    const auto entries = layer.as<Tile>() ? known_integers(layer.input(1)) : at.output().dims();
    if (!entries) throw Decline("its repeats are not known");
    inputs[1] = x.integers(grouped(*entries, groups));
  } else if (layer.as<Pad>()) {
    inputs = {x, x.integers(regrouped_pads(layer, axes, groups)), at.input(2)};
  } else if (traits.quantized_operands && layer.input(1)->shape().count() == 1) {
    // One scale has no axis.
  } else if (traits.axis) {
    if (places.empty()) throw Decline("its axis is not known");
    descriptor = descriptor.with(traits.axis, places.front());
  } else if (traits.axes) {
    descriptor = descriptor.with(traits.axes, places);
  } else if (const auto slot = traits.axes_input) {
    // The axes of a slice have the dtype of its starts.
    const DataType dtype = layer.as<Slice>() ? inputs[1].dtype() : DataType::int64;
    inputs.resize(std::max(inputs.size(), *slot + 1));
    inputs[*slot] = at.constant(
        tensor_of(dtype, layer.as<Cumulative>() ? Shape::scalar() : Shape{std::ssize(places)}, places));
  }
}

/// The outputs of the layer on the new axes, which a reduction keeps.
std::vector<Operand> add_regrouped(const Site& at, const Groups& groups, std::vector<Operand> inputs) {
  Descriptor descriptor = at.layer.descriptor();
  if (const bool* keeps = keep_dims_of(descriptor)) descriptor = descriptor.with(keeps, true);
  renumber(at, groups, descriptor, inputs);
  // A list of indices keeps the rank.
  if (at.layer.as<Gather>()) inputs[1] = viewed(at, inputs[1], {product(inputs[1].dims())});
  return at.add(descriptor, inputs);
}

Outcome as_before(const Site& at, const std::vector<Operand>& results) {
  Values values;
  for (const Value* output : at.layer.outputs())
    values.push_back(output ? results[values.size()].reshape(Operand{at.r, output}.dims()).value() : nullptr);
  return values;
}

/// One layer of the kind for each axis that it changes, which `step` adds.
Outcome chained(Operand x, const Ints& axes,
                const std::function<Operand(const Operand&, std::size_t)>& step) {
  if (axes.size() < 2) return no_match;
  for (const std::int64_t axis : axes) x = step(x, static_cast<std::size_t>(axis));
  return x;
}

Outcome repeated_by_axis(const Site& at) {
  const Dims to = at.output().dims();
  const Dims from = aligned_dims(at.input(0), to.size());
  const auto entries = at.layer.as<Tile>() ? known_integers(at.layer.input(1)) : to;
  Ints axes = counting(0, std::ssize(to));
  std::erase_if(axes, [&](std::int64_t axis) { return permuted(from, {axis}) == permuted(to, {axis}); });
  if (!entries || at.input(2)) return no_match;
  return chained(viewed(at, at.input(0), from), axes, [&](const Operand& x, std::size_t axis) {
    Dims one(to.size(), 1);
    one[axis] = entries->at(axis);
    return x.through(at.layer.descriptor(), {x.integers(one)});
  });
}

}  // namespace

Outcome with_rank(const Site& at, std::size_t rank) {
  const auto frame = frame_of(at);
  const auto groups = frame ? groups_for(*frame, rank) : std::nullopt;
  if (!frame || !groups) return no_match;
  std::vector<Operand> inputs = at.inputs();
  const std::size_t least_rank = at.layer.as<MatMul>() ? 2 : 0;
  for (const auto& [slot, old_dims] : frame->operands) {
    Dims dims = grouped(old_dims, *groups);
    // A constant that was broadcast gains no axes that it can do without.
    const std::size_t own_rank = std::max(inputs[slot].dims().size(), least_rank);
    const bool stays_lean = inputs[slot].value()->role() == Role::constant && own_rank < old_dims.size();
    while (stays_lean && dims.size() > own_rank && dims.front() == 1) dims.erase(dims.begin());
    inputs[slot] = viewed(at, inputs[slot], dims);
  }
  const bool is_same = values_of(inputs) == values_of(at.inputs()) && at.output().dims().size() == rank &&
                       !at.layer.as<Gather>();
  return is_same ? no_match : as_before(at, add_regrouped(at, *groups, inputs));
}

Outcome with_axes_at(const Site& at, std::int64_t place) {
  const LayerTraits traits = at.layer.descriptor().traits();
  const bool takes_any_order = traits.use == DataUse::along_axes || at.layer.as<Gather>() ||
                               at.layer.as<GatherElements>() || at.layer.as<ScatterElements>();
  const auto frame = takes_any_order ? frame_of(at) : std::nullopt;
  if (!frame || std::ssize(frame->free) < place) return no_match;
  Ints order = counting(0, std::ssize(frame->dims));
  const auto own =
      std::ranges::stable_partition(order, [&](std::int64_t axis) { return frame->is_free({axis}); });
  if (place >= 0) std::rotate(order.begin() + place, own.begin(), order.end());
  if (std::ranges::is_sorted(order)) return no_match;

  Groups groups;
  for (const std::int64_t axis : order) groups.push_back({axis});
  Ints back;
  for (const std::int64_t axis : counting(0, std::ssize(order))) back.push_back(place_among(groups, axis));
  std::vector<Operand> inputs = at.inputs();
  for (const auto& operand : frame->operands) inputs[operand.first] = inputs[operand.first].transpose(order);
  std::vector<Operand> results = add_regrouped(at, groups, inputs);
  // After a reduction, only axes of size 1 are out of place.
  if (!keep_dims_of(at.layer.descriptor())) {
    for (Operand& result : results) result = result.transpose(back);
  }
  return as_before(at, results);
}

Outcome axis_by_axis(const Site& at) {
  const Layer& layer = at.layer;
  if (layer.as<Expand>() || layer.as<Tile>()) return repeated_by_axis(at);
  const auto axes = normalized_axes(layer);
  if (!axes) return no_match;
  Ints entries = counting(0, std::ssize(*axes));
  if (layer.as<Slice>()) {
    return chained(at.input(0), entries, [&](const Operand& x, std::size_t entry) {
      const auto place = static_cast<std::int64_t>(entry);
      const auto one_of = [&](const Operand& list) { return list ? list.slice(0, place, place + 1) : list; };
      const Operand axis = x.integers({(*axes)[entry]}).cast(at.input(1).dtype());
      return x.through(Slice{}, {one_of(at.input(1)), one_of(at.input(2)), axis, one_of(at.input(4))});
    });
  }
  if (const auto pads = layer.as<Pad>() ? known_integers(layer.input(1)) : std::nullopt) {
    const auto ends_of = [&](std::int64_t entry) {
      return permuted(*pads, {entry, entry + std::ssize(*axes)});
    };
    std::erase_if(entries, [&](std::int64_t entry) { return ends_of(entry) == Dims{0, 0}; });
    return chained(at.input(0), entries, [&](const Operand& x, std::size_t entry) {
      const std::size_t rank = x.dims().size();
      const auto axis = static_cast<std::size_t>((*axes)[entry]);
      Dims one(2 * rank, 0);
      one[axis] = pads->at(entry);
      one[axis + rank] = pads->at(entry + axes->size());
      return x.through(layer.descriptor(), {x.integers(one), at.input(2)});
    });
  }
  using enum ReduceOp;
  const auto* reduce = layer.as<Reduce>();
  // A partial result in 16 bits could overflow, and a mean of integers is rounded.
  const bool is_wide = bit_width(at.input(0).dtype()) >= 32;
  if (!reduce || axes->size() < 2 ||
      !(reduce->op == min || reduce->op == max || (is_wide && reduce->op == sum) ||
        (is_wide && reduce->op == mean && is_floating(at.input(0).dtype()))))
    return no_match;
  Operand x = at.input(0);
  for (const std::int64_t axis : *axes) x = x.reduce(reduce->op, {axis});
  return x.reshape(at.output().dims());
}

}  // namespace strata::adaptation
