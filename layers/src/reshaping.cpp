#include "strata/layers/reshaping.hpp"

#include <bitset>

#include "strata/graph/rule_tools.hpp"
#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// The element counts of two shapes, without the dims that they share. This is quicker than
/// dividing the whole products, and also cancels dims that are equal but written differently.
std::pair<Dim, Dim> unshared_counts(Dims from, Dims to) {
  const auto cancel = [&](auto same) {
    std::erase_if(to, [&](const Dim& dim) {
      if (dim.is_constant()) return false;
      const auto match = std::ranges::find_if(
          from, [&](const Dim& other) { return !other.is_constant() && same(dim, other); });
      if (match == from.end()) return false;
      from.erase(match);
      return true;
    });
  };
  cancel(std::equal_to{});
  cancel(surely_equal);
  return {product(from), product(to)};
}

/// The size that an entry of a Reshape's target, other than -1, stands for.
Dim resolve_entry(Inference& in, const Dim& entry, std::size_t axis, bool allow_zero) {
  const Shape& shape = in.shape(0);
  if (entry == 0 && !allow_zero) return in.dim(0, static_cast<std::int64_t>(axis));
  if (entry.constant().value_or(0) < 0)
    in.fail(Code::bad_value, "the target shape has the entry {}, but only -1 may be negative", entry);
  // A 0 would copy the very same size.
  if (entry.is_constant() || (axis < shape.rank() && shape[axis] == entry)) return entry;
  if (!in.knows_at_least(entry, 0)) return {};
  if (allow_zero || surely_at_least(entry, 1)) return entry;
  if (axis < shape.rank() && surely_at_least(entry, shape[axis])) return entry;
  // A requirement would narrow the dim, and so decide later comparisons of it.
  if (axis < shape.rank() && detail::RuleTools{in}.premises() == detail::Premises::for_saving) {
    in.assume("a size that is computed for a Reshape is not 0, which would copy another dim");
  } else {
    in.require(at_least(entry, 1), "the target shape has the entry {}", entry);
  }
  return entry;
}

std::vector<std::size_t> permuted_axes(const Inference& in, const Ints& permutation) {
  const auto rank = std::ssize(permutation);
  std::vector<std::size_t> order;
  order.reserve(permutation.size());
  for (const std::int64_t given : permutation) {
    if (given < -rank || given >= rank)
      in.fail(Code::bad_axis, "perm {} names axis {}, which is out of range for rank {}", permutation, given,
              rank);
    const std::size_t axis = in.axis(given, permutation.size());
    if (std::ranges::count(order, axis) > 0)
      in.fail(Code::bad_axis, "perm {} names axis {} twice", permutation, axis);
    order.push_back(axis);
  }
  return order;
}

/// Where a permutation takes the channel axis, if it keeps the other axes in order.
Layout permuted_layout(Layout layout, std::vector<std::size_t> order) {
  if (layout == Layout::unspecified || order.size() < 3) return Layout::unspecified;
  const auto channel = std::ranges::find(order, layout == Layout::channels_first ? 1 : order.size() - 1);
  const Layout result = channel == order.begin() + 1 ? Layout::channels_first
                        : channel + 1 == order.end() ? Layout::channels_last
                                                     : Layout::unspecified;
  order.erase(channel);
  return std::ranges::is_sorted(order) ? result : Layout::unspecified;
}

}  // namespace

