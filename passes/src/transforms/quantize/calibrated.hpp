#pragma once

#include "transforms/quantize/placement.hpp"
#include "transforms/quantize/weights.hpp"

namespace strata::quantizing {

/// Writes the layers that a placement has chosen between `Dequantize` and `Quantize` layers.
class CalibratedForms {
 public:
  /// `codes` is int8 or uint8.
  CalibratedForms(const Placement& placement, WeightForms& weights, DataType codes)
      : placement_(placement), weights_(weights), codes_(codes) {}

  [[nodiscard]] Outcome quantized(Rewriter& r, const Layer& layer, const Values& inputs);

 private:
  [[nodiscard]] const Value* rounded(Rewriter& r, const Value* value, Grid grid) const;
  void quantize_weights(Rewriter& r, const Layer& product, const Weight& weight, Values& operands);

  const Placement& placement_;
  WeightForms& weights_;
  DataType codes_;
  /// The int32 bias for an `Add` that is still to come.
  std::map<const Layer*, std::pair<Tensor, Tensor>> later_biases_;
};

}  // namespace strata::quantizing
