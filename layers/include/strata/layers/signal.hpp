#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A Fourier transform along the axis, or along -2, of the data cut or padded to the length. The last axis
/// holds the real and, if it has size 2, imaginary part.
struct Dft {
  bool inverse = false;
  bool one_sided = false;
  STRATA_LAYER(Dft, inverse, one_sided);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [length], [axis]", .axes_input = 2}; }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const;
};

/// The Fourier transform of each frame, a step apart, times the window.
struct Stft {
  bool one_sided = true;
  STRATA_LAYER(Stft, one_sided);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "signal, step, [window], [frame length]"}; }
};

STRATA_ENUM(TaperForm, hann, hamming, blackman);

/// A window function, with this many points.
struct Taper {
  TaperForm form{};
  bool periodic = true;
  DataType dtype = DataType::float32;
  /// Hamming's is `alpha - beta * cos(angle)`.
  float alpha = 25.0F / 46;
  float beta = 21.0F / 46;
  STRATA_LAYER(Taper, form, periodic, dtype, alpha, beta);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "size"}; }
};

/// The matrix that turns a spectrum into mel bins, with a triangle for each.
struct MelWeights {
  DataType dtype = DataType::float32;
  STRATA_LAYER(MelWeights, dtype);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "bins, transform length, sample rate, lowest frequency, highest frequency"};
  }
};

/// The cheapest path from the first to the last entry of a matrix of costs, in steps down, right or both.
/// Gives its rows and its columns.
struct DynamicTimeWarping {
  STRATA_LAYER(DynamicTimeWarping);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "costs"}; }
};

}  // namespace strata
