#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A tensor that holds one value throughout.
struct Fill {
  STRATA_LAYER(Fill);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "shape, value"}; }
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

/// `start + i * step`, for each i from 0 that stays short of the limit. The step is 1 if it is omitted.
struct Range {
  /// The dtype in which 16-bit floats are counted.
  DataType compute_dtype = DataType::float32;
  STRATA_LAYER(Range, compute_dtype);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "start, limit, [step]"}; }
};

/// Ones on a diagonal of a matrix that is shaped like the input.
struct EyeLike {
  std::optional<DataType> dtype{};
  std::int64_t diagonal = 0;
  STRATA_LAYER(EyeLike, dtype, diagonal);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "like", .use = DataUse::shape_only}; }
};

STRATA_ENUM(Distribution, normal, uniform, bernoulli);

/// Random numbers, shaped like the input or, without one, as `shape` says.
struct Random {
  Distribution distribution = Distribution::normal;
  /// Mean and scale, or low and high. Bernoulli's probabilities are the input.
  Floats parameters{};
  Ints shape{};
  std::optional<DataType> dtype{};
  std::optional<float> seed{};
  STRATA_LAYER(Random, distribution, parameters, shape, dtype, seed);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "[like]"}; }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
};

/// Draws classes from each row of log-probabilities.
struct Multinomial {
  std::int64_t samples = 1;
  DataType dtype = DataType::int32;
  std::optional<float> seed{};
  STRATA_LAYER(Multinomial, samples, dtype, seed);
  [[nodiscard]] LayerTraits traits() const { return {}; }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
};

}  // namespace strata
