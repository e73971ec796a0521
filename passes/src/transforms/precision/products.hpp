#pragma once

#include <array>

#include "transforms/precision/known_bounds.hpp"

namespace strata::precision {

/// By which power of two each factor of a product is divided. Its result is multiplied by both again.
using Shifts = std::array<int, 2>;

/// A convolution or a product of matrices, whose first two inputs are its factors.
struct Product {
  /// For one without a bound, these are what is assumed.
  std::array<Bound, 2> factors;
  /// Before any fused activation.
  Bound result;
  /// The factor that is a constant of this layer alone, and so can be scaled for nothing.
  std::optional<std::size_t> own_weights;
  /// The slots of the terms that are added to it.
  std::vector<std::size_t> addends;
  /// How many terms each sum has, or 0 if that is dynamic.
  double terms = 0;
  Activation activation = Activation::none;

  [[nodiscard]] Bound activated() const;
};

/// Nothing for other layers. Throws a `Fault` for weights that are not finite.
[[nodiscard]] std::optional<Product> product_at(const Layer& layer, KnownBounds& known, double largest);

/// The least shifts that keep the factors and the result within `largest`. Nothing if a typical element would
/// then lose digits.
[[nodiscard]] std::optional<Shifts> shifts_for(const Product& product, double largest);

}  // namespace strata::precision
