#pragma once

#include <span>

#include "strata/graph/flat_map.hpp"
#include "strata/graph/origin.hpp"
#include "strata/proto/messages.hpp"
#include "strata/proto/wire.hpp"

namespace strata::parser {

struct NodeState;

/// Keeps what layers do not hold of a model. A node of the main graph is found again in the model's bytes.
/// Those of subgraphs and functions are decoded with all around them, so an excerpt of each is kept.
class Origins {
 public:
  explicit Origins(Bytes model);

  [[nodiscard]] const std::shared_ptr<detail::Source>& source() const { return source_; }
  const detail::SourceOperator* add_operator(std::string_view domain, std::string_view name,
                                             std::int64_t opset);

  /// Of a node with a binding, which does not hold the attributes `ignored`.
  proto::ByteSpan excerpt(const NodeState& node, std::span<const std::string_view> ignored);
  /// Of a node that became an `Opaque`.
  proto::ByteSpan opaque_excerpt(const NodeState& node);
  proto::ByteSpan excerpt(const onnx::GraphProto& graph, bool is_in_function);

 private:
  /// Every call of a function shares the excerpts of its body.
  template <class Make>
  proto::ByteSpan keep(const void* shared_by_calls, const Make& make);

  std::shared_ptr<detail::Source> source_ = std::make_shared<detail::Source>();
  detail::FlatMap<const void*, proto::ByteSpan> of_functions_;
};

}  // namespace strata::parser
