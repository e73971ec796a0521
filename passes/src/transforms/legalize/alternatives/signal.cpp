// Fourier transforms, as products with a table of waves.

#include "strata/layers/signal.hpp"

#include <cmath>
#include <numbers>

#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

/// [bins * 2, parts, samples]: what the real and any imaginary part of each sample adds to those of each bin.
/// Each sample is first multiplied by its factor.
Tensor waves(DataType dtype, std::int64_t bins, std::int64_t parts, std::int64_t period, bool inverse,
             const std::vector<double>& factors) {
  const Dims dims{bins * 2, parts, std::ssize(factors)};
  std::vector<double> numbers;
  numbers.reserve(static_cast<std::size_t>(fixed(product(dims), largest_table)));
  const double turn = (inverse ? 2 : -2) * std::numbers::pi / static_cast<double>(period);
  for (const std::int64_t row : counting(0, bins * 2)) {
    for (const std::int64_t part : counting(0, parts)) {
      for (std::int64_t sample = 0; const double factor : factors) {
        const double angle = turn * static_cast<double>(row / 2 * sample++ % period);
        numbers.push_back(factor * (row % 2 == part ? std::cos(angle)
                                    : part == 0     ? std::sin(angle)
                                                    : -std::sin(angle)));
      }
    }
  }
  return tensor_of(dtype, dims, numbers);
}

Outcome dft_by_product(const Site& at, const Dft& layer) {
  const auto& [inverse, one_sided] = layer;
  const auto axes = normalized_axes(at.layer);
  const auto given = known_numbers(at.input(1));
  if (!axes || (inverse && one_sided) || (at.input(1) && !given)) return no_match;
  const std::int64_t axis = axes->front();
  const std::int64_t period = given ? given->at(0) : fixed(at.input(0).dim(axis));
  const std::int64_t samples = fixed(std::min(period, fixed(at.input(0).dim(axis))), largest_table);
  if (samples < 1) return no_match;
  const std::int64_t bins = fixed(at.output().dim(axis), largest_table);
  const Operand x = at.input(0).slice(axis, 0, samples).move_axis(axis, -2);
  const std::vector<double> factors(static_cast<std::size_t>(samples),
                                    inverse ? 1 / static_cast<double>(period) : 1);
  const Tensor matrix =
      transposed(waves(x.dtype(), bins, fixed(x.dim(-1)), period, inverse, factors), {2, 1, 0});
  const Dim depth = x.dim(-1) * samples;
  Dims spectra = dims_with(x, -2, bins);
  spectra.back() = 2;
  return x.reshape({count_between(x, 0, x.rank() - 2), depth})
      .through(MatMul{}, {at.constant(reshaped(matrix, {depth, bins * 2}))})
      .reshape(spectra)
      .move_axis(-2, axis);
}

Outcome stft_by_convolution(const Site& at, const Stft& /*layer*/) {
  const Operand window = at.input(2);
  const auto step = known_numbers(at.input(1));
  const auto given = known_numbers(at.input(3));
  if (!step || (!window && !given)) return no_match;
  const std::int64_t length = fixed(window ? window.dim(0) : Dim{given->at(0)}, largest_table);
  if (length < 1) return no_match;
  const Operand signal = at.input(0);
  const Operand x = signal.rank() == 2 ? signal.expand_dims({1}) : signal.transpose({0, 2, 1});
  const Tensor* stored = readable_numbers(window.value());
  const auto factors =
      stored ? numbers_of<double>(*stored) : std::vector<double>(static_cast<std::size_t>(length), 1);
  const Operand filters = at.constant(
      waves(x.dtype(), fixed(at.output().dim(2), largest_table), fixed(x.dim(1)), length, false, factors));
  return x
      .through(Convolution{{.kernel = {length}, .strides = *step}},
               {window && !stored ? filters * window : filters})
      .transpose({0, 2, 1})
      .reshape(at.output().dims());
}

}  // namespace

std::span<const Rule> signal_alternatives() {
  static constexpr std::array all{rule<dft_by_product>(), rule<stft_by_convolution>()};
  return all;
}

}  // namespace strata::decomposition
