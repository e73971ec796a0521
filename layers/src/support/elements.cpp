#include "support/elements.hpp"

namespace strata {

std::optional<Ints> trackable(const Shape& shape) {
  if (!shape.is_static()) return std::nullopt;
  const auto is_small = [](const Dim& size) {
    return static_cast<std::size_t>(size.constant().value_or(-1)) <= limits::contents;
  };
  // Without the dims of 0, so that strides are small too.
  Dim extent = 1;
  for (const Dim& dim : shape) extent = dim == 0 ? extent : extent * dim;
  return is_small(extent) && std::ranges::all_of(shape, is_small) ? shape.constants() : std::nullopt;
}

Ints strides_of(const Ints& dims) {
  Ints strides(dims.size(), 1);
  for (std::size_t axis = dims.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * dims[axis - 1];
  return strides;
}

Elements read_strided(const Elements& source, const Ints& dims, const Ints& strides, std::int64_t offset) {
  std::int64_t count = 1;
  for (const std::int64_t dim : dims) count *= dim;
  Elements read;
  read.reserve(static_cast<std::size_t>(count));
  for (std::int64_t flat = 0; flat < count; ++flat) {
    std::int64_t position = offset;
    std::int64_t rest = flat;
    for (std::size_t axis = dims.size(); axis-- > 0; rest /= dims[axis])
      position += rest % dims[axis] * strides[axis];
    read.push_back(position >= 0 && position < std::ssize(source) ? source[static_cast<std::size_t>(position)]
                                                                  : Element{});
  }
  return read;
}

Elements broadcast_elements(Inference& in, std::size_t slot, const Ints& dims) {
  const Contents contents = contents_if_any(in, slot);
  const Shape& shape = in.shape(slot);
  Ints strides(dims.size(), 0);
  if (!contents.elements() || contents.elements()->empty() || shape.rank() > dims.size())
    return read_strided({}, dims, strides);
  std::int64_t stride = 1;
  for (std::size_t back = 1; back <= shape.rank(); ++back) {
    const std::int64_t size = shape[shape.rank() - back].bounds().low;
    if (size != 1) strides[dims.size() - back] = stride;
    stride *= size;
  }
  return read_strided(*contents.elements(), dims, strides);
}

Contents extent_of(const Contents& contents) {
  const auto extent = contents.extent();
  return extent ? Contents{std::vector{*extent}} : Contents{};
}

Contents bounds_of(const Contents& contents) {
  const auto extent = contents.extent();
  if (!extent) return {};
  return std::vector{Extent{extent->least, extent->greatest, extent->least == extent->greatest}};
}

Contents reshaped_contents(Inference& in, std::size_t slot) {
  const Contents contents = contents_if_any(in, slot);
  return contents.extents() && contents.extents()->size() > 1 ? extent_of(contents) : contents;
}

Condition is_empty(const Shape& shape) {
  if (!shape.has_rank()) return Condition::unknown();
  Condition empty = false;
  for (const Dim& dim : shape) empty = std::move(empty) || equal(dim, 0);
  return empty;
}

}  // namespace strata
