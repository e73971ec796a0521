#pragma once

#include "model.hpp"
#include "strata/bindings/attribute.hpp"

namespace strata::parser {

/// An attribute's type, also in files so old that they do not state it.
onnx::AttributeProto::AttributeType type_of(const onnx::AttributeProto& attribute);

/// Throws a `Fault` for a tensor or a type that contradicts itself.
bindings::Datum read_attribute(Model& model, const onnx::AttributeProto& attribute);

}  // namespace strata::parser
