// The public functions that read a tensor's numbers, or give them another dtype.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "strata/graph/tensor_memo.hpp"
#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/blocks.hpp"
#include "strata/kernels/codes.hpp"
#include "strata/kernels/floats.hpp"
#include "strata/kernels/lazy.hpp"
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

Extremes number_extremes(const Tensor& tensor) {
  Extremes found{HUGE_VAL, -HUGE_VAL, false};
  kernels::for_each_block(tensor, [&](std::span<const double> numbers) {
    for (const double x : numbers) {
      if (x < found.least || (x == found.least && std::signbit(x))) found.least = x;
      if (x > found.greatest || (x == found.greatest && !std::signbit(x))) found.greatest = x;
      found.has_nan = found.has_nan || std::isnan(x);
    }
  });
  return found;
}

/// The same in vectors and on all cores, for floats without a NaN.
std::optional<Extremes> float_extremes(const Tensor& tensor) {
  if (!kernels::fits_float(tensor.dtype())) return std::nullopt;
  using Limits = std::numeric_limits<std::int32_t>;
  std::int32_t least = Limits::max();
  std::int32_t greatest = Limits::min();
  kernels::scan_floats(tensor, 1, [&](std::size_t, std::span<float> floats) {
    std::int32_t low = Limits::max();
    std::int32_t high = Limits::min();
    kernels::float_kernels().widen_range(floats, low, high);
    return [&, low, high] {
      least = std::min(least, low);
      greatest = std::max(greatest, high);
    };
  });
  const Extremes found{std::bit_cast<float>(kernels::ordered_bits(least)),
                       std::bit_cast<float>(kernels::ordered_bits(greatest)), false};
  return found.least <= found.greatest ? std::optional{found} : std::nullopt;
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
  std::vector<Number> numbers;
  numbers.reserve(static_cast<std::size_t>(tensor.count()));
  kernels::for_each_block<Number>(dense, [&](std::span<const Number> block) {
    numbers.insert(numbers.end(), block.begin(), block.end());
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
  detail::TensorMemo& memo = detail::memo_of(tensor);
  if (memo.has_extremes) return {memo.least, memo.greatest, memo.has_nan};
  const Tensor numbers = kernels::as_numbers(tensor);
  const std::optional<Extremes> quick = float_extremes(numbers);
  const Extremes found = quick ? *quick : number_extremes(numbers);
  memo.least = found.least;
  memo.greatest = found.greatest;
  memo.has_nan = found.has_nan;
  memo.has_extremes = true;
  return found;
}

double kernels::largest_magnitude(const Tensor& tensor) {
  const Extremes found = extremes(tensor);
  return found.has_nan ? HUGE_VAL : std::max({-found.least, found.greatest, 0.0});
}

bool kernels::is_finite(const Tensor& tensor) {
  return !is_floating(tensor.dtype()) || largest_magnitude(tensor) < HUGE_VAL;
}

bool all_numbers(const Tensor& tensor, const std::function<bool(double)>& holds) {
  if (tensor.count() == 0) return true;
  if (is_number(tensor.dtype()) && !tensor.sparse() && !kernels::is_computed(tensor) &&
      !detail::memo_of(tensor).has_extremes) {
    const std::string start = detail::load_start(tensor, kernels::element_size(tensor.dtype()));
    double first = 0;
    kernels::decode<double>(tensor.dtype(), std::as_bytes(std::span{start}), {&first, 1});
    if (!holds(first)) return false;
  }
  // The extremes are elements too, and settle most questions without another scan.
  const auto [least, greatest, has_nan] = extremes(tensor);
  if (has_nan && !holds(NAN)) return false;
  if (least > greatest) return true;
  if (!holds(least) || !holds(greatest)) return false;
  if (least == greatest) return true;
  bool all = true;
  kernels::for_each_block(kernels::as_numbers(tensor), [&](std::span<const double> numbers) {
    all = all && std::ranges::all_of(numbers, std::cref(holds));
  });
  return all;
}

std::vector<float> to_floats(const Tensor& tensor) {
  const TensorView<float> floats{detail::load(cast(tensor, DataType::float32))};
  return {floats.begin(), floats.end()};
}

Ints to_integers(const Tensor& tensor) {
  const Tensor numbers = kernels::as_numbers(tensor);
  if (is_floating(numbers.dtype())) {
    Ints integers;
    for (const double number : numbers_of<double>(numbers)) {
      if (!(std::abs(number) < 0x1p63)) throw Fault(Code::bad_value, "no int64 holds {}", number);
      integers.push_back(static_cast<std::int64_t>(number));
    }
    return integers;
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

}  // namespace strata
