#pragma once

// The metadata of a graph is all that a `Graph` does not hold of it, other than what belongs to a layer:
// doc strings, properties, denotations, annotations, and how each constant was given.
//
// It forms a `GraphProto` that has only the values with something to tell. Its nodes are the `Constant`s,
// with the name alone of their attribute; the input of each is the first output of the next node that is no
// `Constant`.

#include "strata/proto/messages.hpp"

namespace strata::proto {

class ModelFile;

[[nodiscard]] onnx::GraphProto metadata_of(const onnx::GraphProto& subgraph);
/// Of its main graph.
[[nodiscard]] onnx::GraphProto metadata_of(ModelFile& file);

/// The doc string and the properties.
template <class Message>
void copy_descriptions(const Message& from, Message& to) {
  if (from.has_doc_string()) to.set_doc_string(from.doc_string());
  *to.mutable_metadata_props() = from.metadata_props();
}

}  // namespace strata::proto
