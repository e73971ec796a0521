#pragma once

// The remarks of a graph are all that a `Graph` does not hold of it, other than what belongs to a layer:
// doc strings, metadata, denotations, annotations, and how each constant was given.
//
// They form a `GraphProto` that has only the values with something to tell. Its nodes are the `Constant`s,
// without their data; the input of each is the first output of the next node that is no `Constant`.

#include "strata/proto/messages.hpp"

namespace strata::proto {

class ModelFile;

[[nodiscard]] onnx::GraphProto remarks_of(const onnx::GraphProto& subgraph);
/// Of its main graph.
[[nodiscard]] onnx::GraphProto remarks_of(ModelFile& file);

template <class Message>
void copy_notes(const Message& from, Message& to) {
  if (from.has_doc_string()) to.set_doc_string(from.doc_string());
  *to.mutable_metadata_props() = from.metadata_props();
}

}  // namespace strata::proto
