#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A Fourier transform. The last axis holds the real and, if it has size 2, imaginary part.
/// Inputs: data, [length], [axis; -2 if omitted].
struct Dft {
  bool inverse = false;
  bool one_sided = false;
  STRATA_LAYER(Dft, inverse, one_sided);
};

/// A short-time Fourier transform. Inputs: signal, step, [window], [frame length].
struct Stft {
  bool one_sided = true;
  STRATA_LAYER(Stft, one_sided);
};

STRATA_ENUM(TaperForm, hann, hamming, blackman);

/// A window function. Input: size.
struct Taper {
  TaperForm form{};
  bool periodic = true;
  DataType dtype = DataType::float32;
  STRATA_LAYER(Taper, form, periodic, dtype);
};

/// Inputs: mel bins, transform length, sample rate, lowest and highest frequency.
struct MelWeights {
  DataType dtype = DataType::float32;
  STRATA_LAYER(MelWeights, dtype);
};

}  // namespace strata
