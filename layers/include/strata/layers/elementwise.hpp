#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// `always_false` is an `IsInf` that detects neither sign. `affine` is `alpha * x + beta`, `scaled_tanh` is
/// `alpha * tanh(beta * x)`, and `parametric_softplus` is `alpha * softplus(beta * x)`.
STRATA_ENUM(UnaryOp, abs, acos, acosh, asin, asinh, atan, atanh, bitwise_not, ceil, celu, cos, cosh, elu, erf,
            exp, floor, gelu, gelu_tanh, hard_sigmoid, hard_swish, is_inf, is_nan, is_negative_inf,
            is_positive_inf, always_false, leaky_relu, log, logical_not, mish, neg, reciprocal, relu, round,
            selu, shrink, sigmoid, sign, sin, sinh, softplus, softsign, sqrt, swish, tan, tanh,
            thresholded_relu, affine, expm1, log1p, parametric_softplus, scaled_tanh);

/// `op(x)`, for each element.
struct Unary {
  UnaryOp op{};
  /// The function's parameters, as in ONNX. Selu's `gamma` is `beta`;
  /// Shrink's `lambd` and `bias` are these two.
  std::optional<float> alpha{};
  std::optional<float> beta{};
  STRATA_LAYER(Unary, op, alpha, beta);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise, .operation = &op}; }
};

/// `mod` takes the sign of the divisor, and `fmod` that of the dividend.
STRATA_ENUM(BinaryOp, add, sub, mul, div, pow, mod, fmod, min, max, prelu, equal, less, less_equal, greater,
            greater_equal, logical_and, logical_or, logical_xor, bitwise_and, bitwise_or, bitwise_xor,
            shift_left, shift_right, string_concat);

/// `op(a, b)`, for each element of two broadcast operands.
struct Binary {
  BinaryOp op{};
  /// If set, b's first axis meets this axis of a, where otherwise their last axes meet.
  std::optional<std::int64_t> align_axis{};
  STRATA_LAYER(Binary, op, align_axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "a, b", .use = align_axis ? DataUse::general : DataUse::elementwise, .operation = &op};
  }
};

STRATA_ENUM(VariadicOp, sum, mean, min, max);

/// `op(a, b, ...)`, for each element of any number of broadcast operands.
struct Variadic {
  VariadicOp op{};
  STRATA_LAYER(Variadic, op);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "first, others...", .use = DataUse::elementwise, .operation = &op};
  }
};

/// `condition ? a : b`, for each element of three broadcast operands.
struct Where {
  STRATA_LAYER(Where);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "condition, a, b", .use = DataUse::elementwise};
  }
};

/// `min(max(x, low), high)`. A bound that is omitted does nothing.
struct Clip {
  STRATA_LAYER(Clip);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [low], [high]", .use = DataUse::elementwise};
  }
};

STRATA_ENUM(RoundMode, up, down, nearest);

/// Converts each element to `to` or, if that is not set, to the dtype of `like`.
struct Cast {
  std::optional<DataType> to{};
  bool saturate = true;
  RoundMode round_mode = RoundMode::up;
  STRATA_LAYER(Cast, to, saturate, round_mode);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [like]", .use = to ? DataUse::elementwise : DataUse::general};
  }
};

/// Reads the bits of each element as another dtype of the same width.
struct BitCast {
  DataType to{};
  STRATA_LAYER(BitCast, to);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise}; }
};

/// Passes on a value of any type.
struct Identity {
  STRATA_LAYER(Identity);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::view}; }
};

/// Passes the data on or, in training, gives `data * mask / (1 - ratio)` with a random mask. The ratio is 0.5
/// if it is omitted, and training is off.
struct Dropout {
  std::optional<std::int64_t> seed{};
  /// The mask has the data's dtype, not bool.
  bool numeric_mask = false;
  STRATA_LAYER(Dropout, seed, numeric_mask);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [ratio], [training]", .outputs = "result, [mask]"};
  }
  [[nodiscard]] bool is_pure(const Layer& layer) const;
};

/// `activation(data + bias) + residual`, with the bias along the last axis.
struct BiasActivation {
  std::optional<UnaryOp> activation{};
  /// The first half of the last axis is multiplied by the function of the second half.
  bool gated = false;
  STRATA_LAYER(BiasActivation, activation, gated);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [bias], [residual]"}; }
};

/// `activation(gate) * data`, for operands of one shape.
struct GatedActivation {
  UnaryOp activation = UnaryOp::swish;
  /// As for `Unary`.
  std::optional<float> alpha{};
  STRATA_LAYER(GatedActivation, activation, alpha);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "gate, data", .operation = &activation}; }
};

/// `a + b * gate`, with a gate for each row. With weights, the gate is `sigmoid(gate @ weights)`.
struct GatedAdd {
  STRATA_LAYER(GatedAdd);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "a, b, gate, [weights]"}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(Activation, none, clip, elu, gelu, gelu_tanh, hard_sigmoid, hard_swish, leaky_relu,
            parametric_softplus, quick_gelu, relu, scaled_tanh, selu, sigmoid, softplus, softsign, tanh,
            thresholded_relu, mish, swish);

/// A function that a runtime applies to a layer's result.
struct FusedActivation {
  Activation activation = Activation::none;
  /// Its parameters, as for `Unary`; for `clip`, the two ends. One that is not set has ONNX's default.
  std::optional<float> activation_alpha{};
  std::optional<float> activation_beta{};
  STRATA_FIELDS(activation, activation_alpha, activation_beta);
};

}  // namespace strata
