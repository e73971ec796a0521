#pragma once

#include "strata/bindings/operator_choice.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::writer {

/// An `AttributeProto`. It holds a tensor inside.
[[nodiscard]] proto::Encoding encode_attribute(std::string_view name, const bindings::Datum& value);

/// The fields of a node that hold its operator and its attributes, other than graphs.
[[nodiscard]] proto::Encoding encode_operation(const bindings::OperatorChoice& choice);

/// Encodes each operation once.
class Operations {
 public:
  /// It lasts until the next call.
  [[nodiscard]] const proto::Encoding& of(const std::shared_ptr<const bindings::OperatorChoice>& choice);

 private:
  /// Many nodes share a choice. Holding it keeps its address from being used again.
  detail::FlatMap<const void*, std::pair<std::shared_ptr<const void>, proto::Encoding>> known_;
};

}  // namespace strata::writer
