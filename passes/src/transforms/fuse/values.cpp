#include "transforms/fuse/values.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/resolved.hpp"

namespace strata::fusion {

const Layer* made_by(UnaryOp op, const Value* value) {
  const Layer* layer = made_by<Unary>(value);
  return layer && layer->as<Unary>()->op == op ? layer : nullptr;
}

const Layer* made_by(BinaryOp op, const Value* value) {
  const Layer* layer = value ? value->producer() : nullptr;
  return layer && binary_op_of(*layer) == op ? layer : nullptr;
}

const Value* viewed_value(const Value* value) {
  const Layer* layer = value->producer();
  const bool has_ranks =
      layer && value->shape().has_rank() && is_view(*layer) && layer->input(0)->shape().has_rank();
  return has_ranks ? layer->input(0) : nullptr;
}

bool are_equal(std::span<const Dim> a, std::span<const Dim> b) {
  return std::ranges::equal(a, b, surely_equal);
}

bool have_one_shape(const Value& a, const Value& b) { return same_dims(a.shape(), b.shape()); }

Dim dim_from_end(const Value& value, std::int64_t axis) {
  const std::span dims = value.shape().dims();
  if (!value.shape().has_rank()) return {};
  return -axis <= std::ssize(dims) ? dims.end()[axis] : 1;
}

bool lies_along(const Value& value, std::span<const Dim> dims, std::size_t axis, std::size_t rank) {
  if (!value.shape().has_rank() || value.shape().rank() > rank) return false;
  for (std::size_t each = 0; each < rank; ++each) {
    const Dim wanted = each >= axis && each - axis < dims.size() ? dims[each - axis] : 1;
    if (!surely_equal(dim_from_end(value, -static_cast<std::int64_t>(rank - each)), wanted)) return false;
  }
  return true;
}

bool works_along_last_axis(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  return axes && *axes == Ints{std::ssize(value_of_axes(layer)->shape().dims()) - 1};
}

bool is_fusable(const Layer& layer) {
  const DataType dtype = layer.output() ? layer.output()->dtype() : DataType::undefined;
  return dtype == DataType::float32 || dtype == DataType::float16 || dtype == DataType::bfloat16;
}

bool is_near(double found, double wanted, DataType dtype) {
  constexpr double six_digits = 4e-6;  // Source code often gives no more.
  return std::abs(found - wanted) <= std::abs(wanted) * (six_digits + spacing_at_one(dtype));
}

}  // namespace strata::fusion
