#pragma once

#include "scope.hpp"
#include "statements.hpp"

namespace strata::writer {

/// No operator of the opset states a layer, or a formula that it reads.
struct Unstated : std::exception {
  Unstated(Location where, std::string what_it_is, std::string why)
      : location(std::move(where)), subject(std::move(what_it_is)), obstacle(std::move(why)) {}

  Location location;
  std::string subject;
  std::string obstacle;
};

/// What all graphs of one model share.
struct ModelState {
  const SaveOptions& options;
  Imports& imports;
  Statements& statements;
  Weights& weights;
  const StatedTypes& types;
  LastResort resort;
  std::int64_t ir_version;
  /// Whether `Constant` nodes stay nodes, and do not become initializers.
  bool keeps_constant_nodes;
  OperatorCounts operators{};
};

/// The fields of the `GraphProto` for a model's main graph. Throws `Unstated`.
[[nodiscard]] proto::Encoding encode_main_graph(ModelState& model, const Graph& graph,
                                                const onnx::GraphProto& remarks);

}  // namespace strata::writer
