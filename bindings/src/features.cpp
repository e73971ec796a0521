#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_binarizer(Binder& op, Binarizer& layer) { op.attribute("threshold", layer.threshold); }
void bind_normalizer(Binder& op, RowNormalizer& layer) { op.choice("norm", layer.norm); }
void bind_feature_vectorizer(Binder& op, FeatureVectorizer& layer) {
  op.attribute("inputdimensions", layer.widths);
}
void bind_zip_map(Binder& op, ZipMap& layer) { bind_class_labels(op, layer.labels); }

void bind_scaler(Binder& op, Scaler& layer) {
  op.attribute("offset", layer.offset);
  op.attribute("scale", layer.scale);
}

void bind_imputer(Binder& op, Imputer& layer) {
  op.table(layer.values, {"imputed_value_floats", "imputed_value_int64s"});
  const bool is_whole = layer.values && layer.values->dtype() == DataType::int64;
  op.table(layer.missing, {is_whole ? "replaced_value_int64" : "replaced_value_float"});
  op.ignored(is_whole ? "replaced_value_float" : "replaced_value_int64");
}

/// What a key without an entry gives, for the dtypes that have no attribute of their own for it.
std::optional<Tensor> usual_fallback(DataType dtype) {
  switch (dtype) {
    case DataType::int16: return Tensor::list<std::int16_t>({-1});
    case DataType::int32: return Tensor::list<std::int32_t>({-1});
    case DataType::float64: return Tensor::list<double>({-0.0});
    default: return std::nullopt;
  }
}

void bind_label_encoder(Binder& op, LabelEncoder& layer) {
  // The first LabelEncoder mapped between strings and their places in a list, in either direction.
  if (op.opset() < 2) {
    op.table(layer.keys, {"classes_strings"});
    op.table(layer.fallback, {"default_int64"});
    op.require(layer.reverse_fallback.has_value());
    return op.attribute("default_string", layer.reverse_fallback);
  }
  op.table(layer.keys, {"keys_tensor", "keys_strings", "keys_int64s", "keys_floats"});
  op.table(layer.values, {"values_tensor", "values_strings", "values_int64s", "values_floats"});
  const DataType dtype = layer.values ? layer.values->dtype() : DataType::undefined;
  const std::string_view own = dtype == DataType::string    ? "default_string"
                               : dtype == DataType::float32 ? "default_float"
                               : dtype == DataType::int64   ? "default_int64"
                                                            : "";
  op.table(layer.fallback, {"default_tensor", own});
  if (!layer.fallback) layer.fallback = usual_fallback(dtype);
  for (const std::string_view other : {"default_string", "default_float", "default_int64"}) {
    if (other != own) op.ignored(other);
  }
}

void bind_category_mapper(Binder& op, CategoryMapper& layer) {
  op.attribute("cats_strings", layer.strings);
  op.attribute("cats_int64s", layer.integers);
  op.attribute("default_string", layer.default_string);
  op.attribute("default_int64", layer.default_integer);
}

void bind_one_hot_encoder(Binder& op, OneHotEncoder& layer) {
  op.table(layer.categories, {"cats_strings", "cats_int64s"});
  op.attribute("zeros", layer.allow_unknown, OtherNumbers::are_true);
}

void bind_dict_vectorizer(Binder& op, DictVectorizer& layer) {
  op.table(layer.vocabulary, {"string_vocabulary", "int64_vocabulary"});
}

void bind_cast_map(Binder& op, CastMap& layer) {
  op.one_of(
      "cast_to", layer.to,
      {{"to_float", DataType::float32}, {"to_string", DataType::string}, {"to_int64", DataType::int64}});
  bool is_sparse = layer.width.has_value();
  op.one_of("map_form", is_sparse, {{"dense", false}, {"sparse", true}});
  is_sparse ? op.attribute("max_map", layer.width) : op.ignored("max_map");
}

}  // namespace

std::span<const Row> feature_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<plain<FeatureExtractor>>("ArrayFeatureExtractor", machine_learning),
      row<bind_binarizer>("Binarizer", machine_learning),
      row<bind_cast_map>("CastMap", machine_learning),
      row<bind_category_mapper>("CategoryMapper", machine_learning),
      row<bind_dict_vectorizer>("DictVectorizer", machine_learning),
      row<bind_feature_vectorizer>("FeatureVectorizer", machine_learning),
      row<bind_imputer>("Imputer", machine_learning),
      row<bind_label_encoder>("LabelEncoder", machine_learning),
      row<bind_normalizer>("Normalizer", machine_learning),
      row<bind_one_hot_encoder>("OneHotEncoder", machine_learning),
      row<bind_scaler>("Scaler", machine_learning),
      row<bind_zip_map>("ZipMap", machine_learning),
  });
  return rows;
}

}  // namespace strata::bindings
