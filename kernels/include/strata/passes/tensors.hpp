#pragma once

// Reading constants, and computing with them. Unless it says otherwise, a function here takes tensors of any
// real dtype, those under 8 bits and sparse ones too, and throws a `Fault` for strings, complex numbers, and
// data whose file is absent.

#include <functional>
#include <optional>
#include <vector>

#include "strata/graph/graph.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reduction.hpp"

namespace strata {

/// Booleans, integers and floats, of any width.
[[nodiscard]] bool is_real(DataType dtype);
/// Those that arithmetic is done in: booleans, integers of 8 bits or more, and floats of 16 bits or more.
[[nodiscard]] bool is_number(DataType dtype);
/// The distance from 1 to the next float, for a float that `is_number`; 0 for other dtypes.
[[nodiscard]] double spacing_at_one(DataType dtype);

/// The tensor of a dense constant whose data is there and whose dtype `is_number`; otherwise null.
[[nodiscard]] const Tensor* readable_numbers(const Value* value);
/// The element of such a constant, if it has just one.
[[nodiscard]] std::optional<double> only_number(const Value* value);

// Reading. Elements are in row-major order.

[[nodiscard]] std::vector<float> to_floats(const Tensor& tensor);
/// Floats are rounded toward zero. Throws a `Fault` for an element that no int64 holds.
[[nodiscard]] Ints to_integers(const Tensor& tensor);
/// `Number` is `double` or `std::int64_t`. A uint64 becomes the int64 with the same bits.
template <class Number>
[[nodiscard]] std::vector<Number> numbers_of(const Tensor& tensor);
/// The reverse. Floats round to the nearest, and integers wrap.
template <class Number>
[[nodiscard]] Tensor tensor_of(DataType dtype, Shape shape, const std::vector<Number>& numbers);

/// Passes the bytes of a dense tensor to `take`, block by block, and keeps none of them. This is how to write
/// weights without holding them in memory.
void for_each_block(const Tensor& tensor, const std::function<void(std::span<const std::byte>)>& take);

/// The least and greatest of the elements that are not NaN, with -0 below 0: infinity and -infinity if there
/// are none.
struct Extremes {
  double least;
  double greatest;
  bool has_nan;
};

/// A tensor is read for this only once.
[[nodiscard]] Extremes extremes(const Tensor& tensor);
/// Whether the condition holds for each element. It reads only the start of a tensor that fails there.
[[nodiscard]] bool all_numbers(const Tensor& tensor, const std::function<bool(double)>& holds);

// Computing. A large result is lazy: it is computed in blocks each time that it is read or saved. One that is
// small, or far smaller than what it is computed from, is computed at once.

/// Floats round to the nearest and, under 16 bits, saturate. Integers wrap. A float is rounded toward zero to
/// an integer of 8 bits or more, which it must fit, and to the nearest for a smaller one. No tensor is cast
/// to float8e8m0.
[[nodiscard]] Tensor cast(const Tensor& tensor, DataType dtype);
/// The same elements under another shape. The tensor must be dense.
[[nodiscard]] Tensor reshaped(const Tensor& tensor, Shape shape);
/// A run of the elements, as a list. Of a file, only that run is ever read.
[[nodiscard]] Tensor flat_slice(const Tensor& tensor, std::int64_t first, std::int64_t count);
/// Axis i of the result is axis `permutation[i]` of the tensor.
[[nodiscard]] Tensor transposed(const Tensor& tensor, const Ints& permutation);
[[nodiscard]] Tensor broadcast(const Tensor& tensor, const Ints& sizes);

// Arithmetic needs dense operands whose dtypes are numbers, and throws a `Fault` for what runtimes refuse or
// disagree on. Floats are computed as doubles and rounded once, and integers wrap.

[[nodiscard]] Tensor elementwise(UnaryOp op, const Tensor& x);
/// Operands broadcast. The result has a's dtype, or is boolean. Floats of two dtypes may meet.
[[nodiscard]] Tensor elementwise(BinaryOp op, const Tensor& a, const Tensor& b);
/// The result keeps the axes, with a size of 1.
[[nodiscard]] Tensor reduced(ReduceOp op, const Tensor& tensor, const Ints& axes);

/// Fills in the results for one row. It may run many times, and after the call that it was passed to.
using RowFunction = std::function<void(std::span<const double> row, std::span<double> results)>;

/// Replaces each row along the last axis by `width` results, which are stored as `tensor_of` does. One row at
/// a time is in memory. For blocks of another length, reshape the tensor first.
[[nodiscard]] Tensor map_rows(const Tensor& tensor, DataType dtype, std::int64_t width, RowFunction function);

/// Whether all the layer's inputs are constants, and there is a kernel for its kind. This reads nothing.
[[nodiscard]] bool can_evaluate(const Layer& layer);
/// The outputs of such a layer, which must be typed, without those that are omitted. None for a form that the
/// kernel lacks, that runtimes disagree on, or that is too much work. Throws a `Fault` for operands on which
/// the layer would fail.
[[nodiscard]] std::vector<Tensor> evaluate(const Layer& layer);

}  // namespace strata
