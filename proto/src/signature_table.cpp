// Written by `./dev signatures` from onnx 1.24.0 and runtime_operators.toml. Do not edit.
// clang-format off
#include "strata/proto/signatures.hpp"

namespace strata::proto {
namespace table {

using Slot = detail::InputSignature;

constexpr Slot onnx_Abs_1_inputs[]{{"X", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_Abs_1_attributes[]{{"consumed_inputs", 7, false}};
constexpr Slot onnx_Abs_1_outputs[]{{"Y", false, 0, {0xc02}}};
constexpr Slot onnx_Abs_6_inputs[]{{"X", false, 0, {0x3cfe}}};
constexpr Slot onnx_Abs_6_outputs[]{{"Y", false, 0, {0x3cfe}}};
constexpr Slot onnx_Abs_13_inputs[]{{"X", false, 0, {0x13cfe}}};
constexpr Slot onnx_Abs_13_outputs[]{{"Y", false, 0, {0x13cfe}}};
constexpr Slot onnx_Acos_7_inputs[]{{"input", false, 0, {0xc02}}};
constexpr Slot onnx_Acos_7_outputs[]{{"output", false, 0, {0xc02}}};
constexpr Slot onnx_Acos_22_inputs[]{{"input", false, 0, {0x10c02}}};
constexpr Slot onnx_Acos_22_outputs[]{{"output", false, 0, {0x10c02}}};
constexpr Slot onnx_Add_1_inputs[]{{"A", false, 0, {0xc02}}, {"B", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_Add_1_attributes[]{{"axis", 2, false}, {"broadcast", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"consumed_inputs", 7, false}};
constexpr Slot onnx_Add_1_outputs[]{{"C", false, 0, {0xc02}}};
constexpr Slot onnx_Add_6_inputs[]{{"A", false, 0, {0x3cc2}}, {"B", false, 0, {0x3cc2}}};
constexpr AttributeSignature onnx_Add_6_attributes[]{{"axis", 2, false}, {"broadcast", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Add_6_outputs[]{{"C", false, 0, {0x3cc2}}};
constexpr Slot onnx_Add_13_inputs[]{{"A", false, 0, {0x13cc2}}, {"B", false, 0, {0x13cc2}}};
constexpr Slot onnx_Add_13_outputs[]{{"C", false, 0, {0x13cc2}}};
constexpr Slot onnx_Add_14_inputs[]{{"A", false, 0, {0x13cfe}}, {"B", false, 0, {0x13cfe}}};
constexpr Slot onnx_Add_14_outputs[]{{"C", false, 0, {0x13cfe}}};
constexpr Slot onnx_Affine_1_inputs[]{{"X", false, 0, {0x10c02}}};
constexpr AttributeSignature onnx_Affine_1_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Affine_1_outputs[]{{"Y", false, 0, {0x10c02}}};
constexpr Slot onnx_AffineGrid_20_inputs[]{{"theta", false, 0, {0x10c02}}, {"size", false, -1, {0x80}}};
constexpr AttributeSignature onnx_AffineGrid_20_attributes[]{{"align_corners", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_AffineGrid_20_outputs[]{{"grid", false, 0, {0x10c02}}};
constexpr Slot onnx_And_1_inputs[]{{"A", false, 0, {0x200}}, {"B", false, 0, {0x200}}};
constexpr Slot onnx_And_1_outputs[]{{"C", false, -1, {0x200}}};
constexpr Slot onnx_ArgMax_1_inputs[]{{"data", false, -1, {0x3cfe}}};
constexpr AttributeSignature onnx_ArgMax_1_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"keepdims", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ArgMax_1_outputs[]{{"reduced", false, -1, {0x80}}};
constexpr AttributeSignature onnx_ArgMax_12_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"keepdims", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"select_last_index", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ArgMax_13_inputs[]{{"data", false, -1, {0x13cfe}}};
constexpr Slot onnx_Attention_23_inputs[]{{"Q", false, 0, {0x10c02}}, {"K", false, 0, {0x10c02}}, {"V", false, 1, {0x10c02}}, {"attn_mask", true, -1, {0x13efe}}, {"past_key", true, 0, {0x10c02}}, {"past_value", true, 1, {0x10c02}}};
constexpr AttributeSignature onnx_Attention_23_attributes[]{{"is_causal", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"kv_num_heads", 2, false}, {"q_num_heads", 2, false}, {"qk_matmul_output_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false}, {"softcap", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"softmax_precision", 2, false}};
constexpr Slot onnx_Attention_23_outputs[]{{"Y", false, 0, {0x10c02}}, {"present_key", true, 0, {0x10c02}}, {"present_value", true, 1, {0x10c02}}, {"qk_matmul_output", true, 0, {0x10c02}}};
constexpr Slot onnx_Attention_24_inputs[]{{"Q", false, 0, {0x10c02}}, {"K", false, 0, {0x10c02}}, {"V", false, 1, {0x10c02}}, {"attn_mask", true, -1, {0x13efe}}, {"past_key", true, 0, {0x10c02}}, {"past_value", true, 1, {0x10c02}}, {"nonpad_kv_seqlen", true, -1, {0x80}}};
constexpr AttributeSignature onnx_Attention_25_attributes[]{{"is_causal", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"kv_num_heads", 2, false}, {"left_window_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"q_num_heads", 2, false}, {"qk_matmul_output_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"right_window_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false}, {"softcap", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"softmax_precision", 2, false}};
constexpr AttributeSignature onnx_AveragePool_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_AveragePool_7_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"count_include_pad", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_AveragePool_10_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"count_include_pad", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_AveragePool_19_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"count_include_pad", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilations", 7, false}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_BatchNormalization_1_inputs[]{{"X", false, 0, {0xc02}}, {"scale", false, 0, {0xc02}}, {"B", false, 0, {0xc02}}, {"mean", false, 0, {0xc02}}, {"var", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_BatchNormalization_1_attributes[]{{"consumed_inputs", 7, true}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"is_test", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"momentum", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}, {"spatial", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_BatchNormalization_1_outputs[]{{"Y", false, 0, {0xc02}}, {"mean", true, 0, {0xc02}}, {"var", true, 0, {0xc02}}, {"saved_mean", true, 0, {0xc02}}, {"saved_var", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_BatchNormalization_6_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"is_test", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"momentum", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}, {"spatial", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_BatchNormalization_7_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"momentum", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}, {"spatial", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_BatchNormalization_9_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"momentum", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}};
constexpr Slot onnx_BatchNormalization_14_inputs[]{{"X", false, 0, {0x10c02}}, {"scale", false, 0, {0x10c02}}, {"B", false, 0, {0x10c02}}, {"input_mean", false, 1, {0x10c02}}, {"input_var", false, 1, {0x10c02}}};
constexpr AttributeSignature onnx_BatchNormalization_14_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"momentum", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}, {"training_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_BatchNormalization_14_outputs[]{{"Y", false, 0, {0x10c02}}, {"running_mean", true, 1, {0x10c02}}, {"running_var", true, 1, {0x10c02}}};
constexpr Slot onnx_BatchNormalization_15_inputs[]{{"X", false, 0, {0x10c02}}, {"scale", false, 1, {0x10c02}}, {"B", false, 1, {0x10c02}}, {"input_mean", false, 2, {0x10c02}}, {"input_var", false, 2, {0x10c02}}};
constexpr Slot onnx_BatchNormalization_15_outputs[]{{"Y", false, 0, {0x10c02}}, {"running_mean", true, 2, {0x10c02}}, {"running_var", true, 2, {0x10c02}}};
constexpr Slot onnx_Bernoulli_15_inputs[]{{"input", false, -1, {0xc02}}};
constexpr AttributeSignature onnx_Bernoulli_15_attributes[]{{"dtype", 2, false}, {"seed", 1, false}};
constexpr Slot onnx_Bernoulli_15_outputs[]{{"output", false, -1, {0x13efe}}};
constexpr Slot onnx_Bernoulli_22_inputs[]{{"input", false, -1, {0x10c02}}};
constexpr Slot onnx_BitCast_26_inputs[]{{"input", false, -1, {0x7fffefe}}};
constexpr AttributeSignature onnx_BitCast_26_attributes[]{{"to", 2, true}};
constexpr Slot onnx_BitCast_26_outputs[]{{"output", false, -1, {0x7fffefe}}};
constexpr Slot onnx_BitShift_11_inputs[]{{"X", false, 0, {0x3014}}, {"Y", false, 0, {0x3014}}};
constexpr AttributeSignature onnx_BitShift_11_attributes[]{{"direction", 3, true}};
constexpr Slot onnx_BitShift_11_outputs[]{{"Z", false, 0, {0x3014}}};
constexpr Slot onnx_BitShift_28_inputs[]{{"X", false, 0, {0x30fc}}, {"Y", false, 0, {0x30fc}}};
constexpr Slot onnx_BitShift_28_outputs[]{{"Z", false, 0, {0x30fc}}};
constexpr Slot onnx_BitwiseAnd_18_inputs[]{{"A", false, 0, {0x30fc}}, {"B", false, 0, {0x30fc}}};
constexpr Slot onnx_BitwiseAnd_18_outputs[]{{"C", false, 0, {0x30fc}}};
constexpr Slot onnx_BitwiseNot_18_inputs[]{{"X", false, 0, {0x30fc}}};
constexpr Slot onnx_BitwiseNot_18_outputs[]{{"Y", false, 0, {0x30fc}}};
constexpr Slot onnx_BlackmanWindow_17_inputs[]{{"size", false, -1, {0xc0}}};
constexpr AttributeSignature onnx_BlackmanWindow_17_attributes[]{{"output_datatype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"periodic", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_BlackmanWindow_17_outputs[]{{"output", false, -1, {0x13cfe}}};
constexpr Slot onnx_Cast_1_inputs[]{{"input", false, -1, {0x3efe}}};
constexpr AttributeSignature onnx_Cast_1_attributes[]{{"to", 3, true}};
constexpr Slot onnx_Cast_1_outputs[]{{"output", false, -1, {0x3efe}}};
constexpr Slot onnx_Cast_9_inputs[]{{"input", false, -1, {0x3ffe}}};
constexpr Slot onnx_Cast_9_outputs[]{{"output", false, -1, {0x3ffe}}};
constexpr Slot onnx_Cast_13_inputs[]{{"input", false, -1, {0x13ffe}}};
constexpr Slot onnx_Cast_13_outputs[]{{"output", false, -1, {0x13ffe}}};
constexpr Slot onnx_Cast_19_inputs[]{{"input", false, -1, {0x1f3ffe}}};
constexpr AttributeSignature onnx_Cast_19_attributes[]{{"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"to", 2, true}};
constexpr Slot onnx_Cast_19_outputs[]{{"output", false, -1, {0x1f3ffe}}};
constexpr Slot onnx_Cast_21_inputs[]{{"input", false, -1, {0x7f3ffe}}};
constexpr Slot onnx_Cast_21_outputs[]{{"output", false, -1, {0x7f3ffe}}};
constexpr Slot onnx_Cast_23_inputs[]{{"input", false, -1, {0xff3ffe}}};
constexpr Slot onnx_Cast_23_outputs[]{{"output", false, -1, {0xff3ffe}}};
constexpr Slot onnx_Cast_24_inputs[]{{"input", false, -1, {0x1ff3ffe}}};
constexpr AttributeSignature onnx_Cast_24_attributes[]{{"round_mode", 3, false, true, 0, 0x0p+0F, "up", {}, {}, {}}, {"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"to", 2, true}};
constexpr Slot onnx_Cast_24_outputs[]{{"output", false, -1, {0x1ff3ffe}}};
constexpr Slot onnx_Cast_25_inputs[]{{"input", false, -1, {0x7ff3ffe}}};
constexpr Slot onnx_Cast_25_outputs[]{{"output", false, -1, {0x7ff3ffe}}};
constexpr Slot onnx_Cast_28_inputs[]{{"input", false, -1, {0x1fff3ffe}}};
constexpr Slot onnx_Cast_28_outputs[]{{"output", false, -1, {0x1fff3ffe}}};
constexpr Slot onnx_CastLike_15_inputs[]{{"input", false, -1, {0x13ffe}}, {"target_type", false, 0, {0x13ffe}}};
constexpr Slot onnx_CastLike_15_outputs[]{{"output", false, 0, {0x13ffe}}};
constexpr Slot onnx_CastLike_19_inputs[]{{"input", false, -1, {0x1f3ffe}}, {"target_type", false, 0, {0x1f3ffe}}};
constexpr AttributeSignature onnx_CastLike_19_attributes[]{{"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_CastLike_19_outputs[]{{"output", false, 0, {0x1f3ffe}}};
constexpr Slot onnx_CastLike_21_inputs[]{{"input", false, -1, {0x7f3ffe}}, {"target_type", false, 0, {0x7f3ffe}}};
constexpr Slot onnx_CastLike_21_outputs[]{{"output", false, 0, {0x7f3ffe}}};
constexpr Slot onnx_CastLike_23_inputs[]{{"input", false, -1, {0xff3ffe}}, {"target_type", false, 0, {0xff3ffe}}};
constexpr Slot onnx_CastLike_23_outputs[]{{"output", false, 0, {0xff3ffe}}};
constexpr Slot onnx_CastLike_24_inputs[]{{"input", false, -1, {0x1ff3ffe}}, {"target_type", false, 0, {0x1ff3ffe}}};
constexpr AttributeSignature onnx_CastLike_24_attributes[]{{"round_mode", 3, false, true, 0, 0x0p+0F, "up", {}, {}, {}}, {"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_CastLike_24_outputs[]{{"output", false, 0, {0x1ff3ffe}}};
constexpr Slot onnx_CastLike_25_inputs[]{{"input", false, -1, {0x7ff3ffe}}, {"target_type", false, 0, {0x7ff3ffe}}};
constexpr Slot onnx_CastLike_25_outputs[]{{"output", false, 0, {0x7ff3ffe}}};
constexpr Slot onnx_CausalConvWithState_27_inputs[]{{"input", false, 0, {0x10402}}, {"weight", false, 0, {0x10402}}, {"bias", true, 0, {0x10402}}, {"past_state", true, 0, {0x10402}}};
constexpr AttributeSignature onnx_CausalConvWithState_27_attributes[]{{"activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}};
constexpr Slot onnx_CausalConvWithState_27_outputs[]{{"output", false, 0, {0x10402}}, {"present_state", false, 0, {0x10402}}};
constexpr AttributeSignature onnx_CausalConvWithState_29_attributes[]{{"activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}, {"dilation", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Celu_12_inputs[]{{"X", false, 0, {0x2}}};
constexpr AttributeSignature onnx_Celu_12_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Celu_12_outputs[]{{"Y", false, 0, {0x2}}};
constexpr Slot onnx_CenterCropPad_18_inputs[]{{"input_data", false, 0, {0x1fffe}}, {"shape", false, -1, {0xc0}}};
constexpr AttributeSignature onnx_CenterCropPad_18_attributes[]{{"axes", 7, false}};
constexpr Slot onnx_CenterCropPad_18_outputs[]{{"output_data", false, 0, {0x1fffe}}};
constexpr AttributeSignature onnx_Clip_1_attributes[]{{"consumed_inputs", 7, false}, {"max", 1, false}, {"min", 1, false}};
constexpr AttributeSignature onnx_Clip_6_attributes[]{{"max", 1, false, true, 0, 0x1.fffffep+127F, "", {}, {}, {}}, {"min", 1, false, true, 0, -0x1.fffffep+127F, "", {}, {}, {}}};
constexpr Slot onnx_Clip_11_inputs[]{{"input", false, 0, {0xc02}}, {"min", true, 0, {0xc02}}, {"max", true, 0, {0xc02}}};
constexpr Slot onnx_Clip_12_inputs[]{{"input", false, 0, {0x3cfe}}, {"min", true, 0, {0x3cfe}}, {"max", true, 0, {0x3cfe}}};
constexpr Slot onnx_Clip_12_outputs[]{{"output", false, 0, {0x3cfe}}};
constexpr Slot onnx_Clip_13_inputs[]{{"input", false, 0, {0x13cfe}}, {"min", true, 0, {0x13cfe}}, {"max", true, 0, {0x13cfe}}};
constexpr Slot onnx_Clip_13_outputs[]{{"output", false, 0, {0x13cfe}}};
constexpr Slot onnx_Col2Im_18_inputs[]{{"input", false, 0, {0x1fffe}}, {"image_shape", false, 1, {0x80}}, {"block_shape", false, 1, {0x80}}};
constexpr AttributeSignature onnx_Col2Im_18_attributes[]{{"dilations", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_Col2Im_18_outputs[]{{"output", false, 0, {0x1fffe}}};
constexpr Slot onnx_Compress_9_inputs[]{{"input", false, 0, {0xfffe}}, {"condition", false, -1, {0x200}}};
constexpr AttributeSignature onnx_Compress_9_attributes[]{{"axis", 2, false}};
constexpr Slot onnx_Compress_9_outputs[]{{"output", false, 0, {0xfffe}}};
constexpr Slot onnx_Compress_28_inputs[]{{"input", false, 0, {0x1fffe}}, {"condition", false, -1, {0x200}}};
constexpr Slot onnx_Concat_1_inputs[]{{"inputs", false, 0, {0xc02}}};
constexpr Slot onnx_Concat_1_outputs[]{{"concat_result", false, 0, {0xc02}}};
constexpr Slot onnx_Concat_4_inputs[]{{"inputs", false, 0, {0xfffe}}};
constexpr AttributeSignature onnx_Concat_4_attributes[]{{"axis", 2, true}};
constexpr Slot onnx_Concat_4_outputs[]{{"concat_result", false, 0, {0xfffe}}};
constexpr Slot onnx_Concat_13_inputs[]{{"inputs", false, 0, {0x1fffe}}};
constexpr Slot onnx_Concat_13_outputs[]{{"concat_result", false, 0, {0x1fffe}}};
constexpr Slot onnx_ConcatFromSequence_11_inputs[]{{"input_sequence", false, -1, {0x0, 0xfffe}}};
constexpr AttributeSignature onnx_ConcatFromSequence_11_attributes[]{{"axis", 2, true}, {"new_axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ConcatFromSequence_11_outputs[]{{"concat_result", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_Constant_1_attributes[]{{"value", 4, true}};
constexpr Slot onnx_Constant_1_outputs[]{{"output", false, -1, {0xc02}}};
constexpr Slot onnx_Constant_9_outputs[]{{"output", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_Constant_11_attributes[]{{"sparse_value", 11, false}, {"value", 4, false}};
constexpr AttributeSignature onnx_Constant_12_attributes[]{{"sparse_value", 11, false}, {"value", 4, false}, {"value_float", 1, false}, {"value_floats", 6, false}, {"value_int", 2, false}, {"value_ints", 7, false}, {"value_string", 3, false}, {"value_strings", 8, false}};
constexpr Slot onnx_Constant_13_outputs[]{{"output", false, -1, {0x1fffe}}};
constexpr Slot onnx_Constant_19_outputs[]{{"output", false, -1, {0x1ffffe}}};
constexpr Slot onnx_Constant_21_outputs[]{{"output", false, -1, {0x7ffffe}}};
constexpr Slot onnx_Constant_23_outputs[]{{"output", false, -1, {0xfffffe}}};
constexpr Slot onnx_Constant_24_outputs[]{{"output", false, -1, {0x1fffffe}}};
constexpr Slot onnx_Constant_25_outputs[]{{"output", false, -1, {0x7fffffe}}};
constexpr Slot onnx_ConstantOfShape_9_inputs[]{{"input", false, -1, {0x80}}};
constexpr AttributeSignature onnx_ConstantOfShape_9_attributes[]{{"value", 4, false}};
constexpr Slot onnx_ConstantOfShape_20_outputs[]{{"output", false, -1, {0x1f3efe}}};
constexpr Slot onnx_ConstantOfShape_21_outputs[]{{"output", false, -1, {0x7f3efe}}};
constexpr Slot onnx_ConstantOfShape_23_outputs[]{{"output", false, -1, {0xff3efe}}};
constexpr Slot onnx_ConstantOfShape_24_outputs[]{{"output", false, -1, {0x1ff3efe}}};
constexpr Slot onnx_ConstantOfShape_25_outputs[]{{"output", false, -1, {0x7ff3efe}}};
constexpr Slot onnx_Conv_1_inputs[]{{"X", false, 0, {0xc02}}, {"W", false, 0, {0xc02}}, {"B", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_Conv_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"dilations", 7, false}, {"group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_Conv_22_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}};
constexpr Slot onnx_ConvInteger_10_inputs[]{{"x", false, 0, {0xc}}, {"w", false, 1, {0xc}}, {"x_zero_point", true, 0, {0xc}}, {"w_zero_point", true, 1, {0xc}}};
constexpr Slot onnx_ConvInteger_10_outputs[]{{"y", false, -1, {0x40}}};
constexpr AttributeSignature onnx_ConvTranspose_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"dilations", 7, false}, {"group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, false}, {"output_padding", 7, false}, {"output_shape", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_Crop_1_attributes[]{{"border", 7, false}, {"scale", 7, false}};
constexpr Slot onnx_CumProd_26_inputs[]{{"x", false, 0, {0x13cc2}}, {"axis", false, -1, {0xc0}}};
constexpr AttributeSignature onnx_CumProd_26_attributes[]{{"exclusive", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"reverse", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_CumProd_26_outputs[]{{"y", false, 0, {0x13cc2}}};
constexpr Slot onnx_CumSum_11_inputs[]{{"x", false, 0, {0x38c2}}, {"axis", false, -1, {0xc0}}};
constexpr Slot onnx_CumSum_11_outputs[]{{"y", false, 0, {0x38c2}}};
constexpr Slot onnx_DFT_17_inputs[]{{"input", false, 0, {0x10c02}}, {"dft_length", true, -1, {0xc0}}};
constexpr AttributeSignature onnx_DFT_17_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"inverse", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"onesided", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_DFT_20_inputs[]{{"input", false, 0, {0x10c02}}, {"dft_length", true, -1, {0xc0}}, {"axis", true, -1, {0x80}}};
constexpr AttributeSignature onnx_DFT_20_attributes[]{{"inverse", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"onesided", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_DeformConv_19_inputs[]{{"X", false, 0, {0xc02}}, {"W", false, 0, {0xc02}}, {"offset", false, 0, {0xc02}}, {"B", true, 0, {0xc02}}, {"mask", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_DeformConv_19_attributes[]{{"dilations", 7, false}, {"group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, false}, {"offset_group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_DeformConv_22_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"offset", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}, {"mask", true, 0, {0x10c02}}};
constexpr Slot onnx_DepthToSpace_1_inputs[]{{"input", false, 0, {0xfffe}}};
constexpr AttributeSignature onnx_DepthToSpace_1_attributes[]{{"blocksize", 2, true}};
constexpr AttributeSignature onnx_DepthToSpace_11_attributes[]{{"blocksize", 2, true}, {"mode", 3, false, true, 0, 0x0p+0F, "DCR", {}, {}, {}}};
constexpr Slot onnx_DepthToSpace_13_inputs[]{{"input", false, 0, {0x1fffe}}};
constexpr Slot onnx_DequantizeLinear_10_inputs[]{{"x", false, 0, {0x4c}}, {"x_scale", false, 1, {0x2}}, {"x_zero_point", true, 0, {0x4c}}};
constexpr Slot onnx_DequantizeLinear_10_outputs[]{{"y", false, 1, {0x2}}};
constexpr AttributeSignature onnx_DequantizeLinear_13_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_DequantizeLinear_19_inputs[]{{"x", false, 0, {0x1e004c}}, {"x_scale", false, 1, {0x10402}}, {"x_zero_point", true, 0, {0x1e004c}}};
constexpr Slot onnx_DequantizeLinear_19_outputs[]{{"y", false, 1, {0x10402}}};
constexpr Slot onnx_DequantizeLinear_21_inputs[]{{"x", false, 0, {0x7e007c}}, {"x_scale", false, 1, {0x10402}}, {"x_zero_point", true, 0, {0x7e007c}}};
constexpr AttributeSignature onnx_DequantizeLinear_21_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_DequantizeLinear_23_inputs[]{{"x", false, 0, {0xfe007c}}, {"x_scale", false, -1, {0x10402}}, {"x_zero_point", true, 0, {0xfe007c}}};
constexpr AttributeSignature onnx_DequantizeLinear_23_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"output_dtype", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_DequantizeLinear_23_outputs[]{{"y", false, -1, {0x10402}}};
constexpr Slot onnx_DequantizeLinear_24_inputs[]{{"x", false, 0, {0xfe007c}}, {"x_scale", false, -1, {0x1010402}}, {"x_zero_point", true, 0, {0xfe007c}}};
constexpr Slot onnx_DequantizeLinear_25_inputs[]{{"x", false, 0, {0x6fe007c}}, {"x_scale", false, -1, {0x1010402}}, {"x_zero_point", true, 0, {0x6fe007c}}};
constexpr Slot onnx_DequantizeLinear_28_inputs[]{{"x", false, 0, {0x1efe007c}}, {"x_scale", false, -1, {0x1010402}}, {"x_zero_point", true, 0, {0x1efe007c}}};
constexpr Slot onnx_DequantizePacked_29_inputs[]{{"x", false, -1, {0x4}}};
constexpr AttributeSignature onnx_DequantizePacked_29_attributes[]{{"format", 3, true}, {"output_dtype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"shape", 7, true}};
constexpr Slot onnx_DequantizePacked_29_outputs[]{{"y", false, -1, {0x10c02}}};
constexpr Slot onnx_DisentangledAttention_TRT_1_inputs[]{{"c2c_attention", false, 0, {0x10c02}}, {"c2p_attention", false, 0, {0x10c02}}, {"p2c_attention", false, 0, {0x10c02}}};
constexpr AttributeSignature onnx_DisentangledAttention_TRT_1_attributes[]{{"factor", 1, true}, {"span", 2, true}};
constexpr Slot onnx_DisentangledAttention_TRT_1_outputs[]{{"disentangled_attention", false, 0, {0x10c02}}};
constexpr Slot onnx_Dropout_1_inputs[]{{"data", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_Dropout_1_attributes[]{{"consumed_inputs", 7, false}, {"is_test", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"ratio", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}};
constexpr Slot onnx_Dropout_1_outputs[]{{"output", false, 0, {0xc02}}, {"mask", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_Dropout_6_attributes[]{{"is_test", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"ratio", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Dropout_7_attributes[]{{"ratio", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}};
constexpr Slot onnx_Dropout_10_outputs[]{{"output", false, 0, {0xc02}}, {"mask", true, -1, {0x200}}};
constexpr Slot onnx_Dropout_12_inputs[]{{"data", false, 0, {0xc02}}, {"ratio", true, -1, {0xc02}}, {"training_mode", true, 1, {0x200}}};
constexpr AttributeSignature onnx_Dropout_12_attributes[]{{"seed", 2, false}};
constexpr Slot onnx_Dropout_12_outputs[]{{"output", false, 0, {0xc02}}, {"mask", true, 1, {0x200}}};
constexpr Slot onnx_Dropout_13_inputs[]{{"data", false, 0, {0x10c02}}, {"ratio", true, -1, {0xc02}}, {"training_mode", true, 1, {0x200}}};
constexpr Slot onnx_Dropout_13_outputs[]{{"output", false, 0, {0x10c02}}, {"mask", true, 1, {0x200}}};
constexpr Slot onnx_Dropout_22_inputs[]{{"data", false, 0, {0x1f0c02}}, {"ratio", true, -1, {0x1f0c02}}, {"training_mode", true, 1, {0x200}}};
constexpr Slot onnx_Dropout_22_outputs[]{{"output", false, 0, {0x1f0c02}}, {"mask", true, 1, {0x200}}};
constexpr Slot onnx_DynamicQuantizeLinear_11_inputs[]{{"x", false, -1, {0x2}}};
constexpr Slot onnx_DynamicQuantizeLinear_11_outputs[]{{"y", false, 0, {0x4}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", false, 0, {0x4}}};
constexpr Slot onnx_DynamicSlice_1_inputs[]{{"data", false, 0, {0x1ffffe}}, {"starts", false, 1, {0xc0}}, {"ends", false, 1, {0xc0}}, {"axes", true, 1, {0xc0}}};
constexpr Slot onnx_DynamicSlice_1_outputs[]{{"output", false, 0, {0x1ffffe}}};
constexpr Slot onnx_EfficientNMS_TRT_1_inputs[]{{"boxes", false, 0, {0x10c02}}, {"scores", false, 0, {0x10c02}}, {"anchors", true, 0, {0x10c02}}};
constexpr AttributeSignature onnx_EfficientNMS_TRT_1_attributes[]{{"background_class", 2, true}, {"box_coding", 2, true}, {"iou_threshold", 1, true}, {"max_output_boxes", 2, true}, {"plugin_version", 3, true}, {"score_activation", 2, true}, {"score_threshold", 1, true}};
constexpr Slot onnx_EfficientNMS_TRT_1_outputs[]{{"num_detections", false, -1, {0x40}}, {"detection_boxes", false, 0, {0x10c02}}, {"detection_scores", false, 0, {0x10c02}}, {"detection_classes", false, -1, {0x40}}};
constexpr Slot onnx_Einsum_12_inputs[]{{"Inputs", false, 0, {0x3cfe}}};
constexpr AttributeSignature onnx_Einsum_12_attributes[]{{"equation", 3, true}};
constexpr Slot onnx_Einsum_12_outputs[]{{"Output", false, 0, {0x3cfe}}};
constexpr Slot onnx_Einsum_28_inputs[]{{"Inputs", false, 0, {0x13cfe}}};
constexpr Slot onnx_Einsum_28_outputs[]{{"Output", false, 0, {0x13cfe}}};
constexpr AttributeSignature onnx_Elu_1_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"consumed_inputs", 7, false}};
constexpr Slot onnx_Equal_1_inputs[]{{"A", false, 0, {0x2c0}}, {"B", false, 0, {0x2c0}}};
constexpr Slot onnx_Equal_11_inputs[]{{"A", false, 0, {0x3efe}}, {"B", false, 0, {0x3efe}}};
constexpr Slot onnx_Equal_13_inputs[]{{"A", false, 0, {0x13efe}}, {"B", false, 0, {0x13efe}}};
constexpr Slot onnx_Equal_19_inputs[]{{"A", false, 0, {0x13ffe}}, {"B", false, 0, {0x13ffe}}};
constexpr Slot onnx_Erf_9_inputs[]{{"input", false, 0, {0x3cfe}}};
constexpr Slot onnx_Expand_8_inputs[]{{"input", false, 0, {0xfffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Expand_13_inputs[]{{"input", false, 0, {0x1fffe}}, {"shape", false, -1, {0x80}}};
constexpr AttributeSignature onnx_EyeLike_9_attributes[]{{"dtype", 2, false}, {"k", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_EyeLike_22_inputs[]{{"input", false, -1, {0x13efe}}};
constexpr Slot onnx_Flatten_21_inputs[]{{"input", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Flatten_21_outputs[]{{"output", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Flatten_23_inputs[]{{"input", false, 0, {0xfffffe}}};
constexpr Slot onnx_Flatten_23_outputs[]{{"output", false, 0, {0xfffffe}}};
constexpr Slot onnx_Flatten_24_inputs[]{{"input", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Flatten_24_outputs[]{{"output", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Flatten_25_inputs[]{{"input", false, 0, {0x7fffffe}}};
constexpr Slot onnx_Flatten_25_outputs[]{{"output", false, 0, {0x7fffffe}}};
constexpr Slot onnx_GRU_1_inputs[]{{"X", false, 0, {0xc02}}, {"W", false, 0, {0xc02}}, {"R", false, 0, {0xc02}}, {"B", true, 0, {0xc02}}, {"sequence_lens", true, -1, {0x40}}, {"initial_h", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_GRU_1_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "foward", {}, {}, {}}, {"hidden_size", 2, false}, {"output_sequence", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_GRU_1_outputs[]{{"Y", true, 0, {0xc02}}, {"Y_h", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_GRU_3_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"linear_before_reset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"output_sequence", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_GRU_3_outputs[]{{"Y", true, 0, {0xc02}}, {"Y_h", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_GRU_7_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"linear_before_reset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_GRU_14_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"layout", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"linear_before_reset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_GRU_22_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"R", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}, {"sequence_lens", true, -1, {0x40}}, {"initial_h", true, 0, {0x10c02}}};
constexpr Slot onnx_GRU_22_outputs[]{{"Y", true, 0, {0x10c02}}, {"Y_h", true, 0, {0x10c02}}};
constexpr Slot onnx_Gather_1_inputs[]{{"data", false, 0, {0xfffe}}, {"indices", false, -1, {0xc0}}};
constexpr AttributeSignature onnx_Gather_1_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Gather_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"indices", false, -1, {0xc0}}};
constexpr Slot onnx_GatherND_11_inputs[]{{"data", false, 0, {0xfffe}}, {"indices", false, -1, {0x80}}};
constexpr AttributeSignature onnx_GatherND_12_attributes[]{{"batch_dims", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_GatherND_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"indices", false, -1, {0x80}}};
constexpr Slot onnx_GeGLU_29_inputs[]{{"A", false, 0, {0x10c02}}, {"B", false, 0, {0x10c02}}};
constexpr AttributeSignature onnx_GeGLU_29_attributes[]{{"approximate", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}};
constexpr Slot onnx_Gemm_1_inputs[]{{"A", false, 0, {0xc02}}, {"B", false, 0, {0xc02}}, {"C", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_Gemm_1_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"broadcast", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Gemm_7_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"transA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Gemm_9_inputs[]{{"A", false, 0, {0x3cc2}}, {"B", false, 0, {0x3cc2}}, {"C", false, 0, {0x3cc2}}};
constexpr Slot onnx_Gemm_9_outputs[]{{"Y", false, 0, {0x3cc2}}};
constexpr Slot onnx_Gemm_11_inputs[]{{"A", false, 0, {0x3cc2}}, {"B", false, 0, {0x3cc2}}, {"C", true, 0, {0x3cc2}}};
constexpr Slot onnx_Gemm_13_inputs[]{{"A", false, 0, {0x13cc2}}, {"B", false, 0, {0x13cc2}}, {"C", true, 0, {0x13cc2}}};
constexpr Slot onnx_Gemm_13_outputs[]{{"Y", false, 0, {0x13cc2}}};
constexpr AttributeSignature onnx_GlobalLpPool_1_attributes[]{{"p", 1, false, true, 0, 0x1p+1F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_GlobalLpPool_2_attributes[]{{"p", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Greater_9_inputs[]{{"A", false, 0, {0x3cfe}}, {"B", false, 0, {0x3cfe}}};
constexpr Slot onnx_GridSample_16_inputs[]{{"X", false, 0, {0xfffe}}, {"grid", false, -1, {0xc02}}};
constexpr AttributeSignature onnx_GridSample_16_attributes[]{{"align_corners", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "bilinear", {}, {}, {}}, {"padding_mode", 3, false, true, 0, 0x0p+0F, "zeros", {}, {}, {}}};
constexpr Slot onnx_GridSample_16_outputs[]{{"Y", false, 0, {0xfffe}}};
constexpr AttributeSignature onnx_GridSample_20_attributes[]{{"align_corners", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "linear", {}, {}, {}}, {"padding_mode", 3, false, true, 0, 0x0p+0F, "zeros", {}, {}, {}}};
constexpr Slot onnx_GridSample_22_inputs[]{{"X", false, 0, {0x1fffe}}, {"grid", false, -1, {0x10c02}}};
constexpr Slot onnx_GridSample_22_outputs[]{{"Y", false, 0, {0x1fffe}}};
constexpr Slot onnx_GroupNormalization_18_inputs[]{{"X", false, 0, {0x10c02}}, {"scale", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}};
constexpr AttributeSignature onnx_GroupNormalization_18_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"num_groups", 2, true}};
constexpr AttributeSignature onnx_GroupNormalization_21_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"num_groups", 2, true}, {"stash_type", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_GroupedMatMul_29_inputs[]{{"input", false, 0, {0x10c02}}, {"weights", false, 0, {0x10c02}}, {"group_indices", false, -1, {0xc0}}, {"bias", true, 0, {0x10c02}}};
constexpr AttributeSignature onnx_GroupedMatMul_29_attributes[]{{"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_HammingWindow_29_attributes[]{{"alpha", 1, false, true, 0, 0x1.147ae2p-1F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1.d70a3ep-2F, "", {}, {}, {}}, {"output_datatype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"periodic", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_HardSigmoid_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.99999ap-3F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}, {"consumed_inputs", 7, false}};
constexpr AttributeSignature onnx_HardSigmoid_6_attributes[]{{"alpha", 1, false, true, 0, 0x1.99999ap-3F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Hardmax_13_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Identity_14_inputs[]{{"input", false, 0, {0x1fffe, 0xfffe}}};
constexpr Slot onnx_Identity_14_outputs[]{{"output", false, 0, {0x1fffe, 0xfffe}}};
constexpr Slot onnx_Identity_16_inputs[]{{"input", false, 0, {0x1fffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_16_outputs[]{{"output", false, 0, {0x1fffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_19_inputs[]{{"input", false, 0, {0x1ffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_19_outputs[]{{"output", false, 0, {0x1ffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_21_inputs[]{{"input", false, 0, {0x7ffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_21_outputs[]{{"output", false, 0, {0x7ffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_23_inputs[]{{"input", false, 0, {0xfffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_23_outputs[]{{"output", false, 0, {0xfffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_24_inputs[]{{"input", false, 0, {0x1fffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_24_outputs[]{{"output", false, 0, {0x1fffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_25_inputs[]{{"input", false, 0, {0x7fffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Identity_25_outputs[]{{"output", false, 0, {0x7fffffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_If_1_inputs[]{{"cond", false, -1, {0x200}}};
constexpr AttributeSignature onnx_If_1_attributes[]{{"else_branch", 5, true}, {"then_branch", 5, true}};
constexpr Slot onnx_If_1_outputs[]{{"outputs", false, -1, {0xfffe}}};
constexpr Slot onnx_If_13_outputs[]{{"outputs", false, -1, {0xfffe, 0xfffe}}};
constexpr Slot onnx_If_16_outputs[]{{"outputs", false, -1, {0x1fffe, 0x1fffe, 0x1fffe, 0x1fffe}}};
constexpr Slot onnx_If_19_outputs[]{{"outputs", false, -1, {0x1ffffe, 0x1ffffe, 0x1ffffe, 0x1fffe}}};
constexpr Slot onnx_If_21_outputs[]{{"outputs", false, -1, {0x7ffffe, 0x7ffffe, 0x7ffffe, 0x1fffe}}};
constexpr Slot onnx_If_23_outputs[]{{"outputs", false, -1, {0xfffffe, 0xfffffe, 0xfffffe, 0x1fffe}}};
constexpr Slot onnx_If_24_outputs[]{{"outputs", false, -1, {0x1fffffe, 0x1fffffe, 0x1fffffe, 0x1fffe}}};
constexpr Slot onnx_If_25_outputs[]{{"outputs", false, -1, {0x7fffffe, 0x7fffffe, 0x7fffffe, 0x1fffe}}};
constexpr Slot onnx_ImageDecoder_20_inputs[]{{"encoded_stream", false, -1, {0x4}}};
constexpr AttributeSignature onnx_ImageDecoder_20_attributes[]{{"pixel_format", 3, false, true, 0, 0x0p+0F, "RGB", {}, {}, {}}};
constexpr Slot onnx_ImageDecoder_20_outputs[]{{"image", false, -1, {0x4}}};
constexpr AttributeSignature onnx_ImageScaler_1_attributes[]{{"bias", 6, false}, {"scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr Slot onnx_InstanceNormalization_1_inputs[]{{"input", false, 0, {0xc02}}, {"scale", false, 0, {0xc02}}, {"B", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_InstanceNormalization_1_attributes[]{{"consumed_inputs", 7, false}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_InstanceNormalization_6_attributes[]{{"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}};
constexpr Slot onnx_InstanceNormalization_22_inputs[]{{"input", false, 0, {0x10c02}}, {"scale", false, 0, {0x10c02}}, {"B", false, 0, {0x10c02}}};
constexpr Slot onnx_IsInf_10_inputs[]{{"X", false, -1, {0x802}}};
constexpr AttributeSignature onnx_IsInf_10_attributes[]{{"detect_negative", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"detect_positive", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_IsInf_10_outputs[]{{"Y", false, -1, {0x200}}};
constexpr Slot onnx_IsInf_20_inputs[]{{"X", false, -1, {0x1f0c02}}};
constexpr Slot onnx_IsNaN_9_inputs[]{{"X", false, -1, {0xc02}}};
constexpr Slot onnx_IsNaN_13_inputs[]{{"X", false, -1, {0x10c02}}};
constexpr AttributeSignature onnx_LRN_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.a36e2ep-14F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1.8p-1F, "", {}, {}, {}}, {"bias", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"size", 2, true}};
constexpr Slot onnx_LSTM_1_inputs[]{{"X", false, 0, {0xc02}}, {"W", false, 0, {0xc02}}, {"R", false, 0, {0xc02}}, {"B", true, 0, {0xc02}}, {"sequence_lens", true, -1, {0x40}}, {"initial_h", true, 0, {0xc02}}, {"initial_c", true, 0, {0xc02}}, {"P", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_LSTM_1_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"input_forget", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"output_sequence", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_LSTM_1_outputs[]{{"Y", true, 0, {0xc02}}, {"Y_h", true, 0, {0xc02}}, {"Y_c", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_LSTM_7_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"input_forget", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_LSTM_14_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"input_forget", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"layout", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_LSTM_22_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"R", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}, {"sequence_lens", true, -1, {0x40}}, {"initial_h", true, 0, {0x10c02}}, {"initial_c", true, 0, {0x10c02}}, {"P", true, 0, {0x10c02}}};
constexpr Slot onnx_LSTM_22_outputs[]{{"Y", true, 0, {0x10c02}}, {"Y_h", true, 0, {0x10c02}}, {"Y_c", true, 0, {0x10c02}}};
constexpr Slot onnx_LayerNormalization_1_inputs[]{{"X", false, -1, {0x10c02}}, {"Scale", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}};
constexpr AttributeSignature onnx_LayerNormalization_1_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"stash_type", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_LayerNormalization_1_outputs[]{{"Y", false, 0, {0x10c02}}, {"Mean", true, -1, {0x802}}, {"InvStdDev", true, -1, {0x802}}};
constexpr Slot onnx_LayerNormalization_17_inputs[]{{"X", false, 0, {0x10c02}}, {"Scale", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}};
constexpr Slot onnx_LayerNormalization_17_outputs[]{{"Y", false, 0, {0x10c02}}, {"Mean", true, 1, {0x10002}}, {"InvStdDev", true, 1, {0x10002}}};
constexpr AttributeSignature onnx_LeakyRelu_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.47ae14p-7F, "", {}, {}, {}}, {"consumed_inputs", 7, false}};
constexpr AttributeSignature onnx_LeakyRelu_6_attributes[]{{"alpha", 1, false, true, 0, 0x1.47ae14p-7F, "", {}, {}, {}}};
constexpr Slot onnx_LinearAttention_27_inputs[]{{"query", false, 0, {0x10402}}, {"key", false, 0, {0x10402}}, {"value", false, 0, {0x10402}}, {"past_state", true, 1, {0x10402}}, {"decay", true, 0, {0x10402}}, {"beta", true, 0, {0x10402}}};
constexpr AttributeSignature onnx_LinearAttention_27_attributes[]{{"chunk_size", 2, false, true, 64, 0x0p+0F, "", {}, {}, {}}, {"kv_num_heads", 2, true}, {"q_num_heads", 2, true}, {"scale", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"update_rule", 3, false, true, 0, 0x0p+0F, "gated_delta", {}, {}, {}}};
constexpr Slot onnx_LinearAttention_27_outputs[]{{"output", false, 0, {0x10402}}, {"present_state", false, 1, {0x10402}}};
constexpr AttributeSignature onnx_LinearAttention_29_attributes[]{{"chunk_size", 2, false, true, 64, 0x0p+0F, "", {}, {}, {}}, {"kv_num_heads", 2, true}, {"q_num_heads", 2, true}, {"scale", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"update_rule", 3, false, true, 0, 0x0p+0F, "gated_delta", {}, {}, {}}, {"v_num_heads", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_LinearAttention_29_outputs[]{{"output", false, 0, {0x10402}}, {"present_state", false, 1, {0x10402}}, {"states", true, 1, {0x10402}}};
constexpr Slot onnx_Loop_1_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_Loop_1_attributes[]{{"body", 5, true}};
constexpr Slot onnx_Loop_1_outputs[]{{"v_final_and_scan_outputs", false, -1, {0xfffe}}};
constexpr Slot onnx_Loop_13_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0xfffe, 0xfffe}}};
constexpr Slot onnx_Loop_13_outputs[]{{"v_final_and_scan_outputs", false, -1, {0xfffe, 0xfffe}}};
constexpr Slot onnx_Loop_16_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0x1fffe, 0x1fffe, 0x1fffe, 0x1fffe}}};
constexpr Slot onnx_Loop_16_outputs[]{{"v_final_and_scan_outputs", false, -1, {0x1fffe, 0x1fffe, 0x1fffe, 0x1fffe}}};
constexpr Slot onnx_Loop_19_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0x1ffffe, 0x1ffffe, 0x1ffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_19_outputs[]{{"v_final_and_scan_outputs", false, -1, {0x1ffffe, 0x1ffffe, 0x1ffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_21_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0x7ffffe, 0x7ffffe, 0x7ffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_21_outputs[]{{"v_final_and_scan_outputs", false, -1, {0x7ffffe, 0x7ffffe, 0x7ffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_23_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0xfffffe, 0xfffffe, 0xfffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_23_outputs[]{{"v_final_and_scan_outputs", false, -1, {0xfffffe, 0xfffffe, 0xfffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_24_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0x1fffffe, 0x1fffffe, 0x1fffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_24_outputs[]{{"v_final_and_scan_outputs", false, -1, {0x1fffffe, 0x1fffffe, 0x1fffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_25_inputs[]{{"M", true, -1, {0x80}}, {"cond", true, -1, {0x200}}, {"v_initial", false, -1, {0x7fffffe, 0x7fffffe, 0x7fffffe, 0x1fffe}}};
constexpr Slot onnx_Loop_25_outputs[]{{"v_final_and_scan_outputs", false, -1, {0x7fffffe, 0x7fffffe, 0x7fffffe, 0x1fffe}}};
constexpr AttributeSignature onnx_LpNormalization_1_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"p", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_LpPool_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"kernel_shape", 7, false}, {"p", 1, false, true, 0, 0x1p+1F, "", {}, {}, {}}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_LpPool_2_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"kernel_shape", 7, true}, {"p", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature onnx_LpPool_18_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilations", 7, false}, {"kernel_shape", 7, true}, {"p", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_MatMulInteger_10_inputs[]{{"A", false, 0, {0xc}}, {"B", false, 1, {0xc}}, {"a_zero_point", true, 0, {0xc}}, {"b_zero_point", true, 1, {0xc}}};
constexpr Slot onnx_MatMulInteger_10_outputs[]{{"Y", false, -1, {0x40}}};
constexpr Slot onnx_Max_1_inputs[]{{"data_0", false, 0, {0xc02}}};
constexpr Slot onnx_Max_1_outputs[]{{"max", false, 0, {0xc02}}};
constexpr Slot onnx_Max_12_inputs[]{{"data_0", false, 0, {0x3cfe}}};
constexpr Slot onnx_Max_12_outputs[]{{"max", false, 0, {0x3cfe}}};
constexpr Slot onnx_Max_13_inputs[]{{"data_0", false, 0, {0x13cfe}}};
constexpr Slot onnx_Max_13_outputs[]{{"max", false, 0, {0x13cfe}}};
constexpr AttributeSignature onnx_MaxPool_8_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"storage_order", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"strides", 7, false}};
constexpr Slot onnx_MaxPool_8_outputs[]{{"Y", false, 0, {0xc02}}, {"Indices", true, -1, {0x80}}};
constexpr AttributeSignature onnx_MaxPool_10_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilations", 7, false}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"storage_order", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"strides", 7, false}};
constexpr Slot onnx_MaxPool_12_inputs[]{{"X", false, 0, {0xc0e}}};
constexpr Slot onnx_MaxPool_12_outputs[]{{"Y", false, 0, {0xc0e}}, {"Indices", true, -1, {0x80}}};
constexpr Slot onnx_MaxPool_22_inputs[]{{"X", false, 0, {0x10c0e}}};
constexpr Slot onnx_MaxPool_22_outputs[]{{"Y", false, 0, {0x10c0e}}, {"Indices", true, -1, {0x80}}};
constexpr Slot onnx_MaxRoiPool_1_inputs[]{{"X", false, 0, {0xc02}}, {"rois", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_MaxRoiPool_1_attributes[]{{"pooled_shape", 7, true}, {"spatial_scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr Slot onnx_MaxRoiPool_22_inputs[]{{"X", false, 0, {0x10c02}}, {"rois", false, 0, {0x10c02}}};
constexpr Slot onnx_MaxUnpool_9_inputs[]{{"X", false, 0, {0xc02}}, {"I", false, 1, {0x80}}, {"output_shape", true, 1, {0x80}}};
constexpr AttributeSignature onnx_MaxUnpool_9_attributes[]{{"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot onnx_MaxUnpool_22_inputs[]{{"X", false, 0, {0x10c02}}, {"I", false, 1, {0x80}}, {"output_shape", true, 1, {0x80}}};
constexpr Slot onnx_Mean_1_outputs[]{{"mean", false, 0, {0xc02}}};
constexpr Slot onnx_Mean_13_inputs[]{{"data_0", false, 0, {0x10c02}}};
constexpr Slot onnx_Mean_13_outputs[]{{"mean", false, 0, {0x10c02}}};
constexpr AttributeSignature onnx_MeanVarianceNormalization_1_attributes[]{{"across_channels", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"normalize_variance", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr std::int64_t onnx_MeanVarianceNormalization_9_default_axes[]{0, 2, 3};
constexpr AttributeSignature onnx_MeanVarianceNormalization_9_attributes[]{{"axes", 7, false, true, 0, 0x0p+0F, "", onnx_MeanVarianceNormalization_9_default_axes, {}, {}}};
constexpr AttributeSignature onnx_MeanVarianceNormalization_29_attributes[]{{"axes", 7, false, true, 0, 0x0p+0F, "", onnx_MeanVarianceNormalization_9_default_axes, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.12e0bep-30F, "", {}, {}, {}}};
constexpr Slot onnx_MelWeightMatrix_17_inputs[]{{"num_mel_bins", false, 0, {0xc0}}, {"dft_length", false, 0, {0xc0}}, {"sample_rate", false, 0, {0xc0}}, {"lower_edge_hertz", false, 1, {0x10c02}}, {"upper_edge_hertz", false, 1, {0x10c02}}};
constexpr AttributeSignature onnx_MelWeightMatrix_17_attributes[]{{"output_datatype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_MemcpyFromHost_1_inputs[]{{"X", false, 0, {0x1ffffe}}};
constexpr Slot onnx_MemcpyFromHost_1_outputs[]{{"Y", false, 0, {0x1ffffe}}};
constexpr Slot onnx_Min_1_outputs[]{{"min", false, 0, {0xc02}}};
constexpr Slot onnx_Min_12_outputs[]{{"min", false, 0, {0x3cfe}}};
constexpr Slot onnx_Min_13_outputs[]{{"min", false, 0, {0x13cfe}}};
constexpr AttributeSignature onnx_Mod_10_attributes[]{{"fmod", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Mod_10_outputs[]{{"C", false, 0, {0x3cfe}}};
constexpr Slot onnx_MultilevelCropAndResize_TRT_1_inputs[]{{"boxes", false, -1, {0x2}}, {"feature_map_0", false, -1, {0x2}}, {"feature_map_1", false, -1, {0x2}}, {"feature_map_2", false, -1, {0x2}}, {"feature_map_3", false, -1, {0x2}}};
constexpr AttributeSignature onnx_MultilevelCropAndResize_TRT_1_attributes[]{{"image_size", 7, true}, {"plugin_version", 3, true}, {"pooled_size", 2, true}};
constexpr Slot onnx_MultilevelCropAndResize_TRT_1_outputs[]{{"patches", false, -1, {0x2}}};
constexpr AttributeSignature onnx_Multinomial_7_attributes[]{{"dtype", 2, false, true, 6, 0x0p+0F, "", {}, {}, {}}, {"sample_size", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"seed", 1, false}};
constexpr Slot onnx_Multinomial_7_outputs[]{{"output", false, -1, {0xc0}}};
constexpr Slot onnx_Neg_6_inputs[]{{"X", false, 0, {0xcea}}};
constexpr Slot onnx_Neg_6_outputs[]{{"Y", false, 0, {0xcea}}};
constexpr Slot onnx_Neg_13_inputs[]{{"X", false, 0, {0x10cea}}};
constexpr Slot onnx_Neg_13_outputs[]{{"Y", false, 0, {0x10cea}}};
constexpr Slot onnx_NegativeLogLikelihoodLoss_12_inputs[]{{"input", false, 0, {0xc02}}, {"target", false, -1, {0xc0}}, {"weight", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_NegativeLogLikelihoodLoss_12_attributes[]{{"ignore_index", 2, false}, {"reduction", 3, false, true, 0, 0x0p+0F, "mean", {}, {}, {}}};
constexpr Slot onnx_NegativeLogLikelihoodLoss_12_outputs[]{{"loss", false, 0, {0xc02}}};
constexpr Slot onnx_NegativeLogLikelihoodLoss_22_inputs[]{{"input", false, 0, {0x10c02}}, {"target", false, -1, {0xc0}}, {"weight", true, 0, {0x10c02}}};
constexpr Slot onnx_NegativeLogLikelihoodLoss_22_outputs[]{{"loss", false, 0, {0x10c02}}};
constexpr Slot onnx_NonMaxSuppression_10_inputs[]{{"boxes", false, 0, {0x2}}, {"scores", false, 0, {0x2}}, {"max_output_boxes_per_class", true, 1, {0x80}}, {"iou_threshold", true, 0, {0x2}}, {"score_threshold", true, 0, {0x2}}};
constexpr AttributeSignature onnx_NonMaxSuppression_10_attributes[]{{"center_point_box", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_NonMaxSuppression_10_outputs[]{{"selected_indices", false, 1, {0x80}}};
constexpr Slot onnx_NonZero_9_inputs[]{{"X", false, -1, {0xfffe}}};
constexpr Slot onnx_NonZero_9_outputs[]{{"Y", false, -1, {0x80}}};
constexpr Slot onnx_NonZero_13_inputs[]{{"X", false, -1, {0x1fffe}}};
constexpr Slot onnx_Not_1_inputs[]{{"X", false, 0, {0x200}}};
constexpr Slot onnx_Not_1_outputs[]{{"Y", false, 0, {0x200}}};
constexpr Slot onnx_OneHot_9_inputs[]{{"indices", false, -1, {0x3cfe}}, {"depth", false, -1, {0x3cfe}}, {"values", false, 0, {0xfffe}}};
constexpr Slot onnx_OneHot_28_inputs[]{{"indices", false, -1, {0x3cfe}}, {"depth", false, -1, {0x3cfe}}, {"values", false, 0, {0x1fffe}}};
constexpr Slot onnx_Optional_15_inputs[]{{"input", true, -1, {0xfffe, 0xfffe}}};
constexpr AttributeSignature onnx_Optional_15_attributes[]{{"type", 13, false}};
constexpr Slot onnx_Optional_15_outputs[]{{"output", false, -1, {0x0, 0x0, 0xfffe, 0xfffe}}};
constexpr Slot onnx_Optional_28_inputs[]{{"input", true, -1, {0x1ffffffe, 0x1ffffffe}}};
constexpr Slot onnx_Optional_28_outputs[]{{"output", false, -1, {0x0, 0x0, 0x1ffffffe, 0x1ffffffe}}};
constexpr Slot onnx_OptionalGetElement_15_inputs[]{{"input", false, -1, {0x0, 0x0, 0xfffe, 0xfffe}}};
constexpr Slot onnx_OptionalGetElement_15_outputs[]{{"output", false, -1, {0xfffe, 0xfffe}}};
constexpr Slot onnx_OptionalGetElement_18_inputs[]{{"input", false, -1, {0xfffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_OptionalGetElement_28_inputs[]{{"input", false, -1, {0x1ffffffe, 0x1ffffffe, 0x1ffffffe, 0x1ffffffe}}};
constexpr Slot onnx_OptionalGetElement_28_outputs[]{{"output", false, -1, {0x1ffffffe, 0x1ffffffe}}};
constexpr Slot onnx_OptionalHasElement_15_outputs[]{{"output", false, -1, {0x200}}};
constexpr Slot onnx_OptionalHasElement_18_inputs[]{{"input", true, -1, {0xfffe, 0xfffe, 0xfffe, 0xfffe}}};
constexpr Slot onnx_OptionalHasElement_28_inputs[]{{"input", true, -1, {0x1ffffffe, 0x1ffffffe, 0x1ffffffe, 0x1ffffffe}}};
constexpr Slot onnx_PRelu_1_inputs[]{{"X", false, 0, {0xc02}}, {"slope", false, 0, {0xc02}}};
constexpr Slot onnx_PRelu_9_inputs[]{{"X", false, 0, {0x3cc2}}, {"slope", false, 0, {0x3cc2}}};
constexpr Slot onnx_PRelu_16_inputs[]{{"X", false, 0, {0x13cc2}}, {"slope", false, 0, {0x13cc2}}};
constexpr Slot onnx_Pack_29_inputs[]{{"X", false, -1, {0x4}}};
constexpr AttributeSignature onnx_Pack_29_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"bits", 2, false}, {"group_size", 2, false}, {"output_type", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}, {"radix", 2, false}};
constexpr Slot onnx_Pack_29_outputs[]{{"Y", false, -1, {0x1004}}};
constexpr AttributeSignature onnx_Pad_1_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "constant", {}, {}, {}}, {"paddings", 7, true}, {"value", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Pad_2_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "constant", {}, {}, {}}, {"pads", 7, true}, {"value", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Pad_11_inputs[]{{"data", false, 0, {0x3cfe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x3cfe}}};
constexpr AttributeSignature onnx_Pad_11_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "constant", {}, {}, {}}};
constexpr Slot onnx_Pad_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x1fffe}}};
constexpr Slot onnx_Pad_18_inputs[]{{"data", false, 0, {0x1fffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x1fffe}}, {"axes", true, -1, {0xc0}}};
constexpr Slot onnx_Pad_21_inputs[]{{"data", false, 0, {0x7ffffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x7ffffe}}, {"axes", true, -1, {0xc0}}};
constexpr Slot onnx_Pad_23_inputs[]{{"data", false, 0, {0xfffffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0xfffffe}}, {"axes", true, -1, {0xc0}}};
constexpr Slot onnx_Pad_24_inputs[]{{"data", false, 0, {0x1fffffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x1fffffe}}, {"axes", true, -1, {0xc0}}};
constexpr Slot onnx_Pad_25_inputs[]{{"data", false, 0, {0x7fffffe}}, {"pads", false, -1, {0x80}}, {"constant_value", true, 0, {0x7fffffe}}, {"axes", true, -1, {0xc0}}};
constexpr AttributeSignature onnx_ParametricSoftplus_1_attributes[]{{"alpha", 1, false}, {"beta", 1, false}};
constexpr Slot onnx_Pow_1_inputs[]{{"X", false, 0, {0xc02}}, {"Y", false, 0, {0xc02}}};
constexpr Slot onnx_Pow_1_outputs[]{{"Z", false, 0, {0xc02}}};
constexpr Slot onnx_Pow_12_inputs[]{{"X", false, 0, {0xcc2}}, {"Y", false, -1, {0x3cfe}}};
constexpr Slot onnx_Pow_12_outputs[]{{"Z", false, 0, {0xcc2}}};
constexpr Slot onnx_Pow_13_inputs[]{{"X", false, 0, {0x10cc2}}, {"Y", false, -1, {0x3cfe}}};
constexpr Slot onnx_Pow_13_outputs[]{{"Z", false, 0, {0x10cc2}}};
constexpr Slot onnx_Pow_15_inputs[]{{"X", false, 0, {0x10cc2}}, {"Y", false, -1, {0x13cfe}}};
constexpr AttributeSignature onnx_PyramidROIAlign_TRT_1_attributes[]{{"plugin_version", 3, true}, {"pooled_size", 2, true}};
constexpr Slot onnx_QLinearConv_10_inputs[]{{"x", false, 0, {0xc}}, {"x_scale", false, 1, {0x2}}, {"x_zero_point", false, 0, {0xc}}, {"w", false, 2, {0xc}}, {"w_scale", false, 1, {0x2}}, {"w_zero_point", false, 2, {0xc}}, {"y_scale", false, 1, {0x2}}, {"y_zero_point", false, 3, {0xc}}, {"B", true, -1, {0x40}}};
constexpr Slot onnx_QLinearConv_10_outputs[]{{"y", false, 3, {0xc}}};
constexpr Slot onnx_QLinearMatMul_10_inputs[]{{"a", false, 0, {0xc}}, {"a_scale", false, 1, {0x2}}, {"a_zero_point", false, 0, {0xc}}, {"b", false, 2, {0xc}}, {"b_scale", false, 1, {0x2}}, {"b_zero_point", false, 2, {0xc}}, {"y_scale", false, 1, {0x2}}, {"y_zero_point", false, 3, {0xc}}};
constexpr Slot onnx_QLinearMatMul_21_inputs[]{{"a", false, 0, {0x1e000c}}, {"a_scale", false, 1, {0x10402}}, {"a_zero_point", false, 0, {0x1e000c}}, {"b", false, 2, {0x1e000c}}, {"b_scale", false, 1, {0x10402}}, {"b_zero_point", false, 2, {0x1e000c}}, {"y_scale", false, 1, {0x10402}}, {"y_zero_point", false, 3, {0x1e000c}}};
constexpr Slot onnx_QLinearMatMul_21_outputs[]{{"y", false, 3, {0x1e000c}}};
constexpr Slot onnx_QuantizeLinear_10_inputs[]{{"x", false, -1, {0x42}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", true, 0, {0xc}}};
constexpr Slot onnx_QuantizeLinear_10_outputs[]{{"y", false, 0, {0xc}}};
constexpr Slot onnx_QuantizeLinear_19_inputs[]{{"x", false, 0, {0x10442}}, {"y_scale", false, 0, {0x10442}}, {"y_zero_point", true, 1, {0x1e000c}}};
constexpr AttributeSignature onnx_QuantizeLinear_19_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_QuantizeLinear_19_outputs[]{{"y", false, 1, {0x1e000c}}};
constexpr Slot onnx_QuantizeLinear_21_inputs[]{{"x", false, 0, {0x10442}}, {"y_scale", false, 0, {0x10442}}, {"y_zero_point", true, 1, {0x7e003c}}};
constexpr AttributeSignature onnx_QuantizeLinear_21_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"output_dtype", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_QuantizeLinear_21_outputs[]{{"y", false, 1, {0x7e003c}}};
constexpr Slot onnx_QuantizeLinear_23_inputs[]{{"x", false, -1, {0x10442}}, {"y_scale", false, -1, {0x10442}}, {"y_zero_point", true, 0, {0xfe003c}}};
constexpr AttributeSignature onnx_QuantizeLinear_23_attributes[]{{"axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"output_dtype", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"precision", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"saturate", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_QuantizeLinear_23_outputs[]{{"y", false, 0, {0xfe003c}}};
constexpr Slot onnx_QuantizeLinear_24_inputs[]{{"x", false, -1, {0x10442}}, {"y_scale", false, -1, {0x1010442}}, {"y_zero_point", true, 0, {0xfe003c}}};
constexpr Slot onnx_QuantizeLinear_25_inputs[]{{"x", false, -1, {0x10442}}, {"y_scale", false, -1, {0x1010442}}, {"y_zero_point", true, 0, {0x6fe003c}}};
constexpr Slot onnx_QuantizeLinear_25_outputs[]{{"y", false, 0, {0x6fe003c}}};
constexpr Slot onnx_QuantizeLinear_28_inputs[]{{"x", false, -1, {0x10442}}, {"y_scale", false, -1, {0x1010442}}, {"y_zero_point", true, 0, {0x1efe003c}}};
constexpr Slot onnx_QuantizeLinear_28_outputs[]{{"y", false, 0, {0x1efe003c}}};
constexpr Slot onnx_RMSNormalization_23_inputs[]{{"X", false, -1, {0x10c02}}, {"scale", false, 0, {0x10c02}}};
constexpr std::string_view onnx_RNN_1_default_activations[]{"Tanh", "Tanh"};
constexpr AttributeSignature onnx_RNN_1_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false, true, 0, 0x0p+0F, "", {}, {}, onnx_RNN_1_default_activations}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"output_sequence", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_RNN_7_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false, true, 0, 0x0p+0F, "", {}, {}, onnx_RNN_1_default_activations}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}};
constexpr AttributeSignature onnx_RNN_14_attributes[]{{"activation_alpha", 6, false}, {"activation_beta", 6, false}, {"activations", 8, false, true, 0, 0x0p+0F, "", {}, {}, onnx_RNN_1_default_activations}, {"clip", 1, false}, {"direction", 3, false, true, 0, 0x0p+0F, "forward", {}, {}, {}}, {"hidden_size", 2, false}, {"layout", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_RandomNormal_1_attributes[]{{"dtype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"mean", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"seed", 1, false}, {"shape", 7, true}};
constexpr Slot onnx_RandomNormal_22_outputs[]{{"output", false, -1, {0x10c02}}};
constexpr Slot onnx_RandomNormalLike_1_inputs[]{{"input", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_RandomNormalLike_1_attributes[]{{"dtype", 2, false}, {"mean", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"seed", 1, false}};
constexpr Slot onnx_RandomNormalLike_22_inputs[]{{"input", false, -1, {0x1fffe}}};
constexpr AttributeSignature onnx_RandomUniform_1_attributes[]{{"dtype", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"high", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"low", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"seed", 1, false}, {"shape", 7, true}};
constexpr AttributeSignature onnx_RandomUniformLike_1_attributes[]{{"dtype", 2, false}, {"high", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"low", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"seed", 1, false}};
constexpr Slot onnx_Range_11_inputs[]{{"start", false, 0, {0x8e2}}, {"limit", false, 0, {0x8e2}}, {"delta", false, 0, {0x8e2}}};
constexpr Slot onnx_Range_11_outputs[]{{"output", false, 0, {0x8e2}}};
constexpr Slot onnx_Range_27_inputs[]{{"start", false, 0, {0x10ce2}}, {"limit", false, 0, {0x10ce2}}, {"delta", false, 0, {0x10ce2}}};
constexpr AttributeSignature onnx_Range_27_attributes[]{{"stash_type", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Range_27_outputs[]{{"output", false, 0, {0x10ce2}}};
constexpr Slot onnx_ReduceL1_1_inputs[]{{"data", false, 0, {0x3cc2}}};
constexpr AttributeSignature onnx_ReduceL1_1_attributes[]{{"axes", 7, false}, {"keepdims", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ReduceL1_1_outputs[]{{"reduced", false, 0, {0x3cc2}}};
constexpr Slot onnx_ReduceL1_13_inputs[]{{"data", false, 0, {0x13cc2}}};
constexpr Slot onnx_ReduceL1_13_outputs[]{{"reduced", false, 0, {0x13cc2}}};
constexpr Slot onnx_ReduceL1_18_inputs[]{{"data", false, 0, {0x13cc2}}, {"axes", true, -1, {0x80}}};
constexpr AttributeSignature onnx_ReduceL1_18_attributes[]{{"keepdims", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"noop_with_empty_axes", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ReduceLogSum_28_inputs[]{{"data", false, 0, {0x10c02}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_ReduceLogSum_28_outputs[]{{"reduced", false, 0, {0x10c02}}};
constexpr Slot onnx_ReduceMax_12_inputs[]{{"data", false, 0, {0x3cce}}};
constexpr Slot onnx_ReduceMax_12_outputs[]{{"reduced", false, 0, {0x3cce}}};
constexpr Slot onnx_ReduceMax_13_inputs[]{{"data", false, 0, {0x13cce}}};
constexpr Slot onnx_ReduceMax_13_outputs[]{{"reduced", false, 0, {0x13cce}}};
constexpr Slot onnx_ReduceMax_18_inputs[]{{"data", false, 0, {0x13cce}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_ReduceMax_20_inputs[]{{"data", false, 0, {0x13ece}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_ReduceMax_20_outputs[]{{"reduced", false, 0, {0x13ece}}};
constexpr Slot onnx_RegexFullMatch_20_inputs[]{{"X", false, -1, {0x100}}};
constexpr AttributeSignature onnx_RegexFullMatch_20_attributes[]{{"pattern", 3, false}};
constexpr AttributeSignature onnx_Reshape_1_attributes[]{{"consumed_inputs", 7, false}, {"shape", 7, false}};
constexpr Slot onnx_Reshape_1_outputs[]{{"reshaped", false, 0, {0xc02}}};
constexpr Slot onnx_Reshape_5_inputs[]{{"data", false, 0, {0xfffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_5_outputs[]{{"reshaped", false, 0, {0xfffe}}};
constexpr Slot onnx_Reshape_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_13_outputs[]{{"reshaped", false, 0, {0x1fffe}}};
constexpr AttributeSignature onnx_Reshape_14_attributes[]{{"allowzero", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Reshape_19_inputs[]{{"data", false, 0, {0x1ffffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_19_outputs[]{{"reshaped", false, 0, {0x1ffffe}}};
constexpr Slot onnx_Reshape_21_inputs[]{{"data", false, 0, {0x7ffffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_21_outputs[]{{"reshaped", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Reshape_23_inputs[]{{"data", false, 0, {0xfffffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_23_outputs[]{{"reshaped", false, 0, {0xfffffe}}};
constexpr Slot onnx_Reshape_24_inputs[]{{"data", false, 0, {0x1fffffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_24_outputs[]{{"reshaped", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Reshape_25_inputs[]{{"data", false, 0, {0x7fffffe}}, {"shape", false, -1, {0x80}}};
constexpr Slot onnx_Reshape_25_outputs[]{{"reshaped", false, 0, {0x7fffffe}}};
constexpr Slot onnx_Resize_10_inputs[]{{"X", false, 0, {0xfffe}}, {"scales", false, -1, {0x2}}};
constexpr AttributeSignature onnx_Resize_10_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}};
constexpr Slot onnx_Resize_11_inputs[]{{"X", false, 0, {0xfffe}}, {"roi", false, -1, {0xc02}}, {"scales", false, -1, {0x2}}, {"sizes", true, -1, {0x80}}};
constexpr AttributeSignature onnx_Resize_11_attributes[]{{"coordinate_transformation_mode", 3, false, true, 0, 0x0p+0F, "half_pixel", {}, {}, {}}, {"cubic_coeff_a", 1, false, true, 0, -0x1.8p-1F, "", {}, {}, {}}, {"exclude_outside", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"extrapolation_value", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}, {"nearest_mode", 3, false, true, 0, 0x0p+0F, "round_prefer_floor", {}, {}, {}}};
constexpr Slot onnx_Resize_13_inputs[]{{"X", false, 0, {0x1fffe}}, {"roi", true, -1, {0xc02}}, {"scales", true, -1, {0x2}}, {"sizes", true, -1, {0x80}}};
constexpr AttributeSignature onnx_Resize_18_attributes[]{{"antialias", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"axes", 7, false}, {"coordinate_transformation_mode", 3, false, true, 0, 0x0p+0F, "half_pixel", {}, {}, {}}, {"cubic_coeff_a", 1, false, true, 0, -0x1.8p-1F, "", {}, {}, {}}, {"exclude_outside", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"extrapolation_value", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"keep_aspect_ratio_policy", 3, false, true, 0, 0x0p+0F, "stretch", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}, {"nearest_mode", 3, false, true, 0, 0x0p+0F, "round_prefer_floor", {}, {}, {}}};
constexpr Slot onnx_ReverseSequence_10_inputs[]{{"input", false, 0, {0xfffe}}, {"sequence_lens", false, -1, {0x80}}};
constexpr AttributeSignature onnx_ReverseSequence_10_attributes[]{{"batch_axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"time_axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_ReverseSequence_28_inputs[]{{"input", false, 0, {0x1fffe}}, {"sequence_lens", false, -1, {0x80}}};
constexpr Slot onnx_RoiAlign_10_inputs[]{{"X", false, 0, {0xc02}}, {"rois", false, 0, {0xc02}}, {"batch_indices", false, -1, {0x80}}};
constexpr AttributeSignature onnx_RoiAlign_10_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "avg", {}, {}, {}}, {"output_height", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"output_width", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"sampling_ratio", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"spatial_scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_RoiAlign_16_attributes[]{{"coordinate_transformation_mode", 3, false, true, 0, 0x0p+0F, "half_pixel", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "avg", {}, {}, {}}, {"output_height", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"output_width", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"sampling_ratio", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"spatial_scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr Slot onnx_RoiAlign_22_inputs[]{{"X", false, 0, {0x10c02}}, {"rois", false, 0, {0x10c02}}, {"batch_indices", false, -1, {0x80}}};
constexpr Slot onnx_RotaryEmbedding_23_inputs[]{{"X", false, 0, {0x10402}}, {"cos_cache", false, 0, {0x10402}}, {"sin_cache", false, 0, {0x10402}}, {"position_ids", true, -1, {0x80}}};
constexpr AttributeSignature onnx_RotaryEmbedding_23_attributes[]{{"interleaved", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"num_heads", 2, false}, {"rotary_embedding_dim", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_RotaryEmbedding_23_outputs[]{{"Y", false, 0, {0x10402}}};
constexpr Slot onnx_STFT_17_inputs[]{{"signal", false, 0, {0x10c02}}, {"frame_step", false, 1, {0xc0}}, {"window", true, 0, {0x10c02}}, {"frame_length", true, 1, {0xc0}}};
constexpr AttributeSignature onnx_STFT_17_attributes[]{{"onesided", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Scale_1_attributes[]{{"scale", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Scan_8_inputs[]{{"sequence_lens", true, -1, {0x80}}, {"initial_state_and_scan_inputs", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_Scan_8_attributes[]{{"body", 5, true}, {"directions", 7, false}, {"num_scan_inputs", 2, true}};
constexpr Slot onnx_Scan_8_outputs[]{{"final_state_and_scan_outputs", false, -1, {0xfffe}}};
constexpr Slot onnx_Scan_9_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0xfffe}}};
constexpr AttributeSignature onnx_Scan_9_attributes[]{{"body", 5, true}, {"num_scan_inputs", 2, true}, {"scan_input_axes", 7, false}, {"scan_input_directions", 7, false}, {"scan_output_axes", 7, false}, {"scan_output_directions", 7, false}};
constexpr Slot onnx_Scan_16_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0x1fffe}}};
constexpr Slot onnx_Scan_16_outputs[]{{"final_state_and_scan_outputs", false, -1, {0x1fffe}}};
constexpr Slot onnx_Scan_19_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0x1ffffe}}};
constexpr Slot onnx_Scan_19_outputs[]{{"final_state_and_scan_outputs", false, -1, {0x1ffffe}}};
constexpr Slot onnx_Scan_21_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0x7ffffe}}};
constexpr Slot onnx_Scan_21_outputs[]{{"final_state_and_scan_outputs", false, -1, {0x7ffffe}}};
constexpr Slot onnx_Scan_23_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0xfffffe}}};
constexpr Slot onnx_Scan_23_outputs[]{{"final_state_and_scan_outputs", false, -1, {0xfffffe}}};
constexpr Slot onnx_Scan_24_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0x1fffffe}}};
constexpr Slot onnx_Scan_24_outputs[]{{"final_state_and_scan_outputs", false, -1, {0x1fffffe}}};
constexpr Slot onnx_Scan_25_inputs[]{{"initial_state_and_scan_inputs", false, -1, {0x7fffffe}}};
constexpr Slot onnx_Scan_25_outputs[]{{"final_state_and_scan_outputs", false, -1, {0x7fffffe}}};
constexpr Slot onnx_Scatter_9_inputs[]{{"data", false, 0, {0xfffe}}, {"indices", false, -1, {0xc0}}, {"updates", false, 0, {0xfffe}}};
constexpr Slot onnx_ScatterElements_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"indices", false, -1, {0xc0}}, {"updates", false, 0, {0x1fffe}}};
constexpr AttributeSignature onnx_ScatterElements_16_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"reduction", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}};
constexpr Slot onnx_ScatterND_11_inputs[]{{"data", false, 0, {0xfffe}}, {"indices", false, -1, {0x80}}, {"updates", false, 0, {0xfffe}}};
constexpr Slot onnx_ScatterND_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"indices", false, -1, {0x80}}, {"updates", false, 0, {0x1fffe}}};
constexpr AttributeSignature onnx_ScatterND_16_attributes[]{{"reduction", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}};
constexpr AttributeSignature onnx_Selu_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.ac56d6p+0F, "", {}, {}, {}}, {"consumed_inputs", 7, false}, {"gamma", 1, false, true, 0, 0x1.0cfaacp+0F, "", {}, {}, {}}};
constexpr AttributeSignature onnx_Selu_6_attributes[]{{"alpha", 1, false, true, 0, 0x1.ac5afap+0F, "", {}, {}, {}}, {"gamma", 1, false, true, 0, 0x1.0cfabep+0F, "", {}, {}, {}}};
constexpr Slot onnx_SequenceAt_11_inputs[]{{"input_sequence", false, -1, {0x0, 0xfffe}}, {"position", false, -1, {0xc0}}};
constexpr Slot onnx_SequenceAt_11_outputs[]{{"tensor", false, -1, {0xfffe}}};
constexpr Slot onnx_SequenceConstruct_11_outputs[]{{"output_sequence", false, -1, {0x0, 0xfffe}}};
constexpr AttributeSignature onnx_SequenceEmpty_11_attributes[]{{"dtype", 2, false}};
constexpr Slot onnx_SequenceEmpty_11_outputs[]{{"output", false, -1, {0x0, 0xfffe}}};
constexpr Slot onnx_SequenceErase_11_inputs[]{{"input_sequence", false, 0, {0x0, 0xfffe}}, {"position", true, -1, {0xc0}}};
constexpr Slot onnx_SequenceErase_11_outputs[]{{"output_sequence", false, 0, {0x0, 0xfffe}}};
constexpr Slot onnx_SequenceInsert_11_inputs[]{{"input_sequence", false, 0, {0x0, 0xfffe}}, {"tensor", false, -1, {0xfffe}}, {"position", true, -1, {0xc0}}};
constexpr Slot onnx_SequenceLength_11_outputs[]{{"length", false, -1, {0x80}}};
constexpr Slot onnx_SequenceMap_17_inputs[]{{"input_sequence", false, -1, {0x0, 0xfffe}}, {"additional_inputs", false, -1, {0xfffe, 0xfffe}}};
constexpr Slot onnx_SequenceMap_17_outputs[]{{"out_sequence", false, -1, {0x0, 0xfffe}}};
constexpr Slot onnx_Shape_1_inputs[]{{"data", false, -1, {0xfffe}}};
constexpr Slot onnx_Shape_1_outputs[]{{"shape", false, -1, {0x80}}};
constexpr Slot onnx_Shape_13_inputs[]{{"data", false, -1, {0x1fffe}}};
constexpr AttributeSignature onnx_Shape_15_attributes[]{{"end", 2, false}, {"start", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Shape_19_inputs[]{{"data", false, -1, {0x1ffffe}}};
constexpr Slot onnx_Shape_21_inputs[]{{"data", false, -1, {0x7ffffe}}};
constexpr Slot onnx_Shape_23_inputs[]{{"data", false, -1, {0xfffffe}}};
constexpr Slot onnx_Shape_24_inputs[]{{"data", false, -1, {0x1fffffe}}};
constexpr Slot onnx_Shape_25_inputs[]{{"data", false, -1, {0x7fffffe}}};
constexpr AttributeSignature onnx_Shrink_9_attributes[]{{"bias", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"lambd", 1, false, true, 0, 0x1p-1F, "", {}, {}, {}}};
constexpr Slot onnx_Sign_13_inputs[]{{"input", false, 0, {0x13cfe}}};
constexpr Slot onnx_SimplifiedLayerNormalization_1_outputs[]{{"Y", false, 0, {0x10c02}}, {"inv_std_var", true, -1, {0x802}}};
constexpr Slot onnx_Size_1_outputs[]{{"size", false, -1, {0x80}}};
constexpr Slot onnx_Slice_1_inputs[]{{"data", false, 0, {0xfffe}}};
constexpr AttributeSignature onnx_Slice_1_attributes[]{{"axes", 7, false}, {"ends", 7, true}, {"starts", 7, true}};
constexpr Slot onnx_Slice_10_inputs[]{{"data", false, 0, {0xfffe}}, {"starts", false, 1, {0xc0}}, {"ends", false, 1, {0xc0}}, {"axes", true, 1, {0xc0}}, {"steps", true, 1, {0xc0}}};
constexpr Slot onnx_Slice_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"starts", false, 1, {0xc0}}, {"ends", false, 1, {0xc0}}, {"axes", true, 1, {0xc0}}, {"steps", true, 1, {0xc0}}};
constexpr Slot onnx_SoftmaxCrossEntropyLoss_12_inputs[]{{"scores", false, 0, {0xc02}}, {"labels", false, -1, {0xc0}}, {"weights", true, 0, {0xc02}}};
constexpr Slot onnx_SoftmaxCrossEntropyLoss_12_outputs[]{{"output", false, 0, {0xc02}}, {"log_prob", true, 0, {0xc02}}};
constexpr Slot onnx_SoftmaxCrossEntropyLoss_13_inputs[]{{"scores", false, 0, {0x10c02}}, {"labels", false, -1, {0xc0}}, {"weights", true, 0, {0x10c02}}};
constexpr Slot onnx_SoftmaxCrossEntropyLoss_13_outputs[]{{"output", false, 0, {0x10c02}}, {"log_prob", true, 0, {0x10c02}}};
constexpr Slot onnx_Split_1_inputs[]{{"input", false, 0, {0xc02}}, {"split", true, 0, {0xc02}}};
constexpr AttributeSignature onnx_Split_1_attributes[]{{"axis", 2, false}, {"split", 7, false}};
constexpr Slot onnx_Split_1_outputs[]{{"outputs...", false, 0, {0xc02}}};
constexpr AttributeSignature onnx_Split_2_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"split", 7, false}};
constexpr Slot onnx_Split_2_outputs[]{{"outputs", false, 0, {0xfffe}}};
constexpr Slot onnx_Split_13_inputs[]{{"input", false, 0, {0x1fffe}}, {"split", true, -1, {0x80}}};
constexpr Slot onnx_Split_13_outputs[]{{"outputs", false, 0, {0x1fffe}}};
constexpr AttributeSignature onnx_Split_18_attributes[]{{"axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"num_outputs", 2, false}};
constexpr Slot onnx_SplitToSequence_11_inputs[]{{"input", false, -1, {0xfffe}}, {"split", true, -1, {0xc0}}};
constexpr Slot onnx_SplitToSequence_24_inputs[]{{"input", false, -1, {0x1fffe}}, {"split", true, -1, {0xc0}}};
constexpr Slot onnx_SplitToSequence_24_outputs[]{{"output_sequence", false, -1, {0x0, 0x1fffe}}};
constexpr Slot onnx_Squeeze_1_outputs[]{{"squeezed", false, 0, {0xfffe}}};
constexpr Slot onnx_Squeeze_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_Squeeze_13_outputs[]{{"squeezed", false, 0, {0x1fffe}}};
constexpr Slot onnx_Squeeze_21_inputs[]{{"data", false, 0, {0x7ffffe}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_Squeeze_21_outputs[]{{"squeezed", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Squeeze_23_inputs[]{{"data", false, 0, {0xfffffe}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_Squeeze_23_outputs[]{{"squeezed", false, 0, {0xfffffe}}};
constexpr Slot onnx_Squeeze_24_inputs[]{{"data", false, 0, {0x1fffffe}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_Squeeze_24_outputs[]{{"squeezed", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Squeeze_25_inputs[]{{"data", false, 0, {0x7fffffe}}, {"axes", true, -1, {0x80}}};
constexpr Slot onnx_Squeeze_25_outputs[]{{"squeezed", false, 0, {0x7fffffe}}};
constexpr Slot onnx_StringConcat_20_inputs[]{{"X", false, 0, {0x100}}, {"Y", false, 0, {0x100}}};
constexpr Slot onnx_StringConcat_20_outputs[]{{"Z", false, 0, {0x100}}};
constexpr Slot onnx_StringNormalizer_10_inputs[]{{"X", false, 0, {0x100}}};
constexpr AttributeSignature onnx_StringNormalizer_10_attributes[]{{"case_change_action", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"is_case_sensitive", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"locale", 3, false}, {"stopwords", 8, false}};
constexpr Slot onnx_StringNormalizer_10_outputs[]{{"Y", false, 0, {0x100}}};
constexpr AttributeSignature onnx_StringSplit_20_attributes[]{{"delimiter", 3, false}, {"maxsplit", 2, false}};
constexpr Slot onnx_StringSplit_20_outputs[]{{"Y", false, -1, {0x100}}, {"Z", false, -1, {0x80}}};
constexpr Slot onnx_Sum_1_outputs[]{{"sum", false, 0, {0xc02}}};
constexpr Slot onnx_Sum_13_outputs[]{{"sum", false, 0, {0x10c02}}};
constexpr Slot onnx_TensorScatter_24_inputs[]{{"past_cache", false, 0, {0x1fffffe}}, {"update", false, 0, {0x1fffffe}}, {"write_indices", true, -1, {0x80}}};
constexpr AttributeSignature onnx_TensorScatter_24_attributes[]{{"axis", 2, false, true, -2, 0x0p+0F, "", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "linear", {}, {}, {}}};
constexpr Slot onnx_TensorScatter_24_outputs[]{{"present_cache", false, 0, {0x1fffffe}}};
constexpr Slot onnx_TfIdfVectorizer_9_inputs[]{{"X", false, -1, {0x1c0}}};
constexpr AttributeSignature onnx_TfIdfVectorizer_9_attributes[]{{"max_gram_length", 2, true}, {"max_skip_count", 2, true}, {"min_gram_length", 2, true}, {"mode", 3, true}, {"ngram_counts", 7, true}, {"ngram_indexes", 7, true}, {"pool_int64s", 7, false}, {"pool_strings", 8, false}, {"weights", 6, false}};
constexpr Slot onnx_TfIdfVectorizer_9_outputs[]{{"Y", false, -1, {0x2}}};
constexpr Slot onnx_Tile_1_inputs[]{{"input", false, 0, {0xc02}}, {"tiles", false, 0, {0xc02}}, {"axis", false, 0, {0xc02}}};
constexpr Slot onnx_Tile_6_inputs[]{{"input", false, 0, {0xfffe}}, {"repeats", false, -1, {0x80}}};
constexpr Slot onnx_Tile_13_inputs[]{{"input", false, 0, {0x1fffe}}, {"repeats", false, -1, {0x80}}};
constexpr AttributeSignature onnx_TopK_1_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"k", 2, true}};
constexpr Slot onnx_TopK_1_outputs[]{{"Values", false, 0, {0xc02}}, {"Indices", false, -1, {0x80}}};
constexpr Slot onnx_TopK_10_inputs[]{{"X", false, 0, {0xc02}}, {"K", false, -1, {0x80}}};
constexpr Slot onnx_TopK_11_inputs[]{{"X", false, 0, {0x3cfe}}, {"K", false, -1, {0x80}}};
constexpr AttributeSignature onnx_TopK_11_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"largest", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"sorted", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_TopK_11_outputs[]{{"Values", false, 0, {0x3cfe}}, {"Indices", false, -1, {0x80}}};
constexpr Slot onnx_TopK_24_inputs[]{{"X", false, 0, {0x13cfe}}, {"K", false, -1, {0x80}}};
constexpr Slot onnx_TopK_24_outputs[]{{"Values", false, 0, {0x13cfe}}, {"Indices", false, -1, {0x80}}};
constexpr AttributeSignature onnx_Transpose_1_attributes[]{{"perm", 7, false}};
constexpr Slot onnx_Transpose_1_outputs[]{{"transposed", false, 0, {0xfffe}}};
constexpr Slot onnx_Transpose_13_inputs[]{{"data", false, 0, {0x1fffe}}};
constexpr Slot onnx_Transpose_13_outputs[]{{"transposed", false, 0, {0x1fffe}}};
constexpr Slot onnx_Transpose_21_inputs[]{{"data", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Transpose_21_outputs[]{{"transposed", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Transpose_23_inputs[]{{"data", false, 0, {0xfffffe}}};
constexpr Slot onnx_Transpose_23_outputs[]{{"transposed", false, 0, {0xfffffe}}};
constexpr Slot onnx_Transpose_24_inputs[]{{"data", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Transpose_24_outputs[]{{"transposed", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Transpose_25_inputs[]{{"data", false, 0, {0x7fffffe}}};
constexpr Slot onnx_Transpose_25_outputs[]{{"transposed", false, 0, {0x7fffffe}}};
constexpr Slot onnx_Trilu_14_inputs[]{{"input", false, 0, {0x1fffe}}, {"k", true, -1, {0x80}}};
constexpr AttributeSignature onnx_Trilu_14_attributes[]{{"upper", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Unique_11_inputs[]{{"X", false, 0, {0xfffe}}};
constexpr AttributeSignature onnx_Unique_11_attributes[]{{"axis", 2, false}, {"sorted", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot onnx_Unique_11_outputs[]{{"Y", false, 0, {0xfffe}}, {"indices", true, 1, {0x80}}, {"inverse_indices", true, 1, {0x80}}, {"counts", true, 1, {0x80}}};
constexpr Slot onnx_Unique_28_inputs[]{{"X", false, 0, {0x1fffe}}};
constexpr Slot onnx_Unique_28_outputs[]{{"Y", false, 0, {0x1fffe}}, {"indices", true, 1, {0x80}}, {"inverse_indices", true, 1, {0x80}}, {"counts", true, 1, {0x80}}};
constexpr Slot onnx_Unpack_29_inputs[]{{"X", false, -1, {0x1004}}, {"count", false, -1, {0x80}}};
constexpr AttributeSignature onnx_Unpack_29_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"bits", 2, false}, {"group_size", 2, false}, {"radix", 2, false}};
constexpr Slot onnx_Unpack_29_outputs[]{{"Y", false, -1, {0x4}}};
constexpr AttributeSignature onnx_Unsqueeze_1_attributes[]{{"axes", 7, true}};
constexpr Slot onnx_Unsqueeze_1_outputs[]{{"expanded", false, 0, {0xfffe}}};
constexpr Slot onnx_Unsqueeze_13_inputs[]{{"data", false, 0, {0x1fffe}}, {"axes", false, -1, {0x80}}};
constexpr Slot onnx_Unsqueeze_13_outputs[]{{"expanded", false, 0, {0x1fffe}}};
constexpr Slot onnx_Unsqueeze_21_inputs[]{{"data", false, 0, {0x7ffffe}}, {"axes", false, -1, {0x80}}};
constexpr Slot onnx_Unsqueeze_21_outputs[]{{"expanded", false, 0, {0x7ffffe}}};
constexpr Slot onnx_Unsqueeze_23_inputs[]{{"data", false, 0, {0xfffffe}}, {"axes", false, -1, {0x80}}};
constexpr Slot onnx_Unsqueeze_23_outputs[]{{"expanded", false, 0, {0xfffffe}}};
constexpr Slot onnx_Unsqueeze_24_inputs[]{{"data", false, 0, {0x1fffffe}}, {"axes", false, -1, {0x80}}};
constexpr Slot onnx_Unsqueeze_24_outputs[]{{"expanded", false, 0, {0x1fffffe}}};
constexpr Slot onnx_Unsqueeze_25_inputs[]{{"data", false, 0, {0x7fffffe}}, {"axes", false, -1, {0x80}}};
constexpr Slot onnx_Unsqueeze_25_outputs[]{{"expanded", false, 0, {0x7fffffe}}};
constexpr Slot onnx_Upsample_1_inputs[]{{"X", false, 0, {0xec2}}};
constexpr AttributeSignature onnx_Upsample_1_attributes[]{{"height_scale", 1, true}, {"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}, {"width_scale", 1, true}};
constexpr Slot onnx_Upsample_1_outputs[]{{"Y", false, 0, {0xec2}}};
constexpr AttributeSignature onnx_Upsample_7_attributes[]{{"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}, {"scales", 6, true}};
constexpr Slot onnx_Where_9_inputs[]{{"condition", false, -1, {0x200}}, {"X", false, 0, {0xfffe}}, {"Y", false, 0, {0xfffe}}};
constexpr Slot onnx_Where_16_inputs[]{{"condition", false, -1, {0x200}}, {"X", false, 0, {0x1fffe}}, {"Y", false, 0, {0x1fffe}}};
constexpr Slot ml_ArrayFeatureExtractor_1_inputs[]{{"X", false, 0, {0x9c2}}, {"Y", false, -1, {0x80}}};
constexpr Slot ml_ArrayFeatureExtractor_1_outputs[]{{"Z", false, 0, {0x9c2}}};
constexpr Slot ml_Binarizer_1_inputs[]{{"X", false, 0, {0x8c2}}};
constexpr AttributeSignature ml_Binarizer_1_attributes[]{{"threshold", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot ml_Binarizer_1_outputs[]{{"Y", false, 0, {0x8c2}}};
constexpr Slot ml_CastMap_1_inputs[]{{"X", false, -1, {0x0, 0x0, 0x0, 0x0, 0x102}}};
constexpr AttributeSignature ml_CastMap_1_attributes[]{{"cast_to", 3, false, true, 0, 0x0p+0F, "TO_FLOAT", {}, {}, {}}, {"map_form", 3, false, true, 0, 0x0p+0F, "DENSE", {}, {}, {}}, {"max_map", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot ml_CastMap_1_outputs[]{{"Y", false, -1, {0x182}}};
constexpr Slot ml_CategoryMapper_1_inputs[]{{"X", false, -1, {0x180}}};
constexpr AttributeSignature ml_CategoryMapper_1_attributes[]{{"cats_int64s", 7, false}, {"cats_strings", 8, false}, {"default_int64", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"default_string", 3, false, true, 0, 0x0p+0F, "_Unused", {}, {}, {}}};
constexpr Slot ml_CategoryMapper_1_outputs[]{{"Y", false, -1, {0x180}}};
constexpr Slot ml_DictVectorizer_1_inputs[]{{"X", false, -1, {0x0, 0x0, 0x0, 0x0, 0x982}}};
constexpr AttributeSignature ml_DictVectorizer_1_attributes[]{{"int64_vocabulary", 7, false}, {"string_vocabulary", 8, false}};
constexpr Slot ml_DictVectorizer_1_outputs[]{{"Y", false, -1, {0x982}}};
constexpr AttributeSignature ml_FeatureVectorizer_1_attributes[]{{"inputdimensions", 7, false}};
constexpr AttributeSignature ml_Imputer_1_attributes[]{{"imputed_value_floats", 6, false}, {"imputed_value_int64s", 7, false}, {"replaced_value_float", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"replaced_value_int64", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature ml_LabelEncoder_1_attributes[]{{"classes_strings", 8, false}, {"default_int64", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"default_string", 3, false, true, 0, 0x0p+0F, "_Unused", {}, {}, {}}};
constexpr Slot ml_LabelEncoder_2_inputs[]{{"X", false, -1, {0x182}}};
constexpr AttributeSignature ml_LabelEncoder_2_attributes[]{{"default_float", 1, false, true, 0, -0x0p+0F, "", {}, {}, {}}, {"default_int64", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"default_string", 3, false, true, 0, 0x0p+0F, "_Unused", {}, {}, {}}, {"keys_floats", 6, false}, {"keys_int64s", 7, false}, {"keys_strings", 8, false}, {"values_floats", 6, false}, {"values_int64s", 7, false}, {"values_strings", 8, false}};
constexpr Slot ml_LabelEncoder_4_inputs[]{{"X", false, -1, {0x9e2}}};
constexpr AttributeSignature ml_LabelEncoder_4_attributes[]{{"default_float", 1, false, true, 0, -0x0p+0F, "", {}, {}, {}}, {"default_int64", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"default_string", 3, false, true, 0, 0x0p+0F, "_Unused", {}, {}, {}}, {"default_tensor", 4, false}, {"keys_floats", 6, false}, {"keys_int64s", 7, false}, {"keys_strings", 8, false}, {"keys_tensor", 4, false}, {"values_floats", 6, false}, {"values_int64s", 7, false}, {"values_strings", 8, false}, {"values_tensor", 4, false}};
constexpr Slot ml_LabelEncoder_4_outputs[]{{"Y", false, -1, {0x9e2}}};
constexpr Slot ml_LinearClassifier_1_inputs[]{{"X", false, -1, {0x8c2}}};
constexpr AttributeSignature ml_LinearClassifier_1_attributes[]{{"classlabels_ints", 7, false}, {"classlabels_strings", 8, false}, {"coefficients", 6, true}, {"intercepts", 6, false}, {"multi_class", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}};
constexpr Slot ml_LinearClassifier_1_outputs[]{{"Y", false, -1, {0x180}}, {"Z", false, -1, {0x2}}};
constexpr AttributeSignature ml_LinearRegressor_1_attributes[]{{"coefficients", 6, false}, {"intercepts", 6, false}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"targets", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature ml_Normalizer_1_attributes[]{{"norm", 3, false, true, 0, 0x0p+0F, "MAX", {}, {}, {}}};
constexpr Slot ml_OneHotEncoder_1_inputs[]{{"X", false, -1, {0x9c2}}};
constexpr AttributeSignature ml_OneHotEncoder_1_attributes[]{{"cats_int64s", 7, false}, {"cats_strings", 8, false}, {"zeros", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature ml_SVMClassifier_1_attributes[]{{"classlabels_ints", 7, false}, {"classlabels_strings", 8, false}, {"coefficients", 6, false}, {"kernel_params", 6, false}, {"kernel_type", 3, false, true, 0, 0x0p+0F, "LINEAR", {}, {}, {}}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"prob_a", 6, false}, {"prob_b", 6, false}, {"rho", 6, false}, {"support_vectors", 6, false}, {"vectors_per_class", 7, false}};
constexpr AttributeSignature ml_SVMRegressor_1_attributes[]{{"coefficients", 6, false}, {"kernel_params", 6, false}, {"kernel_type", 3, false, true, 0, 0x0p+0F, "LINEAR", {}, {}, {}}, {"n_supports", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"one_class", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"rho", 6, false}, {"support_vectors", 6, false}};
constexpr AttributeSignature ml_Scaler_1_attributes[]{{"offset", 6, false}, {"scale", 6, false}};
constexpr AttributeSignature ml_TreeEnsemble_5_attributes[]{{"aggregate_function", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"leaf_targetids", 7, true}, {"leaf_weights", 4, true}, {"membership_values", 4, false}, {"n_targets", 2, false}, {"nodes_falseleafs", 7, true}, {"nodes_falsenodeids", 7, true}, {"nodes_featureids", 7, true}, {"nodes_hitrates", 4, false}, {"nodes_missing_value_tracks_true", 7, false}, {"nodes_modes", 4, true}, {"nodes_splits", 4, true}, {"nodes_trueleafs", 7, true}, {"nodes_truenodeids", 7, true}, {"post_transform", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"tree_roots", 7, true}};
constexpr AttributeSignature ml_TreeEnsembleClassifier_1_attributes[]{{"base_values", 6, false}, {"class_ids", 7, false}, {"class_nodeids", 7, false}, {"class_treeids", 7, false}, {"class_weights", 6, false}, {"classlabels_int64s", 7, false}, {"classlabels_strings", 8, false}, {"nodes_falsenodeids", 7, false}, {"nodes_featureids", 7, false}, {"nodes_hitrates", 6, false}, {"nodes_missing_value_tracks_true", 7, false}, {"nodes_modes", 8, false}, {"nodes_nodeids", 7, false}, {"nodes_treeids", 7, false}, {"nodes_truenodeids", 7, false}, {"nodes_values", 6, false}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}};
constexpr AttributeSignature ml_TreeEnsembleClassifier_3_attributes[]{{"base_values", 6, false}, {"base_values_as_tensor", 4, false}, {"class_ids", 7, false}, {"class_nodeids", 7, false}, {"class_treeids", 7, false}, {"class_weights", 6, false}, {"class_weights_as_tensor", 4, false}, {"classlabels_int64s", 7, false}, {"classlabels_strings", 8, false}, {"nodes_falsenodeids", 7, false}, {"nodes_featureids", 7, false}, {"nodes_hitrates", 6, false}, {"nodes_hitrates_as_tensor", 4, false}, {"nodes_missing_value_tracks_true", 7, false}, {"nodes_modes", 8, false}, {"nodes_nodeids", 7, false}, {"nodes_treeids", 7, false}, {"nodes_truenodeids", 7, false}, {"nodes_values", 6, false}, {"nodes_values_as_tensor", 4, false}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}};
constexpr AttributeSignature ml_TreeEnsembleRegressor_1_attributes[]{{"aggregate_function", 3, false, true, 0, 0x0p+0F, "SUM", {}, {}, {}}, {"base_values", 6, false}, {"n_targets", 2, false}, {"nodes_falsenodeids", 7, false}, {"nodes_featureids", 7, false}, {"nodes_hitrates", 6, false}, {"nodes_missing_value_tracks_true", 7, false}, {"nodes_modes", 8, false}, {"nodes_nodeids", 7, false}, {"nodes_treeids", 7, false}, {"nodes_truenodeids", 7, false}, {"nodes_values", 6, false}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"target_ids", 7, false}, {"target_nodeids", 7, false}, {"target_treeids", 7, false}, {"target_weights", 6, false}};
constexpr AttributeSignature ml_TreeEnsembleRegressor_3_attributes[]{{"aggregate_function", 3, false, true, 0, 0x0p+0F, "SUM", {}, {}, {}}, {"base_values", 6, false}, {"base_values_as_tensor", 4, false}, {"n_targets", 2, false}, {"nodes_falsenodeids", 7, false}, {"nodes_featureids", 7, false}, {"nodes_hitrates", 6, false}, {"nodes_hitrates_as_tensor", 4, false}, {"nodes_missing_value_tracks_true", 7, false}, {"nodes_modes", 8, false}, {"nodes_nodeids", 7, false}, {"nodes_treeids", 7, false}, {"nodes_truenodeids", 7, false}, {"nodes_values", 6, false}, {"nodes_values_as_tensor", 4, false}, {"post_transform", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"target_ids", 7, false}, {"target_nodeids", 7, false}, {"target_treeids", 7, false}, {"target_weights", 6, false}, {"target_weights_as_tensor", 4, false}};
constexpr Slot ml_ZipMap_1_inputs[]{{"X", false, -1, {0x2}}};
constexpr AttributeSignature ml_ZipMap_1_attributes[]{{"classlabels_int64s", 7, false}, {"classlabels_strings", 8, false}};
constexpr Slot ml_ZipMap_1_outputs[]{{"Z", false, -1, {0x0, 0x2}}};
constexpr Slot preview_FlexAttention_1_inputs[]{{"Q", false, 0, {0x10c02}}, {"K", false, 0, {0x10c02}}, {"V", false, 0, {0x10c02}}};
constexpr AttributeSignature preview_FlexAttention_1_attributes[]{{"prob_mod", 5, false}, {"scale", 1, false}, {"score_mod", 5, false}, {"softmax_precision", 2, false}};
constexpr Slot training_Adagrad_1_inputs[]{{"R", false, -1, {0x802}}, {"T", false, -1, {0x80}}, {"inputs", false, -1, {0x802}}};
constexpr AttributeSignature training_Adagrad_1_attributes[]{{"decay_factor", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.0c6f7ap-20F, "", {}, {}, {}}, {"norm_coefficient", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot training_Adagrad_1_outputs[]{{"outputs", false, -1, {0x802}}};
constexpr AttributeSignature training_Adam_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.ccccccp-1F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1.ff7ceep-1F, "", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.0c6f7ap-20F, "", {}, {}, {}}, {"norm_coefficient", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"norm_coefficient_post", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot training_Gradient_1_inputs[]{{"Inputs", false, -1, {0xfffe}}};
constexpr AttributeSignature training_Gradient_1_attributes[]{{"xs", 8, true}, {"y", 3, true}, {"zs", 8, false}};
constexpr Slot training_Gradient_1_outputs[]{{"Outputs", false, -1, {0xc02}}};
constexpr AttributeSignature training_Momentum_1_attributes[]{{"alpha", 1, true}, {"beta", 1, true}, {"mode", 3, true}, {"norm_coefficient", 1, true}};
constexpr Slot microsoft_Attention_1_inputs[]{{"input", false, 0, {0x10c02}}, {"weights", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}, {"mask_index", true, -1, {0x40}}, {"past", true, 0, {0x10c02}}, {"attention_bias", true, 0, {0x10c02}}, {"past_sequence_length", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_Attention_1_attributes[]{{"do_rotary", 2, false}, {"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"past_present_share_buffer", 2, false}, {"qkv_hidden_sizes", 7, false}, {"rotary_embedding_dim", 2, false}, {"scale", 1, false}, {"unidirectional", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_Attention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present", true, 0, {0x10c02}}};
constexpr Slot microsoft_BeamSearch_1_inputs[]{{"input_ids", false, -1, {0x10c42}}, {"max_length", false, -1, {0x40}}, {"min_length", true, -1, {0x40}}, {"num_beams", false, -1, {0x40}}, {"num_return_sequences", false, -1, {0x40}}, {"length_penalty", true, 0, {0x10c02}}, {"repetition_penalty", true, 0, {0x10c02}}, {"vocab_mask", true, -1, {0x40}}, {"prefix_vocab_mask", true, -1, {0x40}}, {"attention_mask", true, -1, {0x40}}, {"decoder_input_ids", true, -1, {0x40}}, {"logits_processor", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_BeamSearch_1_attributes[]{{"decoder", 5, true}, {"decoder_start_token_id", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"early_stopping", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"encoder", 5, false}, {"eos_token_id", 2, true}, {"init_decoder", 5, false}, {"model_type", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"no_repeat_ngram_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"pad_token_id", 2, true}, {"vocab_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_BeamSearch_1_outputs[]{{"sequences", false, -1, {0x40}}, {"sequences_scores", true, 0, {0x10c02}}, {"scores", true, 0, {0x10c02}}};
constexpr Slot microsoft_BiasAdd_1_inputs[]{{"X", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}, {"skip", false, 0, {0x10c02}}};
constexpr Slot microsoft_BiasGelu_1_outputs[]{{"C", false, 0, {0x10c02}}};
constexpr Slot microsoft_BiasSplitGelu_1_inputs[]{{"X", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}};
constexpr Slot microsoft_CDist_1_inputs[]{{"A", false, 0, {0x802}}, {"B", false, 0, {0x802}}};
constexpr AttributeSignature microsoft_CDist_1_attributes[]{{"metric", 3, false, true, 0, 0x0p+0F, "sqeuclidean", {}, {}, {}}};
constexpr Slot microsoft_CDist_1_outputs[]{{"C", false, 0, {0x802}}};
constexpr Slot microsoft_CausalConvWithState_1_inputs[]{{"input", false, 0, {0x10c02}}, {"weight", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}, {"past_state", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_CausalConvWithState_1_attributes[]{{"activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}, {"channels_last", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilation", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"input_channel_offset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"input_channels", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"ndim", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"state_channels_last", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"state_length", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"state_update_capacity", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"state_window", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_CausalConvWithState_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present_state", false, 0, {0x10c02}}, {"state_update", true, 0, {0x10c02}}};
constexpr Slot microsoft_CropAndResize_1_inputs[]{{"X", false, 0, {0x10c02}}, {"rois", false, 0, {0x10c02}}, {"batch_indices", false, -1, {0x40}}, {"crop_size", false, -1, {0x40}}};
constexpr AttributeSignature microsoft_CropAndResize_1_attributes[]{{"extrapolation_value", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "bilinear", {}, {}, {}}};
constexpr Slot microsoft_DecoderMaskedMultiHeadAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"mask_index", true, -1, {0x40}}, {"attention_bias", true, 0, {0x10c02}}, {"past_key", true, 0, {0x10c02}}, {"past_value", true, 0, {0x10c02}}, {"past_sequence_length", true, -1, {0x40}}, {"beam_width", true, -1, {0x40}}, {"cache_indirection", true, -1, {0x40}}, {"bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_DecoderMaskedMultiHeadAttention_1_attributes[]{{"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"output_qk", 2, false}, {"past_present_share_buffer", 2, false}, {"scale", 1, false}};
constexpr Slot microsoft_DecoderMaskedMultiHeadAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present_key", true, 0, {0x10c02}}, {"present_value", true, 0, {0x10c02}}, {"qk", true, -1, {0x10c02}}};
constexpr Slot microsoft_DecoderMaskedSelfAttention_1_inputs[]{{"input", false, 0, {0x10c02}}, {"weights", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}, {"mask_index", true, -1, {0x40}}, {"past", false, 0, {0x10c02}}, {"attention_bias", true, 0, {0x10c02}}, {"past_sequence_length", false, -1, {0x40}}, {"beam_width", true, -1, {0x40}}, {"cache_indirection", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_DecoderMaskedSelfAttention_1_attributes[]{{"do_rotary", 2, false}, {"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"past_present_share_buffer", 2, false}, {"scale", 1, false}};
constexpr Slot microsoft_DecoderMaskedSelfAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present", false, 0, {0x10c02}}};
constexpr Slot microsoft_DequantizeLinear_1_inputs[]{{"x", false, 0, {0x60007c}}, {"x_scale", false, 1, {0x402}}, {"x_zero_point", true, 0, {0x60007c}}};
constexpr Slot microsoft_DequantizeLinear_1_outputs[]{{"y", false, 1, {0x402}}};
constexpr Slot microsoft_DequantizeWithOrder_1_inputs[]{{"input", false, -1, {0x8}}, {"scale_input", false, -1, {0x2}}};
constexpr AttributeSignature microsoft_DequantizeWithOrder_1_attributes[]{{"order_input", 2, true}, {"order_output", 2, true}, {"to", 2, true}};
constexpr Slot microsoft_DynamicQuantizeLSTM_1_inputs[]{{"X", false, -1, {0x2}}, {"W", false, 0, {0xc}}, {"R", false, 0, {0xc}}, {"B", true, -1, {0x2}}, {"sequence_lens", true, -1, {0x40}}, {"initial_h", true, -1, {0x2}}, {"initial_c", true, -1, {0x2}}, {"P", true, -1, {0x2}}, {"W_scale", false, -1, {0x2}}, {"W_zero_point", false, 0, {0xc}}, {"R_scale", false, -1, {0x2}}, {"R_zero_point", false, 0, {0xc}}};
constexpr Slot microsoft_DynamicQuantizeLSTM_1_outputs[]{{"Y", true, -1, {0x2}}, {"Y_h", true, -1, {0x2}}, {"Y_c", true, -1, {0x2}}};
constexpr Slot microsoft_DynamicQuantizeMatMul_1_inputs[]{{"A", false, -1, {0x2}}, {"B", false, 0, {0xc}}, {"b_scale", false, -1, {0x2}}, {"b_zero_point", true, 0, {0xc}}, {"bias", true, -1, {0x2}}};
constexpr Slot microsoft_DynamicTimeWarping_1_inputs[]{{"input", false, -1, {0x2}}};
constexpr Slot microsoft_DynamicTimeWarping_1_outputs[]{{"output", false, -1, {0x40}}};
constexpr Slot microsoft_EPContext_1_inputs[]{{"inputs", false, -1, {0x1ffffe}}};
constexpr AttributeSignature microsoft_EPContext_1_attributes[]{{"embed_mode", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"ep_cache_context", 3, false}, {"ep_sdk_version", 3, false}, {"hardware_architecture", 3, false}, {"main_context", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"max_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"notes", 3, false}, {"onnx_model_filename", 3, false}, {"partition_name", 3, false}, {"source", 3, false}};
constexpr Slot microsoft_EPContext_1_outputs[]{{"outputs", false, -1, {0x1ffffe}}};
constexpr Slot microsoft_EmbedLayerNormalization_1_inputs[]{{"input_ids", false, -1, {0x40}}, {"segment_ids", true, -1, {0x40}}, {"word_embedding", false, 0, {0x10c02}}, {"position_embedding", false, 0, {0x10c02}}, {"segment_embedding", true, 0, {0x10c02}}, {"gamma", false, 0, {0x10c02}}, {"beta", false, 0, {0x10c02}}, {"mask", true, -1, {0x40}}, {"position_ids", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_EmbedLayerNormalization_1_attributes[]{{"epsilon", 1, false, true, 0, 0x1.197998p-40F, "", {}, {}, {}}, {"mask_index_type", 2, false}};
constexpr Slot microsoft_EmbedLayerNormalization_1_outputs[]{{"output", false, 0, {0x10c02}}, {"mask_index", true, -1, {0x40}}, {"embedding_sum", true, 0, {0x10c02}}};
constexpr Slot microsoft_ExpandDims_1_inputs[]{{"X", false, 0, {0x1ffffe}}, {"axis", false, -1, {0x40}}};
constexpr Slot microsoft_FastGelu_1_inputs[]{{"X", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}};
constexpr Slot microsoft_FusedConv_1_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}, {"Z", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_FusedConv_1_attributes[]{{"activation", 3, false}, {"activation_params", 6, false}, {"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"dilations", 7, false}, {"group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr AttributeSignature microsoft_FusedGemm_1_attributes[]{{"activation", 3, false}, {"activation_alpha", 1, false}, {"activation_beta", 1, false}, {"activation_gamma", 1, false}, {"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"beta", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"transA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature microsoft_FusedMatMul_1_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"transA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transBatchA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transBatchB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_GatedAdd_1_inputs[]{{"X", false, 0, {0x10c02}}, {"Y", false, 0, {0x10c02}}, {"gate", false, 0, {0x10c02}}, {"gate_weight", true, 0, {0x10c02}}};
constexpr Slot microsoft_GatedDeltaNet_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"cu_seqlens", true, -1, {0x40}}, {"decay", true, 1, {0x10c02}}, {"beta", true, 1, {0x10c02}}, {"initial_state", true, -1, {0x2}}, {"a_log", true, -1, {0x2}}, {"dt_bias", true, -1, {0x2}}, {"capture_count", true, -1, {0x40}}, {"state_update_active", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_GatedDeltaNet_1_attributes[]{{"beta_activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}, {"chunk_size", 2, false, true, 64, 0x0p+0F, "", {}, {}, {}}, {"gate_activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}, {"gate_lower_bound", 1, false, true, 0, -0x1.4p+2F, "", {}, {}, {}}, {"qk_l2_norm", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"state_update_capacity", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"update_rule", 3, false, true, 0, 0x0p+0F, "gated_delta", {}, {}, {}}};
constexpr Slot microsoft_GatedDeltaNet_1_outputs[]{{"output", false, 0, {0x10c02}}, {"final_state", true, -1, {0x2}}, {"state_update", true, -1, {0x2}}};
constexpr Slot microsoft_GatedRMSNorm_1_inputs[]{{"X", false, 0, {0x10c02}}, {"scale", false, 0, {0x10c02}}, {"gate", false, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_GatedRMSNorm_1_attributes[]{{"activation", 3, false, true, 0, 0x0p+0F, "silu", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}};
constexpr Slot microsoft_GatedRelativePositionBias_1_inputs[]{{"query_layer", false, 0, {0x10c02}}, {"query_bias", false, 0, {0x10c02}}, {"rel_pos", false, 0, {0x10c02}}, {"weight", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}, {"eco_a", false, 0, {0x10c02}}, {"token_offset", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_GatedRelativePositionBias_1_attributes[]{{"num_heads", 2, true}};
constexpr Slot microsoft_GatherBlockQuantized_1_inputs[]{{"data", false, 0, {0xfe0004}}, {"indices", false, -1, {0xc0}}, {"scales", false, 1, {0x10c02}}, {"zero_points", true, 0, {0xfe0004}}};
constexpr AttributeSignature microsoft_GatherBlockQuantized_1_attributes[]{{"bits", 2, false, true, 4, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, false, true, 128, 0x0p+0F, "", {}, {}, {}}, {"gather_axis", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"quantize_axis", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_GatherBlockQuantized_1_outputs[]{{"output", false, 1, {0x10c02}}};
constexpr Slot microsoft_GatherND_1_inputs[]{{"data", false, 0, {0x1ffffe}}, {"indices", false, -1, {0xc0}}};
constexpr Slot microsoft_GemmFastGelu_1_inputs[]{{"X", false, 0, {0x10c02}}, {"W", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}};
constexpr Slot microsoft_GreedySearch_1_inputs[]{{"input_ids", false, -1, {0x40}}, {"max_length", false, -1, {0x40}}, {"min_length", true, -1, {0x40}}, {"repetition_penalty", true, -1, {0x2}}, {"vocab_mask", true, -1, {0x40}}, {"prefix_vocab_mask", true, -1, {0x40}}, {"attention_mask", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_GreedySearch_1_attributes[]{{"decoder", 5, true}, {"decoder_start_token_id", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"encoder", 5, false}, {"eos_token_id", 2, true}, {"init_decoder", 5, false}, {"model_type", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"no_repeat_ngram_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"pad_token_id", 2, true}, {"vocab_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_GreedySearch_1_outputs[]{{"sequences", false, -1, {0x40}}};
constexpr Slot microsoft_GridSample_1_inputs[]{{"X", false, 0, {0x10c02}}, {"Grid", false, 0, {0x10c02}}};
constexpr Slot microsoft_GroupNorm_1_inputs[]{{"X", false, 0, {0x10c02}}, {"gamma", false, 1, {0x10c02}}, {"beta", false, 1, {0x10c02}}};
constexpr AttributeSignature microsoft_GroupNorm_1_attributes[]{{"activation", 2, true}, {"channels_last", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"groups", 2, true}};
constexpr Slot microsoft_GroupQueryAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"past_key", true, 1, {0x30c0e}}, {"past_value", true, 1, {0x30c0e}}, {"seqlens_k", false, -1, {0x40}}, {"total_sequence_length", false, -1, {0x40}}, {"cos_cache", true, 0, {0x10c02}}, {"sin_cache", true, 0, {0x10c02}}, {"position_ids", true, -1, {0x80}}, {"attention_bias", true, 0, {0x10c02}}, {"head_sink", true, 0, {0x10c02}}, {"k_scale", true, -1, {0x2}}, {"v_scale", true, -1, {0x2}}, {"q_norm_weight", true, 0, {0x10c02}}, {"k_norm_weight", true, 0, {0x10c02}}, {"query_seqlens", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_GroupQueryAttention_1_attributes[]{{"causal", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"do_rotary", 2, false}, {"k_norm_epsilon", 1, false}, {"k_quant_type", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"kv_cache_bit_width", 2, false}, {"kv_num_heads", 2, true}, {"local_window_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"num_heads", 2, true}, {"q_norm_epsilon", 1, false}, {"qk_norm_epsilon", 1, false, true, 0, 0x1.0c6f7ap-20F, "", {}, {}, {}}, {"qk_output", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"rotary_interleaved", 2, false}, {"scale", 1, false}, {"sliding_window_cache", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"smooth_softmax", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"softcap", 1, false}, {"v_quant_type", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}};
constexpr Slot microsoft_GroupQueryAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present_key", true, 1, {0x30c0e}}, {"present_value", true, 1, {0x30c0e}}, {"output_qk", true, 0, {0x10c02}}};
constexpr Slot microsoft_LinearAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", false, 0, {0x10c02}}, {"value", false, 0, {0x10c02}}, {"past_state", true, 1, {0x10c02}}, {"decay", true, 0, {0x10c02}}, {"beta", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_LinearAttention_1_attributes[]{{"chunk_size", 2, false, true, 64, 0x0p+0F, "", {}, {}, {}}, {"kv_num_heads", 2, true}, {"q_num_heads", 2, true}, {"scale", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"state_window", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"update_rule", 3, false, true, 0, 0x0p+0F, "gated_delta", {}, {}, {}}};
constexpr Slot microsoft_LinearAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present_state", false, 1, {0x10c02}}};
constexpr Slot microsoft_LinearAttentionGate_1_inputs[]{{"a", false, 0, {0x10c02}}, {"dt_bias", false, -1, {0x2}}, {"decay_scale", false, -1, {0x2}}, {"b", true, 0, {0x10c02}}};
constexpr Slot microsoft_LinearAttentionGate_1_outputs[]{{"decay", false, 0, {0x10c02}}, {"beta", true, 0, {0x10c02}}};
constexpr Slot microsoft_MatMulBlockQuantizedFp4Weight_1_inputs[]{{"A", false, 0, {0x10c02}}, {"B", false, -1, {0x4}}, {"weight_scale", false, -1, {0x4}}, {"weight_scale_2", false, -1, {0x2}}, {"input_scale", true, -1, {0x2}}, {"bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_MatMulBlockQuantizedFp4Weight_1_attributes[]{{"block_size", 2, false, true, 16, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_MatMulBlockQuantizedFp8Weight_1_inputs[]{{"A", false, 0, {0x10c02}}, {"B", false, -1, {0x20000}}, {"b_scale", false, -1, {0x2}}, {"a_scale", true, -1, {0x2}}, {"bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_MatMulBlockQuantizedFp8Weight_1_attributes[]{{"block_size", 2, false, true, 128, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_MatMulBnb4_1_inputs[]{{"A", false, 0, {0x10c02}}, {"B", false, -1, {0x4}}, {"absmax", false, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_MatMulBnb4_1_attributes[]{{"K", 2, true}, {"N", 2, true}, {"block_size", 2, true}, {"quant_type", 2, true}, {"training_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_MatMulInteger16_1_inputs[]{{"A", false, -1, {0x30}}, {"B", false, -1, {0x30}}};
constexpr Slot microsoft_MatMulInteger16_1_outputs[]{{"Y", false, -1, {0x1040}}};
constexpr Slot microsoft_MatMulIntegerToFloat_1_inputs[]{{"A", false, 0, {0xc}}, {"B", false, 1, {0xc}}, {"a_scale", false, 2, {0x402}}, {"b_scale", false, 2, {0x402}}, {"a_zero_point", true, 0, {0xc}}, {"b_zero_point", true, 1, {0xc}}, {"bias", true, 2, {0x402}}};
constexpr Slot microsoft_MatMulIntegerToFloat_1_outputs[]{{"Y", false, 2, {0x402}}};
constexpr Slot microsoft_MatMulNBits_1_inputs[]{{"A", false, 0, {0x10c02}}, {"B", false, -1, {0x4}}, {"scales", false, 0, {0x10c02}}, {"zero_points", true, -1, {0x10c06}}, {"g_idx", true, -1, {0x40}}, {"bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_MatMulNBits_1_attributes[]{{"K", 2, true}, {"N", 2, true}, {"accuracy_level", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"bits", 2, false, true, 4, 0x0p+0F, "", {}, {}, {}}, {"block_size", 2, true}, {"weight_prepacked", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_MoE_1_inputs[]{{"input", false, 0, {0x10c02}}, {"router_probs", false, 0, {0x10c02}}, {"fc1_experts_weights", false, 0, {0x10c02}}, {"fc1_experts_bias", true, 0, {0x10c02}}, {"fc2_experts_weights", false, 0, {0x10c02}}, {"fc2_experts_bias", true, 0, {0x10c02}}, {"fc3_experts_weights", true, 0, {0x10c02}}, {"fc3_experts_bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_MoE_1_attributes[]{{"activation_alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"activation_beta", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"activation_type", 3, false, true, 0, 0x0p+0F, "relu", {}, {}, {}}, {"k", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"normalize_routing_weights", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"swiglu_fusion", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"swiglu_limit", 1, false}, {"swiglu_limit_after_activation", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"use_sparse_mixer", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_MultiHeadAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}, {"key_padding_mask", true, -1, {0x40}}, {"attention_bias", true, 0, {0x10c02}}, {"past_key", true, 0, {0x10c02}}, {"past_value", true, 0, {0x10c02}}, {"past_sequence_length", true, -1, {0x40}}, {"cache_indirection", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_MultiHeadAttention_1_attributes[]{{"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"scale", 1, false}, {"unidirectional", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_NhwcMaxPool_1_inputs[]{{"x", false, 0, {0xc}}};
constexpr AttributeSignature microsoft_NhwcMaxPool_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilations", 7, false}, {"kernel_shape", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot microsoft_PackedAttention_1_inputs[]{{"input", false, 0, {0x10c02}}, {"weights", false, 0, {0x10c02}}, {"bias", false, 0, {0x10c02}}, {"token_offset", false, -1, {0x40}}, {"cumulative_sequence_length", false, -1, {0x40}}, {"attention_bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_PackedAttention_1_attributes[]{{"num_heads", 2, true}, {"qkv_hidden_sizes", 7, false}, {"scale", 1, false}};
constexpr Slot microsoft_PackedMultiHeadAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}, {"token_offset", false, -1, {0x40}}, {"cumulative_sequence_length", false, -1, {0x40}}, {"attention_bias", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_PackedMultiHeadAttention_1_attributes[]{{"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"scale", 1, false}};
constexpr Slot microsoft_Pad_1_inputs[]{{"data", false, 0, {0x10c02}}, {"pads", false, -1, {0x80}}, {"value", true, 0, {0x10c02}}};
constexpr Slot microsoft_PagedAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"key_cache", false, 1, {0x30c0e}}, {"value_cache", true, 1, {0x30c0e}}, {"cumulative_sequence_length", false, -1, {0x40}}, {"past_seqlens", false, -1, {0x40}}, {"block_table", false, -1, {0x40}}, {"cos_cache", true, 0, {0x10c02}}, {"sin_cache", true, 0, {0x10c02}}, {"slot_mapping", true, -1, {0x40}}, {"head_sink", true, 0, {0x10c02}}, {"q_norm_weight", true, 0, {0x10c02}}, {"k_norm_weight", true, 0, {0x10c02}}, {"k_scale", true, -1, {0x2}}, {"v_scale", true, -1, {0x2}}, {"attention_metadata", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_PagedAttention_1_attributes[]{{"do_rotary", 2, false}, {"is_causal", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"k_cache_dtype", 3, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"k_quant_type", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}, {"kv_cache_layout", 3, false, true, 0, 0x0p+0F, "SEPARATE", {}, {}, {}}, {"kv_num_heads", 2, true}, {"local_window_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"num_heads", 2, true}, {"qk_norm_epsilon", 1, false, true, 0, 0x1.0c6f7ap-20F, "", {}, {}, {}}, {"rotary_interleaved", 2, false}, {"rotary_offset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"scale", 1, false}, {"softcap", 1, false}, {"v_cache_dtype", 3, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"v_head_size", 2, false}, {"v_quant_type", 3, false, true, 0, 0x0p+0F, "NONE", {}, {}, {}}};
constexpr Slot microsoft_PagedAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"key_cache_out", true, 1, {0x30c0e}}, {"value_cache_out", true, 1, {0x30c0e}}};
constexpr Slot microsoft_QAttention_1_inputs[]{{"input", false, 0, {0xc}}, {"weight", false, 1, {0xc}}, {"bias", false, 2, {0x402}}, {"input_scale", false, 2, {0x402}}, {"weight_scale", false, 2, {0x402}}, {"mask_index", true, -1, {0x40}}, {"input_zero_point", true, 0, {0xc}}, {"weight_zero_point", true, 1, {0xc}}, {"past", true, 2, {0x402}}};
constexpr AttributeSignature microsoft_QAttention_1_attributes[]{{"do_rotary", 2, false}, {"mask_filter_value", 1, false}, {"num_heads", 2, true}, {"past_present_share_buffer", 2, false}, {"scale", 1, false}, {"unidirectional", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_QAttention_1_outputs[]{{"output", false, 2, {0x402}}, {"present", true, 2, {0x402}}};
constexpr Slot microsoft_QEmbedLayerNormalization_1_inputs[]{{"input_ids", false, -1, {0x40}}, {"segment_ids", true, -1, {0x40}}, {"word_embedding", false, 0, {0xc}}, {"position_embedding", false, 0, {0xc}}, {"segment_embedding", true, 0, {0xc}}, {"gamma", false, 0, {0xc}}, {"beta", false, 0, {0xc}}, {"mask", true, -1, {0x40}}, {"word_scale", false, -1, {0x2}}, {"position_scale", false, -1, {0x2}}, {"segment_scale", true, -1, {0x2}}, {"gamma_scale", false, -1, {0x2}}, {"beta_scale", false, -1, {0x2}}, {"word_zero_point", false, 0, {0xc}}, {"position_zero_point", false, 0, {0xc}}, {"segment_zero_point", true, 0, {0xc}}, {"gamma_zero_point", false, 0, {0xc}}, {"beta_zero_point", false, 0, {0xc}}};
constexpr AttributeSignature microsoft_QEmbedLayerNormalization_1_attributes[]{{"epsilon", 1, false, true, 0, 0x1.197998p-40F, "", {}, {}, {}}};
constexpr Slot microsoft_QEmbedLayerNormalization_1_outputs[]{{"layernorm_out", false, -1, {0x2}}, {"mask_index_out", false, -1, {0x40}}};
constexpr Slot microsoft_QGemm_1_inputs[]{{"A", false, 0, {0xc}}, {"a_scale", false, -1, {0x2}}, {"a_zero_point", false, 0, {0xc}}, {"B", false, 1, {0xc}}, {"b_scale", false, -1, {0x2}}, {"b_zero_point", false, 1, {0xc}}, {"C", true, -1, {0x40}}, {"y_scale", true, -1, {0x2}}, {"y_zero_point", true, -1, {0xc}}};
constexpr AttributeSignature microsoft_QGemm_1_attributes[]{{"alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"transA", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"transB", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_QGemm_1_outputs[]{{"Y", false, -1, {0xe}}};
constexpr Slot microsoft_QLinearAdd_1_inputs[]{{"A", false, 0, {0xc}}, {"A_scale", false, -1, {0x2}}, {"A_zero_point", true, 0, {0xc}}, {"B", false, 0, {0xc}}, {"B_scale", false, -1, {0x2}}, {"B_zero_point", true, 0, {0xc}}, {"C_scale", false, -1, {0x2}}, {"C_zero_point", true, 0, {0xc}}};
constexpr Slot microsoft_QLinearAdd_1_outputs[]{{"C", false, 0, {0xc}}};
constexpr Slot microsoft_QLinearAveragePool_1_inputs[]{{"X", false, 0, {0xc}}, {"x_scale", false, -1, {0x2}}, {"x_zero_point", true, 0, {0xc}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", true, 0, {0xc}}};
constexpr AttributeSignature microsoft_QLinearAveragePool_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"ceil_mode", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"channels_last", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"count_include_pad", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, true}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot microsoft_QLinearAveragePool_1_outputs[]{{"Y", false, 0, {0xc}}};
constexpr Slot microsoft_QLinearConcat_1_inputs[]{{"Y_scale", false, -1, {0x2}}, {"Y_zero_point", false, 0, {0xc}}, {"inputs", false, -1, {0xe}}};
constexpr Slot microsoft_QLinearConv_1_inputs[]{{"x", false, 0, {0xc}}, {"x_scale", false, -1, {0x2}}, {"x_zero_point", false, 0, {0xc}}, {"w", false, 1, {0xc}}, {"w_scale", false, -1, {0x2}}, {"w_zero_point", false, 1, {0xc}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", false, 2, {0xc}}, {"B", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_QLinearConv_1_attributes[]{{"auto_pad", 3, false, true, 0, 0x0p+0F, "NOTSET", {}, {}, {}}, {"channels_last", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilations", 7, false}, {"group", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"kernel_shape", 7, false}, {"pads", 7, false}, {"strides", 7, false}};
constexpr Slot microsoft_QLinearConv_1_outputs[]{{"y", false, 2, {0xc}}};
constexpr Slot microsoft_QLinearGlobalAveragePool_1_inputs[]{{"X", false, 0, {0xc}}, {"x_scale", false, -1, {0x2}}, {"x_zero_point", false, 0, {0xc}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", false, 0, {0xc}}};
constexpr AttributeSignature microsoft_QLinearGlobalAveragePool_1_attributes[]{{"channels_last", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature microsoft_QLinearReduceMean_1_attributes[]{{"axes", 7, true}, {"keepdims", 2, true}};
constexpr Slot microsoft_QLinearReduceMean_1_outputs[]{{"reduced", false, 0, {0xc}}};
constexpr Slot microsoft_QLinearSoftmax_1_inputs[]{{"X", false, 0, {0xc}}, {"X_scale", false, -1, {0x2}}, {"x_zero_point", true, 0, {0xc}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", false, 0, {0xc}}};
constexpr AttributeSignature microsoft_QLinearSoftmax_1_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"opset", 2, true}};
constexpr Slot microsoft_QLinearWhere_1_inputs[]{{"condition", false, -1, {0x200}}, {"X", false, 0, {0xc}}, {"x_scale", false, -1, {0x2}}, {"x_zero_point", false, 0, {0xc}}, {"Y", false, 0, {0xc}}, {"y_scale", false, -1, {0x2}}, {"y_zero_point", false, 0, {0xc}}, {"z_scale", false, -1, {0x2}}, {"z_zero_point", false, 0, {0xc}}};
constexpr Slot microsoft_QLinearWhere_1_outputs[]{{"Z", false, 0, {0xc}}};
constexpr Slot microsoft_QMoE_1_inputs[]{{"input", false, 0, {0x10c02}}, {"router_probs", false, 0, {0x10c02}}, {"fc1_experts_weights", false, 1, {0x20004}}, {"fc1_scales", true, 2, {0x1030c02}}, {"fc1_experts_bias", true, 0, {0x10c02}}, {"fc2_experts_weights", false, 1, {0x20004}}, {"fc2_scales", true, 2, {0x1030c02}}, {"fc2_experts_bias", true, 0, {0x10c02}}, {"fc3_experts_weights", true, 1, {0x20004}}, {"fc3_scales", true, 2, {0x1030c02}}, {"fc3_experts_bias", true, 0, {0x10c02}}, {"fc1_zero_points", true, 1, {0x20004}}, {"fc2_zero_points", true, 1, {0x20004}}, {"fc3_zero_points", true, 1, {0x20004}}, {"router_weights", true, 0, {0x10c02}}, {"fc1_global_scale", true, -1, {0x2}}, {"fc2_global_scale", true, -1, {0x2}}, {"fc1_act_scale", true, -1, {0x2}}, {"fc2_act_scale", true, -1, {0x2}}, {"fc1_act_block_scale", true, 2, {0x1030c02}}, {"fc2_act_block_scale", true, 2, {0x1030c02}}};
constexpr AttributeSignature microsoft_QMoE_1_attributes[]{{"accuracy_level", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"activation_alpha", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"activation_beta", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"activation_type", 3, false, true, 0, 0x0p+0F, "relu", {}, {}, {}}, {"block_size", 2, false}, {"expert_weight_bits", 2, false, true, 4, 0x0p+0F, "", {}, {}, {}}, {"fc1_expert_weight_bits", 2, false}, {"fc2_expert_weight_bits", 2, false}, {"fc3_expert_weight_bits", 2, false}, {"k", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"normalize_routing_weights", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"quant_type", 3, false, true, 0, 0x0p+0F, "int", {}, {}, {}}, {"swiglu_fusion", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"swiglu_limit", 1, false}, {"swiglu_limit_after_activation", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"use_sparse_mixer", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"weights_prepacked", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_QOrderedAttention_1_inputs[]{{"input", false, -1, {0x8}}, {"scale_input", false, -1, {0x2}}, {"scale_Q_gemm", false, -1, {0x2}}, {"scale_K_gemm", false, -1, {0x2}}, {"scale_V_gemm", false, -1, {0x2}}, {"Q_weight", false, -1, {0x8}}, {"K_weight", false, -1, {0x8}}, {"V_weight", false, -1, {0x8}}, {"scale_Q_weight", false, -1, {0x2}}, {"scale_K_weight", false, -1, {0x2}}, {"scale_V_weight", false, -1, {0x2}}, {"Q_bias", false, -1, {0x2}}, {"K_bias", false, -1, {0x2}}, {"V_bias", false, -1, {0x2}}, {"scale_QKT_gemm", true, -1, {0x2}}, {"scale_QKT_softmax", true, -1, {0x2}}, {"scale_values_gemm", false, -1, {0x2}}, {"mask_index", true, -1, {0x40}}, {"past", true, -1, {0x8}}, {"attention_bias", true, -1, {0x2}}};
constexpr AttributeSignature microsoft_QOrderedAttention_1_attributes[]{{"num_heads", 2, true}, {"order_input", 2, true}, {"order_output", 2, true}, {"order_weight", 2, true}, {"qkv_hidden_sizes", 7, false}, {"unidirectional", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_QOrderedAttention_1_outputs[]{{"output", false, -1, {0x8}}};
constexpr Slot microsoft_QOrderedGelu_1_inputs[]{{"X", false, -1, {0x8}}, {"scale_X", false, -1, {0x2}}, {"scale_Y", false, -1, {0x2}}};
constexpr AttributeSignature microsoft_QOrderedGelu_1_attributes[]{{"order_X", 2, false}, {"order_Y", 2, false}};
constexpr Slot microsoft_QOrderedGelu_1_outputs[]{{"Y", false, -1, {0x8}}};
constexpr Slot microsoft_QOrderedLayerNormalization_1_inputs[]{{"X", false, -1, {0x8}}, {"scale_X", false, -1, {0x2}}, {"scale", false, 0, {0x10c02}}, {"B", true, 0, {0x10c02}}, {"scale_Y", false, -1, {0x2}}};
constexpr AttributeSignature microsoft_QOrderedLayerNormalization_1_attributes[]{{"axis", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"epsilon", 1, false, true, 0, 0x1.4f8b58p-17F, "", {}, {}, {}}, {"order_X", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"order_Y", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_QOrderedMatMul_1_inputs[]{{"A", false, -1, {0x8}}, {"scale_A", false, -1, {0x2}}, {"B", false, -1, {0x8}}, {"scale_B", false, -1, {0x2}}, {"scale_Y", false, -1, {0x2}}, {"bias", true, -1, {0x2}}, {"C", true, -1, {0x8}}, {"scale_C", true, -1, {0x2}}};
constexpr AttributeSignature microsoft_QOrderedMatMul_1_attributes[]{{"order_A", 2, true}, {"order_B", 2, true}, {"order_Y", 2, true}};
constexpr Slot microsoft_QuantizeLinear_1_inputs[]{{"x", false, 0, {0x402}}, {"y_scale", false, 0, {0x402}}, {"y_zero_point", true, 1, {0x60003c}}};
constexpr Slot microsoft_QuantizeLinear_1_outputs[]{{"y", false, 1, {0x60003c}}};
constexpr Slot microsoft_QuantizeWithOrder_1_inputs[]{{"input", false, -1, {0x10c02}}, {"scale_input", false, -1, {0x2}}};
constexpr AttributeSignature microsoft_QuantizeWithOrder_1_attributes[]{{"order_input", 2, true}, {"order_output", 2, true}};
constexpr AttributeSignature microsoft_QuickGelu_1_attributes[]{{"alpha", 1, false, true, 0, 0x1.b3b646p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_Range_1_inputs[]{{"start", false, 0, {0x10ce2}}, {"limit", false, 0, {0x10ce2}}, {"delta", true, 0, {0x10ce2}}};
constexpr Slot microsoft_Range_1_outputs[]{{"Y", false, 0, {0x10ce2}}};
constexpr Slot microsoft_RelativePositionBias_1_inputs[]{{"bias_table", false, 0, {0x10c02}}, {"query_length", false, -1, {0x80}}, {"key_length", false, -1, {0x80}}};
constexpr AttributeSignature microsoft_RelativePositionBias_1_attributes[]{{"is_bidirectional", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"max_distance", 2, true}};
constexpr Slot microsoft_RemovePadding_1_inputs[]{{"input", false, 0, {0x10c02}}, {"sequence_token_count", false, -1, {0x40}}};
constexpr Slot microsoft_RemovePadding_1_outputs[]{{"output", false, 0, {0x10c02}}, {"token_offset", false, -1, {0x40}}, {"cumulated_seq_len", false, -1, {0x40}}, {"max_seq_len", false, -1, {0x40}}};
constexpr Slot microsoft_RestorePadding_1_inputs[]{{"input", false, 0, {0x10c02}}, {"token_offset", false, -1, {0x40}}};
constexpr Slot microsoft_RotaryEmbedding_1_inputs[]{{"input", false, 0, {0x10c02}}, {"position_ids", false, -1, {0x80}}, {"cos_cache", false, 0, {0x10c02}}, {"sin_cache", false, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_RotaryEmbedding_1_attributes[]{{"interleaved", 2, false}, {"is_packed_batching", 2, false}, {"num_heads", 2, false}, {"rotary_embedding_dim", 2, false}, {"scale", 1, false}};
constexpr Slot microsoft_Sampling_1_inputs[]{{"input_ids", false, -1, {0x40}}, {"max_length", false, -1, {0x40}}, {"min_length", true, -1, {0x40}}, {"repetition_penalty", true, -1, {0x2}}, {"vocab_mask", true, -1, {0x40}}, {"prefix_vocab_mask", true, -1, {0x40}}, {"attention_mask", true, -1, {0x40}}, {"presence_mask", true, -1, {0x40}}, {"seed", true, -1, {0x40}}};
constexpr AttributeSignature microsoft_Sampling_1_attributes[]{{"custom", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"decoder", 5, true}, {"decoder_start_token_id", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"encoder", 5, false}, {"eos_token_id", 2, true}, {"filter_value", 1, false, true, 0, -0x1.5af1d8p+66F, "", {}, {}, {}}, {"init_decoder", 5, false}, {"min_tokens_to_keep", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"model_type", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"no_repeat_ngram_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"pad_token_id", 2, true}, {"presence_penalty", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"temperature", 1, false, true, 0, 0x1p+0F, "", {}, {}, {}}, {"top_p", 1, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"vocab_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_Sampling_1_outputs[]{{"sequences", false, -1, {0x40}}, {"filtered_logits", true, -1, {0x2}}};
constexpr Slot microsoft_SkipGroupNorm_1_inputs[]{{"X", false, 0, {0x10c02}}, {"gamma", false, 1, {0x10c02}}, {"beta", false, 1, {0x10c02}}, {"skip", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}};
constexpr Slot microsoft_SkipGroupNorm_1_outputs[]{{"Y", false, 0, {0x10c02}}, {"S", true, 0, {0x10c02}}};
constexpr Slot microsoft_SkipLayerNormalization_1_inputs[]{{"input", false, 0, {0x10c02}}, {"skip", false, 0, {0x10c02}}, {"gamma", false, 0, {0x10c02}}, {"beta", true, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}};
constexpr Slot microsoft_SkipLayerNormalization_1_outputs[]{{"output", false, 0, {0x10c02}}, {"mean", true, -1, {0x2}}, {"inv_std_var", true, -1, {0x2}}, {"input_skip_bias_sum", true, 0, {0x10c02}}};
constexpr Slot microsoft_SkipSimplifiedLayerNormalization_1_inputs[]{{"input", false, 0, {0x10c02}}, {"skip", false, 0, {0x10c02}}, {"gamma", false, 0, {0x10c02}}, {"bias", true, 0, {0x10c02}}};
constexpr Slot microsoft_SparseAttention_1_inputs[]{{"query", false, 0, {0x10c02}}, {"key", true, 0, {0x10c02}}, {"value", true, 0, {0x10c02}}, {"past_key", false, 0, {0x10c02}}, {"past_value", false, 0, {0x10c02}}, {"block_row_indices", false, -1, {0x40}}, {"block_col_indices", false, -1, {0x40}}, {"total_sequence_length", false, -1, {0x40}}, {"key_total_sequence_lengths", false, -1, {0x40}}, {"cos_cache", true, 0, {0x10c02}}, {"sin_cache", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_SparseAttention_1_attributes[]{{"do_rotary", 2, false}, {"kv_num_heads", 2, true}, {"num_heads", 2, true}, {"rotary_interleaved", 2, false}, {"scale", 1, false}, {"sparse_block_size", 2, true}};
constexpr Slot microsoft_SparseAttention_1_outputs[]{{"output", false, 0, {0x10c02}}, {"present_key", false, 0, {0x10c02}}, {"present_value", false, 0, {0x10c02}}};
constexpr Slot microsoft_Trilu_1_inputs[]{{"X", false, 0, {0x13efe}}, {"k", true, -1, {0x80}}};
constexpr Slot microsoft_Trilu_1_outputs[]{{"Y", false, 0, {0x13efe}}};
constexpr Slot microsoft_UnfoldTensor_1_inputs[]{{"input", false, 0, {0x1ffffe}}};
constexpr AttributeSignature microsoft_UnfoldTensor_1_attributes[]{{"dim", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"size", 2, true}, {"step", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_Unique_1_inputs[]{{"x", false, 0, {0x1ffffe}}};
constexpr Slot microsoft_Unique_1_outputs[]{{"y", false, 0, {0x1ffffe}}, {"idx", false, -1, {0x80}}, {"counts", false, -1, {0x80}}};
constexpr Slot microsoft_VarlenCausalConvWithState_1_inputs[]{{"input", false, 0, {0x10c02}}, {"weight", false, 0, {0x10c02}}, {"cumulative_sequence_length", false, -1, {0x40}}, {"bias", true, 0, {0x10c02}}, {"initial_state", false, 0, {0x10c02}}, {"capture_count", true, -1, {0x40}}, {"kernel_delta", true, 0, {0x10c02}}, {"previous_mask", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_VarlenCausalConvWithState_1_attributes[]{{"activation", 3, false, true, 0, 0x0p+0F, "none", {}, {}, {}}, {"delta_offset", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"dilation", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"group_size", 2, false, true, 1, 0x0p+0F, "", {}, {}, {}}, {"state_update_capacity", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_VarlenCausalConvWithState_1_outputs[]{{"output", false, 0, {0x10c02}}, {"final_state", false, 0, {0x10c02}}, {"state_update", true, 0, {0x10c02}}};
constexpr Slot microsoft_WhisperBeamSearch_1_inputs[]{{"input_ids", false, -1, {0x10c42}}, {"max_length", false, -1, {0x40}}, {"min_length", true, -1, {0x40}}, {"num_beams", false, -1, {0x40}}, {"num_return_sequences", false, -1, {0x40}}, {"length_penalty", true, 0, {0x10c02}}, {"repetition_penalty", true, 0, {0x10c02}}, {"vocab_mask", true, -1, {0x40}}, {"prefix_vocab_mask", true, -1, {0x40}}, {"attention_mask", true, -1, {0x40}}, {"decoder_input_ids", true, -1, {0x40}}, {"logits_processor", true, -1, {0x40}}, {"cross_qk_layer_head", true, -1, {0x40}}, {"extra_decoding_ids", true, -1, {0x40}}, {"temperature", true, 0, {0x10c02}}};
constexpr AttributeSignature microsoft_WhisperBeamSearch_1_attributes[]{{"beginning_timestamp_token_id", 2, false}, {"decoder", 5, true}, {"decoder_output_cross_qk", 2, false}, {"decoder_start_token_id", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}, {"early_stopping", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"encoder", 5, false}, {"eos_token_id", 2, true}, {"init_decoder", 5, false}, {"model_type", 2, false, true, 2, 0x0p+0F, "", {}, {}, {}}, {"no_repeat_ngram_size", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"no_speech_token_id", 2, false}, {"no_timestamps_token_id", 2, false}, {"pad_token_id", 2, true}, {"start_of_lm_token_id", 2, false}, {"transcribe_token_id", 2, false}, {"translate_token_id", 2, false}, {"vocab_size", 2, false, true, -1, 0x0p+0F, "", {}, {}, {}}};
constexpr Slot microsoft_WhisperBeamSearch_1_outputs[]{{"sequences", false, -1, {0x40}}, {"sequences_scores", true, 0, {0x10c02}}, {"scores", true, 0, {0x10c02}}, {"cross_qk", true, -1, {0x2}}, {"non_speech_probs", true, 0, {0x10c02}}};
constexpr Slot nchwc_Conv_1_inputs[]{{"X", false, -1, {0x2}}, {"W", false, -1, {0x2}}, {"B", true, -1, {0x2}}, {"Sum", true, -1, {0x2}}};
constexpr AttributeSignature nchwc_ReorderOutput_1_attributes[]{{"channels", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}, {"channels_last", 2, false, true, 0, 0x0p+0F, "", {}, {}, {}}};
constexpr AttributeSignature nchwc_Upsample_1_attributes[]{{"coordinate_transformation_mode", 3, false, true, 0, 0x0p+0F, "asymmetric", {}, {}, {}}, {"mode", 3, false, true, 0, 0x0p+0F, "nearest", {}, {}, {}}, {"scales", 7, false}};

constexpr Signature forms[]{
  {"", "Abs", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Abs", 6, false, 1, 1, 1, 1, onnx_Abs_6_inputs, {}, onnx_Abs_6_outputs},
  {"", "Abs", 13, false, 1, 1, 1, 1, onnx_Abs_13_inputs, {}, onnx_Abs_13_outputs},
  {"", "Acos", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Acos", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Acosh", 9, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Acosh", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Add", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_1_attributes, onnx_Add_1_outputs},
  {"", "Add", 6, false, 2, 2, 1, 1, onnx_Add_6_inputs, onnx_Add_6_attributes, onnx_Add_6_outputs},
  {"", "Add", 7, false, 2, 2, 1, 1, onnx_Add_6_inputs, {}, onnx_Add_6_outputs},
  {"", "Add", 13, false, 2, 2, 1, 1, onnx_Add_13_inputs, {}, onnx_Add_13_outputs},
  {"", "Add", 14, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_Add_14_outputs},
  {"", "Affine", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Affine_1_attributes, onnx_Affine_1_outputs},
  {"", "Affine", 10, true, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Affine_1_attributes, onnx_Affine_1_outputs},
  {"", "AffineGrid", 20, false, 2, 2, 1, 1, onnx_AffineGrid_20_inputs, onnx_AffineGrid_20_attributes, onnx_AffineGrid_20_outputs},
  {"", "And", 1, false, 2, 2, 1, 1, onnx_And_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "And", 7, false, 2, 2, 1, 1, onnx_And_1_inputs, {}, onnx_And_1_outputs},
  {"", "ArgMax", 1, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_1_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMax", 11, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_1_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMax", 12, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_12_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMax", 13, false, 1, 1, 1, 1, onnx_ArgMax_13_inputs, onnx_ArgMax_12_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMin", 1, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_1_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMin", 11, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_1_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMin", 12, false, 1, 1, 1, 1, onnx_ArgMax_1_inputs, onnx_ArgMax_12_attributes, onnx_ArgMax_1_outputs},
  {"", "ArgMin", 13, false, 1, 1, 1, 1, onnx_ArgMax_13_inputs, onnx_ArgMax_12_attributes, onnx_ArgMax_1_outputs},
  {"", "Asin", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Asin", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Asinh", 9, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Asinh", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Atan", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Atan", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Atanh", 9, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Atanh", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Attention", 23, false, 3, 6, 1, 4, onnx_Attention_23_inputs, onnx_Attention_23_attributes, onnx_Attention_23_outputs},
  {"", "Attention", 24, false, 3, 7, 1, 4, onnx_Attention_24_inputs, onnx_Attention_23_attributes, onnx_Attention_23_outputs},
  {"", "Attention", 25, false, 3, 7, 1, 4, onnx_Attention_24_inputs, onnx_Attention_25_attributes, onnx_Attention_23_outputs},
  {"", "AveragePool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_1_attributes, onnx_Abs_1_outputs},
  {"", "AveragePool", 7, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_7_attributes, onnx_Abs_1_outputs},
  {"", "AveragePool", 10, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_10_attributes, onnx_Abs_1_outputs},
  {"", "AveragePool", 11, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_10_attributes, onnx_Abs_1_outputs},
  {"", "AveragePool", 19, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_19_attributes, onnx_Abs_1_outputs},
  {"", "AveragePool", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_AveragePool_19_attributes, onnx_Affine_1_outputs},
  {"", "BatchNormalization", 1, false, 5, 5, 1, 5, onnx_BatchNormalization_1_inputs, onnx_BatchNormalization_1_attributes, onnx_BatchNormalization_1_outputs},
  {"", "BatchNormalization", 6, false, 5, 5, 1, 5, onnx_BatchNormalization_1_inputs, onnx_BatchNormalization_6_attributes, onnx_BatchNormalization_1_outputs},
  {"", "BatchNormalization", 7, false, 5, 5, 1, 5, onnx_BatchNormalization_1_inputs, onnx_BatchNormalization_7_attributes, onnx_BatchNormalization_1_outputs},
  {"", "BatchNormalization", 9, false, 5, 5, 1, 5, onnx_BatchNormalization_1_inputs, onnx_BatchNormalization_9_attributes, onnx_BatchNormalization_1_outputs},
  {"", "BatchNormalization", 14, false, 5, 5, 1, 3, onnx_BatchNormalization_14_inputs, onnx_BatchNormalization_14_attributes, onnx_BatchNormalization_14_outputs},
  {"", "BatchNormalization", 15, false, 5, 5, 1, 3, onnx_BatchNormalization_15_inputs, onnx_BatchNormalization_14_attributes, onnx_BatchNormalization_15_outputs},
  {"", "Bernoulli", 15, false, 1, 1, 1, 1, onnx_Bernoulli_15_inputs, onnx_Bernoulli_15_attributes, onnx_Bernoulli_15_outputs},
  {"", "Bernoulli", 22, false, 1, 1, 1, 1, onnx_Bernoulli_22_inputs, onnx_Bernoulli_15_attributes, onnx_Bernoulli_15_outputs},
  {"", "BitCast", 26, false, 1, 1, 1, 1, onnx_BitCast_26_inputs, onnx_BitCast_26_attributes, onnx_BitCast_26_outputs},
  {"", "BitShift", 11, false, 2, 2, 1, 1, onnx_BitShift_11_inputs, onnx_BitShift_11_attributes, onnx_BitShift_11_outputs},
  {"", "BitShift", 28, false, 2, 2, 1, 1, onnx_BitShift_28_inputs, onnx_BitShift_11_attributes, onnx_BitShift_28_outputs},
  {"", "BitwiseAnd", 18, false, 2, 2, 1, 1, onnx_BitwiseAnd_18_inputs, {}, onnx_BitwiseAnd_18_outputs},
  {"", "BitwiseNot", 18, false, 1, 1, 1, 1, onnx_BitwiseNot_18_inputs, {}, onnx_BitwiseNot_18_outputs},
  {"", "BitwiseOr", 18, false, 2, 2, 1, 1, onnx_BitwiseAnd_18_inputs, {}, onnx_BitwiseAnd_18_outputs},
  {"", "BitwiseXor", 18, false, 2, 2, 1, 1, onnx_BitwiseAnd_18_inputs, {}, onnx_BitwiseAnd_18_outputs},
  {"", "BlackmanWindow", 17, false, 1, 1, 1, 1, onnx_BlackmanWindow_17_inputs, onnx_BlackmanWindow_17_attributes, onnx_BlackmanWindow_17_outputs},
  {"", "Cast", 1, false, 1, 1, 1, 1, onnx_Cast_1_inputs, onnx_Cast_1_attributes, onnx_Cast_1_outputs},
  {"", "Cast", 6, false, 1, 1, 1, 1, onnx_Cast_1_inputs, onnx_BitCast_26_attributes, onnx_Cast_1_outputs},
  {"", "Cast", 9, false, 1, 1, 1, 1, onnx_Cast_9_inputs, onnx_BitCast_26_attributes, onnx_Cast_9_outputs},
  {"", "Cast", 13, false, 1, 1, 1, 1, onnx_Cast_13_inputs, onnx_BitCast_26_attributes, onnx_Cast_13_outputs},
  {"", "Cast", 19, false, 1, 1, 1, 1, onnx_Cast_19_inputs, onnx_Cast_19_attributes, onnx_Cast_19_outputs},
  {"", "Cast", 21, false, 1, 1, 1, 1, onnx_Cast_21_inputs, onnx_Cast_19_attributes, onnx_Cast_21_outputs},
  {"", "Cast", 23, false, 1, 1, 1, 1, onnx_Cast_23_inputs, onnx_Cast_19_attributes, onnx_Cast_23_outputs},
  {"", "Cast", 24, false, 1, 1, 1, 1, onnx_Cast_24_inputs, onnx_Cast_24_attributes, onnx_Cast_24_outputs},
  {"", "Cast", 25, false, 1, 1, 1, 1, onnx_Cast_25_inputs, onnx_Cast_24_attributes, onnx_Cast_25_outputs},
  {"", "Cast", 28, false, 1, 1, 1, 1, onnx_Cast_28_inputs, onnx_Cast_24_attributes, onnx_Cast_28_outputs},
  {"", "CastLike", 15, false, 2, 2, 1, 1, onnx_CastLike_15_inputs, {}, onnx_CastLike_15_outputs},
  {"", "CastLike", 19, false, 2, 2, 1, 1, onnx_CastLike_19_inputs, onnx_CastLike_19_attributes, onnx_CastLike_19_outputs},
  {"", "CastLike", 21, false, 2, 2, 1, 1, onnx_CastLike_21_inputs, onnx_CastLike_19_attributes, onnx_CastLike_21_outputs},
  {"", "CastLike", 23, false, 2, 2, 1, 1, onnx_CastLike_23_inputs, onnx_CastLike_19_attributes, onnx_CastLike_23_outputs},
  {"", "CastLike", 24, false, 2, 2, 1, 1, onnx_CastLike_24_inputs, onnx_CastLike_24_attributes, onnx_CastLike_24_outputs},
  {"", "CastLike", 25, false, 2, 2, 1, 1, onnx_CastLike_25_inputs, onnx_CastLike_24_attributes, onnx_CastLike_25_outputs},
  {"", "CausalConvWithState", 27, false, 2, 4, 2, 2, onnx_CausalConvWithState_27_inputs, onnx_CausalConvWithState_27_attributes, onnx_CausalConvWithState_27_outputs},
  {"", "CausalConvWithState", 29, false, 2, 4, 2, 2, onnx_CausalConvWithState_27_inputs, onnx_CausalConvWithState_29_attributes, onnx_CausalConvWithState_27_outputs},
  {"", "Ceil", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Ceil", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Ceil", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Celu", 12, false, 1, 1, 1, 1, onnx_Celu_12_inputs, onnx_Celu_12_attributes, onnx_Celu_12_outputs},
  {"", "Celu", 28, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "CenterCropPad", 18, false, 2, 2, 1, 1, onnx_CenterCropPad_18_inputs, onnx_CenterCropPad_18_attributes, onnx_CenterCropPad_18_outputs},
  {"", "Clip", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_Clip_1_attributes, onnx_Acos_7_outputs},
  {"", "Clip", 6, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_Clip_6_attributes, onnx_Acos_7_outputs},
  {"", "Clip", 11, false, 1, 3, 1, 1, onnx_Clip_11_inputs, {}, onnx_Acos_7_outputs},
  {"", "Clip", 12, false, 1, 3, 1, 1, onnx_Clip_12_inputs, {}, onnx_Clip_12_outputs},
  {"", "Clip", 13, false, 1, 3, 1, 1, onnx_Clip_13_inputs, {}, onnx_Clip_13_outputs},
  {"", "Col2Im", 18, false, 3, 3, 1, 1, onnx_Col2Im_18_inputs, onnx_Col2Im_18_attributes, onnx_Col2Im_18_outputs},
  {"", "Compress", 9, false, 2, 2, 1, 1, onnx_Compress_9_inputs, onnx_Compress_9_attributes, onnx_Compress_9_outputs},
  {"", "Compress", 11, false, 2, 2, 1, 1, onnx_Compress_9_inputs, onnx_Compress_9_attributes, onnx_Compress_9_outputs},
  {"", "Compress", 28, false, 2, 2, 1, 1, onnx_Compress_28_inputs, onnx_Compress_9_attributes, onnx_Col2Im_18_outputs},
  {"", "Concat", 1, false, 1, 2147483647, 1, 1, onnx_Concat_1_inputs, onnx_Compress_9_attributes, onnx_Concat_1_outputs},
  {"", "Concat", 4, false, 1, 2147483647, 1, 1, onnx_Concat_4_inputs, onnx_Concat_4_attributes, onnx_Concat_4_outputs},
  {"", "Concat", 11, false, 1, 2147483647, 1, 1, onnx_Concat_4_inputs, onnx_Concat_4_attributes, onnx_Concat_4_outputs},
  {"", "Concat", 13, false, 1, 2147483647, 1, 1, onnx_Concat_13_inputs, onnx_Concat_4_attributes, onnx_Concat_13_outputs},
  {"", "ConcatFromSequence", 11, false, 1, 1, 1, 1, onnx_ConcatFromSequence_11_inputs, onnx_ConcatFromSequence_11_attributes, onnx_ConcatFromSequence_11_outputs},
  {"", "Constant", 1, false, 0, 0, 1, 1, {}, onnx_Constant_1_attributes, onnx_Constant_1_outputs},
  {"", "Constant", 9, false, 0, 0, 1, 1, {}, onnx_Constant_1_attributes, onnx_Constant_9_outputs},
  {"", "Constant", 11, false, 0, 0, 1, 1, {}, onnx_Constant_11_attributes, onnx_Constant_9_outputs},
  {"", "Constant", 12, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_9_outputs},
  {"", "Constant", 13, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_13_outputs},
  {"", "Constant", 19, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_19_outputs},
  {"", "Constant", 21, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_21_outputs},
  {"", "Constant", 23, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_23_outputs},
  {"", "Constant", 24, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_24_outputs},
  {"", "Constant", 25, false, 0, 0, 1, 1, {}, onnx_Constant_12_attributes, onnx_Constant_25_outputs},
  {"", "ConstantOfShape", 9, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_Cast_1_outputs},
  {"", "ConstantOfShape", 20, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_ConstantOfShape_20_outputs},
  {"", "ConstantOfShape", 21, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_ConstantOfShape_21_outputs},
  {"", "ConstantOfShape", 23, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_ConstantOfShape_23_outputs},
  {"", "ConstantOfShape", 24, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_ConstantOfShape_24_outputs},
  {"", "ConstantOfShape", 25, false, 1, 1, 1, 1, onnx_ConstantOfShape_9_inputs, onnx_ConstantOfShape_9_attributes, onnx_ConstantOfShape_25_outputs},
  {"", "Conv", 1, false, 2, 3, 1, 1, onnx_Conv_1_inputs, onnx_Conv_1_attributes, onnx_Abs_1_outputs},
  {"", "Conv", 11, false, 2, 3, 1, 1, onnx_Conv_1_inputs, onnx_Conv_1_attributes, onnx_Abs_1_outputs},
  {"", "Conv", 22, false, 2, 3, 1, 1, onnx_Conv_22_inputs, onnx_Conv_1_attributes, onnx_Affine_1_outputs},
  {"", "ConvInteger", 10, false, 2, 4, 1, 1, onnx_ConvInteger_10_inputs, onnx_Conv_1_attributes, onnx_ConvInteger_10_outputs},
  {"", "ConvTranspose", 1, false, 2, 3, 1, 1, onnx_Conv_1_inputs, onnx_ConvTranspose_1_attributes, onnx_Abs_1_outputs},
  {"", "ConvTranspose", 11, false, 2, 3, 1, 1, onnx_Conv_1_inputs, onnx_ConvTranspose_1_attributes, onnx_Abs_1_outputs},
  {"", "ConvTranspose", 22, false, 2, 3, 1, 1, onnx_Conv_22_inputs, onnx_ConvTranspose_1_attributes, onnx_Affine_1_outputs},
  {"", "Cos", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Cos", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Cosh", 9, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Cosh", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Crop", 1, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Crop_1_attributes, onnx_Acos_22_outputs},
  {"", "Crop", 10, true, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Crop_1_attributes, onnx_Acos_22_outputs},
  {"", "CumProd", 26, false, 2, 2, 1, 1, onnx_CumProd_26_inputs, onnx_CumProd_26_attributes, onnx_CumProd_26_outputs},
  {"", "CumSum", 11, false, 2, 2, 1, 1, onnx_CumSum_11_inputs, onnx_CumProd_26_attributes, onnx_CumSum_11_outputs},
  {"", "CumSum", 14, false, 2, 2, 1, 1, onnx_CumProd_26_inputs, onnx_CumProd_26_attributes, onnx_CumProd_26_outputs},
  {"", "DFT", 17, false, 1, 2, 1, 1, onnx_DFT_17_inputs, onnx_DFT_17_attributes, onnx_Acos_22_outputs},
  {"", "DFT", 20, false, 1, 3, 1, 1, onnx_DFT_20_inputs, onnx_DFT_20_attributes, onnx_Acos_22_outputs},
  {"", "DeformConv", 19, false, 3, 5, 1, 1, onnx_DeformConv_19_inputs, onnx_DeformConv_19_attributes, onnx_Abs_1_outputs},
  {"", "DeformConv", 22, false, 3, 5, 1, 1, onnx_DeformConv_22_inputs, onnx_DeformConv_19_attributes, onnx_Affine_1_outputs},
  {"", "DepthToSpace", 1, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, onnx_DepthToSpace_1_attributes, onnx_Compress_9_outputs},
  {"", "DepthToSpace", 11, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, onnx_DepthToSpace_11_attributes, onnx_Compress_9_outputs},
  {"", "DepthToSpace", 13, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, onnx_DepthToSpace_11_attributes, onnx_Col2Im_18_outputs},
  {"", "DepthToSpace", 28, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, onnx_DepthToSpace_11_attributes, onnx_Col2Im_18_outputs},
  {"", "DequantizeLinear", 10, false, 2, 3, 1, 1, onnx_DequantizeLinear_10_inputs, {}, onnx_DequantizeLinear_10_outputs},
  {"", "DequantizeLinear", 13, false, 2, 3, 1, 1, onnx_DequantizeLinear_10_inputs, onnx_DequantizeLinear_13_attributes, onnx_DequantizeLinear_10_outputs},
  {"", "DequantizeLinear", 19, false, 2, 3, 1, 1, onnx_DequantizeLinear_19_inputs, onnx_DequantizeLinear_13_attributes, onnx_DequantizeLinear_19_outputs},
  {"", "DequantizeLinear", 21, false, 2, 3, 1, 1, onnx_DequantizeLinear_21_inputs, onnx_DequantizeLinear_21_attributes, onnx_DequantizeLinear_19_outputs},
  {"", "DequantizeLinear", 23, false, 2, 3, 1, 1, onnx_DequantizeLinear_23_inputs, onnx_DequantizeLinear_23_attributes, onnx_DequantizeLinear_23_outputs},
  {"", "DequantizeLinear", 24, false, 2, 3, 1, 1, onnx_DequantizeLinear_24_inputs, onnx_DequantizeLinear_23_attributes, onnx_DequantizeLinear_23_outputs},
  {"", "DequantizeLinear", 25, false, 2, 3, 1, 1, onnx_DequantizeLinear_25_inputs, onnx_DequantizeLinear_23_attributes, onnx_DequantizeLinear_23_outputs},
  {"", "DequantizeLinear", 28, false, 2, 3, 1, 1, onnx_DequantizeLinear_28_inputs, onnx_DequantizeLinear_23_attributes, onnx_DequantizeLinear_23_outputs},
  {"", "DequantizePacked", 29, false, 1, 1, 1, 1, onnx_DequantizePacked_29_inputs, onnx_DequantizePacked_29_attributes, onnx_DequantizePacked_29_outputs},
  {"", "Det", 11, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Det", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "DisentangledAttention_TRT", 1, false, 3, 3, 1, 1, onnx_DisentangledAttention_TRT_1_inputs, onnx_DisentangledAttention_TRT_1_attributes, onnx_DisentangledAttention_TRT_1_outputs},
  {"", "Div", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_1_attributes, onnx_Add_1_outputs},
  {"", "Div", 6, false, 2, 2, 1, 1, onnx_Add_6_inputs, onnx_Add_6_attributes, onnx_Add_6_outputs},
  {"", "Div", 7, false, 2, 2, 1, 1, onnx_Add_6_inputs, {}, onnx_Add_6_outputs},
  {"", "Div", 13, false, 2, 2, 1, 1, onnx_Add_13_inputs, {}, onnx_Add_13_outputs},
  {"", "Div", 14, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_Add_14_outputs},
  {"", "Dropout", 1, false, 1, 1, 1, 2, onnx_Dropout_1_inputs, onnx_Dropout_1_attributes, onnx_Dropout_1_outputs},
  {"", "Dropout", 6, false, 1, 1, 1, 2, onnx_Dropout_1_inputs, onnx_Dropout_6_attributes, onnx_Dropout_1_outputs},
  {"", "Dropout", 7, false, 1, 1, 1, 2, onnx_Dropout_1_inputs, onnx_Dropout_7_attributes, onnx_Dropout_1_outputs},
  {"", "Dropout", 10, false, 1, 1, 1, 2, onnx_Dropout_1_inputs, onnx_Dropout_7_attributes, onnx_Dropout_10_outputs},
  {"", "Dropout", 12, false, 1, 3, 1, 2, onnx_Dropout_12_inputs, onnx_Dropout_12_attributes, onnx_Dropout_12_outputs},
  {"", "Dropout", 13, false, 1, 3, 1, 2, onnx_Dropout_13_inputs, onnx_Dropout_12_attributes, onnx_Dropout_13_outputs},
  {"", "Dropout", 22, false, 1, 3, 1, 2, onnx_Dropout_22_inputs, onnx_Dropout_12_attributes, onnx_Dropout_22_outputs},
  {"", "DynamicQuantizeLinear", 11, false, 1, 1, 3, 3, onnx_DynamicQuantizeLinear_11_inputs, {}, onnx_DynamicQuantizeLinear_11_outputs},
  {"", "DynamicSlice", 1, false, 3, 4, 1, 1, onnx_DynamicSlice_1_inputs, {}, onnx_DynamicSlice_1_outputs},
  {"", "DynamicSlice", 10, true, 3, 4, 1, 1, onnx_DynamicSlice_1_inputs, {}, onnx_DynamicSlice_1_outputs},
  {"", "EfficientNMS_TRT", 1, false, 2, 3, 4, 4, onnx_EfficientNMS_TRT_1_inputs, onnx_EfficientNMS_TRT_1_attributes, onnx_EfficientNMS_TRT_1_outputs},
  {"", "Einsum", 12, false, 1, 2147483647, 1, 1, onnx_Einsum_12_inputs, onnx_Einsum_12_attributes, onnx_Einsum_12_outputs},
  {"", "Einsum", 28, false, 1, 2147483647, 1, 1, onnx_Einsum_28_inputs, onnx_Einsum_12_attributes, onnx_Einsum_28_outputs},
  {"", "Elu", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Elu_1_attributes, onnx_Abs_1_outputs},
  {"", "Elu", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Celu_12_attributes, onnx_Abs_1_outputs},
  {"", "Elu", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "Equal", 1, false, 2, 2, 1, 1, onnx_Equal_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "Equal", 7, false, 2, 2, 1, 1, onnx_Equal_1_inputs, {}, onnx_And_1_outputs},
  {"", "Equal", 11, false, 2, 2, 1, 1, onnx_Equal_11_inputs, {}, onnx_And_1_outputs},
  {"", "Equal", 13, false, 2, 2, 1, 1, onnx_Equal_13_inputs, {}, onnx_And_1_outputs},
  {"", "Equal", 19, false, 2, 2, 1, 1, onnx_Equal_19_inputs, {}, onnx_And_1_outputs},
  {"", "Erf", 9, false, 1, 1, 1, 1, onnx_Erf_9_inputs, {}, onnx_Clip_12_outputs},
  {"", "Erf", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Exp", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_Abs_1_attributes, onnx_Acos_7_outputs},
  {"", "Exp", 6, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Exp", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Expand", 8, false, 2, 2, 1, 1, onnx_Expand_8_inputs, {}, onnx_Compress_9_outputs},
  {"", "Expand", 13, false, 2, 2, 1, 1, onnx_Expand_13_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "Expm1", 29, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "EyeLike", 9, false, 1, 1, 1, 1, onnx_Cast_1_inputs, onnx_EyeLike_9_attributes, onnx_Cast_1_outputs},
  {"", "EyeLike", 22, false, 1, 1, 1, 1, onnx_EyeLike_22_inputs, onnx_EyeLike_9_attributes, onnx_Bernoulli_15_outputs},
  {"", "Flatten", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "Flatten", 9, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, onnx_DequantizeLinear_13_attributes, onnx_Compress_9_outputs},
  {"", "Flatten", 11, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, onnx_DequantizeLinear_13_attributes, onnx_Compress_9_outputs},
  {"", "Flatten", 13, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, onnx_DequantizeLinear_13_attributes, onnx_Col2Im_18_outputs},
  {"", "Flatten", 21, false, 1, 1, 1, 1, onnx_Flatten_21_inputs, onnx_DequantizeLinear_13_attributes, onnx_Flatten_21_outputs},
  {"", "Flatten", 23, false, 1, 1, 1, 1, onnx_Flatten_23_inputs, onnx_DequantizeLinear_13_attributes, onnx_Flatten_23_outputs},
  {"", "Flatten", 24, false, 1, 1, 1, 1, onnx_Flatten_24_inputs, onnx_DequantizeLinear_13_attributes, onnx_Flatten_24_outputs},
  {"", "Flatten", 25, false, 1, 1, 1, 1, onnx_Flatten_25_inputs, onnx_DequantizeLinear_13_attributes, onnx_Flatten_25_outputs},
  {"", "Floor", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Floor", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Floor", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "GRU", 1, false, 3, 6, 2, 2, onnx_GRU_1_inputs, onnx_GRU_1_attributes, onnx_GRU_1_outputs},
  {"", "GRU", 3, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_GRU_3_attributes, onnx_GRU_3_outputs},
  {"", "GRU", 7, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_GRU_7_attributes, onnx_GRU_3_outputs},
  {"", "GRU", 14, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_GRU_14_attributes, onnx_GRU_3_outputs},
  {"", "GRU", 22, false, 3, 6, 0, 2, onnx_GRU_22_inputs, onnx_GRU_14_attributes, onnx_GRU_22_outputs},
  {"", "Gather", 1, false, 2, 2, 1, 1, onnx_Gather_1_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "Gather", 11, false, 2, 2, 1, 1, onnx_Gather_1_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "Gather", 13, false, 2, 2, 1, 1, onnx_Gather_13_inputs, onnx_Gather_1_attributes, onnx_Col2Im_18_outputs},
  {"", "GatherElements", 11, false, 2, 2, 1, 1, onnx_Gather_1_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "GatherElements", 13, false, 2, 2, 1, 1, onnx_Gather_13_inputs, onnx_Gather_1_attributes, onnx_Col2Im_18_outputs},
  {"", "GatherND", 11, false, 2, 2, 1, 1, onnx_GatherND_11_inputs, {}, onnx_Compress_9_outputs},
  {"", "GatherND", 12, false, 2, 2, 1, 1, onnx_GatherND_11_inputs, onnx_GatherND_12_attributes, onnx_Compress_9_outputs},
  {"", "GatherND", 13, false, 2, 2, 1, 1, onnx_GatherND_13_inputs, onnx_GatherND_12_attributes, onnx_Col2Im_18_outputs},
  {"", "GatherND", 29, false, 2, 2, 1, 1, onnx_Gather_13_inputs, onnx_GatherND_12_attributes, onnx_Col2Im_18_outputs},
  {"", "GeGLU", 29, false, 2, 2, 1, 1, onnx_GeGLU_29_inputs, onnx_GeGLU_29_attributes, onnx_Affine_1_outputs},
  {"", "Gelu", 20, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_GeGLU_29_attributes, onnx_Affine_1_outputs},
  {"", "Gemm", 1, false, 3, 3, 1, 1, onnx_Gemm_1_inputs, onnx_Gemm_1_attributes, onnx_Abs_1_outputs},
  {"", "Gemm", 6, false, 3, 3, 1, 1, onnx_Gemm_1_inputs, onnx_Gemm_1_attributes, onnx_Abs_1_outputs},
  {"", "Gemm", 7, false, 3, 3, 1, 1, onnx_Gemm_1_inputs, onnx_Gemm_7_attributes, onnx_Abs_1_outputs},
  {"", "Gemm", 9, false, 3, 3, 1, 1, onnx_Gemm_9_inputs, onnx_Gemm_7_attributes, onnx_Gemm_9_outputs},
  {"", "Gemm", 11, false, 2, 3, 1, 1, onnx_Gemm_11_inputs, onnx_Gemm_7_attributes, onnx_Gemm_9_outputs},
  {"", "Gemm", 13, false, 2, 3, 1, 1, onnx_Gemm_13_inputs, onnx_Gemm_7_attributes, onnx_Gemm_13_outputs},
  {"", "Gemm", 29, false, 2, 3, 1, 1, onnx_Gemm_13_inputs, onnx_Gemm_7_attributes, onnx_Gemm_13_outputs},
  {"", "GlobalAveragePool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "GlobalAveragePool", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "GlobalLpPool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_GlobalLpPool_1_attributes, onnx_Abs_1_outputs},
  {"", "GlobalLpPool", 2, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_GlobalLpPool_2_attributes, onnx_Abs_1_outputs},
  {"", "GlobalLpPool", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_GlobalLpPool_2_attributes, onnx_Affine_1_outputs},
  {"", "GlobalMaxPool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "GlobalMaxPool", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Greater", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "Greater", 7, false, 2, 2, 1, 1, onnx_Add_1_inputs, {}, onnx_And_1_outputs},
  {"", "Greater", 9, false, 2, 2, 1, 1, onnx_Greater_9_inputs, {}, onnx_And_1_outputs},
  {"", "Greater", 13, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_And_1_outputs},
  {"", "GreaterOrEqual", 12, false, 2, 2, 1, 1, onnx_Greater_9_inputs, {}, onnx_And_1_outputs},
  {"", "GreaterOrEqual", 16, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_And_1_outputs},
  {"", "GridSample", 16, false, 2, 2, 1, 1, onnx_GridSample_16_inputs, onnx_GridSample_16_attributes, onnx_GridSample_16_outputs},
  {"", "GridSample", 20, false, 2, 2, 1, 1, onnx_GridSample_16_inputs, onnx_GridSample_20_attributes, onnx_GridSample_16_outputs},
  {"", "GridSample", 22, false, 2, 2, 1, 1, onnx_GridSample_22_inputs, onnx_GridSample_20_attributes, onnx_GridSample_22_outputs},
  {"", "GroupNormalization", 18, true, 3, 3, 1, 1, onnx_GroupNormalization_18_inputs, onnx_GroupNormalization_18_attributes, onnx_Affine_1_outputs},
  {"", "GroupNormalization", 21, false, 3, 3, 1, 1, onnx_GroupNormalization_18_inputs, onnx_GroupNormalization_21_attributes, onnx_Affine_1_outputs},
  {"", "GroupedMatMul", 29, false, 3, 4, 1, 1, onnx_GroupedMatMul_29_inputs, onnx_GroupedMatMul_29_attributes, onnx_Acos_22_outputs},
  {"", "HammingWindow", 17, false, 1, 1, 1, 1, onnx_BlackmanWindow_17_inputs, onnx_BlackmanWindow_17_attributes, onnx_BlackmanWindow_17_outputs},
  {"", "HammingWindow", 29, false, 1, 1, 1, 1, onnx_BlackmanWindow_17_inputs, onnx_HammingWindow_29_attributes, onnx_BlackmanWindow_17_outputs},
  {"", "HannWindow", 17, false, 1, 1, 1, 1, onnx_BlackmanWindow_17_inputs, onnx_BlackmanWindow_17_attributes, onnx_BlackmanWindow_17_outputs},
  {"", "HardSigmoid", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_HardSigmoid_1_attributes, onnx_Abs_1_outputs},
  {"", "HardSigmoid", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_HardSigmoid_6_attributes, onnx_Abs_1_outputs},
  {"", "HardSigmoid", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_HardSigmoid_6_attributes, onnx_Affine_1_outputs},
  {"", "HardSwish", 14, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "HardSwish", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Hardmax", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "Hardmax", 11, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "Hardmax", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Hardmax_13_attributes, onnx_Acos_22_outputs},
  {"", "Identity", 1, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, {}, onnx_Compress_9_outputs},
  {"", "Identity", 13, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "Identity", 14, false, 1, 1, 1, 1, onnx_Identity_14_inputs, {}, onnx_Identity_14_outputs},
  {"", "Identity", 16, false, 1, 1, 1, 1, onnx_Identity_16_inputs, {}, onnx_Identity_16_outputs},
  {"", "Identity", 19, false, 1, 1, 1, 1, onnx_Identity_19_inputs, {}, onnx_Identity_19_outputs},
  {"", "Identity", 21, false, 1, 1, 1, 1, onnx_Identity_21_inputs, {}, onnx_Identity_21_outputs},
  {"", "Identity", 23, false, 1, 1, 1, 1, onnx_Identity_23_inputs, {}, onnx_Identity_23_outputs},
  {"", "Identity", 24, false, 1, 1, 1, 1, onnx_Identity_24_inputs, {}, onnx_Identity_24_outputs},
  {"", "Identity", 25, false, 1, 1, 1, 1, onnx_Identity_25_inputs, {}, onnx_Identity_25_outputs},
  {"", "If", 1, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_1_outputs},
  {"", "If", 11, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_1_outputs},
  {"", "If", 13, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_13_outputs},
  {"", "If", 16, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_16_outputs},
  {"", "If", 19, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_19_outputs},
  {"", "If", 21, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_21_outputs},
  {"", "If", 23, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_23_outputs},
  {"", "If", 24, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_24_outputs},
  {"", "If", 25, false, 1, 1, 1, 2147483647, onnx_If_1_inputs, onnx_If_1_attributes, onnx_If_25_outputs},
  {"", "ImageDecoder", 20, false, 1, 1, 1, 1, onnx_ImageDecoder_20_inputs, onnx_ImageDecoder_20_attributes, onnx_ImageDecoder_20_outputs},
  {"", "ImageScaler", 1, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_ImageScaler_1_attributes, onnx_Acos_22_outputs},
  {"", "ImageScaler", 10, true, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_ImageScaler_1_attributes, onnx_Acos_22_outputs},
  {"", "InstanceNormalization", 1, false, 3, 3, 1, 1, onnx_InstanceNormalization_1_inputs, onnx_InstanceNormalization_1_attributes, onnx_Acos_7_outputs},
  {"", "InstanceNormalization", 6, false, 3, 3, 1, 1, onnx_InstanceNormalization_1_inputs, onnx_InstanceNormalization_6_attributes, onnx_Acos_7_outputs},
  {"", "InstanceNormalization", 22, false, 3, 3, 1, 1, onnx_InstanceNormalization_22_inputs, onnx_InstanceNormalization_6_attributes, onnx_Acos_22_outputs},
  {"", "IsInf", 10, false, 1, 1, 1, 1, onnx_IsInf_10_inputs, onnx_IsInf_10_attributes, onnx_IsInf_10_outputs},
  {"", "IsInf", 20, false, 1, 1, 1, 1, onnx_IsInf_20_inputs, onnx_IsInf_10_attributes, onnx_IsInf_10_outputs},
  {"", "IsNaN", 9, false, 1, 1, 1, 1, onnx_IsNaN_9_inputs, {}, onnx_IsInf_10_outputs},
  {"", "IsNaN", 13, false, 1, 1, 1, 1, onnx_IsNaN_13_inputs, {}, onnx_IsInf_10_outputs},
  {"", "IsNaN", 20, false, 1, 1, 1, 1, onnx_IsInf_20_inputs, {}, onnx_IsInf_10_outputs},
  {"", "LRN", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LRN_1_attributes, onnx_Abs_1_outputs},
  {"", "LRN", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_LRN_1_attributes, onnx_Affine_1_outputs},
  {"", "LSTM", 1, false, 3, 8, 0, 3, onnx_LSTM_1_inputs, onnx_LSTM_1_attributes, onnx_LSTM_1_outputs},
  {"", "LSTM", 7, false, 3, 8, 0, 3, onnx_LSTM_1_inputs, onnx_LSTM_7_attributes, onnx_LSTM_1_outputs},
  {"", "LSTM", 14, false, 3, 8, 0, 3, onnx_LSTM_1_inputs, onnx_LSTM_14_attributes, onnx_LSTM_1_outputs},
  {"", "LSTM", 22, false, 3, 8, 0, 3, onnx_LSTM_22_inputs, onnx_LSTM_14_attributes, onnx_LSTM_22_outputs},
  {"", "LayerNormalization", 1, false, 2, 3, 1, 3, onnx_LayerNormalization_1_inputs, onnx_LayerNormalization_1_attributes, onnx_LayerNormalization_1_outputs},
  {"", "LayerNormalization", 17, false, 2, 3, 1, 3, onnx_LayerNormalization_17_inputs, onnx_LayerNormalization_1_attributes, onnx_LayerNormalization_17_outputs},
  {"", "LeakyRelu", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LeakyRelu_1_attributes, onnx_Abs_1_outputs},
  {"", "LeakyRelu", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LeakyRelu_6_attributes, onnx_Abs_1_outputs},
  {"", "LeakyRelu", 16, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_LeakyRelu_6_attributes, onnx_Affine_1_outputs},
  {"", "Less", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "Less", 7, false, 2, 2, 1, 1, onnx_Add_1_inputs, {}, onnx_And_1_outputs},
  {"", "Less", 9, false, 2, 2, 1, 1, onnx_Greater_9_inputs, {}, onnx_And_1_outputs},
  {"", "Less", 13, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_And_1_outputs},
  {"", "LessOrEqual", 12, false, 2, 2, 1, 1, onnx_Greater_9_inputs, {}, onnx_And_1_outputs},
  {"", "LessOrEqual", 16, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_And_1_outputs},
  {"", "LinearAttention", 27, false, 3, 6, 2, 2, onnx_LinearAttention_27_inputs, onnx_LinearAttention_27_attributes, onnx_LinearAttention_27_outputs},
  {"", "LinearAttention", 29, false, 3, 6, 2, 3, onnx_LinearAttention_27_inputs, onnx_LinearAttention_29_attributes, onnx_LinearAttention_29_outputs},
  {"", "Log", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_Abs_1_attributes, onnx_Acos_7_outputs},
  {"", "Log", 6, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Log", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Log1p", 29, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "LogCumSumExp", 29, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Gather_1_attributes, onnx_Affine_1_outputs},
  {"", "LogSoftmax", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "LogSoftmax", 11, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "LogSoftmax", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Hardmax_13_attributes, onnx_Acos_22_outputs},
  {"", "Loop", 1, false, 3, 2147483647, 1, 2147483647, onnx_Loop_1_inputs, onnx_Loop_1_attributes, onnx_Loop_1_outputs},
  {"", "Loop", 11, false, 2, 2147483647, 1, 2147483647, onnx_Loop_1_inputs, onnx_Loop_1_attributes, onnx_Loop_1_outputs},
  {"", "Loop", 13, false, 2, 2147483647, 1, 2147483647, onnx_Loop_13_inputs, onnx_Loop_1_attributes, onnx_Loop_13_outputs},
  {"", "Loop", 16, false, 2, 2147483647, 1, 2147483647, onnx_Loop_16_inputs, onnx_Loop_1_attributes, onnx_Loop_16_outputs},
  {"", "Loop", 19, false, 2, 2147483647, 1, 2147483647, onnx_Loop_19_inputs, onnx_Loop_1_attributes, onnx_Loop_19_outputs},
  {"", "Loop", 21, false, 2, 2147483647, 1, 2147483647, onnx_Loop_21_inputs, onnx_Loop_1_attributes, onnx_Loop_21_outputs},
  {"", "Loop", 23, false, 2, 2147483647, 1, 2147483647, onnx_Loop_23_inputs, onnx_Loop_1_attributes, onnx_Loop_23_outputs},
  {"", "Loop", 24, false, 2, 2147483647, 1, 2147483647, onnx_Loop_24_inputs, onnx_Loop_1_attributes, onnx_Loop_24_outputs},
  {"", "Loop", 25, false, 2, 2147483647, 1, 2147483647, onnx_Loop_25_inputs, onnx_Loop_1_attributes, onnx_Loop_25_outputs},
  {"", "LpNormalization", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_LpNormalization_1_attributes, onnx_Acos_7_outputs},
  {"", "LpNormalization", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_LpNormalization_1_attributes, onnx_Acos_22_outputs},
  {"", "LpPool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LpPool_1_attributes, onnx_Abs_1_outputs},
  {"", "LpPool", 2, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LpPool_2_attributes, onnx_Abs_1_outputs},
  {"", "LpPool", 11, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LpPool_2_attributes, onnx_Abs_1_outputs},
  {"", "LpPool", 18, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_LpPool_18_attributes, onnx_Abs_1_outputs},
  {"", "LpPool", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_LpPool_18_attributes, onnx_Affine_1_outputs},
  {"", "MatMul", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "MatMul", 9, false, 2, 2, 1, 1, onnx_Add_6_inputs, {}, onnx_Gemm_9_outputs},
  {"", "MatMul", 13, false, 2, 2, 1, 1, onnx_Add_13_inputs, {}, onnx_Gemm_13_outputs},
  {"", "MatMulInteger", 10, false, 2, 4, 1, 1, onnx_MatMulInteger_10_inputs, {}, onnx_MatMulInteger_10_outputs},
  {"", "Max", 1, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, onnx_Abs_1_attributes, onnx_Max_1_outputs},
  {"", "Max", 6, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Max_1_outputs},
  {"", "Max", 8, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Max_1_outputs},
  {"", "Max", 12, false, 1, 2147483647, 1, 1, onnx_Max_12_inputs, {}, onnx_Max_12_outputs},
  {"", "Max", 13, false, 1, 2147483647, 1, 1, onnx_Max_13_inputs, {}, onnx_Max_13_outputs},
  {"", "MaxPool", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_AveragePool_1_attributes, onnx_Abs_1_outputs},
  {"", "MaxPool", 8, false, 1, 1, 1, 2, onnx_Abs_1_inputs, onnx_MaxPool_8_attributes, onnx_MaxPool_8_outputs},
  {"", "MaxPool", 10, false, 1, 1, 1, 2, onnx_Abs_1_inputs, onnx_MaxPool_10_attributes, onnx_MaxPool_8_outputs},
  {"", "MaxPool", 11, false, 1, 1, 1, 2, onnx_Abs_1_inputs, onnx_MaxPool_10_attributes, onnx_MaxPool_8_outputs},
  {"", "MaxPool", 12, false, 1, 1, 1, 2, onnx_MaxPool_12_inputs, onnx_MaxPool_10_attributes, onnx_MaxPool_12_outputs},
  {"", "MaxPool", 22, false, 1, 1, 1, 2, onnx_MaxPool_22_inputs, onnx_MaxPool_10_attributes, onnx_MaxPool_22_outputs},
  {"", "MaxRoiPool", 1, false, 2, 2, 1, 1, onnx_MaxRoiPool_1_inputs, onnx_MaxRoiPool_1_attributes, onnx_Abs_1_outputs},
  {"", "MaxRoiPool", 22, false, 2, 2, 1, 1, onnx_MaxRoiPool_22_inputs, onnx_MaxRoiPool_1_attributes, onnx_Affine_1_outputs},
  {"", "MaxUnpool", 9, false, 2, 3, 1, 1, onnx_MaxUnpool_9_inputs, onnx_MaxUnpool_9_attributes, onnx_Acos_7_outputs},
  {"", "MaxUnpool", 11, false, 2, 3, 1, 1, onnx_MaxUnpool_9_inputs, onnx_MaxUnpool_9_attributes, onnx_Acos_7_outputs},
  {"", "MaxUnpool", 22, false, 2, 3, 1, 1, onnx_MaxUnpool_22_inputs, onnx_MaxUnpool_9_attributes, onnx_Acos_22_outputs},
  {"", "Mean", 1, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, onnx_Abs_1_attributes, onnx_Mean_1_outputs},
  {"", "Mean", 6, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Mean_1_outputs},
  {"", "Mean", 8, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Mean_1_outputs},
  {"", "Mean", 13, false, 1, 2147483647, 1, 1, onnx_Mean_13_inputs, {}, onnx_Mean_13_outputs},
  {"", "MeanVarianceNormalization", 1, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_MeanVarianceNormalization_1_attributes, onnx_Acos_22_outputs},
  {"", "MeanVarianceNormalization", 9, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_MeanVarianceNormalization_9_attributes, onnx_Abs_1_outputs},
  {"", "MeanVarianceNormalization", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_MeanVarianceNormalization_9_attributes, onnx_Affine_1_outputs},
  {"", "MeanVarianceNormalization", 29, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_MeanVarianceNormalization_29_attributes, onnx_Affine_1_outputs},
  {"", "MelWeightMatrix", 17, false, 5, 5, 1, 1, onnx_MelWeightMatrix_17_inputs, onnx_MelWeightMatrix_17_attributes, onnx_BlackmanWindow_17_outputs},
  {"", "MemcpyFromHost", 1, false, 1, 1, 1, 1, onnx_MemcpyFromHost_1_inputs, {}, onnx_MemcpyFromHost_1_outputs},
  {"", "MemcpyToHost", 1, false, 1, 1, 1, 1, onnx_MemcpyFromHost_1_inputs, {}, onnx_MemcpyFromHost_1_outputs},
  {"", "Min", 1, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, onnx_Abs_1_attributes, onnx_Min_1_outputs},
  {"", "Min", 6, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Min_1_outputs},
  {"", "Min", 8, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Min_1_outputs},
  {"", "Min", 12, false, 1, 2147483647, 1, 1, onnx_Max_12_inputs, {}, onnx_Min_12_outputs},
  {"", "Min", 13, false, 1, 2147483647, 1, 1, onnx_Max_13_inputs, {}, onnx_Min_13_outputs},
  {"", "Mish", 18, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Mish", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Mod", 10, false, 2, 2, 1, 1, onnx_Greater_9_inputs, onnx_Mod_10_attributes, onnx_Mod_10_outputs},
  {"", "Mod", 13, false, 2, 2, 1, 1, onnx_Add_14_inputs, onnx_Mod_10_attributes, onnx_Add_14_outputs},
  {"", "Mod", 28, false, 2, 2, 1, 1, onnx_Add_14_inputs, onnx_Mod_10_attributes, onnx_Add_14_outputs},
  {"", "Mul", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_1_attributes, onnx_Add_1_outputs},
  {"", "Mul", 6, false, 2, 2, 1, 1, onnx_Add_6_inputs, onnx_Add_6_attributes, onnx_Add_6_outputs},
  {"", "Mul", 7, false, 2, 2, 1, 1, onnx_Add_6_inputs, {}, onnx_Add_6_outputs},
  {"", "Mul", 13, false, 2, 2, 1, 1, onnx_Add_13_inputs, {}, onnx_Add_13_outputs},
  {"", "Mul", 14, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_Add_14_outputs},
  {"", "MultilevelCropAndResize_TRT", 1, false, 5, 5, 1, 1, onnx_MultilevelCropAndResize_TRT_1_inputs, onnx_MultilevelCropAndResize_TRT_1_attributes, onnx_MultilevelCropAndResize_TRT_1_outputs},
  {"", "Multinomial", 7, false, 1, 1, 1, 1, onnx_Bernoulli_15_inputs, onnx_Multinomial_7_attributes, onnx_Multinomial_7_outputs},
  {"", "Multinomial", 22, false, 1, 1, 1, 1, onnx_Bernoulli_22_inputs, onnx_Multinomial_7_attributes, onnx_Multinomial_7_outputs},
  {"", "Neg", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Neg", 6, false, 1, 1, 1, 1, onnx_Neg_6_inputs, {}, onnx_Neg_6_outputs},
  {"", "Neg", 13, false, 1, 1, 1, 1, onnx_Neg_13_inputs, {}, onnx_Neg_13_outputs},
  {"", "NegativeLogLikelihoodLoss", 12, false, 2, 3, 1, 1, onnx_NegativeLogLikelihoodLoss_12_inputs, onnx_NegativeLogLikelihoodLoss_12_attributes, onnx_NegativeLogLikelihoodLoss_12_outputs},
  {"", "NegativeLogLikelihoodLoss", 13, false, 2, 3, 1, 1, onnx_NegativeLogLikelihoodLoss_12_inputs, onnx_NegativeLogLikelihoodLoss_12_attributes, onnx_NegativeLogLikelihoodLoss_12_outputs},
  {"", "NegativeLogLikelihoodLoss", 22, false, 2, 3, 1, 1, onnx_NegativeLogLikelihoodLoss_22_inputs, onnx_NegativeLogLikelihoodLoss_12_attributes, onnx_NegativeLogLikelihoodLoss_22_outputs},
  {"", "NonMaxSuppression", 10, false, 2, 5, 1, 1, onnx_NonMaxSuppression_10_inputs, onnx_NonMaxSuppression_10_attributes, onnx_NonMaxSuppression_10_outputs},
  {"", "NonMaxSuppression", 11, false, 2, 5, 1, 1, onnx_NonMaxSuppression_10_inputs, onnx_NonMaxSuppression_10_attributes, onnx_NonMaxSuppression_10_outputs},
  {"", "NonZero", 9, false, 1, 1, 1, 1, onnx_NonZero_9_inputs, {}, onnx_NonZero_9_outputs},
  {"", "NonZero", 13, false, 1, 1, 1, 1, onnx_NonZero_13_inputs, {}, onnx_NonZero_9_outputs},
  {"", "Not", 1, false, 1, 1, 1, 1, onnx_Not_1_inputs, {}, onnx_Not_1_outputs},
  {"", "OneHot", 9, false, 3, 3, 1, 1, onnx_OneHot_9_inputs, onnx_Hardmax_13_attributes, onnx_Compress_9_outputs},
  {"", "OneHot", 11, false, 3, 3, 1, 1, onnx_OneHot_9_inputs, onnx_Hardmax_13_attributes, onnx_Compress_9_outputs},
  {"", "OneHot", 28, false, 3, 3, 1, 1, onnx_OneHot_28_inputs, onnx_Hardmax_13_attributes, onnx_Col2Im_18_outputs},
  {"", "Optional", 15, false, 0, 1, 1, 1, onnx_Optional_15_inputs, onnx_Optional_15_attributes, onnx_Optional_15_outputs},
  {"", "Optional", 28, false, 0, 1, 1, 1, onnx_Optional_28_inputs, onnx_Optional_15_attributes, onnx_Optional_28_outputs},
  {"", "OptionalGetElement", 15, false, 1, 1, 1, 1, onnx_OptionalGetElement_15_inputs, {}, onnx_OptionalGetElement_15_outputs},
  {"", "OptionalGetElement", 18, false, 1, 1, 1, 1, onnx_OptionalGetElement_18_inputs, {}, onnx_OptionalGetElement_15_outputs},
  {"", "OptionalGetElement", 28, false, 1, 1, 1, 1, onnx_OptionalGetElement_28_inputs, {}, onnx_OptionalGetElement_28_outputs},
  {"", "OptionalHasElement", 15, false, 1, 1, 1, 1, onnx_OptionalGetElement_15_inputs, {}, onnx_OptionalHasElement_15_outputs},
  {"", "OptionalHasElement", 18, false, 0, 1, 1, 1, onnx_OptionalHasElement_18_inputs, {}, onnx_OptionalHasElement_15_outputs},
  {"", "OptionalHasElement", 28, false, 0, 1, 1, 1, onnx_OptionalHasElement_28_inputs, {}, onnx_OptionalHasElement_15_outputs},
  {"", "Or", 1, false, 2, 2, 1, 1, onnx_And_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "Or", 7, false, 2, 2, 1, 1, onnx_And_1_inputs, {}, onnx_And_1_outputs},
  {"", "PRelu", 1, false, 2, 2, 1, 1, onnx_PRelu_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "PRelu", 6, false, 2, 2, 1, 1, onnx_PRelu_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "PRelu", 7, false, 2, 2, 1, 1, onnx_PRelu_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "PRelu", 9, false, 2, 2, 1, 1, onnx_PRelu_9_inputs, {}, onnx_Gemm_9_outputs},
  {"", "PRelu", 16, false, 2, 2, 1, 1, onnx_PRelu_16_inputs, {}, onnx_Gemm_13_outputs},
  {"", "Pack", 29, false, 1, 1, 1, 1, onnx_Pack_29_inputs, onnx_Pack_29_attributes, onnx_Pack_29_outputs},
  {"", "Pad", 1, false, 1, 1, 1, 1, onnx_Dropout_1_inputs, onnx_Pad_1_attributes, onnx_Acos_7_outputs},
  {"", "Pad", 2, false, 1, 1, 1, 1, onnx_Dropout_1_inputs, onnx_Pad_2_attributes, onnx_Acos_7_outputs},
  {"", "Pad", 11, false, 2, 3, 1, 1, onnx_Pad_11_inputs, onnx_Pad_11_attributes, onnx_Clip_12_outputs},
  {"", "Pad", 13, false, 2, 3, 1, 1, onnx_Pad_13_inputs, onnx_Pad_11_attributes, onnx_Col2Im_18_outputs},
  {"", "Pad", 18, false, 2, 4, 1, 1, onnx_Pad_18_inputs, onnx_Pad_11_attributes, onnx_Col2Im_18_outputs},
  {"", "Pad", 19, false, 2, 4, 1, 1, onnx_Pad_18_inputs, onnx_Pad_11_attributes, onnx_Col2Im_18_outputs},
  {"", "Pad", 21, false, 2, 4, 1, 1, onnx_Pad_21_inputs, onnx_Pad_11_attributes, onnx_Flatten_21_outputs},
  {"", "Pad", 23, false, 2, 4, 1, 1, onnx_Pad_23_inputs, onnx_Pad_11_attributes, onnx_Flatten_23_outputs},
  {"", "Pad", 24, false, 2, 4, 1, 1, onnx_Pad_24_inputs, onnx_Pad_11_attributes, onnx_Flatten_24_outputs},
  {"", "Pad", 25, false, 2, 4, 1, 1, onnx_Pad_25_inputs, onnx_Pad_11_attributes, onnx_Flatten_25_outputs},
  {"", "ParametricSoftplus", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_ParametricSoftplus_1_attributes, onnx_Affine_1_outputs},
  {"", "ParametricSoftplus", 10, true, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_ParametricSoftplus_1_attributes, onnx_Affine_1_outputs},
  {"", "Pow", 1, false, 2, 2, 1, 1, onnx_Pow_1_inputs, onnx_Add_6_attributes, onnx_Pow_1_outputs},
  {"", "Pow", 7, false, 2, 2, 1, 1, onnx_Pow_1_inputs, {}, onnx_Pow_1_outputs},
  {"", "Pow", 12, false, 2, 2, 1, 1, onnx_Pow_12_inputs, {}, onnx_Pow_12_outputs},
  {"", "Pow", 13, false, 2, 2, 1, 1, onnx_Pow_13_inputs, {}, onnx_Pow_13_outputs},
  {"", "Pow", 15, false, 2, 2, 1, 1, onnx_Pow_15_inputs, {}, onnx_Pow_13_outputs},
  {"", "PyramidROIAlign_TRT", 1, false, 5, 5, 1, 1, onnx_MultilevelCropAndResize_TRT_1_inputs, onnx_PyramidROIAlign_TRT_1_attributes, onnx_MultilevelCropAndResize_TRT_1_outputs},
  {"", "QLinearConv", 10, false, 8, 9, 1, 1, onnx_QLinearConv_10_inputs, onnx_Conv_1_attributes, onnx_QLinearConv_10_outputs},
  {"", "QLinearMatMul", 10, false, 8, 8, 1, 1, onnx_QLinearMatMul_10_inputs, {}, onnx_QLinearConv_10_outputs},
  {"", "QLinearMatMul", 21, false, 8, 8, 1, 1, onnx_QLinearMatMul_21_inputs, {}, onnx_QLinearMatMul_21_outputs},
  {"", "QuantizeLinear", 10, false, 2, 3, 1, 1, onnx_QuantizeLinear_10_inputs, {}, onnx_QuantizeLinear_10_outputs},
  {"", "QuantizeLinear", 13, false, 2, 3, 1, 1, onnx_QuantizeLinear_10_inputs, onnx_DequantizeLinear_13_attributes, onnx_QuantizeLinear_10_outputs},
  {"", "QuantizeLinear", 19, false, 2, 3, 1, 1, onnx_QuantizeLinear_19_inputs, onnx_QuantizeLinear_19_attributes, onnx_QuantizeLinear_19_outputs},
  {"", "QuantizeLinear", 21, false, 2, 3, 1, 1, onnx_QuantizeLinear_21_inputs, onnx_QuantizeLinear_21_attributes, onnx_QuantizeLinear_21_outputs},
  {"", "QuantizeLinear", 23, false, 2, 3, 1, 1, onnx_QuantizeLinear_23_inputs, onnx_QuantizeLinear_23_attributes, onnx_QuantizeLinear_23_outputs},
  {"", "QuantizeLinear", 24, false, 2, 3, 1, 1, onnx_QuantizeLinear_24_inputs, onnx_QuantizeLinear_23_attributes, onnx_QuantizeLinear_23_outputs},
  {"", "QuantizeLinear", 25, false, 2, 3, 1, 1, onnx_QuantizeLinear_25_inputs, onnx_QuantizeLinear_23_attributes, onnx_QuantizeLinear_25_outputs},
  {"", "QuantizeLinear", 28, false, 2, 3, 1, 1, onnx_QuantizeLinear_28_inputs, onnx_QuantizeLinear_23_attributes, onnx_QuantizeLinear_28_outputs},
  {"", "RMSNormalization", 23, false, 2, 2, 1, 1, onnx_RMSNormalization_23_inputs, onnx_LayerNormalization_1_attributes, onnx_Affine_1_outputs},
  {"", "RNN", 1, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_RNN_1_attributes, onnx_GRU_3_outputs},
  {"", "RNN", 7, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_RNN_7_attributes, onnx_GRU_3_outputs},
  {"", "RNN", 14, false, 3, 6, 0, 2, onnx_GRU_1_inputs, onnx_RNN_14_attributes, onnx_GRU_3_outputs},
  {"", "RNN", 22, false, 3, 6, 0, 2, onnx_GRU_22_inputs, onnx_RNN_14_attributes, onnx_GRU_22_outputs},
  {"", "RandomNormal", 1, false, 0, 0, 1, 1, {}, onnx_RandomNormal_1_attributes, onnx_Constant_1_outputs},
  {"", "RandomNormal", 22, false, 0, 0, 1, 1, {}, onnx_RandomNormal_1_attributes, onnx_RandomNormal_22_outputs},
  {"", "RandomNormalLike", 1, false, 1, 1, 1, 1, onnx_RandomNormalLike_1_inputs, onnx_RandomNormalLike_1_attributes, onnx_Constant_1_outputs},
  {"", "RandomNormalLike", 22, false, 1, 1, 1, 1, onnx_RandomNormalLike_22_inputs, onnx_RandomNormalLike_1_attributes, onnx_RandomNormal_22_outputs},
  {"", "RandomUniform", 1, false, 0, 0, 1, 1, {}, onnx_RandomUniform_1_attributes, onnx_Constant_1_outputs},
  {"", "RandomUniform", 22, false, 0, 0, 1, 1, {}, onnx_RandomUniform_1_attributes, onnx_RandomNormal_22_outputs},
  {"", "RandomUniformLike", 1, false, 1, 1, 1, 1, onnx_RandomNormalLike_1_inputs, onnx_RandomUniformLike_1_attributes, onnx_Constant_1_outputs},
  {"", "RandomUniformLike", 22, false, 1, 1, 1, 1, onnx_RandomNormalLike_22_inputs, onnx_RandomUniformLike_1_attributes, onnx_RandomNormal_22_outputs},
  {"", "Range", 11, false, 3, 3, 1, 1, onnx_Range_11_inputs, {}, onnx_Range_11_outputs},
  {"", "Range", 27, false, 3, 3, 1, 1, onnx_Range_27_inputs, onnx_Range_27_attributes, onnx_Range_27_outputs},
  {"", "Reciprocal", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Reciprocal", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Reciprocal", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "ReduceL1", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceL1", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceL1", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceL1", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceL2", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceL2", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceL2", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceL2", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceLogSum", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceLogSum", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceLogSum", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceLogSum", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceLogSum", 28, false, 1, 2, 1, 1, onnx_ReduceLogSum_28_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceLogSum_28_outputs},
  {"", "ReduceLogSumExp", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceLogSumExp", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceLogSumExp", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceLogSumExp", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceLogSumExp", 28, false, 1, 2, 1, 1, onnx_ReduceLogSum_28_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceLogSum_28_outputs},
  {"", "ReduceMax", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMax", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMax", 12, false, 1, 1, 1, 1, onnx_ReduceMax_12_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceMax_12_outputs},
  {"", "ReduceMax", 13, false, 1, 1, 1, 1, onnx_ReduceMax_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceMax_13_outputs},
  {"", "ReduceMax", 18, false, 1, 2, 1, 1, onnx_ReduceMax_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceMax_13_outputs},
  {"", "ReduceMax", 20, false, 1, 2, 1, 1, onnx_ReduceMax_20_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceMax_20_outputs},
  {"", "ReduceMean", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMean", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMean", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceMean", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceMin", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMin", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceMin", 12, false, 1, 1, 1, 1, onnx_ReduceMax_12_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceMax_12_outputs},
  {"", "ReduceMin", 13, false, 1, 1, 1, 1, onnx_ReduceMax_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceMax_13_outputs},
  {"", "ReduceMin", 18, false, 1, 2, 1, 1, onnx_ReduceMax_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceMax_13_outputs},
  {"", "ReduceMin", 20, false, 1, 2, 1, 1, onnx_ReduceMax_20_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceMax_20_outputs},
  {"", "ReduceProd", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceProd", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceProd", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceProd", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceSum", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceSum", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceSum", 13, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceSumSquare", 1, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceSumSquare", 11, false, 1, 1, 1, 1, onnx_ReduceL1_1_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_1_outputs},
  {"", "ReduceSumSquare", 13, false, 1, 1, 1, 1, onnx_ReduceL1_13_inputs, onnx_ReduceL1_1_attributes, onnx_ReduceL1_13_outputs},
  {"", "ReduceSumSquare", 18, false, 1, 2, 1, 1, onnx_ReduceL1_18_inputs, onnx_ReduceL1_18_attributes, onnx_ReduceL1_13_outputs},
  {"", "RegexFullMatch", 20, false, 1, 1, 1, 1, onnx_RegexFullMatch_20_inputs, onnx_RegexFullMatch_20_attributes, onnx_IsInf_10_outputs},
  {"", "Relu", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Relu", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Relu", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Relu", 14, false, 1, 1, 1, 1, onnx_Neg_13_inputs, {}, onnx_Neg_13_outputs},
  {"", "Reshape", 1, false, 1, 1, 1, 1, onnx_Dropout_1_inputs, onnx_Reshape_1_attributes, onnx_Reshape_1_outputs},
  {"", "Reshape", 5, false, 2, 2, 1, 1, onnx_Reshape_5_inputs, {}, onnx_Reshape_5_outputs},
  {"", "Reshape", 13, false, 2, 2, 1, 1, onnx_Reshape_13_inputs, {}, onnx_Reshape_13_outputs},
  {"", "Reshape", 14, false, 2, 2, 1, 1, onnx_Reshape_13_inputs, onnx_Reshape_14_attributes, onnx_Reshape_13_outputs},
  {"", "Reshape", 19, false, 2, 2, 1, 1, onnx_Reshape_19_inputs, onnx_Reshape_14_attributes, onnx_Reshape_19_outputs},
  {"", "Reshape", 21, false, 2, 2, 1, 1, onnx_Reshape_21_inputs, onnx_Reshape_14_attributes, onnx_Reshape_21_outputs},
  {"", "Reshape", 23, false, 2, 2, 1, 1, onnx_Reshape_23_inputs, onnx_Reshape_14_attributes, onnx_Reshape_23_outputs},
  {"", "Reshape", 24, false, 2, 2, 1, 1, onnx_Reshape_24_inputs, onnx_Reshape_14_attributes, onnx_Reshape_24_outputs},
  {"", "Reshape", 25, false, 2, 2, 1, 1, onnx_Reshape_25_inputs, onnx_Reshape_14_attributes, onnx_Reshape_25_outputs},
  {"", "Resize", 10, false, 2, 2, 1, 1, onnx_Resize_10_inputs, onnx_Resize_10_attributes, onnx_GridSample_16_outputs},
  {"", "Resize", 11, false, 3, 4, 1, 1, onnx_Resize_11_inputs, onnx_Resize_11_attributes, onnx_GridSample_16_outputs},
  {"", "Resize", 13, false, 1, 4, 1, 1, onnx_Resize_13_inputs, onnx_Resize_11_attributes, onnx_GridSample_22_outputs},
  {"", "Resize", 18, false, 1, 4, 1, 1, onnx_Resize_13_inputs, onnx_Resize_18_attributes, onnx_GridSample_22_outputs},
  {"", "Resize", 19, false, 1, 4, 1, 1, onnx_Resize_13_inputs, onnx_Resize_18_attributes, onnx_GridSample_22_outputs},
  {"", "ReverseSequence", 10, false, 2, 2, 1, 1, onnx_ReverseSequence_10_inputs, onnx_ReverseSequence_10_attributes, onnx_GridSample_16_outputs},
  {"", "ReverseSequence", 28, false, 2, 2, 1, 1, onnx_ReverseSequence_28_inputs, onnx_ReverseSequence_10_attributes, onnx_GridSample_22_outputs},
  {"", "RoiAlign", 10, false, 3, 3, 1, 1, onnx_RoiAlign_10_inputs, onnx_RoiAlign_10_attributes, onnx_Abs_1_outputs},
  {"", "RoiAlign", 16, false, 3, 3, 1, 1, onnx_RoiAlign_10_inputs, onnx_RoiAlign_16_attributes, onnx_Abs_1_outputs},
  {"", "RoiAlign", 22, false, 3, 3, 1, 1, onnx_RoiAlign_22_inputs, onnx_RoiAlign_16_attributes, onnx_Affine_1_outputs},
  {"", "RotaryEmbedding", 23, false, 3, 4, 1, 1, onnx_RotaryEmbedding_23_inputs, onnx_RotaryEmbedding_23_attributes, onnx_RotaryEmbedding_23_outputs},
  {"", "Round", 11, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Round", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "STFT", 17, false, 2, 4, 1, 1, onnx_STFT_17_inputs, onnx_STFT_17_attributes, onnx_Acos_22_outputs},
  {"", "Scale", 1, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Scale_1_attributes, onnx_Acos_22_outputs},
  {"", "Scale", 10, true, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Scale_1_attributes, onnx_Acos_22_outputs},
  {"", "ScaledTanh", 1, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_ParametricSoftplus_1_attributes, onnx_Acos_22_outputs},
  {"", "ScaledTanh", 10, true, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_ParametricSoftplus_1_attributes, onnx_Acos_22_outputs},
  {"", "Scan", 8, false, 2, 2147483647, 1, 2147483647, onnx_Scan_8_inputs, onnx_Scan_8_attributes, onnx_Scan_8_outputs},
  {"", "Scan", 9, false, 1, 2147483647, 1, 2147483647, onnx_Scan_9_inputs, onnx_Scan_9_attributes, onnx_Scan_8_outputs},
  {"", "Scan", 11, false, 1, 2147483647, 1, 2147483647, onnx_Scan_9_inputs, onnx_Scan_9_attributes, onnx_Scan_8_outputs},
  {"", "Scan", 16, false, 1, 2147483647, 1, 2147483647, onnx_Scan_16_inputs, onnx_Scan_9_attributes, onnx_Scan_16_outputs},
  {"", "Scan", 19, false, 1, 2147483647, 1, 2147483647, onnx_Scan_19_inputs, onnx_Scan_9_attributes, onnx_Scan_19_outputs},
  {"", "Scan", 21, false, 1, 2147483647, 1, 2147483647, onnx_Scan_21_inputs, onnx_Scan_9_attributes, onnx_Scan_21_outputs},
  {"", "Scan", 23, false, 1, 2147483647, 1, 2147483647, onnx_Scan_23_inputs, onnx_Scan_9_attributes, onnx_Scan_23_outputs},
  {"", "Scan", 24, false, 1, 2147483647, 1, 2147483647, onnx_Scan_24_inputs, onnx_Scan_9_attributes, onnx_Scan_24_outputs},
  {"", "Scan", 25, false, 1, 2147483647, 1, 2147483647, onnx_Scan_25_inputs, onnx_Scan_9_attributes, onnx_Scan_25_outputs},
  {"", "Scatter", 9, false, 3, 3, 1, 1, onnx_Scatter_9_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "Scatter", 11, true, 3, 3, 1, 1, onnx_Scatter_9_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "ScatterElements", 11, false, 3, 3, 1, 1, onnx_Scatter_9_inputs, onnx_Gather_1_attributes, onnx_Compress_9_outputs},
  {"", "ScatterElements", 13, false, 3, 3, 1, 1, onnx_ScatterElements_13_inputs, onnx_Gather_1_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterElements", 16, false, 3, 3, 1, 1, onnx_ScatterElements_13_inputs, onnx_ScatterElements_16_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterElements", 18, false, 3, 3, 1, 1, onnx_ScatterElements_13_inputs, onnx_ScatterElements_16_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterElements", 29, false, 3, 3, 1, 1, onnx_ScatterElements_13_inputs, onnx_ScatterElements_16_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterND", 11, false, 3, 3, 1, 1, onnx_ScatterND_11_inputs, {}, onnx_Compress_9_outputs},
  {"", "ScatterND", 13, false, 3, 3, 1, 1, onnx_ScatterND_13_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "ScatterND", 16, false, 3, 3, 1, 1, onnx_ScatterND_13_inputs, onnx_ScatterND_16_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterND", 18, false, 3, 3, 1, 1, onnx_ScatterND_13_inputs, onnx_ScatterND_16_attributes, onnx_Col2Im_18_outputs},
  {"", "ScatterND", 29, false, 3, 3, 1, 1, onnx_ScatterElements_13_inputs, onnx_ScatterND_16_attributes, onnx_Col2Im_18_outputs},
  {"", "Selu", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Selu_1_attributes, onnx_Abs_1_outputs},
  {"", "Selu", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Selu_6_attributes, onnx_Abs_1_outputs},
  {"", "Selu", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Selu_6_attributes, onnx_Affine_1_outputs},
  {"", "SequenceAt", 11, false, 2, 2, 1, 1, onnx_SequenceAt_11_inputs, {}, onnx_SequenceAt_11_outputs},
  {"", "SequenceConstruct", 11, false, 1, 2147483647, 1, 1, onnx_Concat_4_inputs, {}, onnx_SequenceConstruct_11_outputs},
  {"", "SequenceEmpty", 11, false, 0, 0, 1, 1, {}, onnx_SequenceEmpty_11_attributes, onnx_SequenceEmpty_11_outputs},
  {"", "SequenceErase", 11, false, 1, 2, 1, 1, onnx_SequenceErase_11_inputs, {}, onnx_SequenceErase_11_outputs},
  {"", "SequenceInsert", 11, false, 2, 3, 1, 1, onnx_SequenceInsert_11_inputs, {}, onnx_SequenceErase_11_outputs},
  {"", "SequenceLength", 11, false, 1, 1, 1, 1, onnx_ConcatFromSequence_11_inputs, {}, onnx_SequenceLength_11_outputs},
  {"", "SequenceMap", 17, false, 1, 2147483647, 1, 2147483647, onnx_SequenceMap_17_inputs, onnx_Loop_1_attributes, onnx_SequenceMap_17_outputs},
  {"", "Shape", 1, false, 1, 1, 1, 1, onnx_Shape_1_inputs, {}, onnx_Shape_1_outputs},
  {"", "Shape", 13, false, 1, 1, 1, 1, onnx_Shape_13_inputs, {}, onnx_Shape_1_outputs},
  {"", "Shape", 15, false, 1, 1, 1, 1, onnx_Shape_13_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shape", 19, false, 1, 1, 1, 1, onnx_Shape_19_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shape", 21, false, 1, 1, 1, 1, onnx_Shape_21_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shape", 23, false, 1, 1, 1, 1, onnx_Shape_23_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shape", 24, false, 1, 1, 1, 1, onnx_Shape_24_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shape", 25, false, 1, 1, 1, 1, onnx_Shape_25_inputs, onnx_Shape_15_attributes, onnx_Shape_1_outputs},
  {"", "Shrink", 9, false, 1, 1, 1, 1, onnx_Erf_9_inputs, onnx_Shrink_9_attributes, onnx_Clip_12_outputs},
  {"", "Sigmoid", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Sigmoid", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Sigmoid", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Sign", 9, false, 1, 1, 1, 1, onnx_Erf_9_inputs, {}, onnx_Clip_12_outputs},
  {"", "Sign", 13, false, 1, 1, 1, 1, onnx_Sign_13_inputs, {}, onnx_Clip_13_outputs},
  {"", "SimplifiedLayerNormalization", 1, false, 2, 2, 1, 2, onnx_RMSNormalization_23_inputs, onnx_LayerNormalization_1_attributes, onnx_SimplifiedLayerNormalization_1_outputs},
  {"", "Sin", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Sin", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Sinh", 9, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Sinh", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Size", 1, false, 1, 1, 1, 1, onnx_Shape_1_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 13, false, 1, 1, 1, 1, onnx_Shape_13_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 19, false, 1, 1, 1, 1, onnx_Shape_19_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 21, false, 1, 1, 1, 1, onnx_Shape_21_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 23, false, 1, 1, 1, 1, onnx_Shape_23_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 24, false, 1, 1, 1, 1, onnx_Shape_24_inputs, {}, onnx_Size_1_outputs},
  {"", "Size", 25, false, 1, 1, 1, 1, onnx_Shape_25_inputs, {}, onnx_Size_1_outputs},
  {"", "Slice", 1, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_Slice_1_attributes, onnx_Compress_9_outputs},
  {"", "Slice", 10, false, 3, 5, 1, 1, onnx_Slice_10_inputs, {}, onnx_Compress_9_outputs},
  {"", "Slice", 11, false, 3, 5, 1, 1, onnx_Slice_10_inputs, {}, onnx_Compress_9_outputs},
  {"", "Slice", 13, false, 3, 5, 1, 1, onnx_Slice_13_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "Softmax", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "Softmax", 11, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_DequantizeLinear_13_attributes, onnx_Acos_7_outputs},
  {"", "Softmax", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, onnx_Hardmax_13_attributes, onnx_Acos_22_outputs},
  {"", "SoftmaxCrossEntropyLoss", 12, false, 2, 3, 1, 2, onnx_SoftmaxCrossEntropyLoss_12_inputs, onnx_NegativeLogLikelihoodLoss_12_attributes, onnx_SoftmaxCrossEntropyLoss_12_outputs},
  {"", "SoftmaxCrossEntropyLoss", 13, false, 2, 3, 1, 2, onnx_SoftmaxCrossEntropyLoss_13_inputs, onnx_NegativeLogLikelihoodLoss_12_attributes, onnx_SoftmaxCrossEntropyLoss_13_outputs},
  {"", "Softplus", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Softplus", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Softsign", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Softsign", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "SpaceToDepth", 1, false, 1, 1, 1, 1, onnx_DepthToSpace_1_inputs, onnx_DepthToSpace_1_attributes, onnx_Compress_9_outputs},
  {"", "SpaceToDepth", 13, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, onnx_DepthToSpace_1_attributes, onnx_Col2Im_18_outputs},
  {"", "SpaceToDepth", 28, false, 1, 1, 1, 1, onnx_DepthToSpace_13_inputs, onnx_DepthToSpace_11_attributes, onnx_Col2Im_18_outputs},
  {"", "Split", 1, false, 1, 2, 1, 2147483647, onnx_Split_1_inputs, onnx_Split_1_attributes, onnx_Split_1_outputs},
  {"", "Split", 2, false, 1, 1, 1, 2147483647, onnx_DepthToSpace_1_inputs, onnx_Split_2_attributes, onnx_Split_2_outputs},
  {"", "Split", 11, false, 1, 1, 1, 2147483647, onnx_DepthToSpace_1_inputs, onnx_Split_2_attributes, onnx_Split_2_outputs},
  {"", "Split", 13, false, 1, 2, 1, 2147483647, onnx_Split_13_inputs, onnx_Gather_1_attributes, onnx_Split_13_outputs},
  {"", "Split", 18, false, 1, 2, 1, 2147483647, onnx_Split_13_inputs, onnx_Split_18_attributes, onnx_Split_13_outputs},
  {"", "SplitToSequence", 11, false, 1, 2, 1, 1, onnx_SplitToSequence_11_inputs, onnx_ArgMax_1_attributes, onnx_SequenceConstruct_11_outputs},
  {"", "SplitToSequence", 24, false, 1, 2, 1, 1, onnx_SplitToSequence_24_inputs, onnx_ArgMax_1_attributes, onnx_SplitToSequence_24_outputs},
  {"", "Sqrt", 1, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Abs_1_attributes, onnx_Abs_1_outputs},
  {"", "Sqrt", 6, false, 1, 1, 1, 1, onnx_Abs_1_inputs, {}, onnx_Abs_1_outputs},
  {"", "Sqrt", 13, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"", "Squeeze", 1, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_CenterCropPad_18_attributes, onnx_Squeeze_1_outputs},
  {"", "Squeeze", 11, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_CenterCropPad_18_attributes, onnx_Squeeze_1_outputs},
  {"", "Squeeze", 13, false, 1, 2, 1, 1, onnx_Squeeze_13_inputs, {}, onnx_Squeeze_13_outputs},
  {"", "Squeeze", 21, false, 1, 2, 1, 1, onnx_Squeeze_21_inputs, {}, onnx_Squeeze_21_outputs},
  {"", "Squeeze", 23, false, 1, 2, 1, 1, onnx_Squeeze_23_inputs, {}, onnx_Squeeze_23_outputs},
  {"", "Squeeze", 24, false, 1, 2, 1, 1, onnx_Squeeze_24_inputs, {}, onnx_Squeeze_24_outputs},
  {"", "Squeeze", 25, false, 1, 2, 1, 1, onnx_Squeeze_25_inputs, {}, onnx_Squeeze_25_outputs},
  {"", "StringConcat", 20, false, 2, 2, 1, 1, onnx_StringConcat_20_inputs, {}, onnx_StringConcat_20_outputs},
  {"", "StringNormalizer", 10, false, 1, 1, 1, 1, onnx_StringNormalizer_10_inputs, onnx_StringNormalizer_10_attributes, onnx_StringNormalizer_10_outputs},
  {"", "StringSplit", 20, false, 1, 1, 2, 2, onnx_RegexFullMatch_20_inputs, onnx_StringSplit_20_attributes, onnx_StringSplit_20_outputs},
  {"", "Sub", 1, false, 2, 2, 1, 1, onnx_Add_1_inputs, onnx_Add_1_attributes, onnx_Add_1_outputs},
  {"", "Sub", 6, false, 2, 2, 1, 1, onnx_Add_6_inputs, onnx_Add_6_attributes, onnx_Add_6_outputs},
  {"", "Sub", 7, false, 2, 2, 1, 1, onnx_Add_6_inputs, {}, onnx_Add_6_outputs},
  {"", "Sub", 13, false, 2, 2, 1, 1, onnx_Add_13_inputs, {}, onnx_Add_13_outputs},
  {"", "Sub", 14, false, 2, 2, 1, 1, onnx_Add_14_inputs, {}, onnx_Add_14_outputs},
  {"", "Sum", 1, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, onnx_Abs_1_attributes, onnx_Sum_1_outputs},
  {"", "Sum", 6, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Sum_1_outputs},
  {"", "Sum", 8, false, 1, 2147483647, 1, 1, onnx_Max_1_inputs, {}, onnx_Sum_1_outputs},
  {"", "Sum", 13, false, 1, 2147483647, 1, 1, onnx_Mean_13_inputs, {}, onnx_Sum_13_outputs},
  {"", "SwiGLU", 28, false, 2, 2, 1, 1, onnx_GeGLU_29_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "Swish", 24, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "Tan", 7, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Tan", 22, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "Tanh", 1, false, 1, 1, 1, 1, onnx_Acos_7_inputs, onnx_Abs_1_attributes, onnx_Acos_7_outputs},
  {"", "Tanh", 6, false, 1, 1, 1, 1, onnx_Acos_7_inputs, {}, onnx_Acos_7_outputs},
  {"", "Tanh", 13, false, 1, 1, 1, 1, onnx_Acos_22_inputs, {}, onnx_Acos_22_outputs},
  {"", "TensorScatter", 24, false, 2, 3, 1, 1, onnx_TensorScatter_24_inputs, onnx_TensorScatter_24_attributes, onnx_TensorScatter_24_outputs},
  {"", "TfIdfVectorizer", 9, false, 1, 1, 1, 1, onnx_TfIdfVectorizer_9_inputs, onnx_TfIdfVectorizer_9_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"", "ThresholdedRelu", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "ThresholdedRelu", 10, false, 1, 1, 1, 1, onnx_Abs_1_inputs, onnx_Celu_12_attributes, onnx_Abs_1_outputs},
  {"", "ThresholdedRelu", 22, false, 1, 1, 1, 1, onnx_Affine_1_inputs, onnx_Celu_12_attributes, onnx_Affine_1_outputs},
  {"", "Tile", 1, false, 3, 3, 1, 1, onnx_Tile_1_inputs, {}, onnx_Acos_7_outputs},
  {"", "Tile", 6, false, 2, 2, 1, 1, onnx_Tile_6_inputs, {}, onnx_Compress_9_outputs},
  {"", "Tile", 13, false, 2, 2, 1, 1, onnx_Tile_13_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "TopK", 1, false, 1, 1, 2, 2, onnx_Abs_1_inputs, onnx_TopK_1_attributes, onnx_TopK_1_outputs},
  {"", "TopK", 10, false, 2, 2, 2, 2, onnx_TopK_10_inputs, onnx_Hardmax_13_attributes, onnx_TopK_1_outputs},
  {"", "TopK", 11, false, 2, 2, 2, 2, onnx_TopK_11_inputs, onnx_TopK_11_attributes, onnx_TopK_11_outputs},
  {"", "TopK", 24, false, 2, 2, 2, 2, onnx_TopK_24_inputs, onnx_TopK_11_attributes, onnx_TopK_24_outputs},
  {"", "Transpose", 1, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_Transpose_1_attributes, onnx_Transpose_1_outputs},
  {"", "Transpose", 13, false, 1, 1, 1, 1, onnx_Transpose_13_inputs, onnx_Transpose_1_attributes, onnx_Transpose_13_outputs},
  {"", "Transpose", 21, false, 1, 1, 1, 1, onnx_Transpose_21_inputs, onnx_Transpose_1_attributes, onnx_Transpose_21_outputs},
  {"", "Transpose", 23, false, 1, 1, 1, 1, onnx_Transpose_23_inputs, onnx_Transpose_1_attributes, onnx_Transpose_23_outputs},
  {"", "Transpose", 24, false, 1, 1, 1, 1, onnx_Transpose_24_inputs, onnx_Transpose_1_attributes, onnx_Transpose_24_outputs},
  {"", "Transpose", 25, false, 1, 1, 1, 1, onnx_Transpose_25_inputs, onnx_Transpose_1_attributes, onnx_Transpose_25_outputs},
  {"", "Trilu", 14, false, 1, 2, 1, 1, onnx_Trilu_14_inputs, onnx_Trilu_14_attributes, onnx_Col2Im_18_outputs},
  {"", "Unique", 11, false, 1, 1, 1, 4, onnx_Unique_11_inputs, onnx_Unique_11_attributes, onnx_Unique_11_outputs},
  {"", "Unique", 28, false, 1, 1, 1, 4, onnx_Unique_28_inputs, onnx_Unique_11_attributes, onnx_Unique_28_outputs},
  {"", "Unpack", 29, false, 2, 2, 1, 1, onnx_Unpack_29_inputs, onnx_Unpack_29_attributes, onnx_Unpack_29_outputs},
  {"", "Unsqueeze", 1, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_Unsqueeze_1_attributes, onnx_Unsqueeze_1_outputs},
  {"", "Unsqueeze", 11, false, 1, 1, 1, 1, onnx_Slice_1_inputs, onnx_Unsqueeze_1_attributes, onnx_Unsqueeze_1_outputs},
  {"", "Unsqueeze", 13, false, 2, 2, 1, 1, onnx_Unsqueeze_13_inputs, {}, onnx_Unsqueeze_13_outputs},
  {"", "Unsqueeze", 21, false, 2, 2, 1, 1, onnx_Unsqueeze_21_inputs, {}, onnx_Unsqueeze_21_outputs},
  {"", "Unsqueeze", 23, false, 2, 2, 1, 1, onnx_Unsqueeze_23_inputs, {}, onnx_Unsqueeze_23_outputs},
  {"", "Unsqueeze", 24, false, 2, 2, 1, 1, onnx_Unsqueeze_24_inputs, {}, onnx_Unsqueeze_24_outputs},
  {"", "Unsqueeze", 25, false, 2, 2, 1, 1, onnx_Unsqueeze_25_inputs, {}, onnx_Unsqueeze_25_outputs},
  {"", "Upsample", 1, false, 1, 1, 1, 1, onnx_Upsample_1_inputs, onnx_Upsample_1_attributes, onnx_Upsample_1_outputs},
  {"", "Upsample", 7, false, 1, 1, 1, 1, onnx_Unique_11_inputs, onnx_Upsample_7_attributes, onnx_GridSample_16_outputs},
  {"", "Upsample", 9, false, 2, 2, 1, 1, onnx_Resize_10_inputs, onnx_Resize_10_attributes, onnx_GridSample_16_outputs},
  {"", "Upsample", 10, true, 2, 2, 1, 1, onnx_Resize_10_inputs, onnx_Resize_10_attributes, onnx_GridSample_16_outputs},
  {"", "Where", 9, false, 3, 3, 1, 1, onnx_Where_9_inputs, {}, onnx_Compress_9_outputs},
  {"", "Where", 16, false, 3, 3, 1, 1, onnx_Where_16_inputs, {}, onnx_Col2Im_18_outputs},
  {"", "Xor", 1, false, 2, 2, 1, 1, onnx_And_1_inputs, onnx_Add_6_attributes, onnx_And_1_outputs},
  {"", "Xor", 7, false, 2, 2, 1, 1, onnx_And_1_inputs, {}, onnx_And_1_outputs},
  {"ai.onnx.ml", "ArrayFeatureExtractor", 1, false, 2, 2, 1, 1, ml_ArrayFeatureExtractor_1_inputs, {}, ml_ArrayFeatureExtractor_1_outputs},
  {"ai.onnx.ml", "Binarizer", 1, false, 1, 1, 1, 1, ml_Binarizer_1_inputs, ml_Binarizer_1_attributes, ml_Binarizer_1_outputs},
  {"ai.onnx.ml", "CastMap", 1, false, 1, 1, 1, 1, ml_CastMap_1_inputs, ml_CastMap_1_attributes, ml_CastMap_1_outputs},
  {"ai.onnx.ml", "CategoryMapper", 1, false, 1, 1, 1, 1, ml_CategoryMapper_1_inputs, ml_CategoryMapper_1_attributes, ml_CategoryMapper_1_outputs},
  {"ai.onnx.ml", "DictVectorizer", 1, false, 1, 1, 1, 1, ml_DictVectorizer_1_inputs, ml_DictVectorizer_1_attributes, ml_DictVectorizer_1_outputs},
  {"ai.onnx.ml", "FeatureVectorizer", 1, false, 1, 2147483647, 1, 1, ml_Binarizer_1_inputs, ml_FeatureVectorizer_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "Imputer", 1, false, 1, 1, 1, 1, ml_Binarizer_1_inputs, ml_Imputer_1_attributes, ml_Binarizer_1_outputs},
  {"ai.onnx.ml", "LabelEncoder", 1, false, 1, 1, 1, 1, ml_CategoryMapper_1_inputs, ml_LabelEncoder_1_attributes, ml_CategoryMapper_1_outputs},
  {"ai.onnx.ml", "LabelEncoder", 2, false, 1, 1, 1, 1, ml_LabelEncoder_2_inputs, ml_LabelEncoder_2_attributes, ml_CastMap_1_outputs},
  {"ai.onnx.ml", "LabelEncoder", 4, false, 1, 1, 1, 1, ml_LabelEncoder_4_inputs, ml_LabelEncoder_4_attributes, ml_LabelEncoder_4_outputs},
  {"ai.onnx.ml", "LinearClassifier", 1, false, 1, 1, 2, 2, ml_LinearClassifier_1_inputs, ml_LinearClassifier_1_attributes, ml_LinearClassifier_1_outputs},
  {"ai.onnx.ml", "LinearRegressor", 1, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_LinearRegressor_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "Normalizer", 1, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_Normalizer_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "OneHotEncoder", 1, false, 1, 1, 1, 1, ml_OneHotEncoder_1_inputs, ml_OneHotEncoder_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "SVMClassifier", 1, false, 1, 1, 2, 2, ml_LinearClassifier_1_inputs, ml_SVMClassifier_1_attributes, ml_LinearClassifier_1_outputs},
  {"ai.onnx.ml", "SVMRegressor", 1, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_SVMRegressor_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "Scaler", 1, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_Scaler_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "TreeEnsemble", 5, false, 1, 1, 1, 1, onnx_Abs_1_inputs, ml_TreeEnsemble_5_attributes, onnx_Abs_1_outputs},
  {"ai.onnx.ml", "TreeEnsembleClassifier", 1, false, 1, 1, 2, 2, ml_LinearClassifier_1_inputs, ml_TreeEnsembleClassifier_1_attributes, ml_LinearClassifier_1_outputs},
  {"ai.onnx.ml", "TreeEnsembleClassifier", 3, false, 1, 1, 2, 2, ml_LinearClassifier_1_inputs, ml_TreeEnsembleClassifier_3_attributes, ml_LinearClassifier_1_outputs},
  {"ai.onnx.ml", "TreeEnsembleClassifier", 5, true, 1, 1, 2, 2, ml_LinearClassifier_1_inputs, ml_TreeEnsembleClassifier_3_attributes, ml_LinearClassifier_1_outputs},
  {"ai.onnx.ml", "TreeEnsembleRegressor", 1, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_TreeEnsembleRegressor_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "TreeEnsembleRegressor", 3, false, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_TreeEnsembleRegressor_3_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "TreeEnsembleRegressor", 5, true, 1, 1, 1, 1, ml_LinearClassifier_1_inputs, ml_TreeEnsembleRegressor_3_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"ai.onnx.ml", "ZipMap", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, ml_ZipMap_1_attributes, ml_ZipMap_1_outputs},
  {"ai.onnx.preview", "FlexAttention", 1, false, 3, 3, 1, 1, preview_FlexAttention_1_inputs, preview_FlexAttention_1_attributes, onnx_Affine_1_outputs},
  {"ai.onnx.preview.training", "Adagrad", 1, false, 3, 2147483647, 1, 2147483647, training_Adagrad_1_inputs, training_Adagrad_1_attributes, training_Adagrad_1_outputs},
  {"ai.onnx.preview.training", "Adam", 1, false, 3, 2147483647, 1, 2147483647, training_Adagrad_1_inputs, training_Adam_1_attributes, training_Adagrad_1_outputs},
  {"ai.onnx.preview.training", "Gradient", 1, false, 1, 2147483647, 1, 2147483647, training_Gradient_1_inputs, training_Gradient_1_attributes, training_Gradient_1_outputs},
  {"ai.onnx.preview.training", "Momentum", 1, false, 3, 2147483647, 1, 2147483647, training_Adagrad_1_inputs, training_Momentum_1_attributes, training_Adagrad_1_outputs},
  {"com.microsoft", "Attention", 1, false, 2, 7, 1, 2, microsoft_Attention_1_inputs, microsoft_Attention_1_attributes, microsoft_Attention_1_outputs},
  {"com.microsoft", "BeamSearch", 1, false, 5, 12, 1, 3, microsoft_BeamSearch_1_inputs, microsoft_BeamSearch_1_attributes, microsoft_BeamSearch_1_outputs},
  {"com.microsoft", "BiasAdd", 1, false, 3, 3, 1, 1, microsoft_BiasAdd_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "BiasGelu", 1, false, 2, 2, 1, 1, onnx_GeGLU_29_inputs, {}, microsoft_BiasGelu_1_outputs},
  {"com.microsoft", "BiasSplitGelu", 1, false, 2, 2, 1, 1, microsoft_BiasSplitGelu_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "CDist", 1, false, 2, 2, 1, 1, microsoft_CDist_1_inputs, microsoft_CDist_1_attributes, microsoft_CDist_1_outputs},
  {"com.microsoft", "CausalConvWithState", 1, false, 2, 4, 2, 3, microsoft_CausalConvWithState_1_inputs, microsoft_CausalConvWithState_1_attributes, microsoft_CausalConvWithState_1_outputs},
  {"com.microsoft", "CropAndResize", 1, false, 4, 4, 1, 1, microsoft_CropAndResize_1_inputs, microsoft_CropAndResize_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "DecoderMaskedMultiHeadAttention", 1, false, 1, 11, 1, 4, microsoft_DecoderMaskedMultiHeadAttention_1_inputs, microsoft_DecoderMaskedMultiHeadAttention_1_attributes, microsoft_DecoderMaskedMultiHeadAttention_1_outputs},
  {"com.microsoft", "DecoderMaskedSelfAttention", 1, false, 7, 9, 2, 2, microsoft_DecoderMaskedSelfAttention_1_inputs, microsoft_DecoderMaskedSelfAttention_1_attributes, microsoft_DecoderMaskedSelfAttention_1_outputs},
  {"com.microsoft", "DequantizeLinear", 1, false, 2, 3, 1, 1, microsoft_DequantizeLinear_1_inputs, onnx_Compress_9_attributes, microsoft_DequantizeLinear_1_outputs},
  {"com.microsoft", "DequantizeWithOrder", 1, false, 2, 2, 1, 1, microsoft_DequantizeWithOrder_1_inputs, microsoft_DequantizeWithOrder_1_attributes, onnx_RandomNormal_22_outputs},
  {"com.microsoft", "DynamicQuantizeLSTM", 1, false, 12, 12, 0, 3, microsoft_DynamicQuantizeLSTM_1_inputs, onnx_LSTM_7_attributes, microsoft_DynamicQuantizeLSTM_1_outputs},
  {"com.microsoft", "DynamicQuantizeMatMul", 1, false, 3, 5, 1, 1, microsoft_DynamicQuantizeMatMul_1_inputs, {}, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft", "DynamicTimeWarping", 1, false, 1, 1, 1, 1, microsoft_DynamicTimeWarping_1_inputs, {}, microsoft_DynamicTimeWarping_1_outputs},
  {"com.microsoft", "EPContext", 1, false, 1, 2147483647, 1, 2147483647, microsoft_EPContext_1_inputs, microsoft_EPContext_1_attributes, microsoft_EPContext_1_outputs},
  {"com.microsoft", "EmbedLayerNormalization", 1, false, 7, 9, 1, 3, microsoft_EmbedLayerNormalization_1_inputs, microsoft_EmbedLayerNormalization_1_attributes, microsoft_EmbedLayerNormalization_1_outputs},
  {"com.microsoft", "ExpandDims", 1, false, 2, 2, 1, 1, microsoft_ExpandDims_1_inputs, {}, onnx_MemcpyFromHost_1_outputs},
  {"com.microsoft", "FastGelu", 1, false, 1, 2, 1, 1, microsoft_FastGelu_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "FusedConv", 1, false, 2, 4, 1, 1, microsoft_FusedConv_1_inputs, microsoft_FusedConv_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "FusedGemm", 1, false, 2, 3, 1, 1, onnx_Gemm_13_inputs, microsoft_FusedGemm_1_attributes, onnx_Gemm_13_outputs},
  {"com.microsoft", "FusedMatMul", 1, false, 2, 2, 1, 1, onnx_GeGLU_29_inputs, microsoft_FusedMatMul_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "GatedAdd", 1, false, 3, 4, 1, 1, microsoft_GatedAdd_1_inputs, {}, onnx_Acos_22_outputs},
  {"com.microsoft", "GatedDeltaNet", 1, false, 1, 11, 1, 3, microsoft_GatedDeltaNet_1_inputs, microsoft_GatedDeltaNet_1_attributes, microsoft_GatedDeltaNet_1_outputs},
  {"com.microsoft", "GatedRMSNorm", 1, false, 3, 3, 1, 1, microsoft_GatedRMSNorm_1_inputs, microsoft_GatedRMSNorm_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "GatedRelativePositionBias", 1, false, 6, 7, 1, 1, microsoft_GatedRelativePositionBias_1_inputs, microsoft_GatedRelativePositionBias_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "GatherBlockQuantized", 1, false, 3, 4, 1, 1, microsoft_GatherBlockQuantized_1_inputs, microsoft_GatherBlockQuantized_1_attributes, microsoft_GatherBlockQuantized_1_outputs},
  {"com.microsoft", "GatherND", 1, false, 2, 2, 1, 1, microsoft_GatherND_1_inputs, {}, onnx_DynamicSlice_1_outputs},
  {"com.microsoft", "Gelu", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "GemmFastGelu", 1, false, 2, 3, 1, 1, microsoft_GemmFastGelu_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "GreedySearch", 1, false, 2, 7, 1, 1, microsoft_GreedySearch_1_inputs, microsoft_GreedySearch_1_attributes, microsoft_GreedySearch_1_outputs},
  {"com.microsoft", "GridSample", 1, false, 2, 2, 1, 1, microsoft_GridSample_1_inputs, onnx_GridSample_16_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "GroupNorm", 1, false, 3, 3, 1, 1, microsoft_GroupNorm_1_inputs, microsoft_GroupNorm_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "GroupQueryAttention", 1, false, 7, 17, 1, 4, microsoft_GroupQueryAttention_1_inputs, microsoft_GroupQueryAttention_1_attributes, microsoft_GroupQueryAttention_1_outputs},
  {"com.microsoft", "Inverse", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, {}, onnx_Affine_1_outputs},
  {"com.microsoft", "LinearAttention", 1, false, 3, 6, 2, 2, microsoft_LinearAttention_1_inputs, microsoft_LinearAttention_1_attributes, microsoft_LinearAttention_1_outputs},
  {"com.microsoft", "LinearAttentionGate", 1, false, 3, 4, 1, 2, microsoft_LinearAttentionGate_1_inputs, {}, microsoft_LinearAttentionGate_1_outputs},
  {"com.microsoft", "MatMulBlockQuantizedFp4Weight", 1, false, 4, 6, 1, 1, microsoft_MatMulBlockQuantizedFp4Weight_1_inputs, microsoft_MatMulBlockQuantizedFp4Weight_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "MatMulBlockQuantizedFp8Weight", 1, false, 3, 5, 1, 1, microsoft_MatMulBlockQuantizedFp8Weight_1_inputs, microsoft_MatMulBlockQuantizedFp8Weight_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "MatMulBnb4", 1, false, 3, 3, 1, 1, microsoft_MatMulBnb4_1_inputs, microsoft_MatMulBnb4_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "MatMulInteger16", 1, false, 2, 2, 1, 1, microsoft_MatMulInteger16_1_inputs, {}, microsoft_MatMulInteger16_1_outputs},
  {"com.microsoft", "MatMulIntegerToFloat", 1, false, 4, 7, 1, 1, microsoft_MatMulIntegerToFloat_1_inputs, {}, microsoft_MatMulIntegerToFloat_1_outputs},
  {"com.microsoft", "MatMulNBits", 1, false, 3, 6, 1, 1, microsoft_MatMulNBits_1_inputs, microsoft_MatMulNBits_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "MoE", 1, false, 5, 8, 1, 1, microsoft_MoE_1_inputs, microsoft_MoE_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "MultiHeadAttention", 1, false, 1, 10, 1, 4, microsoft_MultiHeadAttention_1_inputs, microsoft_MultiHeadAttention_1_attributes, microsoft_DecoderMaskedMultiHeadAttention_1_outputs},
  {"com.microsoft", "NhwcConv", 1, false, 2, 3, 1, 1, onnx_Conv_22_inputs, onnx_Conv_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "NhwcFusedConv", 1, false, 2, 4, 1, 1, microsoft_FusedConv_1_inputs, microsoft_FusedConv_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "NhwcMaxPool", 1, false, 1, 1, 1, 1, microsoft_NhwcMaxPool_1_inputs, microsoft_NhwcMaxPool_1_attributes, onnx_QuantizeLinear_10_outputs},
  {"com.microsoft", "PackedAttention", 1, false, 5, 6, 1, 1, microsoft_PackedAttention_1_inputs, microsoft_PackedAttention_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "PackedMultiHeadAttention", 1, false, 6, 7, 1, 1, microsoft_PackedMultiHeadAttention_1_inputs, microsoft_PackedMultiHeadAttention_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "Pad", 1, false, 2, 3, 1, 1, microsoft_Pad_1_inputs, onnx_Pad_11_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "PagedAttention", 1, false, 8, 17, 1, 3, microsoft_PagedAttention_1_inputs, microsoft_PagedAttention_1_attributes, microsoft_PagedAttention_1_outputs},
  {"com.microsoft", "QAttention", 1, false, 5, 9, 1, 2, microsoft_QAttention_1_inputs, microsoft_QAttention_1_attributes, microsoft_QAttention_1_outputs},
  {"com.microsoft", "QEmbedLayerNormalization", 1, false, 18, 18, 2, 2, microsoft_QEmbedLayerNormalization_1_inputs, microsoft_QEmbedLayerNormalization_1_attributes, microsoft_QEmbedLayerNormalization_1_outputs},
  {"com.microsoft", "QGemm", 1, false, 6, 9, 1, 1, microsoft_QGemm_1_inputs, microsoft_QGemm_1_attributes, microsoft_QGemm_1_outputs},
  {"com.microsoft", "QLinearAdd", 1, false, 7, 8, 1, 1, microsoft_QLinearAdd_1_inputs, {}, microsoft_QLinearAdd_1_outputs},
  {"com.microsoft", "QLinearAveragePool", 1, false, 4, 5, 1, 1, microsoft_QLinearAveragePool_1_inputs, microsoft_QLinearAveragePool_1_attributes, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearConcat", 1, false, 3, 2147483647, 1, 1, microsoft_QLinearConcat_1_inputs, onnx_Concat_4_attributes, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearConv", 1, false, 8, 9, 1, 1, microsoft_QLinearConv_1_inputs, microsoft_QLinearConv_1_attributes, microsoft_QLinearConv_1_outputs},
  {"com.microsoft", "QLinearGlobalAveragePool", 1, false, 5, 5, 1, 1, microsoft_QLinearGlobalAveragePool_1_inputs, microsoft_QLinearGlobalAveragePool_1_attributes, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearLeakyRelu", 1, false, 4, 5, 1, 1, microsoft_QLinearAveragePool_1_inputs, onnx_LeakyRelu_6_attributes, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearMul", 1, false, 7, 8, 1, 1, microsoft_QLinearAdd_1_inputs, {}, microsoft_QLinearAdd_1_outputs},
  {"com.microsoft", "QLinearReduceMean", 1, false, 4, 5, 1, 1, microsoft_QLinearAveragePool_1_inputs, microsoft_QLinearReduceMean_1_attributes, microsoft_QLinearReduceMean_1_outputs},
  {"com.microsoft", "QLinearSigmoid", 1, false, 4, 5, 1, 1, microsoft_QLinearAveragePool_1_inputs, {}, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearSoftmax", 1, false, 5, 5, 1, 1, microsoft_QLinearSoftmax_1_inputs, microsoft_QLinearSoftmax_1_attributes, microsoft_QLinearAveragePool_1_outputs},
  {"com.microsoft", "QLinearWhere", 1, false, 9, 9, 1, 1, microsoft_QLinearWhere_1_inputs, {}, microsoft_QLinearWhere_1_outputs},
  {"com.microsoft", "QMoE", 1, false, 6, 21, 1, 1, microsoft_QMoE_1_inputs, microsoft_QMoE_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "QOrderedAttention", 1, false, 17, 20, 1, 1, microsoft_QOrderedAttention_1_inputs, microsoft_QOrderedAttention_1_attributes, microsoft_QOrderedAttention_1_outputs},
  {"com.microsoft", "QOrderedGelu", 1, false, 3, 3, 1, 1, microsoft_QOrderedGelu_1_inputs, microsoft_QOrderedGelu_1_attributes, microsoft_QOrderedGelu_1_outputs},
  {"com.microsoft", "QOrderedLayerNormalization", 1, false, 5, 5, 1, 1, microsoft_QOrderedLayerNormalization_1_inputs, microsoft_QOrderedLayerNormalization_1_attributes, microsoft_QOrderedGelu_1_outputs},
  {"com.microsoft", "QOrderedMatMul", 1, false, 5, 8, 1, 1, microsoft_QOrderedMatMul_1_inputs, microsoft_QOrderedMatMul_1_attributes, microsoft_QOrderedGelu_1_outputs},
  {"com.microsoft", "QuantizeLinear", 1, false, 2, 3, 1, 1, microsoft_QuantizeLinear_1_inputs, onnx_Compress_9_attributes, microsoft_QuantizeLinear_1_outputs},
  {"com.microsoft", "QuantizeWithOrder", 1, false, 2, 2, 1, 1, microsoft_QuantizeWithOrder_1_inputs, microsoft_QuantizeWithOrder_1_attributes, microsoft_QOrderedAttention_1_outputs},
  {"com.microsoft", "QuickGelu", 1, false, 1, 1, 1, 1, onnx_Affine_1_inputs, microsoft_QuickGelu_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "Range", 1, false, 2, 3, 1, 1, microsoft_Range_1_inputs, {}, microsoft_Range_1_outputs},
  {"com.microsoft", "RelativePositionBias", 1, false, 3, 3, 1, 1, microsoft_RelativePositionBias_1_inputs, microsoft_RelativePositionBias_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "RemovePadding", 1, false, 2, 2, 4, 4, microsoft_RemovePadding_1_inputs, {}, microsoft_RemovePadding_1_outputs},
  {"com.microsoft", "RestorePadding", 1, false, 2, 2, 1, 1, microsoft_RestorePadding_1_inputs, {}, onnx_Acos_22_outputs},
  {"com.microsoft", "RotaryEmbedding", 1, false, 4, 4, 1, 1, microsoft_RotaryEmbedding_1_inputs, microsoft_RotaryEmbedding_1_attributes, onnx_Acos_22_outputs},
  {"com.microsoft", "Sampling", 1, false, 2, 9, 1, 2, microsoft_Sampling_1_inputs, microsoft_Sampling_1_attributes, microsoft_Sampling_1_outputs},
  {"com.microsoft", "SkipGroupNorm", 1, false, 4, 5, 1, 2, microsoft_SkipGroupNorm_1_inputs, microsoft_GroupNorm_1_attributes, microsoft_SkipGroupNorm_1_outputs},
  {"com.microsoft", "SkipLayerNormalization", 1, false, 3, 5, 1, 4, microsoft_SkipLayerNormalization_1_inputs, microsoft_QEmbedLayerNormalization_1_attributes, microsoft_SkipLayerNormalization_1_outputs},
  {"com.microsoft", "SkipSimplifiedLayerNormalization", 1, false, 3, 4, 1, 4, microsoft_SkipSimplifiedLayerNormalization_1_inputs, microsoft_QEmbedLayerNormalization_1_attributes, microsoft_SkipLayerNormalization_1_outputs},
  {"com.microsoft", "SparseAttention", 1, false, 9, 11, 3, 3, microsoft_SparseAttention_1_inputs, microsoft_SparseAttention_1_attributes, microsoft_SparseAttention_1_outputs},
  {"com.microsoft", "TransposeMatMul", 1, false, 2, 2, 1, 1, onnx_GeGLU_29_inputs, microsoft_QGemm_1_attributes, onnx_Affine_1_outputs},
  {"com.microsoft", "Trilu", 1, false, 1, 2, 1, 1, microsoft_Trilu_1_inputs, onnx_Trilu_14_attributes, microsoft_Trilu_1_outputs},
  {"com.microsoft", "UnfoldTensor", 1, false, 1, 1, 1, 1, microsoft_UnfoldTensor_1_inputs, microsoft_UnfoldTensor_1_attributes, onnx_DynamicSlice_1_outputs},
  {"com.microsoft", "Unique", 1, false, 1, 1, 3, 3, microsoft_Unique_1_inputs, {}, microsoft_Unique_1_outputs},
  {"com.microsoft", "VarlenCausalConvWithState", 1, false, 5, 8, 2, 3, microsoft_VarlenCausalConvWithState_1_inputs, microsoft_VarlenCausalConvWithState_1_attributes, microsoft_VarlenCausalConvWithState_1_outputs},
  {"com.microsoft", "WhisperBeamSearch", 1, false, 5, 15, 1, 5, microsoft_WhisperBeamSearch_1_inputs, microsoft_WhisperBeamSearch_1_attributes, microsoft_WhisperBeamSearch_1_outputs},
  {"com.microsoft.nchwc", "AveragePool", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, onnx_AveragePool_19_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "Conv", 1, false, 2, 4, 1, 1, nchwc_Conv_1_inputs, microsoft_FusedConv_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "GlobalAveragePool", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, {}, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "GlobalMaxPool", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, {}, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "MaxPool", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, onnx_MaxPool_10_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "ReorderInput", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, microsoft_QLinearGlobalAveragePool_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "ReorderOutput", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, nchwc_ReorderOutput_1_attributes, onnx_TfIdfVectorizer_9_outputs},
  {"com.microsoft.nchwc", "Upsample", 1, false, 1, 1, 1, 1, ml_ZipMap_1_inputs, nchwc_Upsample_1_attributes, onnx_TfIdfVectorizer_9_outputs},
};

}  // namespace table

std::span<const Signature> all_signatures() { return table::forms; }

}  // namespace strata::proto
