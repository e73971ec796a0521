#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Inputs: data, scale, bias, mean, variance. Outputs: data, and in training up to four statistics.
struct BatchNorm {
  float epsilon = 1e-5F;
  float momentum = 0.9F;
  bool training = false;
  /// Parameters are per channel, not per element of a sample.
  bool spatial = true;
  STRATA_LAYER(BatchNorm, epsilon, momentum, training, spatial);
};

/// Normalizes groups of channels, or each channel if `groups` is not set.
/// Inputs: data, scale, bias, [residual], [bias to add first]. Outputs: data, [the sum before normalizing].
struct GroupNorm {
  std::optional<std::int64_t> groups{};
  float epsilon = 1e-5F;
  /// Scale and bias have one entry for each group, not for each channel.
  bool per_group_parameters = false;
  bool silu = false;
  DataType compute_dtype = DataType::float32;
  Layout layout = Layout::channels_first;
  STRATA_LAYER(GroupNorm, groups, epsilon, per_group_parameters, silu, compute_dtype, layout);
};

/// Normalizes the axes from `axis` on. Inputs: data, scale, [bias]. Outputs: data, [mean], [1 / deviation].
struct LayerNorm {
  std::int64_t axis = -1;
  float epsilon = 1e-5F;
  /// Divides by the root mean square, and subtracts no mean.
  bool rms = false;
  DataType compute_dtype = DataType::float32;
  STRATA_LAYER(LayerNorm, axis, epsilon, rms, compute_dtype);
};

/// Normalizes the last axis of a sum. Inputs: data, residual, scale, [bias], [bias to add first].
/// Outputs: data, [mean], [1 / deviation], [the sum].
struct SkipLayerNorm {
  float epsilon = 1e-12F;
  bool rms = false;
  STRATA_LAYER(SkipLayerNorm, epsilon, rms);
};

/// Sums embeddings and normalizes them. Inputs: token ids, [segment ids], token table, position table,
/// [segment table], scale, bias, [mask], [position ids]. Outputs: data, [tokens per batch], [the sum].
struct EmbedLayerNorm {
  float epsilon = 1e-12F;
  STRATA_LAYER(EmbedLayerNorm, epsilon);
};

struct LocalResponseNorm {
  std::int64_t size = 1;
  float alpha = 1e-4F;
  float beta = 0.75F;
  float bias = 1;
  STRATA_LAYER(LocalResponseNorm, size, alpha, beta, bias);
};

struct LpNorm {
  std::int64_t axis = -1;
  std::int64_t p = 2;
  STRATA_LAYER(LpNorm, axis, p);
};

struct MeanVarianceNorm {
  Ints axes{0, 2, 3};
  STRATA_LAYER(MeanVarianceNorm, axes);
};

}  // namespace strata
