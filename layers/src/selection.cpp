#include "strata/layers/selection.hpp"

#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"

namespace strata {
namespace {

/// The number of elements that are not zero: a size of its own, unless the contents tell.
Dim count_set(Inference& in, std::size_t slot, const Dim& limit) {
  const Contents contents = contents_if_any(in, slot);
  Dim count;
  if (contents.is_complete()) {
    count = 0;
    for (const Element& element : *contents.elements())
      count = count + as_dim(convert(in, element, DataType::boolean));
  } else if (const auto extent = contents.extent(); extent && surely_at_least(extent->least, 1)) {
    count = in.shape(slot).count();
  }
  return count.is_known() ? count : in.data_size(limit);
}

}  // namespace

void NonZero::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  // ONNX Runtime reads a scalar as a list of one.
  const Dim rank = shape.has_rank() ? Dim{std::max<std::int64_t>(std::ssize(shape.dims()), 1)} : Dim{};
  in.set_output(0, DataType::int64, {rank, count_set(in, 0, shape.count())});
}

void Compress::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const auto [choices] = in.dims<1>(1);
  const Dim available = axis ? in.dim(0, *axis) : shape.count();
  // Entries of the condition past the data's end select nothing.
  const Dim kept =
      surely_at_least(available, choices) ? count_set(in, 1, choices) : in.data_size(min(available, choices));
  if (!axis) return in.set_output(0, in.dtype(0), {kept});
  if (!shape.has_rank()) return in.defer(0, in.dtype(0));
  in.set_output(0, in.dtype(0), replaced(shape.to_dims(), in.axis(*axis, shape.rank()), kept));
}

void Unique::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const Dim all = axis ? in.dim(0, *axis) : shape.count();
  const Dim distinct = in.data_size(all);
  if (axis && shape.has_rank()) {
    in.set_output(0, in.dtype(0), replaced(shape.to_dims(), in.axis(*axis, shape.rank()), distinct));
  } else {
    in.set_output(0, in.dtype(0), axis ? Shape{} : Shape{distinct});
  }
  in.set_output(1, DataType::int64, {distinct});
  in.set_output(2, DataType::int64, {all});
  in.set_output(3, DataType::int64, {distinct});
}

void TopK::infer(Inference& in) const {
  Shape shape = in.shape(0);
  if (shape.has_rank()) {
    const std::size_t along = in.axis(axis, shape.rank());
    const Dim k = in.integer(1);
    in.require(at_most(k, shape[along]), "k is {}, but axis {} of {} has size {}", k, along, in.input(0),
               shape[along]);
    shape = replaced(shape.to_dims(), along,
                     k.is_known() || !in.depends_on_data(1) ? k : in.data_size(shape[along]));
  }
  in.set_output(0, in.dtype(0), shape);
  in.set_output(1, DataType::int64, shape);
}

void NonMaxSuppression::infer(Inference& in) const {
  const auto [batch, classes, boxes] = in.dims<3>(1);
  in.require_shape(0, {batch, boxes, 4});
  const Dim allowed = in.has_input(2) ? max(in.integer(2), 0) : 0;
  const Dim per_class = allowed.is_known() ? min(allowed, boxes) : boxes;
  in.set_output(0, DataType::int64, {in.data_size(batch * classes * per_class), 3});
}

}  // namespace strata
