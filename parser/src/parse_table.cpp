#include "parse_table.hpp"

#include <algorithm>
#include <array>

#include "builders/builders.hpp"
#include "strata/parser/parser.hpp"
#include "strata/proto/signatures.hpp"

namespace strata {

namespace parser {
namespace {

/// The operator `name` becomes the layer that `Build(node, Arguments...)` returns.
template <auto Build, auto... Arguments>
constexpr TableRow row(std::string_view name) {
  using Built = std::invoke_result_t<decltype(Build), Node&, decltype(Arguments)...>;
  return {name, [](Node& node) -> Descriptor { return Build(node, Arguments...); }, Built::kind};
}

constexpr std::array standard{
    row<parse_unary, UnaryOp::abs>("Abs"),
    row<parse_unary, UnaryOp::acos>("Acos"),
    row<parse_unary, UnaryOp::acosh>("Acosh"),
    row<parse_binary, BinaryOp::add>("Add"),
    row<parse_affine_grid>("AffineGrid"),
    row<parse_binary, BinaryOp::logical_and>("And"),
    row<parse_arg_reduce, ReduceOp::max>("ArgMax"),
    row<parse_arg_reduce, ReduceOp::min>("ArgMin"),
    row<parse_unary, UnaryOp::asin>("Asin"),
    row<parse_unary, UnaryOp::asinh>("Asinh"),
    row<parse_unary, UnaryOp::atan>("Atan"),
    row<parse_unary, UnaryOp::atanh>("Atanh"),
    row<parse_attention>("Attention"),
    row<parse_pool, PoolOp::average>("AveragePool"),
    row<parse_batch_norm>("BatchNormalization"),
    row<parse_random, Distribution::bernoulli>("Bernoulli"),
    row<parse_bit_cast>("BitCast"),
    row<parse_bit_shift>("BitShift"),
    row<parse_binary, BinaryOp::bitwise_and>("BitwiseAnd"),
    row<parse_unary, UnaryOp::bitwise_not>("BitwiseNot"),
    row<parse_binary, BinaryOp::bitwise_or>("BitwiseOr"),
    row<parse_binary, BinaryOp::bitwise_xor>("BitwiseXor"),
    row<parse_taper, TaperForm::blackman>("BlackmanWindow"),
    row<parse_cast>("Cast"),
    row<parse_cast>("CastLike"),
    row<parse_causal_conv>("CausalConvWithState"),
    row<parse_unary, UnaryOp::ceil>("Ceil"),
    row<parse_unary, UnaryOp::celu>("Celu"),
    row<parse_center_crop_pad>("CenterCropPad"),
    row<parse_clip>("Clip"),
    row<parse_col2im>("Col2Im"),
    row<parse_compress>("Compress"),
    row<parse_concat>("Concat"),
    row<parse_concat_from_sequence>("ConcatFromSequence"),
    TableRow{"Constant", nullptr, "(a constant)"},
    row<parse_constant_of_shape>("ConstantOfShape"),
    row<parse_conv>("Conv"),
    row<parse_conv_integer>("ConvInteger"),
    row<parse_conv_transpose>("ConvTranspose"),
    row<parse_unary, UnaryOp::cos>("Cos"),
    row<parse_unary, UnaryOp::cosh>("Cosh"),
    row<parse_cumulative, ReduceOp::prod>("CumProd"),
    row<parse_cumulative, ReduceOp::sum>("CumSum"),
    row<parse_dft>("DFT"),
    row<parse_deform_conv>("DeformConv"),
    row<parse_depth_to_space>("DepthToSpace"),
    row<parse_dequantize>("DequantizeLinear"),
    row<plain<MatrixFunction, MatrixOp::determinant>>("Det"),
    row<parse_binary, BinaryOp::div>("Div"),
    row<parse_dropout>("Dropout"),
    row<plain<DynamicQuantize>>("DynamicQuantizeLinear"),
    row<parse_einsum>("Einsum"),
    row<parse_unary, UnaryOp::elu>("Elu"),
    row<parse_binary, BinaryOp::equal>("Equal"),
    row<parse_unary, UnaryOp::erf>("Erf"),
    row<parse_unary, UnaryOp::exp>("Exp"),
    row<plain<Expand>>("Expand"),
    row<parse_eye_like>("EyeLike"),
    row<parse_flatten>("Flatten"),
    row<parse_unary, UnaryOp::floor>("Floor"),
    row<parse_recurrent, Cell::gru>("GRU"),
    row<along_axis<Gather>>("Gather"),
    row<along_axis<GatherElements>>("GatherElements"),
    row<parse_gather_nd>("GatherND"),
    row<parse_gelu>("Gelu"),
    row<parse_gemm>("Gemm"),
    row<parse_global_pool, PoolOp::average>("GlobalAveragePool"),
    row<parse_global_pool, PoolOp::lp>("GlobalLpPool"),
    row<parse_global_pool, PoolOp::max>("GlobalMaxPool"),
    row<parse_binary, BinaryOp::greater>("Greater"),
    row<parse_binary, BinaryOp::greater_equal>("GreaterOrEqual"),
    row<parse_grid_sample>("GridSample"),
    row<parse_group_normalization>("GroupNormalization"),
    row<parse_taper, TaperForm::hamming>("HammingWindow"),
    row<parse_taper, TaperForm::hann>("HannWindow"),
    row<parse_unary, UnaryOp::hard_sigmoid>("HardSigmoid"),
    row<parse_unary, UnaryOp::hard_swish>("HardSwish"),
    row<parse_softmax, SoftmaxForm::hard>("Hardmax"),
    row<plain<Identity>>("Identity"),
    row<parse_if>("If"),
    row<parse_image_decoder>("ImageDecoder"),
    row<parse_instance_norm>("InstanceNormalization"),
    row<parse_is_inf>("IsInf"),
    row<parse_unary, UnaryOp::is_nan>("IsNaN"),
    row<parse_lrn>("LRN"),
    row<parse_recurrent, Cell::lstm>("LSTM"),
    row<parse_layer_norm, Centering::mean>("LayerNormalization"),
    row<parse_unary, UnaryOp::leaky_relu>("LeakyRelu"),
    row<parse_binary, BinaryOp::less>("Less"),
    row<parse_binary, BinaryOp::less_equal>("LessOrEqual"),
    row<parse_linear_attention>("LinearAttention"),
    row<parse_unary, UnaryOp::log>("Log"),
    row<parse_softmax, SoftmaxForm::log>("LogSoftmax"),
    row<parse_loop>("Loop"),
    row<parse_lp_norm>("LpNormalization"),
    row<parse_pool, PoolOp::lp>("LpPool"),
    row<plain<MatMul>>("MatMul"),
    row<parse_mat_mul_integer>("MatMulInteger"),
    row<plain<Variadic, VariadicOp::max>>("Max"),
    row<parse_pool, PoolOp::max>("MaxPool"),
    row<parse_max_roi_pool>("MaxRoiPool"),
    row<parse_max_unpool>("MaxUnpool"),
    row<plain<Variadic, VariadicOp::mean>>("Mean"),
    row<parse_mean_variance_norm>("MeanVarianceNormalization"),
    row<parse_mel_weights>("MelWeightMatrix"),
    row<plain<Variadic, VariadicOp::min>>("Min"),
    row<parse_unary, UnaryOp::mish>("Mish"),
    row<parse_mod>("Mod"),
    row<parse_binary, BinaryOp::mul>("Mul"),
    row<parse_multinomial>("Multinomial"),
    row<parse_unary, UnaryOp::neg>("Neg"),
    row<parse_loss, Scores::log_probabilities>("NegativeLogLikelihoodLoss"),
    row<parse_non_max_suppression>("NonMaxSuppression"),
    row<plain<NonZero>>("NonZero"),
    row<parse_unary, UnaryOp::logical_not>("Not"),
    row<along_axis<OneHot>>("OneHot"),
    row<parse_optional>("Optional"),
    row<plain<OptionalValue>>("OptionalGetElement"),
    row<plain<OptionalHasValue>>("OptionalHasElement"),
    row<parse_binary, BinaryOp::logical_or>("Or"),
    row<parse_prelu>("PRelu"),
    row<parse_pad>("Pad"),
    row<parse_binary, BinaryOp::pow>("Pow"),
    row<parse_qlinear_conv>("QLinearConv"),
    row<parse_qlinear_mat_mul>("QLinearMatMul"),
    row<parse_quantize>("QuantizeLinear"),
    row<parse_layer_norm, Centering::none>("RMSNormalization"),
    row<parse_recurrent, Cell::rnn>("RNN"),
    row<parse_random, Distribution::normal>("RandomNormal"),
    row<parse_random, Distribution::normal>("RandomNormalLike"),
    row<parse_random, Distribution::uniform>("RandomUniform"),
    row<parse_random, Distribution::uniform>("RandomUniformLike"),
    row<parse_range>("Range"),
    row<parse_unary, UnaryOp::reciprocal>("Reciprocal"),
    row<parse_reduce, ReduceOp::l1>("ReduceL1"),
    row<parse_reduce, ReduceOp::l2>("ReduceL2"),
    row<parse_reduce, ReduceOp::log_sum>("ReduceLogSum"),
    row<parse_reduce, ReduceOp::log_sum_exp>("ReduceLogSumExp"),
    row<parse_reduce, ReduceOp::max>("ReduceMax"),
    row<parse_reduce, ReduceOp::mean>("ReduceMean"),
    row<parse_reduce, ReduceOp::min>("ReduceMin"),
    row<parse_reduce, ReduceOp::prod>("ReduceProd"),
    row<parse_reduce, ReduceOp::sum>("ReduceSum"),
    row<parse_reduce, ReduceOp::sum_square>("ReduceSumSquare"),
    row<parse_regex_full_match>("RegexFullMatch"),
    row<parse_unary, UnaryOp::relu>("Relu"),
    row<parse_reshape>("Reshape"),
    row<parse_resize>("Resize"),
    row<parse_reverse_sequence>("ReverseSequence"),
    row<parse_roi_align>("RoiAlign"),
    row<parse_rotary_embedding, Positions::last>("RotaryEmbedding"),
    row<parse_unary, UnaryOp::round>("Round"),
    row<parse_stft>("STFT"),
    row<parse_scan>("Scan"),
    row<parse_scatter_elements>("Scatter"),
    row<parse_scatter_elements>("ScatterElements"),
    row<parse_scatter_nd>("ScatterND"),
    row<parse_selu>("Selu"),
    row<plain<SequenceAt>>("SequenceAt"),
    row<plain<MakeSequence>>("SequenceConstruct"),
    row<parse_sequence_empty>("SequenceEmpty"),
    row<plain<SequenceErase>>("SequenceErase"),
    row<plain<SequenceInsert>>("SequenceInsert"),
    row<plain<SequenceLength>>("SequenceLength"),
    row<parse_sequence_map>("SequenceMap"),
    row<parse_shape>("Shape"),
    row<parse_shrink>("Shrink"),
    row<parse_unary, UnaryOp::sigmoid>("Sigmoid"),
    row<parse_unary, UnaryOp::sign>("Sign"),
    row<parse_layer_norm, Centering::none>("SimplifiedLayerNormalization"),
    row<parse_unary, UnaryOp::sin>("Sin"),
    row<parse_unary, UnaryOp::sinh>("Sinh"),
    row<plain<SizeOf>>("Size"),
    row<parse_slice>("Slice"),
    row<parse_softmax, SoftmaxForm::soft>("Softmax"),
    row<parse_loss, Scores::logits>("SoftmaxCrossEntropyLoss"),
    row<parse_unary, UnaryOp::softplus>("Softplus"),
    row<parse_unary, UnaryOp::softsign>("Softsign"),
    row<parse_space_to_depth>("SpaceToDepth"),
    row<parse_split>("Split"),
    row<parse_split_to_sequence>("SplitToSequence"),
    row<parse_unary, UnaryOp::sqrt>("Sqrt"),
    row<parse_squeeze>("Squeeze"),
    row<parse_binary, BinaryOp::string_concat>("StringConcat"),
    row<parse_string_normalizer>("StringNormalizer"),
    row<parse_string_split>("StringSplit"),
    row<parse_binary, BinaryOp::sub>("Sub"),
    row<plain<Variadic, VariadicOp::sum>>("Sum"),
    row<parse_unary, UnaryOp::swish>("Swish"),
    row<parse_unary, UnaryOp::tan>("Tan"),
    row<parse_unary, UnaryOp::tanh>("Tanh"),
    row<parse_tensor_scatter>("TensorScatter"),
    row<parse_tf_idf>("TfIdfVectorizer"),
    row<parse_unary, UnaryOp::thresholded_relu>("ThresholdedRelu"),
    row<plain<Tile>>("Tile"),
    row<parse_top_k>("TopK"),
    row<parse_transpose>("Transpose"),
    row<parse_trilu>("Trilu"),
    row<parse_unique>("Unique"),
    row<parse_unsqueeze>("Unsqueeze"),
    row<parse_upsample>("Upsample"),
    row<plain<Where>>("Where"),
    row<parse_binary, BinaryOp::logical_xor>("Xor"),
};

constexpr std::array machine_learning{
    row<plain<FeatureExtractor>>("ArrayFeatureExtractor"),
    row<parse_binarizer>("Binarizer"),
    row<parse_cast_map>("CastMap"),
    row<parse_category_mapper>("CategoryMapper"),
    row<parse_dict_vectorizer>("DictVectorizer"),
    row<parse_feature_vectorizer>("FeatureVectorizer"),
    row<parse_imputer>("Imputer"),
    row<parse_label_encoder>("LabelEncoder"),
    row<parse_linear_model, Task::classify>("LinearClassifier"),
    row<parse_linear_model, Task::regress>("LinearRegressor"),
    row<parse_normalizer>("Normalizer"),
    row<parse_one_hot_encoder>("OneHotEncoder"),
    row<parse_svm, Task::classify>("SVMClassifier"),
    row<parse_svm, Task::regress>("SVMRegressor"),
    row<parse_scaler>("Scaler"),
    row<parse_tree_ensemble>("TreeEnsemble"),
    row<parse_tree_tables, Task::classify>("TreeEnsembleClassifier"),
    row<parse_tree_tables, Task::regress>("TreeEnsembleRegressor"),
    row<parse_zip_map>("ZipMap"),
};

constexpr std::array preview{
    row<parse_flex_attention>("FlexAttention"),
};

constexpr std::array training{
    row<parse_optimizer, OptimizerMethod::adagrad>("Adagrad"),
    row<parse_optimizer, OptimizerMethod::adam>("Adam"),
    row<parse_gradient>("Gradient"),
    row<parse_optimizer, OptimizerMethod::momentum>("Momentum"),
};

constexpr std::array runtime{
    row<parse_projected_attention>("Attention"),
    row<plain<BiasActivation>>("BiasAdd"),
    row<plain<BiasActivation, UnaryOp::gelu>>("BiasGelu"),
    row<plain<BiasActivation, UnaryOp::gelu, /*gated=*/true>>("BiasSplitGelu"),
    row<parse_cdist>("CDist"),
    row<parse_causal_conv>("CausalConvWithState"),
    row<parse_dequantize>("DequantizeLinear"),
    row<parse_dynamic_quantize_lstm>("DynamicQuantizeLSTM"),
    row<parse_dynamic_quantize_mat_mul>("DynamicQuantizeMatMul"),
    row<parse_embed_layer_norm>("EmbedLayerNormalization"),
    row<plain<BiasActivation, UnaryOp::gelu_tanh>>("FastGelu"),
    row<parse_conv>("FusedConv"),
    row<parse_gemm>("FusedGemm"),
    row<parse_fused_mat_mul>("FusedMatMul"),
    row<parse_gather_block_quantized>("GatherBlockQuantized"),
    row<parse_unary, UnaryOp::gelu>("Gelu"),
    row<parse_gemm_fast_gelu>("GemmFastGelu"),
    row<parse_grid_sample>("GridSample"),
    row<parse_fused_group_norm>("GroupNorm"),
    row<parse_group_query_attention>("GroupQueryAttention"),
    row<plain<MatrixFunction, MatrixOp::inverse>>("Inverse"),
    row<parse_linear_attention>("LinearAttention"),
    row<parse_mat_mul_bnb4>("MatMulBnb4"),
    row<parse_mat_mul_integer>("MatMulInteger16"),
    row<parse_mat_mul_integer_to_float>("MatMulIntegerToFloat"),
    row<parse_mat_mul_n_bits>("MatMulNBits"),
    row<parse_moe>("MoE"),
    row<parse_multi_head_attention>("MultiHeadAttention"),
    row<parse_nhwc_conv>("NhwcConv"),
    row<parse_nhwc_conv>("NhwcFusedConv"),
    row<parse_nhwc_max_pool>("NhwcMaxPool"),
    row<parse_qattention>("QAttention"),
    row<parse_qembed_layer_norm>("QEmbedLayerNormalization"),
    row<parse_qgemm>("QGemm"),
    row<parse_qlinear_binary, BinaryOp::add>("QLinearAdd"),
    row<parse_qlinear_average_pool>("QLinearAveragePool"),
    row<parse_qlinear_concat>("QLinearConcat"),
    row<parse_qlinear_conv>("QLinearConv"),
    row<parse_qlinear_global_average_pool>("QLinearGlobalAveragePool"),
    row<parse_qlinear_unary, UnaryOp::leaky_relu>("QLinearLeakyRelu"),
    row<parse_qlinear_binary, BinaryOp::mul>("QLinearMul"),
    row<parse_qlinear_reduce_mean>("QLinearReduceMean"),
    row<parse_qlinear_unary, UnaryOp::sigmoid>("QLinearSigmoid"),
    row<parse_qlinear_softmax>("QLinearSoftmax"),
    row<parse_qlinear_where>("QLinearWhere"),
    row<parse_moe>("QMoE"),
    row<parse_quantize>("QuantizeLinear"),
    row<parse_unary, UnaryOp::swish>("QuickGelu"),
    row<parse_relative_position_bias>("RelativePositionBias"),
    row<parse_rotary_embedding, Positions::second>("RotaryEmbedding"),
    row<parse_fused_group_norm>("SkipGroupNorm"),
    row<parse_skip_layer_norm, Centering::mean>("SkipLayerNormalization"),
    row<parse_skip_layer_norm, Centering::none>("SkipSimplifiedLayerNormalization"),
    row<parse_fused_mat_mul>("TransposeMatMul"),
    row<parse_trilu>("Trilu"),
};

struct Domain {
  std::string_view name;
  std::span<const TableRow> rows;
};

constexpr std::array domains{
    Domain{"", standard},
    Domain{"ai.onnx.ml", machine_learning},
    Domain{"ai.onnx.preview", preview},
    Domain{"ai.onnx.preview.training", training},
    Domain{"com.microsoft", runtime},
};

static_assert(std::ranges::all_of(domains,
                                  [](const Domain& domain) {
                                    return std::ranges::is_sorted(domain.rows, {}, &TableRow::name);
                                  }),
              "each domain's rows must be sorted by name");

}  // namespace

const TableRow* find_row(std::string_view domain_name, std::string_view name) {
  const auto* domain = std::ranges::find(domains, domain_name, &Domain::name);
  if (domain == domains.end()) return nullptr;
  const auto found = std::ranges::lower_bound(domain->rows, name, {}, &TableRow::name);
  return found != domain->rows.end() && found->name == name ? &*found : nullptr;
}

}  // namespace parser

std::vector<Operator> operators() {
  std::vector<Operator> all;
  for (const auto& [domain, rows] : parser::domains) {
    for (const parser::TableRow& row : rows) {
      all.push_back({domain, row.name, {}, row.layer});
      for (const proto::Signature& form : proto::signatures_of(domain, row.name))
        all.back().opsets.push_back(form.since);
    }
  }
  return all;
}

}  // namespace strata
