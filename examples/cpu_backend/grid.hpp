#pragma once

// Positions in row-major tensors whose sizes are numbers.

#include <functional>

#include "strata/graph/tensor.hpp"

namespace cpu {

using strata::Ints;

/// The dims at these sizes. Throws `std::invalid_argument` if one has no value.
Ints evaluate(std::span<const strata::Dim> dims, const strata::Sizes& sizes);

/// Calls `visit` with each position, in row-major order.
void for_each_position(const Ints& dims, const std::function<void(const Ints&)>& visit);

/// A float tensor whose element at each position is `element(position)`.
strata::Tensor generate(const Ints& dims, const std::function<float(const Ints&)>& element);

/// Reads a float tensor by position.
class Grid {
 public:
  explicit Grid(const strata::Tensor& tensor)
      : dims_(tensor.shape().constants().value()), elements_(tensor.view<float>()) {}

  [[nodiscard]] const Ints& dims() const { return dims_; }
  /// Nothing outside the tensor.
  [[nodiscard]] std::optional<float> at(const Ints& position) const;

 private:
  Ints dims_;
  strata::TensorView<float> elements_;
};

}  // namespace cpu
