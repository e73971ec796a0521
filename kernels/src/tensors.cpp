#include "strata/passes/tensors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "strata/graph/streaming.hpp"
#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/codes.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata {
namespace {

void check_real(DataType dtype) {
  if (!is_real(dtype)) throw Fault(Code::dtype_mismatch, "{} elements are not real numbers", dtype);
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

/// Picks elements of any width, of a sparse tensor too.
Tensor rearranged(const Tensor& tensor, const Ints& sizes, kernels::Tracks tracks) {
  const Tensor dense = tensor.sparse() ? cast(tensor, tensor.dtype()) : tensor;
  const bool is_packed = kernels::is_coded(dense.dtype()) && bit_width(dense.dtype()) < 8;
  const Tensor moved = kernels::picked(is_packed ? kernels::unpacked(dense) : dense, kernels::shape_of(sizes),
                                       std::move(tracks));
  return is_packed ? kernels::packed(moved, dense.dtype()) : moved;
}

const Tensor& checked_operand(const Tensor& tensor) {
  if (!is_number(tensor.dtype()) || tensor.sparse())
    throw Fault(Code::dtype_mismatch, "{} must be cast to dense numbers first", tensor.type());
  return tensor;
}

Tensor result_of(std::optional<Tensor> result, auto op, const Tensor& operand) {
  if (!result) throw Fault(Code::dtype_mismatch, "{} cannot be computed for {}", op, operand.type());
  return std::move(*result);
}

}  // namespace

Tensor kernels::as_numbers(const Tensor& tensor) {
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

bool is_real(DataType dtype) { return dtype == DataType::boolean || is_integer(dtype) || is_floating(dtype); }

bool is_number(DataType dtype) {
  return dtype == DataType::boolean || (is_integer(dtype) && bit_width(dtype) >= 8) ||
         (is_floating(dtype) && bit_width(dtype) >= 16);
}

double spacing_at_one(DataType dtype) {
  switch (dtype) {
    case DataType::float64: return 0x1p-52;
    case DataType::float32: return 0x1p-23;
    case DataType::float16: return 0x1p-10;
    case DataType::bfloat16: return 0x1p-7;
    default: return 0;
  }
}

const Tensor* readable_numbers(const Value* value) {
  const Tensor* tensor = value && value->role() == Role::constant ? value->tensor() : nullptr;
  return tensor && is_number(tensor->dtype()) && !tensor->sparse() && tensor->has_data() ? tensor : nullptr;
}

std::optional<double> only_number(const Value* value) {
  const Tensor* tensor = readable_numbers(value);
  if (!tensor || tensor->count() != 1) return std::nullopt;
  double number = 0;
  kernels::decode(tensor->dtype(), tensor->bytes(), std::span<double>{&number, 1});
  return number;
}

template <class Number>
std::vector<Number> numbers_of(const Tensor& tensor) {
  const Tensor dense = kernels::as_numbers(tensor);
  std::vector<Number> numbers(static_cast<std::size_t>(tensor.count()));
  std::span<Number> rest{numbers};
  kernels::for_each_block(dense, [&](std::span<const std::byte> block, std::size_t count) {
    kernels::decode(dense.dtype(), block, rest.first(count));
    rest = rest.subspan(count);
  });
  return numbers;
}

template <class Number>
Tensor tensor_of(DataType dtype, Shape shape, const std::vector<Number>& numbers) {
  if (!is_number(dtype)) return cast(Tensor::of(std::move(shape), numbers), dtype);
  std::string bytes(numbers.size() * kernels::element_size(dtype), '\0');
  kernels::encode<Number>(dtype, numbers, std::as_writable_bytes(std::span{bytes}));
  return {dtype, std::move(shape), std::move(bytes)};
}

template std::vector<double> numbers_of(const Tensor&);
template Ints numbers_of(const Tensor&);
template Tensor tensor_of(DataType, Shape, const std::vector<double>&);
template Tensor tensor_of(DataType, Shape, const Ints&);

Extremes extremes(const Tensor& tensor) {
  const Tensor dense = kernels::as_numbers(tensor);
  Extremes found{HUGE_VAL, -HUGE_VAL, false};
  std::vector<double> numbers;
  kernels::for_each_block(dense, [&](std::span<const std::byte> block, std::size_t count) {
    numbers.resize(count);
    kernels::decode<double>(dense.dtype(), block, numbers);
    for (const double number : numbers)
      found = {std::min(found.least, number), std::max(found.greatest, number),
               found.has_nan || std::isnan(number)};
  });
  return found;
}

bool all_numbers(const Tensor& tensor, const std::function<bool(double)>& holds) {
  const Tensor dense = kernels::as_numbers(tensor);
  std::vector<double> numbers;
  bool all = true;
  const auto check = [&](std::span<const std::byte> bytes, std::size_t count) {
    if (!all) return;
    numbers.resize(count);
    kernels::decode<double>(dense.dtype(), bytes, numbers);
    all = std::ranges::all_of(numbers, std::cref(holds));
  };
  if (tensor.count() == 0) return true;
  const std::string first = detail::load_start(dense, kernels::element_size(dense.dtype()));
  check(std::as_bytes(std::span{first}), 1);
  if (all && tensor.count() > 1) kernels::for_each_block(dense, check);
  return all;
}

std::vector<float> to_floats(const Tensor& tensor) {
  const TensorView<float> floats{detail::load(cast(tensor, DataType::float32))};
  return {floats.begin(), floats.end()};
}

Ints to_integers(const Tensor& tensor) {
  const Tensor numbers = kernels::as_numbers(tensor);
  if (is_floating(numbers.dtype())) {
    for (const double number : numbers_of<double>(numbers)) {
      if (!(std::abs(number) < 0x1p63)) throw Fault(Code::bad_value, "no int64 holds {}", number);
    }
  }
  Ints integers = numbers_of<std::int64_t>(numbers);
  if (numbers.dtype() == DataType::uint64 &&
      std::ranges::any_of(integers, [](std::int64_t bits) { return bits < 0; }))
    throw Fault(Code::bad_value, "no int64 holds an element of 2^63 or more");
  return integers;
}

Tensor cast(const Tensor& tensor, DataType dtype) {
  check_real(dtype);
  if (tensor.dtype() == dtype && !tensor.sparse()) return tensor;
  const Tensor numbers = kernels::as_numbers(tensor);
  if (kernels::is_coded(dtype)) return kernels::encoded(numbers, dtype);
  return numbers.dtype() == dtype ? numbers : kernels::cast_numbers(numbers, dtype);
}

Tensor reshaped(const Tensor& tensor, Shape shape) { return detail::reshaped(tensor, std::move(shape)); }

Tensor transposed(const Tensor& tensor, const Ints& permutation) {
  Ints axes;
  while (axes.size() < tensor.shape().rank()) axes.push_back(std::ssize(axes));
  if (!std::ranges::is_permutation(permutation, axes))
    throw Fault(Code::bad_axis, "{} is no order of the axes of {}", permutation, tensor.type());
  const kernels::Tracks in_place = kernels::tracks_of(tensor);
  kernels::Tracks tracks;
  Ints sizes;
  for (const std::int64_t axis : permutation)
    sizes.push_back(tracks.emplace_back(in_place[static_cast<std::size_t>(axis)]).size);
  return rearranged(tensor, sizes, std::move(tracks));
}

Tensor broadcast(const Tensor& tensor, const Ints& sizes) {
  const Ints own = kernels::sizes_of(tensor);
  const auto fits = [](std::int64_t from, std::int64_t to) { return from == to || from == 1; };
  if (own.size() > sizes.size() || !std::equal(own.rbegin(), own.rend(), sizes.rbegin(), fits))
    throw Fault(Code::shape_mismatch, "{} does not broadcast to {}", tensor.type(), sizes);
  Shape shape = kernels::shape_of(sizes);
  if (shape.count() == tensor.count() && !tensor.sparse()) return reshaped(tensor, std::move(shape));
  return rearranged(tensor, sizes, kernels::tracks_of(tensor, sizes));
}

Tensor elementwise(UnaryOp op, const Tensor& x) {
  return result_of(kernels::unary(op, checked_operand(x)), op, x);
}

Tensor elementwise(BinaryOp op, const Tensor& a, const Tensor& b) {
  if (a.dtype() != b.dtype() && !(is_floating(a.dtype()) && is_floating(b.dtype())))
    throw Fault(Code::dtype_mismatch, "{} cannot be computed for {} and {}", op, a.type(), b.type());
  return result_of(kernels::binary(op, checked_operand(a), checked_operand(b)), op, a);
}

Tensor reduced(ReduceOp op, const Tensor& tensor, const Ints& axes) {
  return result_of(kernels::reduction(op, checked_operand(tensor), axes), op, tensor);
}

Tensor map_rows(const Tensor& tensor, DataType dtype, std::int64_t width, RowFunction function) {
  if (!is_number(dtype)) return cast(map_rows(tensor, DataType::float64, width, std::move(function)), dtype);
  const Tensor dense = kernels::as_numbers(tensor);
  Ints sizes = kernels::sizes_of(tensor);
  if (sizes.empty() || sizes.back() == 0) throw Fault(Code::shape_mismatch, "{} has no rows", tensor.type());
  const auto length = static_cast<std::size_t>(std::exchange(sizes.back(), width));
  const auto produce = [=, function = std::move(function)](const detail::Sink& sink) {
    std::vector<double> row(length);
    std::vector<double> results(static_cast<std::size_t>(width));
    std::vector<std::byte> bytes(results.size() * kernels::element_size(dtype));
    std::size_t filled = 0;
    kernels::for_each_block(dense, [&](std::span<const std::byte> block, std::size_t count) {
      while (count > 0) {
        const std::size_t taken = std::min(count, length - filled);
        kernels::decode(dense.dtype(), block, std::span{row}.subspan(filled, taken));
        block = block.subspan(taken * kernels::element_size(dense.dtype()));
        count -= taken;
        filled = (filled + taken) % length;
        if (filled > 0) continue;
        function(row, results);
        kernels::encode<double>(dtype, results, bytes);
        sink(bytes);
      }
    });
  };
  return kernels::computed(dtype, kernels::shape_of(sizes), {&dense, 1}, produce);
}

}  // namespace strata
