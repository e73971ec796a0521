#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {
namespace {

STRATA_ENUM(MapCast, to_float, to_string, to_int64);
STRATA_ENUM(MapForm, dense, sparse);

}  // namespace

Binarizer parse_binarizer(Node& node) { return {node.get<float>("threshold")}; }
Scaler parse_scaler(Node& node) { return {node.get<Floats>("offset"), node.get<Floats>("scale")}; }
RowNormalizer parse_normalizer(Node& node) { return {node.choice<RowNorm>("norm")}; }

Imputer parse_imputer(Node& node) {
  const auto values = tensor_among(node, {"imputed_value_floats", "imputed_value_int64s"});
  return {values, node.find<Tensor>(values && values->dtype() == DataType::int64 ? "replaced_value_int64"
                                                                                 : "replaced_value_float")};
}

LabelEncoder parse_label_encoder(Node& node) {
  // The first LabelEncoder mapped between strings and their places in a list, in either direction.
  if (node.opset() < 2)
    return {.keys = node.find<Tensor>("classes_strings"),
            .fallback = node.find<Tensor>("default_int64"),
            .reverse_fallback = node.get<std::string>("default_string")};
  const auto values =
      tensor_among(node, {"values_tensor", "values_strings", "values_int64s", "values_floats"});
  const DataType dtype = values ? values->dtype() : DataType::undefined;
  const std::string_view fallback = dtype == DataType::string ? "default_string"
                                    : is_floating(dtype)      ? "default_float"
                                                              : "default_int64";
  return {tensor_among(node, {"keys_tensor", "keys_strings", "keys_int64s", "keys_floats"}), values,
          tensor_among(node, {"default_tensor", fallback})};
}

CategoryMapper parse_category_mapper(Node& node) {
  return {node.get<Strings>("cats_strings"), node.get<Ints>("cats_int64s"),
          node.get<std::string>("default_string"), node.get<std::int64_t>("default_int64")};
}

OneHotEncoder parse_one_hot_encoder(Node& node) {
  return {tensor_among(node, {"cats_strings", "cats_int64s"}), node.get<bool>("zeros")};
}
FeatureVectorizer parse_feature_vectorizer(Node& node) { return {node.get<Ints>("inputdimensions")}; }
DictVectorizer parse_dict_vectorizer(Node& node) {
  return {tensor_among(node, {"string_vocabulary", "int64_vocabulary"})};
}

CastMap parse_cast_map(Node& node) {
  constexpr std::array dtypes{DataType::float32, DataType::string, DataType::int64};
  const bool is_sparse = node.choice<MapForm>("map_form") == MapForm::sparse;
  return {dtypes.at(static_cast<std::size_t>(node.choice<MapCast>("cast_to"))),
          is_sparse ? node.find<std::int64_t>("max_map") : std::nullopt};
}

ZipMap parse_zip_map(Node& node) { return {class_labels(node)}; }

}  // namespace strata::parser
