#pragma once

// What ONNX's operators cannot do in an opset though their signatures allow it, since it depends on the
// operands' shapes or values.

#include "strata/bindings/imports.hpp"

namespace strata::bindings {

struct LimitQuery {
  const Layer& layer;
  /// The layer's, with constants in place of the captures that stand for them.
  std::span<const Value* const> operands;
  const Imports& imports;

  [[nodiscard]] const Value* operand(std::size_t slot) const {
    return slot < operands.size() ? operands[slot] : nullptr;
  }
};

/// Why the opset's operator cannot express the layer; empty if it is within the limits.
[[nodiscard]] std::string_view limit_passed(const LimitQuery& query);
/// What must hold in a run for it to stay within them; empty if nothing.
[[nodiscard]] std::string_view limit_assumed(const LimitQuery& query);

}  // namespace strata::bindings
