#pragma once

#include <set>

#include "inner_types.hpp"
#include "scope.hpp"
#include "source_metadata.hpp"
#include "strata/bindings/operator_search.hpp"
#include "strata/writer/operations.hpp"
#include "strata/writer/save.hpp"
#include "weights.hpp"

namespace strata::writer {

/// No operator of the opset expresses a layer, or a formula that it reads.
struct Inexpressible : std::exception {
  Inexpressible(Location where, std::string what_it_is, std::string why)
      : location(std::move(where)), subject(std::move(what_it_is)), obstacle(std::move(why)) {}

  Location location;
  std::string subject;
  std::string obstacle;
};

/// What all graphs of one model share.
struct ModelState {
  const SaveOptions& options;
  bindings::Imports& imports;
  bindings::OperatorSearch& search;
  Weights& weights;
  const WrittenTypes& types;
  std::int64_t ir_version;
  /// Whether neither a pass nor another opset has changed the graph. `Constant` nodes then stay nodes.
  bool is_as_read;
  const NamedTensors& lost_parameters;
  /// The inner values whose types are written even if the model did not declare them.
  std::set<const Value*> needs_type{};
  OperatorCounts operators{};
  Operations operations{};
  std::set<std::string_view> assumptions{};
};

/// The fields of the `GraphProto` for a model's main graph. Throws `Inexpressible`.
[[nodiscard]] proto::Encoding encode_main_graph(ModelState& model, const Graph& graph,
                                                const onnx::GraphProto& metadata);

}  // namespace strata::writer
