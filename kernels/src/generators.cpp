#include "strata/layers/generators.hpp"

#include <cmath>
#include <numbers>

#include "evaluators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/signal.hpp"

namespace strata::kernels {
namespace {

/// The second of two elements at each place where `is_on`, and the first elsewhere.
Tensor marked(const Site& at, const Tensor& pair, const std::function<bool(std::int64_t)>& is_on) {
  const Track track{at.shape().count().constant().value_or(0),
                    [is_on](std::int64_t place) { return is_on(place) ? 1 : 0; }};
  return picked(pair, at.shape(), {track});
}

Result fill_layer(const Site& at) { return broadcast(reshaped(at.operand(1), Shape::scalar()), at.sizes()); }

Result eye_layer(const Site& at) {
  if (!is_number(at.dtype())) return std::nullopt;
  return marked(at, tensor_of(at.dtype(), {2}, Ints{0, 1}),
                [width = at.sizes().back(), diagonal = at.as<EyeLike>().diagonal](std::int64_t place) {
                  return place % width - place / width == diagonal;
                });
}

Result one_hot_layer(const Site& at) {
  const std::int64_t depth = at.sizes()[at.axis()];
  const std::int64_t inner = at.shape().strides()[at.axis()].constant().value_or(1);
  return marked(at, at.operand(2), [=, indices = to_integers(at.operand())](std::int64_t place) {
    const std::int64_t index =
        indices.at(static_cast<std::size_t>(place / inner / depth * inner + place % inner));
    return (index < 0 ? index + depth : index) == place / inner % depth;
  });
}

/// ONNX Runtime adds the step again and again, and others multiply it. A range on which they drift apart
/// stays.
Result range_layer(const Site& at) {
  const double start = only_number(at.layer.input(0)).value_or(NAN);
  const double step = only_number(at.layer.input(2)).value_or(1);
  const std::int64_t count = at.sizes().front();
  const double reach = std::abs(start) + static_cast<double>(count) * std::abs(step);
  if (!(reach < 0x1p53) || count > most_terms) return std::nullopt;
  const double most_drift = bit_width(at.dtype()) < 32 ? 0 : 32 * spacing_at_one(at.dtype()) * reach;
  std::vector<double> numbers;
  for (double next = start; std::ssize(numbers) < count; next = accumulated(next + step, at.dtype())) {
    if (std::abs(start + static_cast<double>(numbers.size()) * step - next) > most_drift) return std::nullopt;
    numbers.push_back(next);
  }
  return tensor_of(at.dtype(), at.shape(), numbers);
}

Result taper_layer(const Site& at) {
  const Taper& taper = at.as<Taper>();
  const std::int64_t count = at.sizes().front();
  const auto period = static_cast<double>(taper.periodic ? count : count - 1);
  if (!is_floating(at.dtype()) || period == 0 || count > most_terms) return std::nullopt;
  const std::array<double, 3> weights = taper.form == TaperForm::hann ? std::array{0.5, 0.5, 0.0}
                                        : taper.form == TaperForm::hamming
                                            ? std::array<double, 3>{taper.alpha, taper.beta, 0}
                                            : std::array{0.42, 0.5, 0.08};
  std::vector<double> numbers;
  while (std::ssize(numbers) < count) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(numbers.size()) / period;
    numbers.push_back(weights[0] - weights[1] * std::cos(angle) + weights[2] * std::cos(2 * angle));
  }
  return tensor_of(at.dtype(), at.shape(), numbers);
}

}  // namespace

Evaluators generator_evaluators() {
  using enum Evaluator::Needs;
  return {
      {Fill::kind, fill_layer, sizes}, {EyeLike::kind, eye_layer, sizes}, {OneHot::kind, one_hot_layer},
      {Range::kind, range_layer},      {Taper::kind, taper_layer},
  };
}

}  // namespace strata::kernels