void Reshape::infer(Inference& in) const {
  in.check_rank(1, 1, 1);
  const auto target = in.integers(1);
  if (!target) return in.defer(0, in.dtype(0));
  if (std::count(target->begin(), target->end(), -1) > 1)
    in.fail(Code::bad_value, "the target shape {} has -1 more than once", *target);

  const auto wildcard =
      static_cast<std::size_t>(std::find(target->begin(), target->end(), -1) - target->begin());
  Dims dims(target->size(), 1);
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    if (axis != wildcard) dims[axis] = resolve_entry(in, (*target)[axis], axis, allow_zero);
  }
  const Shape& shape = in.shape(0);
  const auto [have, need] = unshared_counts(shape.has_rank() ? shape.to_dims() : Dims(1), dims);
  if (wildcard < dims.size()) {
    dims[wildcard] = floor_div(have, need);
    if (dims[wildcard] * need != have) {
      const Condition fits = divides(need, have);
      in.require(fits.is_true() ? fits : fits || is_empty(shape),
                 "{} has {} elements, which the shape {} does not divide", in.input(0), shape.count(),
                 *target);
    }
  } else if (have != need) {
    const Condition both_empty =
        is_empty(shape).is_false() || is_empty(dims).is_false() ? false : is_empty(shape);
    in.require(equal(have, need) || both_empty, "{} has {} elements, but the shape {} has {}", in.input(0),
               shape.count(), dims, product(dims));
    // A lone entry that is not known can only be what is left.
    if (const auto open = std::ranges::find(dims, false, &Dim::is_known); open != dims.end()) {
      *open = 1;
      const auto [total, others] = unshared_counts(shape.has_rank() ? shape.to_dims() : Dims(1), dims);
      *open = surely_at_least(product(dims), 1) ? floor_div(total, others) : Dim{};
    }
  }
  in.set_output(0, in.dtype(0), std::move(dims), reshaped_contents(in, 0));
}

void Flatten::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.set_output(0, in.dtype(0), {axis == 0 ? 1 : Dim{}, Dim{}});
  const std::size_t cut = axis == std::ssize(shape.dims()) ? shape.rank() : in.axis(axis, shape.rank());
  in.set_output(0, in.dtype(0), {product(shape.dims().first(cut)), product(shape.dims().subspan(cut))},
                reshaped_contents(in, 0));
}

void Squeeze::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.defer(0, in.dtype(0));
  const auto axes = in.has_input(1) ? in.constants(1) : Ints{};
  if (!axes) {
    const auto entries = in.integers(1);
    if (!entries) return in.defer(0, in.dtype(0));
    in.require(entries->size() <= shape.rank(), "{} has fewer than {} axes", in.input(0), entries->size());
    if (entries->size() > 1) in.assume("the axes of a Squeeze that are not known all differ");
    return in.set_output(0, in.dtype(0), Shape::of_rank(shape.rank() - entries->size()));
  }
  std::bitset<limits::rank> removed;
  for (const std::int64_t given : *axes) {
    const std::size_t axis = in.axis(given, shape.rank());
    in.require(equal(shape[axis], 1), "axis {} of {} has size {}, but only size 1 can be removed", axis,
               in.input(0), shape[axis]);
    removed.set(axis);
  }
  Dims dims;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    const Condition goes = axes->empty() ? equal(shape[axis], 1) : Condition{removed[axis]};
    if (goes.is_true()) continue;
    if (!goes.is_false()) return in.defer(0, in.dtype(0));
    dims.push_back(shape[axis]);
  }
  in.set_output(0, in.dtype(0), std::move(dims), reshaped_contents(in, 0));
}

void ExpandDims::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  in.check_rank(1, 0, 1);
  const auto axes = in.constants(1);
  if (!axes || !shape.has_rank()) {
    const auto entries = shape.has_rank() ? in.integers(1) : std::nullopt;
    return in.set_output(0, in.dtype(0), entries ? Shape::of_rank(shape.rank() + entries->size()) : Shape{});
  }
  const std::size_t rank = shape.rank() + axes->size();
  std::bitset<limits::rank> added;
  for (const std::size_t axis : in.axes(*axes, rank)) added.set(axis);
  Dims dims(rank, 1);
  auto next = shape.begin();
  for (std::size_t axis = 0; axis < rank; ++axis) {
    if (!added[axis]) dims[axis] = *next++;
  }
  const Layout layout = in.type(0).layout();
  const bool moves_channels =
      layout == Layout::channels_first ? added[0] || added[1] : rank > 0 && added[rank - 1];
  in.set_output(0, Type{in.dtype(0), std::move(dims), moves_channels ? Layout::unspecified : layout},
                reshaped_contents(in, 0));
}

