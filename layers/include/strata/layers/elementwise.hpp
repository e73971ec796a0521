#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// `always_false` is an `IsInf` that detects neither sign.
STRATA_ENUM(UnaryOp, abs, acos, acosh, asin, asinh, atan, atanh, bitwise_not, ceil, celu, cos, cosh, elu, erf,
            exp, floor, gelu, gelu_tanh, hard_sigmoid, hard_swish, is_inf, is_nan, is_negative_inf,
            is_positive_inf, always_false, leaky_relu, log, logical_not, mish, neg, reciprocal, relu, round,
            selu, shrink, sigmoid, sign, sin, sinh, softplus, softsign, sqrt, swish, tan, tanh,
            thresholded_relu);

/// A function of each element. Input: data.
struct Unary {
  UnaryOp op{};
  /// The function's parameters, as in ONNX. Selu's `gamma` is `beta`;
  /// Shrink's `lambd` and `bias` are these two.
  std::optional<float> alpha{};
  std::optional<float> beta{};
  STRATA_LAYER(Unary, op, alpha, beta);
};

/// `mod` takes the sign of the divisor, and `fmod` that of the dividend.
STRATA_ENUM(BinaryOp, add, sub, mul, div, pow, mod, fmod, min, max, prelu, equal, less, less_equal, greater,
            greater_equal, logical_and, logical_or, logical_xor, bitwise_and, bitwise_or, bitwise_xor,
            shift_left, shift_right, string_concat);

/// A function of two broadcast operands. Inputs: a, b.
struct Binary {
  BinaryOp op{};
  /// If set, b's first axis meets this axis of a, where otherwise their last axes meet.
  std::optional<std::int64_t> align_axis{};
  STRATA_LAYER(Binary, op, align_axis);
};

STRATA_ENUM(VariadicOp, sum, mean, min, max);

/// A function of any number of broadcast operands.
struct Variadic {
  VariadicOp op{};
  STRATA_LAYER(Variadic, op);
};

/// Inputs: condition, a where it holds, b elsewhere.
struct Where {
  STRATA_LAYER(Where);
};

/// Inputs: data, [min], [max].
struct Clip {
  STRATA_LAYER(Clip);
};

STRATA_ENUM(RoundMode, up, down, nearest);

/// Converts each element. Inputs: data, [a tensor whose dtype to take, if `to` is not set].
struct Cast {
  std::optional<DataType> to{};
  bool saturate = true;
  RoundMode round_mode = RoundMode::up;
  STRATA_LAYER(Cast, to, saturate, round_mode);
};

/// Reads the bits of each element as another dtype of the same width.
struct BitCast {
  DataType to{};
  STRATA_LAYER(BitCast, to);
};

/// Passes on a value of any type.
struct Identity {
  STRATA_LAYER(Identity);
};

/// Inputs: data, [ratio], [training mode]. Outputs: data, [mask].
struct Dropout {
  std::optional<std::int64_t> seed{};
  /// The mask has the data's dtype, not bool.
  bool numeric_mask = false;
  STRATA_LAYER(Dropout, seed, numeric_mask);
};

/// Adds a bias along the last axis, then applies a function. Inputs: data, [bias], [residual to add].
struct BiasActivation {
  std::optional<UnaryOp> activation{};
  /// The first half of the last axis is multiplied by the function of the second half.
  bool gated = false;
  STRATA_LAYER(BiasActivation, activation, gated);
};

STRATA_ENUM(Activation, none, clip, elu, gelu, gelu_tanh, hard_sigmoid, hard_swish, leaky_relu,
            parametric_softplus, quick_gelu, relu, scaled_tanh, selu, sigmoid, softplus, softsign, tanh,
            thresholded_relu);

/// A function that a runtime applies to a layer's result.
struct FusedActivation {
  Activation activation = Activation::none;
  /// Its parameters, as for `Unary`; for `clip`, the two ends. One that is not set has ONNX's default.
  std::optional<float> activation_alpha{};
  std::optional<float> activation_beta{};
  STRATA_FIELDS(activation, activation_alpha, activation_beta);
};

}  // namespace strata
