#pragma once

#include <functional>
#include <string>
#include <vector>

#include "strata/proto/messages.hpp"
#include "strata/proto/wire.hpp"

namespace strata::proto {

/// Changes a model's `ValueInfoProto`s where they lie, and leaves every other byte as it is.
class ValueInfoRewrite {
 public:
  /// The lists of the main graph that hold them.
  enum class List : std::uint8_t {
    inputs = onnx::GraphProto::kInputFieldNumber,
    outputs = onnx::GraphProto::kOutputFieldNumber,
    value_info = onnx::GraphProto::kValueInfoFieldNumber
  };

  /// `model` must be well-formed, and outlive this.
  explicit ValueInfoRewrite(ByteSpan model);

  /// Lets `change` edit each entry of a list. Call it at most once for each list.
  void edit(List list, const std::function<void(onnx::ValueInfoProto&)>& change);
  /// Adds an entry to `value_info`.
  void append(const onnx::ValueInfoProto& info);

  /// The model with all these changes.
  [[nodiscard]] std::string result() const;

 private:
  struct Splice {
    ByteSpan removed;
    std::string inserted;
  };

  /// A model may have several `graph` fields, which readers merge.
  struct GraphPart {
    WireField field;
    std::vector<Splice> splices{};
  };

  [[nodiscard]] std::vector<Splice> ordered_splices() const;

  ByteSpan model_;
  std::vector<GraphPart> parts_;
  std::string appended_;
};

}  // namespace strata::proto
