#pragma once

// Between layers and ONNX nodes. The writer encodes a new node as a model of its own, and the parser reads
// that, so a node of an edit means and is checked just as one of a file.

#include "strata/bindings/operator_choice.hpp"
#include "strata/editing/builder.hpp"

namespace strata::editing {

/// The node that expresses a layer; null if none does.
[[nodiscard]] std::shared_ptr<const bindings::OperatorChoice> node_of(const Layer& layer);

/// The value in the type that the attribute has, if it can be read as that.
[[nodiscard]] Field::Data as_type_of(const proto::AttributeSignature& formal, Field::Data value);

struct NewNode {
  /// It has an input for each slot that is not omitted, and an output likewise.
  Graph graph;
  /// Null for an operator that Strata does not know.
  const proto::Signature* form;
};

/// What a node keeps of the one that it replaces.
struct KeptParts {
  std::vector<bindings::OperatorChoice::ValueAttribute> attributes{};
  /// Encoded fields, such as its doc string.
  std::string descriptions{};
  /// Which outputs are there.
  std::vector<bool> outputs{};
};

/// Reads the node in the first version that takes it. `inputs` tells which slots are not omitted.
[[nodiscard]] NewNode read_node(const Graph& model, const Op& op, const std::vector<bool>& inputs,
                                const KeptParts& kept = {});

/// Nothing if the model does not import the domain, which is not ONNX's own.
[[nodiscard]] std::optional<std::int64_t> imported_version(const Graph& model, std::string_view domain);

[[noreturn]] void refuse(const Diagnostic& error);
void refuse_errors(const Graph& graph);

}  // namespace strata::editing
