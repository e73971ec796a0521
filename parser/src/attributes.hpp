#pragma once

#include "model.hpp"
#include "strata/bindings/attribute.hpp"

namespace strata::parser {

/// An attribute's type, also in files so old that they do not state it.
onnx::AttributeProto::AttributeType type_of(const onnx::AttributeProto& attribute);

/// Throws a `Fault` if an attribute lacks its type, or holds a value of another.
void check_stored_type(const Model& model, const onnx::AttributeProto& attribute);

/// About the memory that reading it takes. A large tensor stays in the file.
std::size_t bytes_in(const onnx::AttributeProto& attribute);

/// Throws a `Fault` for a tensor or a type that contradicts itself.
bindings::Datum read_attribute(Model& model, const onnx::AttributeProto& attribute);

}  // namespace strata::parser
