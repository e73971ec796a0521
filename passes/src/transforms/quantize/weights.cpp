#include "transforms/quantize/weights.hpp"

#include <algorithm>

#include "strata/graph/streaming.hpp"
#include "strata/layers/layers.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/keeping.hpp"

namespace strata::quantizing {
namespace {

using kernels::BlockCodes;
using kernels::BlockFormat;

/// Below these, scales and new layers take the room that the codes save.
constexpr std::int64_t least_per_channel = 8;
constexpr std::int64_t least_weights = 128;
/// `BlockQuantizedMatMul::accuracy_level` for integer products.
constexpr std::int64_t int8_accuracy = 4;

const Quantized<MatMul> scaled_product{{}, 3, QuantizedResult::real};

Tensor filled(DataType dtype, const Ints& sizes) {
  return cast(broadcast(Tensor::scalar(1.0F), sizes), dtype);
}

DataType signed_codes(std::size_t bits) { return bits == 4 ? DataType::int4 : DataType::int8; }

/// The weights with the channels on axis 0 or on the last, so that all else of a channel is one line.
struct ByChannel {
  explicit ByChannel(const Weight& weight)
      : order(counting(0, std::ssize(weight.tensor.shape().dims()))),
        is_last(weight.channel_axis + 1 == order.size()) {
    if (!is_last) std::swap(order[0], order[weight.channel_axis]);
  }

  /// To that order, and back.
  [[nodiscard]] Tensor swapped(const Tensor& tensor) const {
    return order[0] == 0 ? tensor : transposed(tensor, order);
  }
  [[nodiscard]] kernels::WeightLines lines(const Weight& weight) const {
    return kernels::lines_along(weight.name, swapped(weight.tensor), is_last ? 0 : 1,
                                order.size() - (is_last ? 1 : 0));
  }

  Ints order;
  bool is_last;
};

/// How far apart in a channel's line the weights lie that integer kernels add in pairs; see `line_scales`.
/// They go through the depth two by two, and with an odd depth on into the next tap or matrix.
std::optional<std::size_t> pair_distance(const Layer& layer, const Weight& weight) {
  const std::int64_t depth = weight.size(weight.depth_axis);
  const auto* convolution = layer.as<Convolution>();
  const bool is_depthwise = convolution && depth == 1 && convolution->groups == weight.size(0);
  if (is_depthwise || layer.as<TransposedConvolution>()) return std::nullopt;
  if (depth % 2 == 1 && weight.tensor.shape().rank() > 2) return 0;
  return convolution ? kernels::lines_along("", weight.tensor, 0, weight.depth_axis + 1).inner : 1;
}

/// `alpha * a @ weights + beta * bias`, if that is all that the layer does.
struct Linear {
  bool transposes_data;
  double alpha;
  double beta;

