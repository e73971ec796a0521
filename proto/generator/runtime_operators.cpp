#include "runtime_operators.hpp"

#include <array>

namespace strata::proto {
namespace {

#define FLOATS "float,float16,bfloat16,double"
#define BYTES "int8,uint8"
#define WINDOW "auto_pad:string=NOTSET kernel_shape:ints strides:ints dilations:ints pads:ints "
#define ACTIVATION "activation:string activation_params:floats "
#define Q_UNARY "X:T x_scale:float x_zero_point?:T y_scale:float y_zero_point?:T"
#define Q_BINARY \
  "A:T A_scale:float A_zero_point?:T B:T B_scale:float B_zero_point?:T C_scale:float C_zero_point?:T"
#define LAYER_NORM "axis:int=-1 epsilon:float=1e-5 stash_type:int=1"
#define GROUP_NORM "groups:int! activation:int! channels_last:int=1 epsilon:float=1e-5"
#define ATTENTION "num_heads:int! unidirectional:int=0 scale:float mask_filter_value:float "
#define EXPERTS                                                                           \
  "k:int=1 activation_type:string=relu activation_alpha:float=1 activation_beta:float=0 " \
  "normalize_routing_weights:int=0 use_sparse_mixer:int=0 swiglu_fusion:int=0 swiglu_limit:float "

// clang-format off
constexpr auto rows = std::to_array<RuntimeOperator>({
  {"LayerNormalization", "X:T Scale:V B?:V", 1, 3, LAYER_NORM, "T=" FLOATS " V=" FLOATS, ""},
  {"SimplifiedLayerNormalization", "X:T scale:V", 1, 2, LAYER_NORM, "T=" FLOATS " V=" FLOATS, ""},

  {"Gelu", "X:T", 1, 1, "", "T=" FLOATS},
  {"QuickGelu", "X:T", 1, 1, "alpha:float=1.702", "T=" FLOATS},
  {"FastGelu", "X:T bias?:T", 1, 1, "", "T=" FLOATS},
  {"BiasGelu", "A:T B:T", 1, 1, "", "T=" FLOATS},
  {"BiasSplitGelu", "X:T bias:T", 1, 1, "", "T=" FLOATS},
  {"BiasAdd", "X:T bias:T skip:T", 1, 1, "", "T=" FLOATS},

  {"FusedConv", "X:T W:T B?:T Z?:T", 1, 1, WINDOW ACTIVATION "group:int=1", "T=" FLOATS},
  {"NhwcConv", "X:T W:T B?:T", 1, 1, WINDOW "group:int=1", "T=" FLOATS},
  {"NhwcFusedConv", "X:T W:T B?:T Z?:T", 1, 1, WINDOW ACTIVATION "group:int=1", "T=" FLOATS},
  {"NhwcMaxPool", "x:T", 1, 1, WINDOW "ceil_mode:int=0", "T=" BYTES},
  {"CausalConvWithState", "input:T weight:T bias?:T past_state?:T", 2, 2, "ndim:int=1 activation:string=none", "T=" FLOATS},
  {"GridSample", "X:T Grid:T", 1, 1, "mode:string=bilinear padding_mode:string=zeros align_corners:int=0", "T=" FLOATS},

  {"FusedGemm", "A:T B:T C?:T", 1, 1,
   "alpha:float=1 beta:float=1 transA:int=0 transB:int=0 activation:string activation_alpha:float "
   "activation_beta:float activation_gamma:float", "T=int32,int64,uint32,uint64," FLOATS},
  {"FusedMatMul", "A:T B:T", 1, 1, "alpha:float=1 transA:int=0 transB:int=0 transBatchA:int=0 transBatchB:int=0",
   "T=" FLOATS},
  {"TransposeMatMul", "A:T B:T", 1, 1, "alpha:float=1 transA:int=0 transB:int=0", "T=" FLOATS},
  {"GemmFastGelu", "X:T W:T bias?:T", 1, 1, "", "T=" FLOATS},
  {"CDist", "A:T B:T", 1, 1, "metric:string=sqeuclidean", "T=float,double"},
  {"Inverse", "X:T", 1, 1, "", "T=" FLOATS},
  {"Trilu", "X:T k?:int64", 1, 1, "upper:int=1", "T=bool,int16,int32,int64,uint16,uint32,uint64," BYTES "," FLOATS},

  {"SkipLayerNormalization", "input:T skip:T gamma:T beta?:T bias?:T", 1, 4, "epsilon:float=1e-12", "T=" FLOATS},
  {"SkipSimplifiedLayerNormalization", "input:T skip:T gamma:T bias?:T", 1, 4, "epsilon:float=1e-12", "T=" FLOATS},
  {"GroupNorm", "X:T gamma:M beta:M", 1, 1, GROUP_NORM, "T=" FLOATS " M=" FLOATS},
  {"SkipGroupNorm", "X:T gamma:M beta:M skip:T bias?:T", 1, 2, GROUP_NORM, "T=" FLOATS " M=" FLOATS},
  {"EmbedLayerNormalization",
   "input_ids:int32 segment_ids?:int32 word_embedding:T position_embedding:T segment_embedding?:T gamma:T beta:T "
   "mask?:int32 position_ids?:int32", 1, 3, "epsilon:float=1e-12 mask_index_type:int", "T=" FLOATS},

  {"Attention", "input:T weights:T bias?:T mask_index?:int32 past?:T attention_bias?:T past_sequence_length?:int32", 1, 2,
   ATTENTION "qkv_hidden_sizes:ints past_present_share_buffer:int do_rotary:int rotary_embedding_dim:int", "T=" FLOATS},
  {"MultiHeadAttention",
   "query:T key?:T value?:T bias?:T key_padding_mask?:int32 attention_bias?:T past_key?:T past_value?:T "
   "past_sequence_length?:int32 cache_indirection?:int32", 1, 4, ATTENTION, "T=" FLOATS},
  {"GroupQueryAttention",
   "query:T key?:T value?:T past_key?:C past_value?:C seqlens_k:int32 total_sequence_length:int32 cos_cache?:T "
   "sin_cache?:T position_ids?:int64 attention_bias?:T head_sink?:T k_scale?:float v_scale?:float", 1, 4,
   "num_heads:int! kv_num_heads:int! scale:float softcap:float local_window_size:int=-1 do_rotary:int "
   "rotary_interleaved:int smooth_softmax:int=-1 qk_output:int=0 k_quant_type:string=NONE v_quant_type:string=NONE "
   "kv_cache_bit_width:int", "T=" FLOATS " C=float8e4m3fn," BYTES "," FLOATS},
  {"LinearAttention", "query:T key:T value:T past_state?:S decay?:T beta?:T", 2, 2,
   "q_num_heads:int! kv_num_heads:int! scale:float=0 update_rule:string=gated_delta chunk_size:int=64",
   "T=" FLOATS " S=" FLOATS},
  {"RotaryEmbedding", "input:T position_ids:int64 cos_cache:T sin_cache:T", 1, 1,
   "num_heads:int rotary_embedding_dim:int interleaved:int is_packed_batching:int scale:float", "T=" FLOATS},
  {"RelativePositionBias", "bias_table:T query_length:int64 key_length:int64", 1, 1,
   "max_distance:int! is_bidirectional:int=0", "T=" FLOATS},
  {"MoE", "input:T router_probs:T fc1_weights:T fc1_bias?:T fc2_weights:T fc2_bias?:T fc3_weights?:T fc3_bias?:T", 1, 1,
   EXPERTS, "T=" FLOATS},
  {"QMoE",
   "input:T router_probs:T fc1_weights:uint8 fc1_scales:S fc1_bias?:T fc2_weights:uint8 fc2_scales:S fc2_bias?:T "
   "fc3_weights?:uint8 fc3_scales?:S fc3_bias?:T fc1_zero_points?:uint8 fc2_zero_points?:uint8 "
   "fc3_zero_points?:uint8 router_weights?:T", 1, 1, EXPERTS "expert_weight_bits:int=4 block_size:int",
   "T=" FLOATS " S=" FLOATS},

  {"QuantizeLinear", "x:T y_scale:T y_zero_point?:Q", 1, 1, "axis:int=1",
   "T=float,float16 Q=int4,uint4,int16,uint16," BYTES},
  {"DequantizeLinear", "x:Q x_scale:T x_zero_point?:Q", 1, 1, "axis:int=1",
   "T=float,float16 Q=int4,uint4,int16,uint16,int32," BYTES},
  {"MatMulNBits", "A:T B:uint8 scales:T zero_points?:Z g_idx?:int32 bias?:T", 1, 1,
   "K:int! N:int! bits:int=4 block_size:int! accuracy_level:int=0", "T=" FLOATS " Z=uint8," FLOATS},
  {"MatMulBnb4", "A:T B:uint8 absmax:T", 1, 1,
   "K:int! N:int! block_size:int! quant_type:int! transB:int=1 training_mode:int=0", "T=" FLOATS},
  {"GatherBlockQuantized", "data:Q indices:int32,int64 scales:T zero_points?:Q", 1, 1,
   "gather_axis:int=0 quantize_axis:int=1 block_size:int=128 bits:int=4", "Q=int4,uint4,uint8 T=" FLOATS},
  {"MatMulInteger16", "A:int16,uint16 B:int16,uint16", 1, 1, "", ""},
  {"MatMulIntegerToFloat", "A:A B:B a_scale:T b_scale:T a_zero_point?:A b_zero_point?:B bias?:T", 1, 1, "",
   "A=" BYTES " B=" BYTES " T=float,float16"},
  {"DynamicQuantizeMatMul", "A:float B:B b_scale:float b_zero_point?:B bias?:float", 1, 1, "", "B=" BYTES},
  {"QGemm", "A:A a_scale:float a_zero_point:A B:B b_scale:float b_zero_point:B C?:int32 y_scale?:float y_zero_point?:Y",
   1, 1, "alpha:float=1 transA:int=0 transB:int=0", "A=" BYTES " B=" BYTES " Y=" BYTES},
  {"DynamicQuantizeLSTM",
   "X:float W:Q R:Q B?:float sequence_lens?:int32 initial_h?:float initial_c?:float P?:float W_scale:float "
   "W_zero_point:Q R_scale:float R_zero_point:Q", 0, 3,
   "hidden_size:int direction:string=forward activations:strings activation_alpha:floats activation_beta:floats "
   "clip:float input_forget:int=0", "Q=" BYTES},
  {"QAttention",
   "input:A weight:B bias:T input_scale:T weight_scale:T mask_index?:int32 input_zero_point?:A weight_zero_point?:B "
   "past?:T", 1, 2, ATTENTION "past_present_share_buffer:int do_rotary:int", "A=" BYTES " B=" BYTES " T=float,float16"},
  {"QEmbedLayerNormalization",
   "input_ids:int32 segment_ids?:int32 word_embedding:Q position_embedding:Q segment_embedding?:Q gamma:Q beta:Q "
   "mask?:int32 word_scale:float position_scale:float segment_scale?:float gamma_scale:float beta_scale:float "
   "word_zero_point:Q position_zero_point:Q segment_zero_point?:Q gamma_zero_point:Q beta_zero_point:Q", 2, 2,
   "epsilon:float=1e-12", "Q=" BYTES},
  {"QLinearConv",
   "x:X x_scale:float x_zero_point:X w:W w_scale:float w_zero_point:W y_scale:float y_zero_point:Y B?:int32", 1, 1,
   WINDOW "group:int=1 channels_last:int=0", "X=" BYTES " W=" BYTES " Y=" BYTES},
  {"QLinearAdd", Q_BINARY, 1, 1, "", "T=" BYTES},
  {"QLinearMul", Q_BINARY, 1, 1, "", "T=" BYTES},
  {"QLinearSigmoid", Q_UNARY, 1, 1, "", "T=" BYTES},
  {"QLinearLeakyRelu", Q_UNARY, 1, 1, "alpha:float=0.01", "T=" BYTES},
  {"QLinearSoftmax", Q_UNARY, 1, 1, "axis:int=-1 opset:int!", "T=" BYTES},
  {"QLinearReduceMean", Q_UNARY, 1, 1, "axes:ints! keepdims:int!", "T=" BYTES},
  {"QLinearAveragePool", Q_UNARY, 1, 1, WINDOW "ceil_mode:int=0 count_include_pad:int=0 channels_last:int=0", "T=" BYTES},
  {"QLinearGlobalAveragePool", Q_UNARY, 1, 1, "channels_last:int=0", "T=" BYTES},
  {"QLinearConcat", "Y_scale:float Y_zero_point:T inputs*:float," BYTES, 1, 1, "axis:int!", "T=" BYTES},
  {"QLinearWhere",
   "condition:bool X:T x_scale:float x_zero_point:T Y:T y_scale:float y_zero_point:T z_scale:float z_zero_point:T", 1, 1,
   "", "T=" BYTES},
});
// clang-format on

}  // namespace

std::span<const RuntimeOperator> runtime_operators() { return rows; }

}  // namespace strata::proto
