#include "description/layer_kinds.hpp"

#include "strata/layers/layers.hpp"

namespace strata::description {
namespace {

template <class Enum>
Strings words() {
  Strings all;
  for (const Enum each : enumerators<Enum>()) all.emplace_back(to_string(each));
  return all;
}

template <LayerKind T>
std::pair<std::string_view, Fields> name_and_fields() {
  Fields fields;
  T{}.list_fields(fields);
  return {T::kind, std::move(fields)};
}

using Words = decltype(LayerSchema::words);

template <LayerKind... Kinds>
void add(LayerSchemas& schemas, Words enums = {}) {
  enums.insert(
      {{"auto_pad", words<AutoPad>()}, {"layout", words<Layout>()}, {"weight_layout", words<Layout>()}});
  for (const auto& [name, fields] : {name_and_fields<Kinds>()...})
    schemas[std::string{name}] = {fields, enums};
}

/// Any layer can be `Quantized`, which adds the same fields to each.
void add_quantized(LayerSchemas& schemas) {
  const Fields added = name_and_fields<Quantized<Identity>>().second;
  for (auto [name, schema] : LayerSchemas{schemas}) {
    schema.fields.insert(schema.fields.end(), added.begin(), added.end());
    schema.words["result"] = words<QuantizedResult>();
    schemas["Quantized" + name] = std::move(schema);
  }
}

LayerSchemas list_schemas() {
  LayerSchemas schemas;
  add<AffineGrid, Attention, BatchNorm, BatchToSpaceNd, Binarizer, BitCast, BlockQuantizedGather, CastMap,
      CategoryMapper, CausalConvolution, CenterCropPad, Clip, Col2Im, Compress, Concat, ConcatFromSequence,
      DeformableConvolution, Dequantize, Dft, DictVectorizer, Dropout, DynamicQuantize, Einsum,
      EmbedLayerNorm, Expand, ExpandDims, EyeLike, FeatureExtractor, FeatureVectorizer, Fill, Flatten,
      FlexAttention, Gather, GatherElements, GatherNd, Gradient, GroupNorm, Identity, If, Imputer,
      LabelEncoder, LayerNorm, LocalResponseNorm, Loop, LpNorm, MakeOptional, MakeSequence, MeanVarianceNorm,
      MelWeights, MultiHeadAttention, Multinomial, NonMaxSuppression, NonZero, OneHot, OneHotEncoder, Opaque,
      OptionalHasValue, OptionalValue, PairwiseDistance, ProjectedAttention, Quantize, Range, RegexMatch,
      RelativePositionBias, Reshape, ReverseSequence, RoiPooling, RotaryEmbedding, Scaler, Scan, SequenceAt,
      SequenceErase, SequenceInsert, SequenceLength, SequenceMap, ShapeOf, SizeOf, SkipLayerNorm, Slice,
      SpaceToBatchNd, SpaceToDepth, Split, SplitToSequence, Squeeze, Stack, Stft, StringSplit, Tile, TopK,
      Transpose, TransposedConvolution, Triangle, Unique, Unpooling, Where, ZipMap>(schemas);
  add<ArgReduce>(schemas, {{"op", words<ReduceOp>()}});
  add<BiasActivation>(schemas, {{"activation", words<UnaryOp>()}});
  add<Binary>(schemas, {{"op", words<BinaryOp>()}});
  add<BlockQuantizedMatMul>(schemas, {{"weight_code", words<WeightCode>()}});
  add<Cast>(schemas, {{"round_mode", words<RoundMode>()}});
  add<Convolution, Gemm, MatMul>(schemas, {{"activation", words<Activation>()}});
  add<Cumulative>(schemas, {{"op", words<ReduceOp>()}});
  add<DepthToSpace>(schemas, {{"order", words<BlockOrder>()}});
  add<GridSample>(schemas, {{"mode", words<Interpolation>()}, {"padding", words<GridPadding>()}});
  add<GroupQueryAttention>(schemas, {{"key_quantization", words<CacheQuantization>()},
                                     {"value_quantization", words<CacheQuantization>()}});
  add<ImageDecoder>(schemas, {{"format", words<PixelFormat>()}});
  add<LinearAttention>(schemas, {{"rule", words<UpdateRule>()}});
  add<LinearModel>(schemas, {{"post_transform", words<PostTransform>()}});
  add<Loss>(schemas, {{"reduction", words<LossReduction>()}});
  add<MatrixFunction>(schemas, {{"op", words<MatrixOp>()}});
  add<MixtureOfExperts>(schemas, {{"activation", words<ExpertActivation>()}});
  add<Optimizer>(schemas, {{"method", words<OptimizerMethod>()}});
  add<Pad>(schemas, {{"mode", words<PadMode>()}});
  add<Pooling>(schemas, {{"op", words<PoolOp>()}});
  add<Random>(schemas, {{"distribution", words<Distribution>()}});
  add<Recurrent>(schemas, {{"cell", words<Cell>()}, {"direction", words<Direction>()}});
  add<Reduce>(schemas, {{"op", words<ReduceOp>()}});
  add<Resize>(schemas, {{"mode", words<Interpolation>()},
                        {"coordinates", words<CoordinateMode>()},
                        {"nearest", words<NearestMode>()},
                        {"aspect", words<AspectPolicy>()}});
  add<RoiAlign>(schemas, {{"op", words<PoolOp>()}});
  add<RowNormalizer>(schemas, {{"norm", words<RowNorm>()}});
  add<ScatterElements>(schemas, {{"reduction", words<ScatterReduction>()}});
  add<ScatterNd>(schemas, {{"reduction", words<ScatterReduction>()}});
  add<Softmax>(schemas, {{"form", words<SoftmaxForm>()}, {"over", words<SoftmaxOver>()}});
  add<StringNormalizer>(schemas, {{"change", words<CaseChange>()}});
  add<SupportVectorMachine>(schemas,
                            {{"kernel", words<SvmKernel>()}, {"post_transform", words<PostTransform>()}});
  add<Taper>(schemas, {{"form", words<TaperForm>()}});
  add<TensorScatter>(schemas, {{"mode", words<CacheMode>()}});
  add<TfIdfVectorizer>(schemas, {{"mode", words<TermWeighting>()}});
  add<TreeEnsemble>(schemas,
                    {{"aggregate", words<TreeAggregate>()}, {"post_transform", words<PostTransform>()}});
  add<TreeTables>(schemas,
                  {{"aggregate", words<TreeAggregate>()}, {"post_transform", words<PostTransform>()}});
  add<Unary>(schemas, {{"op", words<UnaryOp>()}});
  add<Variadic>(schemas, {{"op", words<VariadicOp>()}});
  add_quantized(schemas);
  return schemas;
}

}  // namespace

const LayerSchemas& built_in_schemas() {
  static const LayerSchemas schemas = list_schemas();
  return schemas;
}

}  // namespace strata::description
