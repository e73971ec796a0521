#include "rows.hpp"

namespace strata::bindings {
namespace {

using enum QuantizedResult;

void bind_quantize(Binder& op, Quantize& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("block_size", layer.block_size, {0});
  op.attribute("output_dtype", layer.to);
  op.attribute("saturate", layer.saturate);
  op.attribute("precision", layer.compute_dtype);
}

void bind_dequantize(Binder& op, Dequantize& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("block_size", layer.block_size, {0});
  op.attribute("output_dtype", layer.to);
}

void bind_mat_mul_n_bits(Binder& op, BlockQuantizedMatMul& layer) {
  op.attribute("K", layer.depth);
  op.attribute("N", layer.columns);
  op.attribute("bits", layer.bits);
  op.attribute("block_size", layer.block_size);
  op.attribute("accuracy_level", layer.accuracy_level);
  op.attribute("weight_prepacked", layer.packing);
}

template <DataType Weights>
void bind_mat_mul_scaled(Binder& op, BlockScaledMatMul& layer) {
  op.implies(layer.weight_dtype, Weights);
  op.attribute("block_size", layer.block_size);
  if (Weights == DataType::float8e4m3fn) op.inputs({0, 1, 2, omitted, 3, 4});
}

template <LayerKind T>
void bind_codes(Binder& op, T& layer) {
  op.attribute("axis", layer.axis);
  // `bits` is short for groups of one, in a radix that is a power of 2.
  std::optional<std::int64_t> bits;
  std::optional<std::int64_t> radix;
  std::optional<std::int64_t> group_size;
  if (op.writes()) std::tie(radix, group_size) = std::pair{layer.radix, layer.group_size};
  op.attribute("bits", bits);
  op.attribute("radix", radix);
  op.attribute("group_size", group_size);
  if (bits ? radix || group_size : !radix || !group_size)
    throw Fault(Code::bad_attribute, "it needs either bits, or radix and group_size");
  if (bits && (*bits < 1 || *bits > 8))
    throw Fault(Code::bad_attribute, "bits is {}, but must be from 1 to 8", *bits);
  layer.radix = bits ? std::int64_t{1} << *bits : *radix;
  layer.group_size = group_size.value_or(1);
}

void bind_pack(Binder& op, PackCodes& layer) {
  bind_codes(op, layer);
  op.attribute("output_type", layer.to);
}

void bind_dequantize_packed(Binder& op, DequantizePacked& layer) {
  op.attribute("format", layer.format);
  op.attribute("shape", layer.shape);
  op.attribute("output_dtype", layer.to);
}

void bind_mat_mul_bnb4(Binder& op, BlockQuantizedMatMul& layer) {
  bool by_columns = !layer.stored_by_rows;
  op.attribute("transB", by_columns, OtherNumbers::are_true);
  layer.stored_by_rows = !by_columns;
  op.attribute(by_columns ? "K" : "N", layer.depth);
  op.attribute(by_columns ? "N" : "K", layer.columns);
  op.attribute("block_size", layer.block_size);
  bool is_normal_float = layer.weight_code == WeightCode::nf4;
  op.attribute("quant_type", is_normal_float);
  layer.weight_code = is_normal_float ? WeightCode::nf4 : WeightCode::fp4;
  op.ignored("training_mode");
}

void bind_gather_block_quantized(Binder& op, BlockQuantizedGather& layer) {
  op.attribute("gather_axis", layer.axis);
  op.attribute("quantize_axis", layer.quantize_axis);
  op.attribute("bits", layer.bits);
  op.attribute("block_size", layer.block_size);
}

/// Where the node has an operand and its parameters.
struct OperandSlots {
  std::size_t data;
  std::size_t scale = omitted;
  std::size_t zero_point = omitted;
};

/// Ties the node's inputs to those of `Quantized`. `output` is where the result's scale and zero point are.
template <class Operation>
void bind_operands(Binder& op, Quantized<Operation>& layer, const std::vector<OperandSlots>& operands,
                   QuantizedResult result, std::array<std::size_t, 2> output = {omitted, omitted}) {
  std::vector<std::size_t> slots;
  slots.reserve(3 * operands.size() + 2);
  for (const OperandSlots& operand : operands) slots.push_back(operand.data);
  for (const OperandSlots& operand : operands) slots.insert(slots.end(), {operand.scale, operand.zero_point});
  slots.insert(slots.end(), output.begin(), output.end());
  op.inputs(std::move(slots));
  op.implies(layer.operands, operands.size());
  op.implies(layer.result, result);
}

/// The operation that `Steps` bind, on one operand.
template <auto Bind, auto... Steps>
void of_one_operand(Binder& op, Quantized<decltype(layer_bound_by(Bind))>& layer) {
  (Steps(op, layer.operation), ...);
  Bind(op, layer.operation);
  bind_operands(op, layer, {{0, 1, 2}}, requantized, {3, 4});
}

void bind_qlinear_conv(Binder& op, Quantized<Convolution>& layer) {
  bind_conv(op, layer.operation);
  bind_operands(op, layer, {{0, 1, 2}, {3, 4, 5}, {8}}, requantized, {6, 7});
}

void bind_conv_integer(Binder& op, Quantized<Convolution>& layer) {
  bind_conv(op, layer.operation);
  bind_operands(op, layer, {{0, omitted, 2}, {1, omitted, 3}}, accumulator);
}

void bind_qlinear_mat_mul(Binder& op, Quantized<MatMul>& layer) {
  bind_operands(op, layer, {{0, 1, 2}, {3, 4, 5}}, requantized, {6, 7});
}

void bind_mat_mul_integer(Binder& op, Quantized<MatMul>& layer) {
  bind_operands(op, layer, {{0, omitted, 2}, {1, omitted, 3}}, accumulator);
}

void bind_mat_mul_integer_to_float(Binder& op, Quantized<MatMul>& layer) {
  bind_operands(op, layer, {{0, 2, 4}, {1, 3, 5}, {6}}, real);
}

void bind_dynamic_quantize_mat_mul(Binder& op, Quantized<MatMul>& layer) {
  bind_operands(op, layer, {{0}, {1, 2, 3}, {4}}, real);
}

void bind_qgemm(Binder& op, Quantized<Gemm>& layer) {
  bind_gemm(op, layer.operation);
  op.implies(layer.operation.beta,
             layer.operation.alpha);  // The bias is added to the sums, before they are scaled.
  op.presume(layer.result, op.has_input(8) ? requantized : real);
  bind_operands(op, layer, {{0, 1, 2}, {3, 4, 5}, {6}}, layer.result, {7, 8});
}

template <BinaryOp Op>
void bind_qlinear_binary(Binder& op, Quantized<Binary>& layer) {
  op.implies(layer.operation.op, Op);
  bind_operands(op, layer, {{0, 1, 2}, {3, 4, 5}}, requantized, {6, 7});
}

void bind_replaced_softmax(Binder& op, Softmax& layer) {
  op.attribute("axis", layer.axis);
  // The opset of the Softmax that it replaced, which decides what the axis means.
  std::int64_t opset = layer.over == SoftmaxOver::trailing_axes ? 11 : 13;
  op.attribute("opset", opset);
  layer.over = opset < 13 ? SoftmaxOver::trailing_axes : SoftmaxOver::one_axis;
}

void bind_qlinear_where(Binder& op, Quantized<Where>& layer) {
  bind_operands(op, layer, {{0}, {1, 2, 3}, {4, 5, 6}}, requantized, {7, 8});
}

void bind_qlinear_reduce_mean(Binder& op, Quantized<Reduce>& layer) {
  op.implies(layer.operation.op, ReduceOp::mean);
  op.attribute("keepdims", layer.operation.keep_dims);
  op.input_or_attribute(1, "axes");
  bind_operands(op, layer, {{0, 1, 2}, {omitted}}, requantized, {3, 4});
}

void bind_qlinear_concat(Binder& op, Quantized<Concat>& layer) {
  op.attribute("axis", layer.operation.axis);
  if (!op.writes() && op.input_count() % 3 != 2)
    throw Fault(Code::arity, "it has {} inputs, but takes 2 and then 3 for each tensor", op.input_count());
  op.presume(layer.operands, op.input_count() / 3);
  std::vector<OperandSlots> operands;
  for (std::size_t i = 0; i < layer.operands; ++i) operands.push_back({3 * i + 2, 3 * i + 3, 3 * i + 4});
  bind_operands(op, layer, operands, requantized, {0, 1});
}

void bind_dynamic_quantize_lstm(Binder& op, Quantized<Recurrent>& layer) {
  op.implies(layer.operation.cell, Cell::lstm);
  op.implies(layer.operation.transposed_weights, true);
  bind_recurrent(op, layer.operation);
  bind_operands(op, layer, {{0}, {1, 8, 9}, {2, 10, 11}, {3}, {4}, {5}, {6}, {7}}, real);
}

void bind_qattention(Binder& op, Quantized<ProjectedAttention>& layer) {
  bind_projected_attention(op, layer.operation);
  bind_operands(op, layer, {{0, 3, 6}, {1, 4, 7}, {2}, {5}, {8}}, real);
}

void bind_qembed_layer_norm(Binder& op, Quantized<EmbedLayerNorm>& layer) {
  bind_embed_layer_norm(op, layer.operation);
  bind_operands(op, layer, {{0}, {1}, {2, 8, 13}, {3, 9, 14}, {4, 10, 15}, {5, 11, 16}, {6, 12, 17}, {7}},
                real);
}

void bind_qordered_gelu(Binder& op, Quantized<Unary>& layer) {
  op.implies(layer.operation.op, UnaryOp::gelu);
  bind_operands(op, layer, {{0, 1}}, requantized, {2, omitted});
  // Both are the same, so each element stays in its place.
  op.ignored("order_X");
  op.ignored("order_Y");
}

void bind_qordered_layer_norm(Binder& op, Quantized<LayerNorm>& layer) {
  op.attribute("axis", layer.operation.axis);
  op.attribute("epsilon", layer.operation.epsilon);
  for (const std::string_view name : {"order_X", "order_Y"}) {
    std::int64_t order = 1;
    op.attribute(name, order);
    if (order != 1) throw UnknownValue(text("the {} {}", name, order), "{} must be 1", name);
  }
  bind_operands(op, layer, {{0, 1}, {2}, {3}}, requantized, {4, omitted});
}

constexpr auto averaged = fixed<&Pooling::op, PoolOp::average>;

}  // namespace

std::span<const Row> quantization_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_quantize>("QuantizeLinear"),
      row<bind_quantize>("QuantizeLinear", runtime),
      row<bind_dequantize>("DequantizeLinear"),
      row<bind_dequantize>("DequantizeLinear", runtime),
      row<plain<DynamicQuantize>>("DynamicQuantizeLinear"),
      row<bind_mat_mul_n_bits>("MatMulNBits", runtime),
      row<bind_mat_mul_bnb4>("MatMulBnb4", runtime),
      row<bind_mat_mul_scaled<DataType::float4e2m1>>("MatMulBlockQuantizedFp4Weight", runtime),
      row<bind_mat_mul_scaled<DataType::float8e4m3fn>>("MatMulBlockQuantizedFp8Weight", runtime),
      row<bind_gather_block_quantized>("GatherBlockQuantized", runtime),
      row<bind_pack>("Pack"),
      row<bind_codes<UnpackCodes>>("Unpack"),
      row<bind_dequantize_packed>("DequantizePacked"),