const Value* add_expand_dims(Graph& graph, const Value* data, const Ints& axes, const std::string& output) {
  return graph.add(ExpandDims{}, {data, graph.add_constant(output + ":axes", Tensor::list(axes))}, output);
}

void Transpose::infer(Inference& in) const {
  if (!in.shape(0).has_rank() && permutation.empty()) return in.defer(0, in.dtype(0));
  const Shape shape = in.shape(0).has_rank() ? in.shape(0) : Shape::of_rank(permutation.size());
  in.require(permutation.empty() || permutation.size() == shape.rank(),
             "perm {} does not have an entry for each axis of {}", permutation, in.input(0));
  std::vector<std::size_t> order =
      permuted_axes(in, permutation.empty() ? first_axes(shape.rank()) : permutation);
  if (permutation.empty()) std::ranges::reverse(order);

  Dims dims;
  dims.reserve(order.size());
  for (const std::size_t axis : order) dims.push_back(shape[axis]);
  const Type type{in.dtype(0), std::move(dims), permuted_layout(in.type(0).layout(), order)};
  const Contents contents = contents_if_any(in, 0);
  const auto sizes = contents.elements() ? trackable(type.shape()) : std::nullopt;
  if (!sizes) return in.set_output(0, type, extent_of(contents));
  const Dims source_strides = shape.strides();
  Ints strides;
  for (const std::size_t axis : order) strides.push_back(source_strides[axis].bounds().low);
  in.set_output(0, type, read_strided(*contents.elements(), *sizes, strides));
}

void Expand::infer(Inference& in) const {
  const Shape shape = in.broadcast(in.shape(0), shape_in(in, 1));
  const Contents contents = contents_if_any(in, 0);
  const auto dims = contents.elements() ? trackable(shape) : std::nullopt;
  const Layout layout = shape.rank() == in.shape(0).rank() ? in.type(0).layout() : Layout::unspecified;
  in.set_output(0, Type{in.dtype(0), shape, layout},
                dims ? broadcast_elements(in, 0, *dims) : extent_of(contents));
}

void Tile::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) {
    const auto entries = in.has_input(2) ? std::nullopt : in.integers(1);
    return in.set_output(0, in.dtype(0), entries ? Shape::of_rank(entries->size()) : Shape{});
  }
  Dims repeats(shape.rank());
  if (!in.has_input(2)) {
    repeats = integers_of(in, 1, shape.rank());
  } else if (const auto axis = as_dim(convert(in, in.element(2), DataType::int64)).constant()) {
    repeats = replaced(Dims(shape.rank(), 1), in.axis(*axis, shape.rank()),
                       as_dim(convert(in, in.element(1), DataType::int64)));
  }
  Dims dims;
  Dims interleaved;  // Each axis as (repeat, position), of which only the position moves in the input.
  Ints strides;
  const Dims source_strides = shape.strides();
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    in.require(Code::bad_value, at_least(repeats[axis], 0), "the repeats {} must not be negative", repeats);
    dims.push_back(shape[axis] * repeats[axis]);
    interleaved.insert(interleaved.end(), {repeats[axis], shape[axis]});
    strides.insert(strides.end(), {0, source_strides[axis].bounds().low});
  }
  const Contents contents = contents_if_any(in, 0);
  const auto sizes = contents.elements() ? trackable(interleaved) : std::nullopt;
  in.set_output(0, resized(in, 0, std::move(dims)),
                sizes ? read_strided(*contents.elements(), *sizes, strides) : extent_of(contents));
}

void ShapeOf::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.set_output(0, DataType::int64, Shape::of_rank(1));
  const auto rank = std::ssize(shape.dims());
  const auto clamped = [&](std::int64_t axis) {
    return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  const std::int64_t first = clamped(start);
  const std::int64_t last = std::max(first, clamped(end.value_or(rank)));
  in.set_output(0, DataType::int64, {last - first}, Elements{shape.begin() + first, shape.begin() + last});
}

void SizeOf::infer(Inference& in) const {
  in.set_output(0, DataType::int64, Shape::scalar(), Elements{in.shape(0).count()});
}

}  // namespace strata
