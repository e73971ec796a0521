#pragma once

// Weights as integer codes: `weight = (code - zero point) * scale`. Large results are lazy, and are computed
// on all cores. Whatever reads a weight that is NaN or infinite throws a `Fault` that names the tensor.

#include <optional>

#include "strata/graph/tensor.hpp"

namespace strata::kernels {

/// A tensor of floats, seen as [outer, depth, inner]. Weights that share a scale lie along the depth.
struct WeightLines {
  std::string name;
  Tensor tensor;
  std::size_t outer;
  std::size_t depth;
  std::size_t inner;
};

/// The depth is the axes from `first` up to `end`.
[[nodiscard]] WeightLines lines_along(std::string name, Tensor tensor, std::size_t first, std::size_t end);

struct BlockFormat {
  /// 4 or 8.
  std::size_t bits;
  std::size_t block;
  bool has_zero_points;
  /// float32, float16 or bfloat16.
  DataType scale_dtype;
  /// The codes of a matrix are unsigned, and packed into bytes line by line, as `BlockQuantizedMatMul` takes
  /// them. That needs zero points.
  bool by_lines = false;
};

/// Signed codes in the weights' shape, and parameters of [outer, blocks, inner]. `by_lines`, they are
/// [lines, blocks, bytes], [lines, blocks] and [lines, bytes].
struct BlockCodes {
  Tensor codes;
  Tensor scales;
  std::optional<Tensor> zero_points;
};

/// Searches each block for the scale and zero point with the least squared error. Of all the weights that it
/// was given, it holds only the findings for the one that was read last.
class BlockQuantizer {
 public:
  BlockQuantizer();

  [[nodiscard]] BlockCodes quantize(const WeightLines& weights, const BlockFormat& format) const;

 private:
  struct LastSearch;
  std::shared_ptr<LastSearch> last_;
};

/// A scale for each line, for symmetric int8 codes. It is computed at once.
///
/// Processors without VNNI add two products of a uint8 and an int8 in 16 bits, which saturate unless the two
/// weights add up to 128 at most. If weights that lie `pair_distance` apart are so paired, the scales see to
/// that. With a distance of 0, any two may be.
[[nodiscard]] std::vector<float> line_scales(const WeightLines& weights,
                                             std::optional<std::size_t> pair_distance);
/// The int8 codes for such scales, in the weights' shape.
[[nodiscard]] Tensor line_codes(const WeightLines& weights, std::vector<float> scales);

}  // namespace strata::kernels
