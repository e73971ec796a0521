#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {
namespace {

using enum QuantizedResult;
constexpr std::size_t none = Node::omitted;

/// Where the node has an operand and its parameters.
struct Operand {
  std::size_t data;
  std::size_t scale = none;
  std::size_t zero_point = none;
};

/// Puts the node's inputs in the order of `Quantized`.
/// `output` is where the result's scale and zero point are.
template <LayerKind Operation>
Quantized<Operation> quantized(Node& node, Operation operation, const std::vector<Operand>& operands,
                               QuantizedResult result, std::array<std::size_t, 2> output = {none, none}) {
  std::vector<std::size_t> slots;
  slots.reserve(3 * operands.size() + 2);
  for (const Operand& operand : operands) slots.push_back(operand.data);
  for (const Operand& operand : operands) slots.insert(slots.end(), {operand.scale, operand.zero_point});
  slots.insert(slots.end(), output.begin(), output.end());
  node.select_inputs(slots);
  return {std::move(operation), operands.size(), result};
}

template <LayerKind Operation>
Quantized<Operation> of_one_operand(Node& node, Operation operation) {
  return quantized(node, std::move(operation), {{0, 1, 2}}, requantized, {3, 4});
}

}  // namespace

Quantize parse_quantize(Node& node) {
  return {.axis = node.find<std::int64_t>("axis").value_or(1),
          .block_size = unless<std::int64_t>(0, node, "block_size"),
          .to = node.find<DataType>("output_dtype"),
          .saturate = node.find<bool>("saturate").value_or(true),
          .compute_dtype = node.find<DataType>("precision")};
}

Dequantize parse_dequantize(Node& node) {
  return {node.find<std::int64_t>("axis").value_or(1), unless<std::int64_t>(0, node, "block_size"),
          node.find<DataType>("output_dtype")};
}

BlockQuantizedMatMul parse_mat_mul_n_bits(Node& node) {
  return {.depth = node.get<std::int64_t>("K"),
          .columns = node.get<std::int64_t>("N"),
          .bits = node.get<std::int64_t>("bits"),
          .block_size = node.get<std::int64_t>("block_size"),
          .accuracy_level = node.get<std::int64_t>("accuracy_level")};
}

BlockQuantizedMatMul parse_mat_mul_bnb4(Node& node) {
  BlockQuantizedMatMul layer{.depth = node.get<std::int64_t>("K"),
                             .columns = node.get<std::int64_t>("N"),
                             .block_size = node.get<std::int64_t>("block_size"),
                             .weight_code = node.get<bool>("quant_type") ? WeightCode::nf4 : WeightCode::fp4,
                             .stored_by_rows = !node.get<bool>("transB")};
  if (layer.stored_by_rows) std::swap(layer.depth, layer.columns);
  return layer;
}

BlockQuantizedGather parse_gather_block_quantized(Node& node) {
  return {node.get<std::int64_t>("gather_axis"), node.get<std::int64_t>("quantize_axis"),
          node.get<std::int64_t>("bits"), node.get<std::int64_t>("block_size")};
}

Quantized<Convolution> parse_qlinear_conv(Node& node) {
  return quantized(node, parse_conv(node), {{0, 1, 2}, {3, 4, 5}, {8}}, requantized, {6, 7});
}
Quantized<Convolution> parse_conv_integer(Node& node) {
  return quantized(node, parse_conv(node), {{0, none, 2}, {1, none, 3}}, accumulator);
}
Quantized<MatMul> parse_qlinear_mat_mul(Node& node) {
  return quantized(node, MatMul{}, {{0, 1, 2}, {3, 4, 5}}, requantized, {6, 7});
}
Quantized<MatMul> parse_mat_mul_integer(Node& node) {
  return quantized(node, MatMul{}, {{0, none, 2}, {1, none, 3}}, accumulator);
}
Quantized<MatMul> parse_mat_mul_integer_to_float(Node& node) {
  return quantized(node, MatMul{}, {{0, 2, 4}, {1, 3, 5}, {6}}, real);
}
Quantized<MatMul> parse_dynamic_quantize_mat_mul(Node& node) {
  return quantized(node, MatMul{}, {{0}, {1, 2, 3}, {4}}, real);
}

Quantized<Gemm> parse_qgemm(Node& node) {
  return quantized(node, parse_gemm(node), {{0, 1, 2}, {3, 4, 5}, {6}},
                   node.has_input(8) ? requantized : real, {7, 8});
}

Quantized<Binary> parse_qlinear_binary(Node& node, BinaryOp op) {
  return quantized(node, Binary{op}, {{0, 1, 2}, {3, 4, 5}}, requantized, {6, 7});
}
Quantized<Unary> parse_qlinear_unary(Node& node, UnaryOp op) {
  return of_one_operand(node, parse_unary(node, op));
}
Quantized<Softmax> parse_qlinear_softmax(Node& node) {
  return of_one_operand(node, parse_softmax(node, SoftmaxForm::soft));
}
Quantized<Pooling> parse_qlinear_average_pool(Node& node) {
  return of_one_operand(node, parse_pool(node, PoolOp::average));
}
Quantized<Pooling> parse_qlinear_global_average_pool(Node& node) {
  return of_one_operand(node, parse_global_pool(node, PoolOp::average));
}
Quantized<Where> parse_qlinear_where(Node& node) {
  return quantized(node, Where{}, {{0}, {1, 2, 3}, {4, 5, 6}}, requantized, {7, 8});
}

Quantized<Reduce> parse_qlinear_reduce_mean(Node& node) {
  node.set_input_from(5, "axes");
  return quantized(node, Reduce{ReduceOp::mean, node.get<bool>("keepdims")}, {{0, 1, 2}, {5}}, requantized,
                   {3, 4});
}

Quantized<Concat> parse_qlinear_concat(Node& node) {
  if (node.input_count() % 3 != 2)
    throw Fault(Code::arity, "it has {} inputs, but takes 2 and then 3 for each tensor", node.input_count());
  std::vector<Operand> operands;
  for (std::size_t slot = 2; slot < node.input_count(); slot += 3)
    operands.push_back({slot, slot + 1, slot + 2});
  return quantized(node, parse_concat(node), operands, requantized, {0, 1});
}

Quantized<Recurrent> parse_dynamic_quantize_lstm(Node& node) {
  Recurrent lstm = parse_recurrent(node, Cell::lstm);
  lstm.transposed_weights = true;
  return quantized(node, lstm, {{0}, {1, 8, 9}, {2, 10, 11}, {3}, {4}, {5}, {6}, {7}}, real);
}

Quantized<ProjectedAttention> parse_qattention(Node& node) {
  return quantized(node, parse_projected_attention(node), {{0, 3, 6}, {1, 4, 7}, {2}, {5}, {8}}, real);
}

Quantized<EmbedLayerNorm> parse_qembed_layer_norm(Node& node) {
  return quantized(node, parse_embed_layer_norm(node),
                   {{0}, {1}, {2, 8, 13}, {3, 9, 14}, {4, 10, 15}, {5, 11, 16}, {6, 12, 17}, {7}}, real);
}

}  // namespace strata::parser
