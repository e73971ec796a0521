#include "strata/layers/selection.hpp"

#include "strata/graph/rule_tools.hpp"
#include "strata/layers/reshaping.hpp"
#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"

namespace strata {
namespace {

/// How many elements of a value are not zero, which depends on data. Layers that only move, repeat or negate
/// a mask are looked through, so that all selections by one mask are related.
Dim count_by_data(Inference& in, const Value& value, int depth) {
  constexpr int deepest = 16;
  const Dim total = value.shape().count();
  if (const Layer* layer = depth < deepest ? value.producer() : nullptr;
      layer && layer->input(0) && layer->output() == &value) {
    const Value& source = *layer->input(0);
    const auto* unary = layer->as<Unary>();
    const bool is_boolean_cast =
        layer->as<Cast>() && (source.dtype() == DataType::boolean || value.dtype() == DataType::boolean) &&
        source.dtype() != DataType::string && value.dtype() != DataType::string &&
        value.dtype() != DataType::float8e8m0;
    if (is_boolean_cast || layer->as<Transpose>() ||
        (layer->descriptor().traits().use == DataUse::view && source.dtype() == value.dtype()))
      return count_by_data(in, source, depth + 1);
    // Only a limit in the input dims is kept, to prove that the difference is not negative.
    if (unary && unary->op == UnaryOp::logical_not && total.follows_from_inputs())
      return total - count_by_data(in, source, depth + 1);
    if (layer->as<Expand>() || layer->as<Tile>()) {
      const Dim copies = floor_div(total, source.shape().count());
      if (copies * source.shape().count() == total) return copies * count_by_data(in, source, depth + 1);
    }
  }
  return detail::RuleTools{in}.nonzero_count(value, total);
}

/// The number of an input's elements that are not zero.
Dim count_set(Inference& in, std::size_t slot) {
  const Contents contents = contents_if_any(in, slot);
  Dim count;
  if (contents.is_complete()) {
    count = 0;
    for (const Element& element : *contents.elements())
      count = count + as_dim(convert(in, element, DataType::boolean));
  } else if (const auto extent = contents.extent(); extent && surely_at_least(extent->least, 1)) {
    count = in.shape(slot).count();
  }
  return count.is_known() ? count : count_by_data(in, in.input(slot), 0);
}

}  // namespace

void NonZero::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  // ONNX Runtime reads a scalar as a list of one.
  const Dim rank = shape.has_rank() ? Dim{std::max<std::int64_t>(std::ssize(shape.dims()), 1)} : Dim{};
  const Dim count = count_set(in, 0);
  // Exporters count from 0 to n as the nonzeros of n ones.
  const bool is_range = shape.rank() == 1 && count == shape[0];
  in.set_output(0, DataType::int64, {rank, count}, is_range ? std::vector{Extent{0, count - 1}} : Contents{});
}

void Compress::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const auto [choices] = in.dims<1>(1);
  const Dim available = axis ? in.dim(0, *axis) : shape.count();
  // Entries of the condition past the data's end select nothing.
  const Dim kept =
      surely_at_least(available, choices) ? count_set(in, 1) : in.data_size(min(available, choices));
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
