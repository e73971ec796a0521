#include "transforms/legalize/alternatives/alternatives.hpp"

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::decomposition {

std::vector<std::span<const Rule>> alternatives() {
  return {arithmetic_alternatives(),    logic_alternatives(),     indicator_alternatives(),
          indexing_alternatives(),      slicing_alternatives(),   window_alternatives(),
          convolution_alternatives(),   reduction_alternatives(), product_alternatives(),
          interpolation_alternatives(), signal_alternatives(),    recurrent_alternatives(),
          control_flow_alternatives()};
}

std::vector<std::span<const Rule>> rules_in_place() {
  return {window_rules_in_place(), code_rules_in_place(), convolution_rules_in_place()};
}

std::int64_t fixed(const Dim& size, std::int64_t limit) {
  const auto number = size.constant();
  if (!number) throw Decline("the size {} is not fixed", size);
  if (*number > limit) throw Decline("a size of {} is more than {}", *number, limit);
  return *number;
}

Dims dims_of(const Ints& numbers) { return {numbers.begin(), numbers.end()}; }

Dim count_between(const Operand& x, std::int64_t first, std::int64_t end) {
  Dim count = 1;
  for (const std::int64_t axis : counting(first, end)) count = count * x.dim(axis);
  return count;
}

Dims dims_with(const Operand& x, std::int64_t axis, const Dim& size) {
  Dims dims = x.dims();
  nth(dims, x.axis(axis)) = size;
  return dims;
}

std::optional<Ints> constant_integers(const Operand& x) {
  const Tensor* tensor = readable_numbers(x.value());
  return tensor && !is_floating(tensor->dtype()) ? to_integers(*tensor) : known_numbers(x);
}

bool is_finite(const Operand& x) {
  return !is_floating(x.dtype()) || rewriting::range_of(*x.value()).is_finite();
}

Operand if_supported(const Site& at, const Descriptor& descriptor, const std::vector<Operand>& operands) {
  Values inputs = values_of(operands);
  while (!inputs.back()) inputs.pop_back();
  if (const Support support = at.r.supports(descriptor, inputs); !support)
    throw Decline("{}", support.reason);
  return {at.r, at.r.add(descriptor, inputs)};
}

Operand table(const Site& at, DataType dtype, const Dims& dims, const std::vector<double>& numbers) {
  if (!is_number(dtype)) throw Decline("no {} constant can be made", dtype);
  return at.constant(tensor_of(dtype, dims, numbers));
}

Operand filled(const Site& at, const Operand& scalar, const Dims& dims) {
  const Tensor* tensor = readable_numbers(scalar.value());
  const auto sizes = Shape{dims}.constants();
  if (!tensor || !sizes || !surely_at_least(largest_table, product(dims)))
    return scalar.reshape({}).through(Expand{}, {scalar.integers(dims)});
  return at.constant(broadcast(reshaped(*tensor, Shape::scalar()), *sizes));
}

Operand concatenated(const std::vector<Operand>& parts, std::int64_t axis) {
  if (parts.empty()) throw Decline("the result is empty");
  return parts.size() == 1 ? parts[0] : parts[0].through(Concat{axis}, {parts.begin() + 1, parts.end()});
}

Operand gathered(const Site& at, const Operand& x, std::int64_t axis, const Ints& places) {
  if (x.dim(axis) == std::ssize(places) && places == counting(0, std::ssize(places))) return x;
  return x.through(Gather{axis}, {at.constant(Tensor::list(places))});
}

Operand padded(const Operand& x, std::int64_t axis, const Dim& before, const Dim& after) {
  if (before == 0 && after == 0) return x;
  Dims pads(static_cast<std::size_t>(2 * x.rank()), 0);
  nth(pads, x.axis(axis)) = before;
  nth(pads, x.axis(axis) + x.rank()) = after;
  return x.through(Pad{}, {x.integers(pads)});
}

Operand reshaped_weights(const Site& at, const Operand& weights, const Dims& dims) {
  const Tensor* tensor = readable_numbers(weights.value());
  return tensor ? at.constant(reshaped(*tensor, dims)) : weights.reshape(dims);
}

Operand transposed_weights(const Site& at, const Operand& weights, const Ints& permutation) {
  const Tensor* tensor = readable_numbers(weights.value());
  return tensor ? at.constant(transposed(*tensor, permutation)) : weights.transpose(permutation);
}

Operand rows_of_weights(const Site& at, const Operand& weights, std::int64_t first, std::int64_t count) {
  if (!weights || weights.dim(0) == count) return weights;
  const Tensor* tensor = readable_numbers(weights.value());
  if (!tensor) return weights.slice(0, first, first + count);
  const std::int64_t row = fixed(count_between(weights, 1, weights.rank()));
  return at.constant(reshaped(flat_slice(*tensor, first * row, count * row), dims_with(weights, 0, count)));
}

}  // namespace strata::decomposition
