#pragma once

// Every built-in kind of layer, also those whose headers are not installed.

#include "strata/layers/decoding.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/tiled.hpp"
#include "strata/layers/unpadded.hpp"

namespace strata {

/// A default-constructed layer of each built-in kind, in order of name.
[[nodiscard]] std::span<const Descriptor> built_in_kinds();

namespace detail {

template <LayerKind... Kinds>
struct KindList {
  /// Calls `visitor` with a default-constructed layer of each kind.
  static void for_each(const auto& visitor) { (visitor(Kinds{}), ...); }
};

/// Every built-in kind, in order of name. Each can be `Quantized` too.
using BuiltInKinds =
    KindList<AffineGrid, ArgReduce, Attention, BatchNorm, BatchToSpaceNd, BestDetections, BiasActivation,
             Binarizer, Binary, BitCast, BlockQuantizedGather, BlockQuantizedMatMul, BlockScaledMatMul, Cast,
             CastMap, CategoryMapper, CausalConvolution, CenterCropPad, Clip, Col2Im, CompiledGraph, Compress,
             Concat, ConcatFromSequence, Convolution, Crop, CropAndResize, Cumulative, DeformableConvolution,
             DepthToSpace, Dequantize, DequantizePacked, Dft, DictVectorizer, DisentangledScores, Dropout,
             DynamicQuantize, DynamicTimeWarping, Einsum, EmbedLayerNorm, Expand, ExpandDims, EyeLike,
             FeatureExtractor, FeatureVectorizer, Fill, Flatten, FlexAttention, GatedActivation, GatedAdd,
             GatedPositionBias, GatedRmsNorm, Gather, GatherElements, GatherNd, Gemm, Gradient, GridSample,
             GroupNorm, GroupQueryAttention, GroupedMatMul, Identity, If, ImageDecoder, ImageScaler, Imputer,
             LabelEncoder, LayerNorm, LinearAttention, LinearAttentionGate, LinearModel, LocalResponseNorm,
             Loop, Loss, LpNorm, MakeOptional, MakeSequence, MatMul, MatrixFunction, MeanVarianceNorm,
             MelWeights, MixtureOfExperts, MultiHeadAttention, Multinomial, NonMaxSuppression, NonZero,
             OneHot, OneHotEncoder, Opaque, Optimizer, OptionalHasValue, OptionalValue, OrderedAttention,
             OrderedCast, OrderedMatMul, PackCodes, Pad, PagedAttention, PairwiseDistance, Pooling,
             ProjectedAttention, ProjectedStepAttention, ProjectedUnpaddedAttention, PyramidRoiAlign,
             Quantize, Random, Range, Recurrent, Reduce, RegexMatch, RelativePositionBias, RemovePadding,
             ReorderChannels, Reshape, Resize, RestorePadding, ReverseSequence, RoiAlign, RoiPooling,
             RotaryEmbedding, RowNormalizer, Scaler, Scan, ScatterElements, ScatterNd, SequenceAt,
             SequenceErase, SequenceInsert, SequenceLength, SequenceMap, ShapeOf, SizeOf, SkipLayerNorm,
             Slice, Softmax, SpaceToBatchNd, SpaceToDepth, SparseAttention, Split, SplitToSequence, Squeeze,
             Stack, StepAttention, Stft, StringNormalizer, StringSplit, SupportVectorMachine, Taper,
             TensorScatter, TfIdfVectorizer, Tile, TiledConvolution, TiledPooling, TiledUpsample, TokenSearch,
             TopK, Transpose, TransposedConvolution, TreeEnsemble, TreeTables, Triangle, Unary, Unfold,
             Unique, UnpackCodes, UnpaddedAttention, UnpaddedCausalConvolution, UnpaddedLinearAttention,
             Unpooling, Variadic, Where, ZipMap>;

struct Unwrapped {
  Descriptor operation;
  QuantizedResult result;
};

/// The parts of a `Quantized` layer of a built-in kind; nothing for any other.
[[nodiscard]] std::optional<Unwrapped> unwrap_quantized(const Descriptor& descriptor);

}  // namespace detail

}  // namespace strata
