#include "support/joined_shapes.hpp"

#include "strata/graph/rule_tools.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"

namespace strata {

namespace {

/// ONNX Runtime lets a part that adds nothing have any other dims, as the empty start of a growing tensor
/// has.
void skip_empty_part(Inference& in, const Shape& part, const Shape& model, std::size_t along) {
  const Dims expected = replaced(model.to_dims(), along, 0);
  if (std::ranges::equal(part, expected, surely_equal)) return;
  if (!is_empty(model).is_false())
    in.assume("a Concat whose empty operand has other dims also has an operand that is not empty");
  if (!std::ranges::equal(part, expected,
                          [](const Dim& a, const Dim& b) { return !equal(a, b).is_false(); })) {
    detail::RuleTools{in}.warn(Code::shape_mismatch,
                               text("shapes {} and {} must agree except on axis {}; the empty "
                                    "one is skipped, as ONNX Runtime does",
                                    part, model, along));
  }
}

}  // namespace

Shape joined_shape(Inference& in, std::span<const Shape* const> parts, std::int64_t axis, bool new_axis) {
  const auto ranked = std::ranges::find_if(parts, &Shape::has_rank);
  if (ranked == parts.end()) return {};
  const std::size_t rank = (*ranked)->rank();
  const std::size_t along = in.axis(axis, rank + (new_axis ? 1 : 0));
  const auto adds = [&](const Shape* part) {
    return part->rank() == rank && part->has_rank() && (new_axis || (*part)[along] != 0);
  };
  const auto adding = std::ranges::find_if(parts, adds);
  // Where all parts with a rank add nothing, those without one decide.
  if (adding == parts.end() && !std::ranges::all_of(parts, &Shape::has_rank)) return Shape::of_rank(rank);
  const Shape& first = adding == parts.end() ? **ranked : **adding;
  Dims dims = first.to_dims();
  Dim total = 0;
  for (const Shape* part : parts) {
    if (!part->has_rank()) {
      total = {};
      continue;
    }
    in.require(part->rank() == first.rank(), "shapes {} and {} must have the same rank", first, *part);
    if (adding != parts.end() && !adds(part)) {
      skip_empty_part(in, *part, first, along);
      continue;
    }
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
