#pragma once

#include <map>
#include <unordered_map>

#include "strata/bindings/table.hpp"
#include "strata/graph/origin.hpp"
#include "strata/parser/parser.hpp"
#include "strata/proto/messages.hpp"
#include "strata/proto/signatures.hpp"

namespace strata::parser {

struct Model;

/// What an operator's name means under some imports.
struct Meaning {
  std::int64_t opset = 0;
  /// The operator's name, in memory that outlives the graph.
  std::string_view name;
  /// For the origins of its layers.
  const detail::SourceOperator* source = nullptr;
  /// Set for a built-in operator.
  const proto::Signature* signature = nullptr;
  const bindings::Row* row = nullptr;
  /// Set for an operator of the user's.
  const Builder* custom = nullptr;
  /// Whether the model may rightly hold operators or attributes here that Strata has not heard of.
  bool is_open = false;
  /// For an operator in a function: its meaning under the model's imports, if that is another form.
  Meaning* in_model = nullptr;
  /// Whether a diagnostic that holds for every such node has been given.
  bool reported = false;
};

/// The opset imports of a model or of a function.
class Opsets {
 public:
  using Imports = google::protobuf::RepeatedPtrField<onnx::OperatorSetIdProto>;

  /// A function falls back on the model's imports, which are `outer`.
  Opsets(Model& model, const Imports& imports, Opsets* outer);

  Meaning& resolve(const onnx::NodeProto& node);

 private:
  struct Domain {
    std::int64_t version = 0;
    std::unordered_map<std::string, Meaning> meanings;
  };

  void check_against_model() const;
  Domain& domain_named(std::string_view name);

  Model& model_;
  Opsets* outer_;
  std::map<std::string, Domain, std::less<>> domains_;
};

}  // namespace strata::parser