      row<bind_qlinear_conv>("QLinearConv"),
      row<bind_qlinear_conv>("QLinearConv", runtime),
      row<bind_conv_integer>("ConvInteger"),
      row<bind_qlinear_mat_mul>("QLinearMatMul"),
      row<bind_mat_mul_integer>("MatMulInteger"),
      row<bind_mat_mul_integer>("MatMulInteger16", runtime),
      row<bind_mat_mul_integer_to_float>("MatMulIntegerToFloat", runtime),
      row<bind_dynamic_quantize_mat_mul>("DynamicQuantizeMatMul", runtime),
      row<bind_qgemm>("QGemm", runtime),
      row<bind_qlinear_binary<BinaryOp::add>>("QLinearAdd", runtime),
      row<bind_qlinear_binary<BinaryOp::mul>>("QLinearMul", runtime),
      row<of_one_operand<bind_unary, fixed<&Unary::op, UnaryOp::leaky_relu>>>("QLinearLeakyRelu", runtime),
      row<of_one_operand<bind_unary, fixed<&Unary::op, UnaryOp::sigmoid>>>("QLinearSigmoid", runtime),
      row<of_one_operand<bind_replaced_softmax>>("QLinearSoftmax", runtime),
      row<of_one_operand<bind_pool, averaged>>("QLinearAveragePool", runtime),
      row<of_one_operand<bind_pool, averaged, fixed<&Pooling::global, true>>>("QLinearGlobalAveragePool",
                                                                              runtime),
      row<bind_qlinear_where>("QLinearWhere", runtime),
      row<bind_qlinear_reduce_mean>("QLinearReduceMean", runtime),
      row<bind_qlinear_concat>("QLinearConcat", runtime),
      row<bind_dynamic_quantize_lstm>("DynamicQuantizeLSTM", runtime),
      row<bind_qattention>("QAttention", runtime),
      row<bind_qembed_layer_norm>("QEmbedLayerNormalization", runtime),
      row<bind_qordered_gelu>("QOrderedGelu", runtime),
      row<bind_qordered_layer_norm>("QOrderedLayerNormalization", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
