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
};

/// One form of an operator. The table of them is generated at build time, as filling libonnx's
/// registry takes longer than parsing most models.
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
};

/// Sorted by domain, name and opset.
std::span<const Signature> all_signatures();

/// The forms of one operator, oldest first.
std::span<const Signature> signatures_of(std::string_view domain, std::string_view name);

/// The newest opset of a domain that the table knows; 0 for other domains.
std::int64_t newest_opset(std::string_view domain);

}  // namespace strata::proto
