#pragma once

// The kernels of layers. Each family has a table of them, in a file of its own.

#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"

namespace strata::kernels {

/// Nothing stands for a form that a kernel lacks, that runtimes disagree on, or that is too much work.
using Result = std::optional<Tensor>;

/// The most terms that one layer may sum or compare, which take about a second.
inline constexpr std::int64_t most_terms = std::int64_t{1} << 27;

/// One output of a typed layer whose inputs are all dense constants with data.
struct Site {
  const Layer& layer;
  std::size_t slot;
  /// How many elements the outputs before this one have.
  std::int64_t earlier_elements;

  template <LayerKind Kind>
  [[nodiscard]] const Kind& as() const {
    return *layer.as<Kind>();
  }
  [[nodiscard]] bool has(std::size_t input) const { return layer.input(input) != nullptr; }
  [[nodiscard]] DataType dtype() const { return layer.output(slot)->dtype(); }
  [[nodiscard]] const Shape& shape() const { return layer.output(slot)->shape(); }

  // Each of these throws a `Fault` if what it gives is omitted or unknown.
  [[nodiscard]] const Tensor& operand(std::size_t input = 0) const;
  [[nodiscard]] Tensor doubles(std::size_t input = 0) const {
    return cast(operand(input), DataType::float64);
  }
  [[nodiscard]] Ints sizes() const;
  [[nodiscard]] Ints axes() const;
  [[nodiscard]] std::size_t axis() const;

  /// The elements, in the output's dtype and shape.
  [[nodiscard]] Tensor result(const Tensor& elements) const {
    return reshaped(cast(elements, dtype()), shape());
  }
};

struct Evaluator {
  /// What it needs of the inputs and the output.
  enum class Needs : std::uint8_t { nothing, sizes, numbers_and_sizes };

  std::string_view kind;
  Result (*evaluate)(const Site&);
  Needs needs = Needs::numbers_and_sizes;
};

using Evaluators = std::vector<Evaluator>;

[[nodiscard]] Evaluators elementwise_evaluators();
[[nodiscard]] Evaluators generator_evaluators();
[[nodiscard]] Evaluators indexing_evaluators();
[[nodiscard]] Evaluators normalization_evaluators();
[[nodiscard]] Evaluators product_evaluators();
[[nodiscard]] Evaluators reduction_evaluators();
[[nodiscard]] Evaluators resampling_evaluators();
[[nodiscard]] Evaluators reshaping_evaluators();
[[nodiscard]] Evaluators window_evaluators();

inline Tensor operator+(const Tensor& a, const Tensor& b) { return elementwise(BinaryOp::add, a, b); }
inline Tensor operator-(const Tensor& a, const Tensor& b) { return elementwise(BinaryOp::sub, a, b); }
inline Tensor operator*(const Tensor& a, const Tensor& b) { return elementwise(BinaryOp::mul, a, b); }
inline Tensor operator/(const Tensor& a, const Tensor& b) { return elementwise(BinaryOp::div, a, b); }

/// A list as a tensor that broadcasts along axis 1 of this many.
[[nodiscard]] Tensor per_channel(const Tensor& list, std::size_t rank);
/// The tensor with one axis moved to another place.
[[nodiscard]] Tensor with_axis_moved(const Tensor& tensor, std::size_t from, std::size_t to);

/// A tensor as it is read along the axes of a result, and then along those that are summed.
struct Factor {
  Tensor tensor;
  Tracks tracks;
};

/// The sums, as float64, of each run of products of the factors' elements. Throws a `Fault` for too many
/// terms, and for integers whose sums would not be exact.
[[nodiscard]] Tensor summed_products(const std::vector<Factor>& factors, const Ints& sizes);

}  // namespace strata::kernels
