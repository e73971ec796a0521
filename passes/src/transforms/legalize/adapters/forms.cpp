// Other ways to write the same layer.

#include <algorithm>

#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/window.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/views.hpp"
#include "transforms/legalize/adapters/adapters.hpp"

namespace strata::adaptation {
namespace {

/// The operation that gives the same for swapped operands.
std::optional<BinaryOp> mirror_of(BinaryOp op) {
  using enum BinaryOp;
  switch (op) {
    case less: return greater;
    case greater: return less;
    case less_equal: return greater_equal;
    case greater_equal: return less_equal;
    case add:
    case mul:
    case min:
    case max:
    case equal:
    case logical_and:
    case logical_or:
    case logical_xor:
    case bitwise_and:
    case bitwise_or:
    case bitwise_xor: return op;
    default: return std::nullopt;
  }
}

bool is_tensor_view(const Layer& layer) {
  return layer.descriptor().traits().use == DataUse::view && layer.outputs().size() == 1 &&
         layer.input(0)->type().is_tensor();
}

Descriptor with_full_window(const Layer& layer) {
  const Window* given = layer.descriptor().traits().window;
  const auto known = explicit_window(layer);
  if (!given || !known || known->strides.empty()) return layer.descriptor();
  Window full = *given;
  full.kernel = Shape{known->kernel}.constants().value_or(full.kernel);
  full.strides = known->strides;
  full.dilations = known->dilations;
  if (full.pads.empty() && full.auto_pad == AutoPad::notset) full.pads.resize(known->pads.size());
  return layer.descriptor().with(given, full);
}

}  // namespace

/// A node that was read keeps its attributes as they were written, and a new one gives the usual defaults.
Outcome written_anew(const Site& at) {
  const auto order = at.layer.as<Transpose>() ? normalized_axes(at.layer) : std::nullopt;
  const Descriptor full = order ? Descriptor{Transpose{*order}} : with_full_window(at.layer);
  if (at.layer.op_type().empty() && full == at.layer.descriptor()) return no_match;
  return values_of(at.add(full, at.inputs()));
}

Outcome with_axis_from_the_back(const Site& at) {
  const LayerTraits traits = at.layer.descriptor().traits();
  if (!traits.axis || *traits.axis < 0 || !normalized_axes(at.layer)) return no_match;
  const std::int64_t axis = *traits.axis - std::ssize(value_of_axes(at.layer)->shape().dims());
  return axis < 0 ? at.replace_by(at.layer.descriptor().with(traits.axis, axis)) : no_match;
}

Outcome with_other_keep_dims(const Site& at) {
  const bool* keeps = keep_dims_of(at.layer.descriptor());
  if (!keeps) return no_match;
  return at.add(at.layer.descriptor().with(keeps, !*keeps), at.inputs()).front().reshape(at.output().dims());
}

const bool* keep_dims_of(const Descriptor& descriptor) {
  if (const auto* reduce = descriptor.as<Reduce>()) return &reduce->keep_dims;
  return descriptor.as<ArgReduce>() ? &descriptor.as<ArgReduce>()->keep_dims : nullptr;
}

Outcome with_swapped_operands(const Site& at) {
  const auto op = match::binary_op_of(at.layer);
  const auto mirror = op ? mirror_of(*op) : std::nullopt;
  if (!mirror) return no_match;
  return at.replace_by(mirror == op ? at.layer.descriptor() : Binary{*mirror}, {at.input(1), at.input(0)});
}

/// Its target has plain numbers where the sizes are fixed, and no 0 or -1.
Outcome as_reshape(const Site& at) {
  if (!is_tensor_view(at.layer)) return no_match;
  const Value* data = at.layer.input(0);
  return ViewPlan{at.r, data->shape(), at.output().dims(), {}, ViewPlan::Using::reshape}.add(data);
}

Outcome as_other_view(const Site& at) {
  return is_tensor_view(at.layer) ? at.input(0).reshape(at.output().dims()) : no_match;
}

Outcome as_flatten(const Site& at) {
  if (!is_tensor_view(at.layer) || at.output().rank() != 2) return no_match;
  const Dims from = at.input(0).dims();
  for (std::size_t axis = 0; axis <= from.size(); ++axis) {
    if (product(std::span{from}.first(axis)) == at.output().dim(0) &&
        product(std::span{from}.subspan(axis)) == at.output().dim(1))
      return at.replace_by(Flatten{static_cast<std::int64_t>(axis)}, {at.input(0)});
  }
  return no_match;
}

/// An output may need a node of its own, only for its name.
Outcome without_identity(const Site& at) {
  if (!at.layer.as<Identity>() || !at.layer.input(0)->type().is_tensor()) return no_match;
  const Operand x = at.input(0);
  if (x.value()->producer() && at.r.readers(x.value()) == 1) return x;
  if (at.supports(Concat{}, {x})) return at.replace_by(Concat{});
  if (is_floating(x.dtype()) && at.supports(Binary{BinaryOp::mul}, {x, x.number(1)})) return x * 1.0;
  return at.offer(Cast{x.dtype()});
}

}  // namespace strata::adaptation
