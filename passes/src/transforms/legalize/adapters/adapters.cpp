#include "transforms/legalize/adapters/adapters.hpp"

#include "strata/passes/tensors.hpp"

namespace strata::adaptation {
namespace {

std::vector<Adapter> listed_adapters() {
  using enum DataType;
  std::vector<Adapter> all{{computed},
                           {without_identity},
                           {written_anew},
                           {with_axis_from_the_back},
                           {as_reshape},
                           {as_other_view},
                           {as_flatten},
                           {with_swapped_operands},
                           {with_lean_constants},
                           {with_other_keep_dims},
                           {with_operands_of_one_rank},
                           {with_halves_in_float}};
  const auto add_each = [&]<class T>(Outcome (*apply)(const Site&, T),
                                     const std::vector<std::type_identity_t<T>>& choices) {
    for (const T choice : choices) all.push_back({[=](const Site& at) { return apply(at, choice); }});
  };
  add_each(with_indices_in, {int32, int64});
  add_each(with_integers_in, {int32, float32, int64, uint8});
  add_each(cast_through, {int32, float32});
  add_each(with_rank, {4, 5, 3, 2, 1});
  add_each(transpose_in_rank, {4, 5, 3, 2});
  add_each(with_axes_at, {-1, 1});
  all.push_back({with_channels_last});
  all.push_back({with_computed_operands});
  all.push_back({[](const Site& at) { return with_expanded_operands(at, false); }, true});
  add_each(with_expanded_operands, {true});
  all.push_back({axis_by_axis, true});
  return all;
}

}  // namespace

std::span<const Adapter> adapters() {
  static const std::vector<Adapter> all = listed_adapters();
  return all;
}

Operand viewed(const Site& at, const Operand& operand, const Dims& dims) {
  if (operand.value()->shape() == Shape{dims}) return operand;
  const Tensor* tensor = readable_numbers(operand.value());
  return tensor && Shape{dims}.is_static() ? at.constant(reshaped(*tensor, dims)) : operand.reshape(dims);
}

Dims aligned_dims(const Operand& operand, std::size_t rank) {
  Dims dims = operand.dims();
  if (dims.size() < rank) dims.insert(dims.begin(), rank - dims.size(), 1);
  return dims;
}

}  // namespace strata::adaptation
