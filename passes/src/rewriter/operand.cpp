#include "strata/passes/operand.hpp"

#include <algorithm>
#include <numeric>

#include "strata/layers/generators.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"

namespace strata {

Values values_of(const std::vector<Operand>& operands) {
  Values values(operands.size());
  std::ranges::transform(operands, values.begin(), &Operand::value);
  return values;
}

Ints counting(std::int64_t first, std::int64_t limit) {
  Ints numbers(static_cast<std::size_t>(std::max<std::int64_t>(limit - first, 0)));
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

std::optional<Ints> known_numbers(const Operand& operand) {
  const auto integers = known_integers(operand.value());
  return integers ? Shape{*integers}.constants() : std::nullopt;
}

std::int64_t Operand::rank() const {
  if (!value_->shape().has_rank()) throw Decline("the rank of '{}' is not known", value_->name());
  return std::ssize(value_->shape().dims());
}

std::int64_t Operand::axis(std::int64_t given) const {
  if (given < -rank() || given >= rank()) throw Decline("{} has no axis {}", *value_, given);
  return given < 0 ? given + rank() : given;
}

const Dim& Operand::dim(std::int64_t given) const {
  return value_->shape()[static_cast<std::size_t>(axis(given))];
}

Dims Operand::dims() const { return {value_->shape().begin(), value_->shape().begin() + rank()}; }

Operand Operand::through(const Descriptor& descriptor, const std::vector<Operand>& others) const {
  Values inputs = values_of(others);
  inputs.insert(inputs.begin(), value_);
  while (!inputs.back()) inputs.pop_back();
  return {*r_, r_->add(descriptor, inputs)};
}

Operand Operand::reduce(ReduceOp op, const Ints& axes) const {
  return through(Reduce{op}, {integers({axes.begin(), axes.end()})});
}

Operand Operand::cast(DataType to) const { return !value_ || dtype() == to ? *this : through(Cast{to}); }

Operand Operand::plus_any(const Operand& term) const { return term ? *this + term : *this; }

Operand Operand::times(double factor) const { return factor == 1 ? *this : *this * factor; }

Operand Operand::reshape(const Dims& target) const { return {*r_, r_->view(value_, target)}; }

Operand Operand::transpose(const Ints& permutation) const {
  return {*r_, r_->transpose(value_, permutation)};
}

Operand Operand::move_axis(std::int64_t from, std::int64_t to) const {
  Ints permutation = counting(0, rank());
  permutation.erase(permutation.begin() + axis(from));
  permutation.insert(permutation.begin() + axis(to), axis(from));
  return transpose(permutation);
}

Operand Operand::expand_dims(const Ints& axes) const {
  return axes.empty() ? *this : through(ExpandDims{}, {integers({axes.begin(), axes.end()})});
}

Operand Operand::with_ones_after(std::int64_t count) const {
  return expand_dims(counting(rank(), rank() + count));
}

Operand Operand::slice(std::int64_t along, const Dim& start, const Dim& end, std::int64_t step) const {
  if (start == 0 && step == 1 && (end == open_end || (value_->shape().has_rank() && end == dim(along))))
    return *this;
  return through(Slice{}, {integers({start}), integers({end}), integers({along}),
                           step == 1 ? Operand{} : integers({step})});
}

Operand Operand::positions(std::int64_t along) const {
  return integer(0).through(Range{}, {integer(dim(along)), integer(1)});
}

}  // namespace strata
