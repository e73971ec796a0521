#pragma once

// Where static quantization puts its `Quantize` and `Dequantize` pairs, and with which scales.

#include "strata/passes/ranges.hpp"
#include "transforms/quantize/roles.hpp"

namespace strata::quantizing {

/// The numbers that 8-bit codes stand for. The zero point is counted from the least code.
struct Grid {
  float scale;
  int zero;

  /// The finest that covers the range, and zero.
  [[nodiscard]] static Grid covering(double low, double high);
};

/// The inputs that a layer on codes takes as codes, other than a product's bias; none if it has no such form.
[[nodiscard]] std::vector<std::size_t> data_slots(const Layer& layer);

/// Which layers of a graph compute on codes. It knows nothing of subgraphs.
class Placement {
 public:
  /// Throws a `Fault` if a product lacks a range.
  Placement(const Graph& graph, const Ranges& ranges, const Strings& keep, const Target& target);

  [[nodiscard]] bool is_quantized(const Layer& layer) const;
  /// Whether the value lies within a quantized layer, before its bias or its clamp, and so has no codes.
  [[nodiscard]] bool is_inner(const Value& value) const { return is_inner_[value.index()]; }
  /// Whether a quantized layer makes it, and does not leave it in floats.
  [[nodiscard]] bool has_codes(const Value& value) const;
  [[nodiscard]] Grid grid(const Value& value) const;
  /// Of a matrix product: the `Add` of a constant that counts as its bias, or null.
  [[nodiscard]] const Layer* bias_after(const Layer& product) const;

 private:
  struct Span {
    double low;
    double high;
  };

  void find_masks();
  void find_ranges(const Ranges& ranges);
  void find_floats(const Ranges& ranges, const Target& target);
  [[nodiscard]] bool can_quantize(const Layer& layer) const;
  [[nodiscard]] bool has_weights(const Layer& layer, const Ranges& ranges) const;
  [[nodiscard]] bool follows_codes(const Layer& layer, bool leads_to_product) const;
  [[nodiscard]] const Layer* only_reader(const Value& value) const;
  void find_inner_values();
  void share_grids();

  const Graph& graph_;
  // By the index of a layer.
  std::vector<bool> is_quantized_;
  // By the index of a value.
  std::vector<bool> is_output_;
  std::vector<bool> is_masked_;
  std::vector<bool> stays_float_;
  std::vector<bool> is_inner_;
  std::vector<std::optional<Span>> spans_;
};

}  // namespace strata::quantizing
