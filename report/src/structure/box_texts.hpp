#pragma once

#include "lines.hpp"
#include "strata/report/amounts.hpp"
#include "structure/structure.hpp"

namespace strata::report {

/// "32 × layers.0 … layers.31" for a repeat; otherwise the label.
inline std::string heading_of(const Box& box) {
  return box.kind == BoxKind::repeat ? text("{} × {}", box.copies, box.label) : box.label;
}

/// "1.2 G", "at least 9216 * seq", or nothing if there are none.
inline std::string macs_text(const Box& box) {
  if (box.macs == 0) return box.has_all_macs ? "" : "?";
  return (box.has_all_macs ? "" : "at least ") + amounts::briefly(box.macs, amounts::counts);
}

}  // namespace strata::report
