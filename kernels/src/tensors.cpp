#include "strata/passes/tensors.hpp"

#include <algorithm>
#include <cmath>

#include "strata/graph/streaming.hpp"
#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/codes.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata {
namespace {

void check_real(DataType dtype) {
  if (!kernels::is_number(dtype) && !kernels::is_coded(dtype))
    throw Fault(Code::dtype_mismatch, "{} elements are not real numbers", dtype);
}

/// The place of each stored element of a sparse tensor among all.
Ints sparse_places(const Tensor& tensor) {
  const Tensor& indices = tensor.sparse()->indices;
  const Ints sizes = indices.shape().rank() == 1 ? Ints{tensor.count()} : tensor.shape().constants().value();
  Ints places(static_cast<std::size_t>(tensor.sparse()->values.count()));
  std::size_t next = 0;
  for (const std::int64_t index : indices.view<std::int64_t>()) {
    const std::int64_t size = sizes[next % sizes.size()];
    if (index < 0 || index >= size)
      throw Fault(Code::bad_tensor, "the sparse index {} is not below {}", index, size);
    std::int64_t& place = places[next++ / sizes.size()];
    place = place * size + index;
  }
  return places;
}

/// A dense tensor of the same numbers, in a dtype that the kernels take.
Tensor as_numbers(const Tensor& tensor) {
  check_real(tensor.dtype());
  if (!tensor.sparse()) return kernels::is_coded(tensor.dtype()) ? kernels::decoded(tensor) : tensor;
  const Tensor values = as_numbers(tensor.sparse()->values);
  return detail::lazy_tensor(values.dtype(), tensor.shape(), [tensor, values](const detail::Sink& sink) {
    const std::int64_t width = bit_width(values.dtype()) / 8;
    std::vector<std::byte> dense(static_cast<std::size_t>(tensor.count() * width));
    const Bytes stored = detail::load(values);
    auto next = stored.span.begin();
    for (const std::int64_t place : sparse_places(tensor))
      next = std::ranges::copy_n(next, width, dense.begin() + place * width).in;
    sink(dense);
  });
}

}  // namespace

std::vector<float> to_floats(const Tensor& tensor) {
  const TensorView<float> floats{detail::load(cast(tensor, DataType::float32))};
  return {floats.begin(), floats.end()};
}

Ints to_integers(const Tensor& tensor) {
  const Tensor numbers = as_numbers(tensor);
  if (is_floating(numbers.dtype())) {
    for (const double number : kernels::numbers_of<double>(numbers)) {
      if (!(std::abs(number) < 0x1p63)) throw Fault(Code::bad_value, "no int64 holds {}", number);
    }
  }
  Ints integers = kernels::numbers_of<std::int64_t>(numbers);
  if (numbers.dtype() == DataType::uint64 &&
      std::ranges::any_of(integers, [](std::int64_t bits) { return bits < 0; }))
    throw Fault(Code::bad_value, "no int64 holds an element of 2^63 or more");
  return integers;
}

Tensor cast(const Tensor& tensor, DataType dtype) {
  check_real(dtype);
  if (tensor.dtype() == dtype && !tensor.sparse()) return tensor;
  const Tensor numbers = as_numbers(tensor);
  if (kernels::is_coded(dtype)) return kernels::encoded(numbers, dtype);
  return numbers.dtype() == dtype ? numbers : kernels::cast(numbers, dtype);
}

Tensor transposed(const Tensor& tensor, const Ints& permutation) {
  Ints axes;
  while (axes.size() < tensor.shape().rank()) axes.push_back(std::ssize(axes));
  if (!std::ranges::is_permutation(permutation, axes))
    throw Fault(Code::bad_axis, "{} is no order of the axes of {}", permutation, tensor.type());
  const Tensor dense = cast(tensor, tensor.dtype());
  if (!kernels::is_coded(dense.dtype())) return kernels::transposed(dense, permutation);
  return kernels::packed(kernels::transposed(kernels::unpacked(dense), permutation), dense.dtype());
}

}  // namespace strata