  static std::optional<Linear> of(const Layer& layer, std::span<const Weight> weights) {
    if (weights[0].slot != 1 || weights[0].tensor.shape().rank() != 2 || layer.input(3)) return std::nullopt;
    if (const auto* gemm = layer.as<Gemm>(); gemm && gemm->fused.activation == Activation::none)
      return Linear{gemm->transpose_a, gemm->alpha, gemm->beta};
    const auto* product = layer.as<MatMul>();
    if (!product || product->transpose_a || product->fused.activation != Activation::none)
      return std::nullopt;
    return Linear{false, product->alpha, 1};
  }
};

Operand constant(Rewriter& r, const std::optional<Tensor>& tensor) {
  return {r, tensor ? r.shared_constant(*tensor) : nullptr};
}

/// With the scales and zero points in the shape that `Dequantize` takes.
BlockCodes with_parameters_as(const Shape& shape, BlockCodes codes) {
  if (codes.scales.shape() != shape) codes.scales = reshaped(codes.scales, shape);
  if (codes.zero_points && codes.zero_points->shape() != shape)
    codes.zero_points = reshaped(*codes.zero_points, shape);
  return codes;
}

/// The largest size in each row of floats, which is never 0.
Operand row_extents(const Operand& x) {
  // For an empty tensor, ONNX Runtime ignores a negative axis.
  const std::int64_t last = x.value()->shape().has_rank() ? x.axis(-1) : -1;
  return x.apply(UnaryOp::abs).reduce(ReduceOp::max, {last}).through(Clip{}, {x.number(0x1p-100)});
}

/// On a new first axis, what 8 bits hold of each row, and the rest. With 8 bits for each, little is lost.
Operand in_two_terms(const Operand& data) {
  const Operand x = data.cast(DataType::float32).expand_dims({0});
  const Operand step = row_extents(x) / 127;
  const Operand coarse = (x / step).apply(UnaryOp::round) * step;
  return coarse.through(Concat{0}, {x - coarse});
}

}  // namespace

bool takes(const Target& target, const Descriptor& descriptor, const Type& data,
           const std::vector<std::optional<Tensor>>& constants) {
  Graph trial;
  Values inputs{trial.add_input("data", data)};
  for (const std::optional<Tensor>& tensor : constants)
    inputs.push_back(tensor ? trial.add_constant(text("operand {}", inputs.size()), *tensor) : nullptr);
  const Value* result = trial.add(descriptor, inputs, "result");
  return trial.infer() && target.supports(*result->producer());
}

WeightForms::WeightForms(const Graph& graph, const PipelineOptions& options, const Target& target,
                         bool is_described)
    : options_(*options.quantize), target_(target), is_described_(is_described) {
  for (const Layer* layer : graph.layers()) {
    if (!layer->as<Gather>() || is_kept(*layer, options.keep)) continue;
    for (const Weight& table : true_weights_of(*layer))
      tables_.emplace(detail::identity_of(table.tensor), table);
  }
  for (const Layer* layer : graph.layers()) {
    if (tables_.empty() || !is_matrix_product(*layer) || is_kept(*layer, options.keep)) continue;
    for (const Weight& weight : true_weights_of(*layer))
      multiplied_.insert(detail::identity_of(tied(weight).tensor));
  }
}

// Choosing formats.

bool WeightForms::has_channel_scales() const {
  return takes(target_, Dequantize{0}, {DataType::int8, {2, 2}}, {filled(DataType::float32, {2})});
}

/// Whether the target has an integer product that scales its own sums.
bool WeightForms::has_scaled_product() const {
  using enum DataType;
  return is_described_ &&
         takes(target_, scaled_product, {uint8, {2, 2}},
               {filled(int8, {2, 2}), {}, filled(float32, {2, 1}), filled(uint8, {}), filled(float32, {2})});
}

/// A tied table keeps 8 bits among weights of 4. A product on such blocks would be the model's slowest layer;
/// one in integers is as fast as one in floats, even on two terms.
bool WeightForms::multiplies_tables_in_integers() const {
  return options_.weights == DataType::int4 && has_scaled_product();
}

/// That of the target's own product on blocks, if it has one.
std::optional<BlockFormat> WeightForms::packed_format(const Weight& weight, std::size_t bits) const {
  // Runtimes have no kernels for longer blocks.
  constexpr std::int64_t longest_block = 256;
  const std::int64_t block = options_.block;
  const auto width = static_cast<std::int64_t>(bits);
  if (!is_described_ || block == 0 || block > longest_block || weight.dtype == DataType::bfloat16 ||
      !takes(target_, BlockQuantizedMatMul{block, 1, width, block}, {weight.dtype, {1, block}},
             {filled(DataType::uint8, {1, 1, block * width / 8}), filled(weight.dtype, {1, 1}),
              filled(DataType::uint8, {1, 1})}))
    return std::nullopt;
  return BlockFormat{bits, static_cast<std::size_t>(block), true, weight.dtype, true};
}

/// That of a `Dequantize` in blocks, with zero points if the target takes them.
std::optional<BlockFormat> WeightForms::block_format(const Weight& weight, std::size_t bits) const {
  const std::int64_t block = options_.block;
  if (block == 0 || block >= weight.size(weight.depth_axis)) return std::nullopt;
  for (const bool has_zero_points : {true, false}) {
    if (takes(target_, Dequantize{0, block}, {signed_codes(bits), {2 * block, 2}},
              {filled(weight.dtype, {2, 2}),
               has_zero_points ? std::optional{filled(signed_codes(bits), {2, 2})} : std::nullopt}))
      return BlockFormat{bits, static_cast<std::size_t>(block), has_zero_points, weight.dtype};
  }
  return std::nullopt;
}

std::size_t WeightForms::bits_for(const Layer& layer, const Weight& weight) const {
  // A convolution on few channels, such as the first or a depthwise one, is small and sensitive.
  const bool is_narrow = is_convolution(layer) && weight.size(weight.depth_axis) < 32;
  const bool is_table = tables_.contains(detail::identity_of(weight.tensor));
  return options_.weights == DataType::int4 && !is_narrow && !is_table ? 4 : 8;
}

Weight WeightForms::tied(const Weight& weight) const {
  constexpr std::int64_t most_folded = std::int64_t{1} << 17U;
  const Tensor& own = weight.tensor;
  if (own.shape().rank() != 2 || own.count() > most_folded || tables_.contains(detail::identity_of(own)))
    return weight;
  for (const auto& [identity, table] : tables_) {
    if (table.size(0) == weight.size(1) && table.size(1) == weight.size(0) &&
        transposed(table.tensor, {1, 0}) == own)
      return {weight.slot,           table.name,          table.tensor,     weight.dtype,
              !weight.is_transposed, weight.channel_axis, weight.depth_axis};
  }
  return weight;
}

// Codes, which all who read a weight alike share.

const BlockCodes& WeightForms::block_codes(const Weight& weight, const BlockFormat& format) {
  const Key key{detail::identity_of(weight.tensor),
                format.block == 0 ? weight.channel_axis : weight.depth_axis,
                format.bits,
                format.block,
                weight.dtype,
                format.by_lines};
  if (const auto known = block_codes_.find(key); known != block_codes_.end()) return known->second;
  if (format.block == 0) {
    const ByChannel order{weight};
    const kernels::WeightLines lines = order.lines(weight);
    BlockCodes codes = quantizer_.quantize(lines, {format.bits, lines.depth, false, weight.dtype});
    codes.codes = order.swapped(codes.codes);
    return block_codes_.emplace(key, with_parameters_as({weight.size(weight.channel_axis)}, codes))
        .first->second;
  }
  const auto lines =
      kernels::lines_along(weight.name, weight.tensor, weight.depth_axis, weight.depth_axis + 1);
  const BlockCodes codes = quantizer_.quantize(lines, format);
  Dims blocks = weight.tensor.shape().to_dims();
  blocks[weight.depth_axis] = ceil_div(blocks[weight.depth_axis], options_.block);
  return block_codes_.emplace(key, format.by_lines ? codes : with_parameters_as(blocks, codes)).first->second;
}

ChannelCodes WeightForms::channel_codes(const Layer& layer, const Weight& weight,
                                        std::span<const float> least_scales) {
  const ByChannel order{weight};
  const std::optional distance = pair_distance(layer, weight);
  const Key key{detail::identity_of(weight.tensor),
                weight.channel_axis,
                distance.value_or(0),
                0,
                DataType::float32,
                distance.has_value()};
  const auto encoded = [&](std::vector<float> scales) {
    if (options_.activations != Activations::dynamic && !has_channel_scales())
      std::ranges::fill(scales, std::ranges::max(scales));
    return ChannelCodes{order.swapped(kernels::line_codes(order.lines(weight), scales)), scales};
  };
  auto known = channel_codes_.find(key);
  if (known == channel_codes_.end())
    known = channel_codes_.emplace(key, encoded(kernels::line_scales(order.lines(weight), distance))).first;
  std::vector<float> scales = known->second.scales;
  for (std::size_t i = 0; i < least_scales.size(); ++i) scales[i] = std::max(scales[i], least_scales[i]);
  return scales == known->second.scales ? known->second : encoded(std::move(scales));
}

// The layers.

const Value* WeightForms::as_floats(Rewriter& r, const Weight& weight, Dequantize layer,
                                    BlockCodes codes) const {
  // ONNX Runtime fuses a product with the `Dequantize` of a matrix, and fails to load if that is of an outer
  // graph. So there the codes have a further axis.
  if (nesting > 0 && codes.codes.shape().rank() == 2) {
    const auto lifted = [](const Shape& matrix) { return Shape{1, matrix[0], matrix[1]}; };
    codes.codes = reshaped(codes.codes, lifted(codes.codes.shape()));
    if (layer.block_size) codes = with_parameters_as(lifted(codes.scales.shape()), codes);
    if (codes.scales.shape().rank() > 0) ++layer.axis;
  }
  Operand floats =
      constant(r, codes.codes).through(layer, {constant(r, codes.scales), constant(r, codes.zero_points)});
  floats = floats.cast(weight.dtype).reshape(weight.tensor.shape().to_dims());
  return (weight.is_transposed ? floats.transpose({1, 0}) : floats).value();
}

const Value* WeightForms::dequantized(Rewriter& r, const Weight& weight, const ChannelCodes& codes) const {
  const bool is_list = has_channel_scales();
  const Tensor scales = is_list ? Tensor::list(codes.scales) : Tensor::scalar(codes.scales[0]);
  // Runtimes take a product in integers only if the zero points are given.
  const Tensor zeros = broadcast(Tensor::scalar(std::int8_t{0}), *scales.shape().constants());
  return as_floats(r, weight, {is_list ? static_cast<std::int64_t>(weight.channel_axis) : 1},
                   {codes.codes, scales, zeros});
}

/// The weight as floats again, for the layer itself to read.
const Value* WeightForms::operand(Rewriter& r, const Layer& layer, const Weight& weight) {
  const std::size_t bits = bits_for(layer, weight);
  if (bits == 8 && (options_.activations != Activations::floats || !has_channel_scales()))
    return dequantized(r, weight, channel_codes(layer, weight));
  // More engines run a convolution with a scale for each channel, and with 8 bits that is enough.
  const auto blocks = bits == 8 && is_convolution(layer) ? std::nullopt : block_format(weight, bits);
  if (!blocks && bits == 4 &&
      !takes(target_, Dequantize{0}, {DataType::int4, {2, 2}}, {filled(weight.dtype, {2})}))
    throw Fault(Code::unknown_operator, "{} has no operator for the weight '{}' in 4 bits", target_.name(),
                weight.name);
  const auto axis = static_cast<std::int64_t>(blocks ? weight.depth_axis : weight.channel_axis);
  return as_floats(r, weight, {axis, blocks ? std::optional{options_.block} : std::nullopt},
                   block_codes(weight, blocks.value_or(BlockFormat{bits, 0, false, weight.dtype})));
}

/// Only the rows that are picked are dequantized.
Operand WeightForms::embedding(Rewriter& r, const Layer& layer, const Weight& table, const Operand& indices) {
  tables_.emplace(detail::identity_of(table.tensor), table);
  const auto picked = [&](const Operand& rows) { return rows ? rows.through(Gather{}, {indices}) : rows; };
  // The constructor has not looked into subgraphs.
  const bool is_tied = multiplied_.contains(detail::identity_of(table.tensor)) ||
                       std::ranges::any_of(layer.input(0)->consumers(), [](const Layer* reader) {
                         return reader->as<Transpose>() || is_matrix_product(*reader);
                       });
  const bool is_plain =
      options_.activations == Activations::floats && !(is_tied && multiplies_tables_in_integers());
  const auto blocks = is_plain ? block_format(table, 8) : std::nullopt;
  if (!blocks) {
    const auto scaled = [&](const Tensor& codes, const Tensor& scales) {
      const Operand rows = picked(constant(r, codes)).cast(scales.dtype());
      return (rows * picked(constant(r, reshaped(scales, {table.size(0), 1})))).cast(table.dtype);
    };
    if (is_plain && has_channel_scales()) {
      const BlockCodes& codes = block_codes(table, {8, 0, false, table.dtype});
      return scaled(codes.codes, codes.scales);
    }
    const ChannelCodes codes = channel_codes(layer, table);
    return scaled(codes.codes, Tensor::list(codes.scales));
  }
  const bool has_whole_blocks = table.size(1) % options_.block == 0 && indices.value()->shape().has_rank();
  const auto packed = has_whole_blocks ? packed_format(table, 8) : std::nullopt;
  const BlockCodes& codes = block_codes(table, packed.value_or(*blocks));
  Operand rows = picked(constant(r, codes.codes));
  if (packed) {
    Dims dims = indices.dims();
    dims.emplace_back(table.size(1));
    rows = rows.reshape(dims);
  }
  return rows.through(Dequantize{-1, options_.block},
                      {picked(constant(r, codes.scales)), picked(constant(r, codes.zero_points))});
}

/// Each row of the data has a scale of its own. Its codes are unsigned, which runtimes multiply fastest.
Operand WeightForms::integer_product(Rewriter& r, const ChannelCodes& codes, const Weight& weight,
                                     const Operand& data) const {
  using enum DataType;
  const Operand x = data.cast(float32);
  const Operand extent = row_extents(x);
  const Operand zero{r, r.scalar(128, uint8)};
  const Operand rows = (x / extent).through(Quantize{}, {x.number(1.0 / 127), zero});
  const Operand stored = constant(r, codes.codes);
  const Operand columns = weight.depth_axis == 0 ? stored : stored.transpose({1, 0});
  std::vector<float> factors = codes.scales;
  for (float& factor : factors) factor /= 127;
  const Operand scales = constant(r, Tensor::list(factors));

  if (has_scaled_product())
    return rows.through(scaled_product, {columns, {}, extent, zero, scales}).cast(data.dtype());
  const Operand sums =
      rows.through(Quantized<MatMul>{{}, 2, QuantizedResult::accumulator}, {columns, {}, zero});
  return (sums.cast(float32) * scales * extent).cast(data.dtype());
}

/// `data @ weight` by a layer that reads the codes themselves. It is absent if the target has none.
Operand WeightForms::product(Rewriter& r, const Layer& layer, const Weight& weight, const Operand& data) {
  const std::size_t bits = bits_for(layer, weight);
  const bool is_dynamic = options_.activations == Activations::dynamic;
  const bool is_table = tables_.contains(detail::identity_of(weight.tensor));
  if (is_dynamic && bits == 8) return integer_product(r, channel_codes(layer, weight), weight, data);
  if (is_table && multiplies_tables_in_integers()) {
    const Operand terms = integer_product(r, channel_codes(layer, weight), weight, in_two_terms(data));
    return terms.through(Reduce{ReduceOp::sum, false}, {data.integers({0})}).cast(weight.dtype);
  }
  const std::int64_t depth = weight.size(weight.depth_axis);
  const bool fits =
      options_.activations != Activations::calibrated &&
      (!is_table || (depth % std::max<std::int64_t>(options_.block, 1) == 0 && block_format(weight, bits)));
  const auto format = fits ? packed_format(weight, bits) : std::nullopt;
  if (!format && is_dynamic)
    throw Fault(Code::unknown_operator, "{} has no integer product on weights of 4 bits in blocks of {}",
                target_.name(), options_.block);
  if (!format) return {};
  const BlockCodes& codes = block_codes(weight, *format);
  return data.through(BlockQuantizedMatMul{.depth = depth,
                                           .columns = weight.size(weight.channel_axis),
                                           .bits = static_cast<std::int64_t>(bits),
                                           .block_size = options_.block,
                                           .accuracy_level = is_dynamic ? int8_accuracy : 0},
                      {constant(r, codes.codes), constant(r, codes.scales), constant(r, codes.zero_points)});
}

Outcome WeightForms::quantized(Rewriter& r, const Layer& layer, const Values& inputs,
                               std::span<const Weight> weights) {
  for (const Weight& weight : weights) {
    const std::int64_t count = weight.tensor.count();
    if (count < least_weights || count / weight.size(weight.channel_axis) < least_per_channel)
      return r.decline("'{}' is too small to gain", weight.name);
  }
  if (layer.as<Gather>()) return embedding(r, layer, weights[0], {r, inputs[1]});
  if (const auto linear = Linear::of(layer, weights)) {
    const Operand data{r, inputs[0]};
    const Operand bias{r, layer.input(2) && linear->beta != 0 ? inputs[2] : nullptr};
    if (const Operand sums =
            product(r, layer, tied(weights[0]), linear->transposes_data ? data.transpose({1, 0}) : data))
      return sums.times(linear->alpha).plus_any(bias ? bias.times(linear->beta) : bias);
  }
  Values operands = inputs;
  for (const Weight& weight : weights) operands[weight.slot] = operand(r, layer, tied(weight));
  return r.add_copy(layer, operands);
}

}  // namespace strata::quantizing
