#pragma once

#include "strata/bindings/imports.hpp"

namespace strata::writer {

struct IrVersionNeeds {
  /// Of the fields that are copied from the source.
  std::int64_t least;
  bool is_opset_named;
  std::optional<std::int64_t> named;
};

/// The one that was named; else the model's own, or that of a named opset, as far as the graph's engine reads
/// it. It is raised to what the contents need, and a `Fault` says so if that passes what was named.
[[nodiscard]] std::int64_t ir_version_for(const Graph& graph, const bindings::Imports& imports,
                                          const IrVersionNeeds& needs);

}  // namespace strata::writer
