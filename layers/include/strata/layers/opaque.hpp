#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A node that Strata has no layer for, or could not read. Its outputs are unknown unless declared.
struct Opaque {
  std::string domain{};
  std::string op_type{};
  Fields attributes{};
  /// The node has an error, which a diagnostic names.
  bool faulty = false;
  /// The last `captures` inputs are the outer values that its subgraphs read.
  std::size_t captures = 0;
  STRATA_LAYER(Opaque, domain, op_type, attributes, faulty, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "inputs...", .outputs = "outputs...", .captures = &captures};
  }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

}  // namespace strata
