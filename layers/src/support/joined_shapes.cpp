#include "support/joined_shapes.hpp"

#include "support/dims.hpp"

namespace strata {

Shape joined_shape(Inference& in, std::span<const Shape* const> parts, std::int64_t axis, bool new_axis) {
  const auto ranked = std::ranges::find_if(parts, &Shape::has_rank);
  if (ranked == parts.end()) return {};
  const Shape& first = **ranked;
  const std::size_t along = in.axis(axis, first.rank() + (new_axis ? 1 : 0));
  Dims dims = first.to_dims();
  Dim total = 0;
  for (const Shape* part : parts) {
    if (!part->has_rank()) {
      total = {};
      continue;
    }
    in.require(part->rank() == first.rank(), "shapes {} and {} must have the same rank", first, *part);
    for (std::size_t i = 0; i < dims.size(); ++i) {
      if (i == along && !new_axis) {
        total = total + (*part)[i];
      } else {
        dims[i] = in.same(dims[i], (*part)[i], "shapes {} and {} must agree on axis {}", first, *part, i);
      }
    }
  }
  return new_axis ? inserted(std::move(dims), along, std::ssize(parts))
                  : replaced(std::move(dims), along, total);
}

}  // namespace strata
