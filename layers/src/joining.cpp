#include "strata/layers/joining.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"
#include "support/joined_shapes.hpp"

namespace strata {
namespace {

/// The inputs' elements, taken in turns for each position on the axes before `axis`.
Contents join_elements(Inference& in, const Ints& dims, std::size_t axis) {
  std::int64_t turns = 1;
  for (std::size_t i = 0; i < axis; ++i) turns *= dims[i];
  std::vector<Contents> parts;
  parts.reserve(in.input_count());
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) {
    const auto count = in.shape(slot).count().constant();
    if (!count) return {};
    parts.push_back(contents_if_any(in, slot));
    if (!parts.back().elements()) parts.back() = Elements(static_cast<std::size_t>(*count));
  }
  Elements joined;
  joined.reserve(parts.size());
  for (std::int64_t turn = 0; turn < turns; ++turn) {
    for (const Contents& part : parts) {
      const std::int64_t length = std::ssize(*part.elements()) / turns;
      const auto first = part.elements()->begin() + turn * length;
      joined.insert(joined.end(), first, first + length);
    }
  }
  return joined;
}

/// Index tuples are built by joining columns on the last axis; each keeps its own extent.
Contents join_extents(Inference& in, bool as_columns) {
  if (in.input_count() > limits::rank) return {};
  std::vector<Extent> extents;
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) {
    const auto extent = contents_if_any(in, slot).extent();
    if (!as_columns && (!extent || !is_empty(in.shape(slot)).is_false())) return {};
    extents.push_back(extent.value_or(Extent{}));
  }
  return as_columns ? extents : extent_of(extents);
}

void join(Inference& in, std::int64_t axis, bool new_axis) {
  const DataType dtype = in.common_dtype(0, in.input_count());
  std::vector<const Shape*> parts(in.input_count());
  bool any_contents = false;
  for (std::size_t slot = 0; slot < parts.size(); ++slot) {
    parts[slot] = &in.shape(slot);
    any_contents = any_contents || in.has_contents(slot);
  }
  const Type type{dtype, joined_shape(in, parts, axis, new_axis),
                  new_axis ? Layout::unspecified : in.type(0).layout()};
  const Shape& shape = type.shape();
  if (!any_contents || !shape.has_rank()) return in.set_output(0, type);
  const std::size_t along = in.axis(axis, shape.rank());
  if (const auto dims = trackable(shape)) return in.set_output(0, type, join_elements(in, *dims, along));
  const auto is_column = [&](const Shape* part) {
    return new_axis || (part->has_rank() && (*part)[along] == 1);
  };
  const bool as_columns = along + 1 == shape.rank() && std::ranges::all_of(parts, is_column);
  in.set_output(0, type, is_integer(dtype) ? join_extents(in, as_columns) : Contents{});
}

Dims split_sizes(Inference& in, const Dim& size, bool uneven) {
  const auto parts = static_cast<std::int64_t>(in.output_count());
  if (in.has_input(1) && in.shape(1).count() != 0) {
    Dims sizes = integers_of(in, 1, in.output_count());
    require_parts(in, sizes, size);
    return sizes;
  }
  if (!uneven)
    in.require(divides(parts, size), "{} has {} on that axis, which {} equal parts do not divide",
               in.input(0), size, parts);
  Dims sizes(in.output_count(), uneven ? ceil_div(size, parts) : floor_div(size, parts));
  if (uneven) {
    sizes.back() = size - sizes.front() * (parts - 1);
    in.require(at_least(sizes.back(), 1),
               "{} has {} on that axis, which leaves nothing for the last of {} parts", in.input(0), size,
               parts);
  }
  return sizes;
}

}  // namespace

void Concat::infer(Inference& in) const { join(in, axis, false); }
void Stack::infer(Inference& in) const { join(in, axis, true); }

void Split::infer(Inference& in) const {
  if (in.output_count() == 0) in.fail(Code::arity, "it has no outputs");
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) {
    for (std::size_t slot = 0; slot < in.output_count(); ++slot) in.defer(slot, in.dtype(0));
    return;
  }
  const std::size_t along = in.axis(axis, shape.rank());
  const Dims sizes = split_sizes(in, shape[along], uneven);
  const Contents contents = contents_if_any(in, 0);
  const auto whole = contents.elements() ? trackable(shape) : std::nullopt;
  Dim start = 0;
  for (std::size_t slot = 0; slot < sizes.size(); ++slot) {
    const Type type = resized(in, 0, replaced(shape.to_dims(), along, sizes[slot]));
    const auto dims = whole ? trackable(type.shape()) : std::nullopt;
    const auto first = start.constant();
    if (whole && dims && first && *first <= (*whole)[along]) {
      const Ints strides = strides_of(*whole);
      in.set_output(slot, type, read_strided(*contents.elements(), *dims, strides, *first * strides[along]));
    } else {
      in.set_output(slot, type);
    }
    start = start + sizes[slot];
  }
}

}  // namespace strata
