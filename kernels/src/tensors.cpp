#include "strata/passes/tensors.hpp"

#include <algorithm>
#include <utility>

#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/codes.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata {
namespace {

/// Picks elements of any width, of a sparse tensor too.
Tensor rearranged(const Tensor& tensor, const Ints& sizes, kernels::Tracks tracks) {
  const Tensor dense = tensor.sparse() ? cast(tensor, tensor.dtype()) : tensor;
  const bool is_packed = kernels::is_coded(dense.dtype()) && bit_width(dense.dtype()) < 8;
  const Tensor moved = kernels::picked(is_packed ? kernels::unpacked(dense) : dense, kernels::shape_of(sizes),
                                       std::move(tracks));
  return is_packed ? kernels::packed(moved, dense.dtype()) : moved;
}

Tensor checked_operand(const Tensor& tensor) {
  if (!is_number(tensor.dtype()) || tensor.sparse())
    throw Fault(Code::dtype_mismatch, "{} must be cast to dense numbers first", tensor.type());
  return tensor;
}

Tensor result_of(std::optional<Tensor> result, auto op, const Tensor& operand) {
  if (!result) throw Fault(Code::dtype_mismatch, "{} cannot be computed for {}", op, operand.type());
  return std::move(*result);
}

}  // namespace

void for_each_block(const Tensor& tensor, const std::function<void(std::span<const std::byte>)>& take) {
  detail::stream(tensor, take);
}

Tensor reshaped(const Tensor& tensor, Shape shape) { return detail::reshaped(tensor, std::move(shape)); }

Tensor flat_slice(const Tensor& tensor, std::int64_t first, std::int64_t count) {
  if (first < 0 || count < 0 || count > tensor.count() - first)
    throw Fault(Code::bad_index, "{} has no {} elements from {} on", tensor.type(), count, first);
  if (!tensor.sparse() && !kernels::is_computed(tensor) && bit_width(tensor.dtype()) >= 8)
    return kernels::stored_range(tensor, first, first + count);
  return rearranged(tensor, {count}, {kernels::Track::evenly(count, 1, first)});
}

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
    std::vector<double> row;
    std::vector<double> results(static_cast<std::size_t>(width));
    std::vector<std::byte> bytes(results.size() * kernels::element_size(dtype));
    kernels::for_each_block(dense, [&](std::span<const double> block) {
      while (!block.empty()) {
        const std::span taken = block.first(std::min(block.size(), length - row.size()));
        row.insert(row.end(), taken.begin(), taken.end());
        block = block.subspan(taken.size());
        if (row.size() < length) continue;
        function(row, results);
        row.clear();
        kernels::encode<double>(dtype, results, bytes);
        sink(bytes);
      }
    });
  };
  return kernels::computed(dtype, kernels::shape_of(sizes), {&dense, 1}, produce);
}

}  // namespace strata
