#pragma once

// What a graph remembers of the model that it was read from, so that saving loses nothing.

#include <deque>
#include <filesystem>
#include <map>

#include "strata/graph/tensor.hpp"

namespace strata::detail {

class Storage;
struct Source;

/// Where a model and its weights were read from.
struct SourceFiles {
  /// Each is absolute, or empty if there is none.
  std::filesystem::path model{};
  std::filesystem::path folder{};
  /// The model's own file, if the data of tensors was left in it.
  std::shared_ptr<Storage> own{};
  /// By location; those that are absent too.
  std::map<std::string, std::shared_ptr<Storage>, std::less<>> external{};
};

/// An operator as a model imports it.
struct SourceOperator {
  const Source* source;
  std::string domain;
  std::string name;
  std::int64_t opset;
};

/// One model. Each graph that has a layer of it keeps it alive.
struct Source : std::enable_shared_from_this<Source> {
  /// Its `ModelProto`, in which large tensors may only refer to their data.
  Bytes model;
  SourceFiles files;
  /// The files of its weights, those that are absent too.
  std::vector<std::filesystem::path> weight_files;
  std::deque<SourceOperator> operators;
  /// The messages that origins refer to where they cannot refer to `model`.
  std::deque<std::string> excerpts;
  /// What a layer calls the node in an `Origin`.
  std::string_view (*name_of)(std::span<const std::byte> node) = nullptr;
};

/// The node that a layer came from.
struct Origin {
  const SourceOperator* op;
  /// A `NodeProto` with at least the node's name and all that its layer does not hold.
  std::span<const std::byte> node;
};

/// The graph of a model that a `Graph` came from.
struct GraphOrigin {
  /// Null for a graph that was built by hand.
  std::shared_ptr<const Source> source{};
  /// Unless it is the main graph, its remarks: a `GraphProto` with all that the `Graph` does not hold.
  std::optional<std::span<const std::byte>> subgraph{};
  /// Whether it is the parser's graph or a copy, and not one that a pass has built from it.
  bool is_as_read = false;
  /// The opset that a pass has chosen its layers for, if one was named.
  std::optional<std::int64_t> target_opset{};
  /// Whether it was made for an engine, and is to be saved just as it is.
  bool is_for_engine = false;
  /// The greatest IR version that this engine reads.
  std::optional<std::int64_t> target_ir_version{};
  /// The IR version that the user has named for it.
  std::optional<std::int64_t> named_ir_version{};
  /// Whether it is saved with the types of its inner tensors, declared or not.
  bool has_inner_types = false;
};

}  // namespace strata::detail
