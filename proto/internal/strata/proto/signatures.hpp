#pragma once

#include <span>
#include <string_view>

#include "strata/graph/input_signature.hpp"

namespace strata::proto {

struct AttributeSignature {
  std::string_view name;
  /// An `onnx::AttributeProto::AttributeType`.
  int type;
  bool required;
  bool has_default;
  std::int64_t default_int;
  float default_float;
  std::string_view default_string;
  std::span<const std::int64_t> default_ints;
  std::span<const float> default_floats;
  std::span<const std::string_view> default_strings;
};

/// One form of an operator. proto/generator writes the table of them, as filling onnx's registry
/// takes longer than parsing most models.
struct Signature {
  std::string_view domain;
  std::string_view name;
  std::int64_t since;
  bool deprecated;
  std::size_t least_inputs;
  std::size_t most_inputs;
  std::size_t least_outputs;
  std::size_t most_outputs;
  /// The last one stands for all further inputs.
  std::span<const detail::InputSignature> inputs;
  std::span<const AttributeSignature> attributes;
  /// Like `inputs`, with which they share their groups.
  std::span<const detail::InputSignature> outputs;
};

/// Sorted by domain, name and opset.
std::span<const Signature> all_signatures();

/// The forms of one operator, oldest first.
std::span<const Signature> signatures_of(std::string_view domain, std::string_view name);

/// The newest opset of a domain that the table knows; 0 for other domains.
std::int64_t newest_opset(std::string_view domain);

}  // namespace strata::proto
