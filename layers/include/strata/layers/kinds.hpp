#pragma once

#include "strata/layers/layers.hpp"

namespace strata {

template <LayerKind... Kinds>
struct KindList {
  /// Calls `visitor` with a default-constructed layer of each kind.
  static void for_each(const auto& visitor) { (visitor(Kinds{}), ...); }
};

/// Every built-in kind, in order of name. Each can be `Quantized` too.
using BuiltInKinds = KindList<
    AffineGrid, ArgReduce, Attention, BatchNorm, BatchToSpaceNd, BiasActivation, Binarizer, Binary, BitCast,
    BlockQuantizedGather, BlockQuantizedMatMul, Cast, CastMap, CategoryMapper, CausalConvolution,
    CenterCropPad, Clip, Col2Im, Compress, Concat, ConcatFromSequence, Convolution, Cumulative,
    DeformableConvolution, DepthToSpace, Dequantize, Dft, DictVectorizer, Dropout, DynamicQuantize, Einsum,
    EmbedLayerNorm, Expand, ExpandDims, EyeLike, FeatureExtractor, FeatureVectorizer, Fill, Flatten,
    FlexAttention, Gather, GatherElements, GatherNd, Gemm, Gradient, GridSample, GroupNorm,
    GroupQueryAttention, Identity, If, ImageDecoder, Imputer, LabelEncoder, LayerNorm, LinearAttention,
    LinearModel, LocalResponseNorm, Loop, Loss, LpNorm, MakeOptional, MakeSequence, MatMul, MatrixFunction,
    MeanVarianceNorm, MelWeights, MixtureOfExperts, MultiHeadAttention, Multinomial, NonMaxSuppression,
    NonZero, OneHot, OneHotEncoder, Opaque, Optimizer, OptionalHasValue, OptionalValue, Pad, PairwiseDistance,
    Pooling, ProjectedAttention, Quantize, Random, Range, Recurrent, Reduce, RegexMatch, RelativePositionBias,
    Reshape, Resize, ReverseSequence, RoiAlign, RoiPooling, RotaryEmbedding, RowNormalizer, Scaler, Scan,
    ScatterElements, ScatterNd, SequenceAt, SequenceErase, SequenceInsert, SequenceLength, SequenceMap,
    ShapeOf, SizeOf, SkipLayerNorm, Slice, Softmax, SpaceToBatchNd, SpaceToDepth, Split, SplitToSequence,
    Squeeze, Stack, Stft, StringNormalizer, StringSplit, SupportVectorMachine, Taper, TensorScatter,
    TfIdfVectorizer, Tile, TopK, Transpose, TransposedConvolution, TreeEnsemble, TreeTables, Triangle, Unary,
    Unique, Unpooling, Variadic, Where, ZipMap>;

/// A default-constructed layer of each of those kinds.
[[nodiscard]] std::span<const Descriptor> built_in_kinds();

namespace detail {

struct Unwrapped {
  Descriptor operation;
  QuantizedResult result;
};

/// The parts of a `Quantized` layer of a built-in kind; nothing for any other.
[[nodiscard]] std::optional<Unwrapped> unwrap_quantized(const Descriptor& descriptor);

}  // namespace detail

}  // namespace strata
