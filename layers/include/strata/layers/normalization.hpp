#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// `(data - mean) / sqrt(variance + epsilon) * scale + bias`, along axis 1. In training, the mean and
/// variance are the batch's own, and the running ones move toward them by `1 - momentum`.
struct BatchNorm {
  float epsilon = 1e-5F;
  float momentum = 0.9F;
  bool training = false;
  /// Parameters are per channel, not per element of a sample.
  bool spatial = true;
  STRATA_LAYER(BatchNorm, epsilon, momentum, training, spatial);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, scale, bias, mean, variance",
            .outputs = "result, [running mean], [running variance], [batch mean], [batch variance]"};
  }
};

/// With `sum = data + residual + first bias`: `silu((sum - mean) / sqrt(variance + epsilon) * scale + bias)`.
/// The mean and variance are over each sample's groups of channels, or over each channel if `groups` is not
/// set.
struct GroupNorm {
  std::optional<std::int64_t> groups{};
  float epsilon = 1e-5F;
  /// Scale and bias have one entry for each group, not for each channel.
  bool per_group_parameters = false;
  bool silu = false;
  DataType compute_dtype = DataType::float32;
  Layout layout = Layout::channels_first;
  STRATA_LAYER(GroupNorm, groups, epsilon, per_group_parameters, silu, compute_dtype, layout);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, scale, bias, [residual], [first bias]",
            .outputs = "result, [sum]",
            .layout = &layout};
  }
};

/// `(data - mean) / sqrt(variance + epsilon) * scale + bias`, over the axes from `axis` on.
struct LayerNorm {
  std::int64_t axis = -1;
  float epsilon = 1e-5F;
  /// Divides by the root mean square, and subtracts no mean.
  bool rms = false;
  DataType compute_dtype = DataType::float32;
  STRATA_LAYER(LayerNorm, axis, epsilon, rms, compute_dtype);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, scale, [bias]", .outputs = "result, [mean], [inverse deviation]", .axis = &axis};
  }
};

/// `LayerNorm` over the last axis of `sum = data + residual + first bias`.
struct SkipLayerNorm {
  float epsilon = 1e-12F;
  bool rms = false;
  STRATA_LAYER(SkipLayerNorm, epsilon, rms);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, residual, scale, [bias], [first bias]",
            .outputs = "result, [mean], [inverse deviation], [sum]"};
  }
};

/// `data / sqrt(mean(data * data) + epsilon) * scale * silu(gate)`. The mean is over each run of the last
/// axis that is as long as the scale.
struct GatedRmsNorm {
  float epsilon = 1e-5F;
  /// Takes `sigmoid(gate)` in place of `silu(gate)`.
  bool sigmoid = false;
  STRATA_LAYER(GatedRmsNorm, epsilon, sigmoid);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, scale, gate"}; }
};

/// `LayerNorm` over the last axis of the sum of each token's rows in the three tables. Positions count from 0
/// unless they are given. The lengths are the ones in each row of the mask.
struct EmbedLayerNorm {
  float epsilon = 1e-12F;
  STRATA_LAYER(EmbedLayerNorm, epsilon);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "tokens, [segments], token table, position table, [segment table], scale, bias, [mask], "
                "[positions]",
            .outputs = "result, [lengths], [sum]"};
  }
};

/// `x / (bias + alpha / size * s) ^ beta`, where s sums the squares of the `size` channels around x.
struct LocalResponseNorm {
  std::int64_t size = 1;
  float alpha = 1e-4F;
  float beta = 0.75F;
  float bias = 1;
  STRATA_LAYER(LocalResponseNorm, size, alpha, beta, bias);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// `x / norm(x)` along an axis, with the `p`-norm.
struct LpNorm {
  std::int64_t axis = -1;
  std::int64_t p = 2;
  STRATA_LAYER(LpNorm, axis, p);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::along_axes, .axis = &axis}; }
};

/// `(x - mean) / (deviation + epsilon)`, over `axes`.
struct MeanVarianceNorm {
  Ints axes{0, 2, 3};
  float epsilon = 1e-9F;
  /// Gives `x - mean` alone.
  bool centers_only = false;
  STRATA_LAYER(MeanVarianceNorm, axes, epsilon, centers_only);
  [[nodiscard]] LayerTraits traits() const { return {.axes = &axes}; }
};

/// `x * scale + bias`, with a bias for each channel of an NCHW tensor.
struct ImageScaler {
  float scale = 1;
  Floats bias{};
  STRATA_LAYER(ImageScaler, scale, bias);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

}  // namespace strata
