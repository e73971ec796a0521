#pragma once

// What a kind says of a layer, as it says it. `macs`, `cost`, `normalized_axes` and the reports build on
// this.

#include "strata/graph/graph.hpp"

namespace strata::detail {

struct KindAccess {
  /// Of the layer and its subgraphs; unknown unless the input dims decide them.
  [[nodiscard]] static Dim macs(const Layer& layer);
  /// The parameters in the constant at `slot`, or nothing if the kind leaves that to the constant's dtype.
  [[nodiscard]] static std::optional<Dim> weights_in(const Layer& layer, std::size_t slot);
  [[nodiscard]] static std::optional<ExplicitWindow> explicit_window(const Layer& layer);
  /// Whether the kind has `working_axes`, which the next function needs.
  [[nodiscard]] static bool works_out_axes(const Layer& layer);
  [[nodiscard]] static std::optional<Ints> working_axes(const Layer& layer);
  [[nodiscard]] static bool is_pure_itself(const Layer& layer);
};

// A kind without traits has these two by convention: `op` or `cell`, and `axis` or `axes`.

/// The field that says which of the kind's operations it is.
[[nodiscard]] std::optional<Field> operation_field(const Descriptor& descriptor);
/// The field that holds its axis or axes.
[[nodiscard]] std::optional<Field> axes_field(const Descriptor& descriptor);

}  // namespace strata::detail
