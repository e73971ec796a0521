#pragma once

// A builder turns a node into its layer's descriptor. Differences between opsets end here.

#include "strata/layers/layers.hpp"
#include "strata/parser/node.hpp"

namespace strata::parser {

/// For a layer whose fields follow from the operator alone.
template <LayerKind Layer, auto... Fields>
Layer plain(Node& /*node*/) {
  return {Fields...};
}

/// For a layer whose one field is the node's axis.
template <LayerKind Layer>
Layer along_axis(Node& node) {
  return {node.get<std::int64_t>("axis")};
}

// elementwise.cpp
Unary parse_unary(Node& node, UnaryOp op);
Unary parse_selu(Node& node);
Unary parse_shrink(Node& node);
Unary parse_gelu(Node& node);
Unary parse_is_inf(Node& node);
Binary parse_binary(Node& node, BinaryOp op);
Binary parse_prelu(Node& node);
Binary parse_mod(Node& node);
Binary parse_bit_shift(Node& node);
Clip parse_clip(Node& node);
Cast parse_cast(Node& node);
BitCast parse_bit_cast(Node& node);
Dropout parse_dropout(Node& node);
FusedActivation parse_fused_activation(Node& node);

// reshaping.cpp
Reshape parse_reshape(Node& node);
Flatten parse_flatten(Node& node);
Squeeze parse_squeeze(Node& node);
ExpandDims parse_unsqueeze(Node& node);
Transpose parse_transpose(Node& node);
ShapeOf parse_shape(Node& node);

// blocks.cpp
DepthToSpace parse_depth_to_space(Node& node);
SpaceToDepth parse_space_to_depth(Node& node);

// joining.cpp
Concat parse_concat(Node& node);
Split parse_split(Node& node);

// slicing.cpp
Slice parse_slice(Node& node);
Pad parse_pad(Node& node);
CenterCropPad parse_center_crop_pad(Node& node);
Triangle parse_trilu(Node& node);
ReverseSequence parse_reverse_sequence(Node& node);

// indexing.cpp
GatherNd parse_gather_nd(Node& node);
ScatterElements parse_scatter_elements(Node& node);
ScatterNd parse_scatter_nd(Node& node);
TensorScatter parse_tensor_scatter(Node& node);

// selection.cpp
Compress parse_compress(Node& node);
Unique parse_unique(Node& node);
TopK parse_top_k(Node& node);
NonMaxSuppression parse_non_max_suppression(Node& node);

// generators.cpp
Fill parse_constant_of_shape(Node& node);
Range parse_range(Node& node);
EyeLike parse_eye_like(Node& node);
Random parse_random(Node& node, Distribution distribution);
Multinomial parse_multinomial(Node& node);

// reduction.cpp
Reduce parse_reduce(Node& node, ReduceOp op);
ArgReduce parse_arg_reduce(Node& node, ReduceOp op);
Cumulative parse_cumulative(Node& node, ReduceOp op);
Softmax parse_softmax(Node& node, SoftmaxForm form);

// linear.cpp
MatMul parse_fused_mat_mul(Node& node);
MatMul parse_gemm_fast_gelu(Node& node);
Gemm parse_gemm(Node& node);
Einsum parse_einsum(Node& node);
PairwiseDistance parse_cdist(Node& node);

// convolution.cpp
Window parse_window(Node& node);
Convolution parse_conv(Node& node);
Convolution parse_nhwc_conv(Node& node);
TransposedConvolution parse_conv_transpose(Node& node);
DeformableConvolution parse_deform_conv(Node& node);
CausalConvolution parse_causal_conv(Node& node);
Col2Im parse_col2im(Node& node);

// pooling.cpp
Pooling parse_pool(Node& node, PoolOp op);
Pooling parse_global_pool(Node& node, PoolOp op);
Pooling parse_nhwc_max_pool(Node& node);
Unpooling parse_max_unpool(Node& node);
RoiPooling parse_max_roi_pool(Node& node);
RoiAlign parse_roi_align(Node& node);

// normalization.cpp
BatchNorm parse_batch_norm(Node& node);
GroupNorm parse_instance_norm(Node& node);
GroupNorm parse_group_normalization(Node& node);
GroupNorm parse_fused_group_norm(Node& node);
/// What is subtracted before the division.
enum class Centering : std::uint8_t { mean, none };
LayerNorm parse_layer_norm(Node& node, Centering centering);
SkipLayerNorm parse_skip_layer_norm(Node& node, Centering centering);
EmbedLayerNorm parse_embed_layer_norm(Node& node);
LocalResponseNorm parse_lrn(Node& node);
LpNorm parse_lp_norm(Node& node);
MeanVarianceNorm parse_mean_variance_norm(Node& node);

// resampling.cpp
Resize parse_upsample(Node& node);
Resize parse_resize(Node& node);
GridSample parse_grid_sample(Node& node);
AffineGrid parse_affine_grid(Node& node);
ImageDecoder parse_image_decoder(Node& node);

// recurrent.cpp
Recurrent parse_recurrent(Node& node, Cell cell);

// attention.cpp
Attention parse_attention(Node& node);
FlexAttention parse_flex_attention(Node& node);
LinearAttention parse_linear_attention(Node& node);
/// Where the node has its positions among its inputs.
enum class Positions : std::uint8_t { last, second };
RotaryEmbedding parse_rotary_embedding(Node& node, Positions positions);

// transformer.cpp
ProjectedAttention parse_projected_attention(Node& node);
MultiHeadAttention parse_multi_head_attention(Node& node);
GroupQueryAttention parse_group_query_attention(Node& node);
RelativePositionBias parse_relative_position_bias(Node& node);
MixtureOfExperts parse_moe(Node& node);

// quantization.cpp
Quantize parse_quantize(Node& node);
Dequantize parse_dequantize(Node& node);
BlockQuantizedMatMul parse_mat_mul_n_bits(Node& node);
BlockQuantizedMatMul parse_mat_mul_bnb4(Node& node);
BlockQuantizedGather parse_gather_block_quantized(Node& node);
Quantized<Convolution> parse_qlinear_conv(Node& node);
Quantized<Convolution> parse_conv_integer(Node& node);
Quantized<MatMul> parse_qlinear_mat_mul(Node& node);
Quantized<MatMul> parse_mat_mul_integer(Node& node);
Quantized<MatMul> parse_mat_mul_integer_to_float(Node& node);
Quantized<MatMul> parse_dynamic_quantize_mat_mul(Node& node);
Quantized<Gemm> parse_qgemm(Node& node);
Quantized<Binary> parse_qlinear_binary(Node& node, BinaryOp op);
Quantized<Unary> parse_qlinear_unary(Node& node, UnaryOp op);
Quantized<Softmax> parse_qlinear_softmax(Node& node);
Quantized<Pooling> parse_qlinear_average_pool(Node& node);
Quantized<Pooling> parse_qlinear_global_average_pool(Node& node);
Quantized<Where> parse_qlinear_where(Node& node);
Quantized<Reduce> parse_qlinear_reduce_mean(Node& node);
Quantized<Concat> parse_qlinear_concat(Node& node);
Quantized<Recurrent> parse_dynamic_quantize_lstm(Node& node);
Quantized<ProjectedAttention> parse_qattention(Node& node);
Quantized<EmbedLayerNorm> parse_qembed_layer_norm(Node& node);

// signal.cpp
Dft parse_dft(Node& node);
Stft parse_stft(Node& node);
Taper parse_taper(Node& node, TaperForm form);
MelWeights parse_mel_weights(Node& node);

// sequences.cpp
MakeSequence parse_sequence_empty(Node& node);
SplitToSequence parse_split_to_sequence(Node& node);
ConcatFromSequence parse_concat_from_sequence(Node& node);
MakeOptional parse_optional(Node& node);

// control_flow.cpp
If parse_if(Node& node);
Loop parse_loop(Node& node);
Scan parse_scan(Node& node);
SequenceMap parse_sequence_map(Node& node);

// strings.cpp
RegexMatch parse_regex_full_match(Node& node);
StringNormalizer parse_string_normalizer(Node& node);
StringSplit parse_string_split(Node& node);
TfIdfVectorizer parse_tf_idf(Node& node);

// features.cpp
Binarizer parse_binarizer(Node& node);
Scaler parse_scaler(Node& node);
RowNormalizer parse_normalizer(Node& node);
Imputer parse_imputer(Node& node);
LabelEncoder parse_label_encoder(Node& node);
CategoryMapper parse_category_mapper(Node& node);
OneHotEncoder parse_one_hot_encoder(Node& node);
FeatureVectorizer parse_feature_vectorizer(Node& node);
DictVectorizer parse_dict_vectorizer(Node& node);
CastMap parse_cast_map(Node& node);
ZipMap parse_zip_map(Node& node);

// estimators.cpp
enum class Task : std::uint8_t { regress, classify };
LinearModel parse_linear_model(Node& node, Task task);
SupportVectorMachine parse_svm(Node& node, Task task);
TreeTables parse_tree_tables(Node& node, Task task);
TreeEnsemble parse_tree_ensemble(Node& node);

// training.cpp
enum class Scores : std::uint8_t { log_probabilities, logits };
Loss parse_loss(Node& node, Scores scores);
Optimizer parse_optimizer(Node& node, OptimizerMethod method);
Gradient parse_gradient(Node& node);

}  // namespace strata::parser
