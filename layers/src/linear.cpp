#include "strata/layers/linear.hpp"

#include "strata/graph/inference.hpp"
#include "support/dims.hpp"

namespace strata {
namespace {

/// An operand as a stack of matrices; a vector is left as it is.
Dims oriented(const Shape& shape, bool transpose, bool transpose_batch) {
  Dims dims = shape.to_dims();
  if (transpose_batch && dims.size() > 2) std::rotate(dims.begin(), dims.begin() + 1, dims.end() - 1);
  if (transpose && dims.size() > 1) std::swap(dims[dims.size() - 2], dims.back());
  return dims;
}

void require_same_depth(Inference& in, const Dim& a, const Dim& b) {
  in.require(equal(a, b), "{} and {} cannot be multiplied: their inner dims are {} and {}", in.input(0),
             in.input(1), a, b);
}

}  // namespace

void MatMul::infer(Inference& in) const {
  const DataType dtype = in.common_dtype(0, 2);
  if (!in.check_rank(0, 1) || !in.check_rank(1, 1)) return in.defer(0, dtype);
  Dims a = oriented(in.shape(0), transpose_a, transpose_batch_a);
  const Dims b = oriented(in.shape(1), transpose_b, transpose_batch_b);
  require_same_depth(in, a.back(), b[b.size() == 1 ? 0 : b.size() - 2]);

  a.pop_back();
  if (b.size() > 2) {
    const std::span left{a};
    const std::size_t rows = a.empty() ? 0 : 1;
    const std::span left_batch = left.first(a.size() - rows);
    const std::span right_batch = std::span{b}.first(b.size() - 2);
    if (!std::ranges::equal(left_batch, right_batch)) {
      a = joined({in.broadcast(joined({left_batch}), joined({right_batch})).dims(), left.last(rows)});
    }
  }
  if (b.size() > 1) a.push_back(b.back());
  const Shape shape = std::move(a);
  if (in.has_input(2)) in.require_broadcast(in.shape(2), shape);
  if (in.has_input(3)) in.require_shape(3, shape.to_dims());
  in.set_output(0, dtype, shape);
}

void Gemm::infer(Inference& in) const {
  const auto b = in.dims<2>(1);
  if (any_rank && !in.check_rank(0, 1)) return in.defer(0, in.common_dtype(0, 3));
  // Otherwise ONNX Runtime reads a vector as one row.
  const Shape left = any_rank                  ? in.shape(0)
                     : in.shape(0).rank() == 1 ? Shape{Dim{1}, in.dim(0, 0)}
                                               : Shape{joined({in.dims<2>(0)})};
  Dims a = oriented(left, transpose_a, /*transpose_batch=*/false);
  require_same_depth(in, a.back(), b[transpose_b ? 1 : 0]);
  a.back() = b[transpose_b ? 0 : 1];
  const Shape shape = std::move(a);
  if (in.has_input(2)) in.require_broadcast(in.shape(2), shape);
  if (in.has_input(3)) in.require_shape(3, shape.to_dims());
  in.set_output(0, in.common_dtype(0, 4), shape);
}

void GroupedMatMul::infer(Inference& in) const {
  const auto [rows, depth] = in.dims<2>(0);
  const auto weights = in.dims<3>(1);
  const Dim& columns = weights[transpose_weights ? 1 : 2];
  require_same_depth(in, depth, weights[transpose_weights ? 2 : 1]);
  in.require_shape(2, {rows, {}});
  in.require_shape(3, {weights[0], columns});
  in.set_output(0, in.common_dtype(0, 2), {rows, in.dim(2, 1), columns});
}

void MatrixFunction::infer(Inference& in) const {
  if (!in.check_rank(0, 2)) return in.defer(0, in.dtype(0));
  const Shape& shape = in.shape(0);
  in.require(equal(in.dim(0, -2), in.dim(0, -1)), "{} must hold square matrices", in.input(0));
  in.set_output(0, in.dtype(0),
                op == MatrixOp::inverse ? shape : joined({shape.dims().first(shape.rank() - 2)}));
}

void PairwiseDistance::infer(Inference& in) const {
  const auto [rows, features] = in.dims<2>(0);
  in.require_shape(1, {{}, features});
  in.set_output(0, in.common_dtype(0, 2), {rows, in.dim(1, 0)});
}

}  // namespace strata
