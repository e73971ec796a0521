#pragma once

#include "dim_texts.hpp"
#include "strata/graph/graph.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::report {

/// A writer for what the JSON of `dump` and of `info` have in common.
class ModelJson : public JsonWriter {
 public:
  using JsonWriter::JsonWriter;

  /// A number, an expression, or null.
  void dim(const Dim& dim) {
    if (const auto number = dim.constant()) {
      value(*number);
    } else {
      dim.is_known() ? value(texts_(dim)) : null();
    }
  }

  /// The fields "dtype" and "shape" of the open object.
  void tensor_fields(const Type& type) {
    key("dtype");
    type.is_tensor() && type.dtype() != DataType::undefined ? value(to_string(type.dtype())) : null();
    key("shape");
    if (!type.shape().has_rank()) return void(null());
    array();
    for (const Dim& each : type.shape()) dim(each);
    end();
  }

  /// The fields of the open object that tell what a file says of itself.
  void model_fields(const ModelInfo& model) {
    field("producer", model.producer).field("producer_version", model.producer_version);
    field("ir_version", model.ir_version).key("opsets").array();
    for (const auto& [domain, version] : model.opsets)
      object().field("domain", domain).field("version", version).end();
    end();
  }

 private:
  DimTexts texts_;
};

}  // namespace strata::report
