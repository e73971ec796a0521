#pragma once

#include "strata/graph/assembler.hpp"
#include "strata/proto/wire.hpp"

namespace strata::bindings {

/// The node that a layer came from, read where it lies.
struct NodeOrigin {
  struct Attribute {
    std::string_view name;
    /// Its field in the node.
    std::string_view whole;
    /// An `onnx::AttributeProto::AttributeType`; 0 if it has none.
    int type = 0;
    std::size_t graphs = 0;
    /// Whether it has a list of numbers or strings that is not empty.
    bool has_items = false;
  };

  /// Null for a layer that came from none.
  const detail::SourceOperator* op = nullptr;
  std::string_view name;
  /// Its fields for doc string and metadata.
  std::vector<std::string_view> descriptions;
  std::vector<proto::ByteSpan> device_configurations;
  std::string_view overload;
  std::vector<proto::WireField> attribute_fields;

  void read(const Layer& layer);
  [[nodiscard]] std::vector<Attribute> attributes() const;
};

}  // namespace strata::bindings
