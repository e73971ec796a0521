#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The preprocessing steps of `ai.onnx.ml`. Lists that may be of numbers or strings are tensors.

/// Takes columns of the last axis.
struct FeatureExtractor {
  STRATA_LAYER(FeatureExtractor);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices"}; }
};

/// `x > threshold ? 1 : 0`.
struct Binarizer {
  float threshold = 0;
  STRATA_LAYER(Binarizer, threshold);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise}; }
};

/// `(x - offset) * scale`, as float.
struct Scaler {
  Floats offset{};
  Floats scale{};
  STRATA_LAYER(Scaler, offset, scale);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

STRATA_ENUM(RowNorm, max, l1, l2);

/// Divides each row by its norm.
struct RowNormalizer {
  RowNorm norm{};
  STRATA_LAYER(RowNormalizer, norm);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Puts one of `values` wherever the data is `missing`.
struct Imputer {
  std::optional<Tensor> values{};
  std::optional<Tensor> missing{};
  STRATA_LAYER(Imputer, values, missing);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Maps each of `keys` to its entry in `values`, and anything else to `fallback`.
struct LabelEncoder {
  std::optional<Tensor> keys{};
  std::optional<Tensor> values{};
  std::optional<Tensor> fallback{};
  /// If set, there are no `values`: strings map to their places in
  /// `keys`, and places back to strings or to this.
  std::optional<std::string> reverse_fallback{};
  STRATA_LAYER(LabelEncoder, keys, values, fallback, reverse_fallback);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise}; }
};

/// Maps strings to integers or integers to strings, whichever it is given.
struct CategoryMapper {
  Strings strings{};
  Ints integers{};
  std::string default_string{};
  std::int64_t default_integer = -1;
  STRATA_LAYER(CategoryMapper, strings, integers, default_string, default_integer);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise}; }
};

/// 1 at the place of each element among `categories`, on a new last axis, and 0 elsewhere.
struct OneHotEncoder {
  std::optional<Tensor> categories{};
  bool allow_unknown = true;
  STRATA_LAYER(OneHotEncoder, categories, allow_unknown);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Joins the rows of its inputs, each cut or padded to its width.
struct FeatureVectorizer {
  Ints widths{};
  STRATA_LAYER(FeatureVectorizer, widths);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "first, others..."}; }
};

/// A row of a map's values, in the order of `vocabulary`.
struct DictVectorizer {
  std::optional<Tensor> vocabulary{};
  STRATA_LAYER(DictVectorizer, vocabulary);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// A row of a map's values, in the order of their keys or, given a `width`, at their keys.
struct CastMap {
  DataType to = DataType::float32;
  std::optional<std::int64_t> width{};
  STRATA_LAYER(CastMap, to, width);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// A map from `labels` to scores for each row.
struct ZipMap {
  std::optional<Tensor> labels{};
  STRATA_LAYER(ZipMap, labels);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

}  // namespace strata
