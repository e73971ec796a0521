#pragma once

// Layers on quantized weights, in the best form that the target has. Their activations stay floats, or are
// quantized row by row as they come.

#include <map>
#include <set>

#include "strata/kernels/quantizing.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/operand.hpp"
#include "strata/passes/pipeline.hpp"
#include "transforms/quantize/roles.hpp"

namespace strata::quantizing {

/// Symmetric int8 codes with a scale for each channel, as integer products take them.
struct ChannelCodes {
  Tensor codes;
  std::vector<float> scales;
};

class WeightForms {
 public:
  /// Only a target that `is_described`, which an opset is not, gets a runtime's own operators.
  WeightForms(const Graph& graph, const PipelineOptions& options, const Target& target, bool is_described);

  /// What stands for the outputs of a layer that has these weights.
  [[nodiscard]] Outcome quantized(Rewriter& r, const Layer& layer, const Values& inputs,
                                  std::span<const Weight> weights);

  /// A small table's transpose has been folded into a constant of its own. This reads the table in its place.
  [[nodiscard]] Weight tied(const Weight& weight) const;
  /// No scale is below its entry in `least_scales`, if there are any.
  [[nodiscard]] ChannelCodes channel_codes(const Layer& layer, const Weight& weight,
                                           std::span<const float> least_scales = {});
  /// The layer's operand, from such codes.
  [[nodiscard]] const Value* dequantized(Rewriter& r, const Weight& weight, const ChannelCodes& codes) const;
  /// Whether the target can dequantize int8 by channels. If not, all scales of a weight are equal.
  [[nodiscard]] bool has_channel_scales() const;

  /// How many subgraphs lie around the layers that are offered.
  int nesting = 0;

 private:
  /// A weight's tensor, by its identity, and whatever else its codes depend on.
  using Key = std::tuple<const void*, std::size_t, std::size_t, std::size_t, DataType, bool>;

  [[nodiscard]] bool has_scaled_product() const;
  [[nodiscard]] bool multiplies_tables_in_integers() const;
  [[nodiscard]] std::optional<kernels::BlockFormat> packed_format(const Weight& weight,
                                                                  std::size_t bits) const;
  [[nodiscard]] std::optional<kernels::BlockFormat> block_format(const Weight& weight,
                                                                 std::size_t bits) const;
  [[nodiscard]] const kernels::BlockCodes& block_codes(const Weight& weight,
                                                       const kernels::BlockFormat& format);
  [[nodiscard]] std::size_t bits_for(const Layer& layer, const Weight& weight) const;

  [[nodiscard]] Operand embedding(Rewriter& r, const Layer& layer, const Weight& table,
                                  const Operand& indices);
  [[nodiscard]] Operand product(Rewriter& r, const Layer& layer, const Weight& weight, const Operand& data);
  [[nodiscard]] Operand integer_product(Rewriter& r, const ChannelCodes& codes, const Weight& weight,
                                        const Operand& data) const;
  [[nodiscard]] const Value* as_floats(Rewriter& r, const Weight& weight, Dequantize layer,
                                       kernels::BlockCodes codes) const;
  [[nodiscard]] const Value* operand(Rewriter& r, const Layer& layer, const Weight& weight);

  const QuantizeOptions& options_;
  const Target& target_;
  bool is_described_;
  kernels::BlockQuantizer quantizer_;
  std::map<Key, kernels::BlockCodes> block_codes_;
  std::map<Key, ChannelCodes> channel_codes_;
  /// The embeddings. A product that is tied to one reads the same codes.
  std::map<const void*, Weight> tables_;
  /// The tensors that the main graph's matrix products read.
  std::set<const void*> multiplied_;
};

/// Whether the target runs the layer on a first input of this type, and on these constants.
[[nodiscard]] bool takes(const Target& target, const Descriptor& descriptor, const Type& data,
                         const std::vector<std::optional<Tensor>>& constants);

}  // namespace strata::quantizing
