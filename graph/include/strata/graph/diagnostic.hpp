#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "strata/graph/enum.hpp"
#include "strata/graph/text.hpp"

namespace strata {

/// An error: the model cannot run. A warning: it breaks the specification or contradicts itself,
/// but Strata can go on. A note: Strata's knowledge ends here.
STRATA_ENUM(Severity, note, warning, error);

/// The kind of a diagnostic. docs/diagnostics.md explains each.
STRATA_ENUM(Code, not_onnx, truncated, malformed, syntax, limit, missing_opset, newer_version,
            unknown_operator, opaque_operator, deprecated_operator, arity, bad_attribute, undefined_value,
            duplicate_name, node_order, cycle, recursion, bad_subgraph, bad_tensor, bad_external_data,
            missing_weights, dtype_mismatch, shape_mismatch, bad_axis, bad_index, bad_value, declared_type,
            dynamic_dim, size_requirement, layout_mismatch);

/// The stable name that output shows, such as "shape-mismatch".
[[nodiscard]] std::string code_name(Code code);

/// A node of a model. All is empty for a fault of the model as a whole.
struct Location {
  /// The node's name or, if it has none, its first output's.
  std::string node{};
  std::string op_type{};
  /// The subgraphs and function calls around the node, outermost first.
  std::string path{};

  friend bool operator==(const Location&, const Location&) = default;
};

struct Diagnostic {
  Severity severity;
  Code code;
  Location location;
  std::string message;

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// A fault of a model. Parsing and inference turn these into diagnostics.
class Fault : public std::runtime_error {
 public:
  template <class... Arguments>
  Fault(Code code, std::string_view pattern, const Arguments&... arguments)
      : std::runtime_error(printable(text(pattern, arguments...))), code_(code) {}

  [[nodiscard]] Code code() const { return code_; }

 private:
  Code code_;
};

/// `up1 (DepthToSpace)`, safe to show on a terminal.
[[nodiscard]] std::string to_string(const Location& location);
/// `error[shape-mismatch] up1 (DepthToSpace): ...`, safe to show on a terminal.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

}  // namespace strata
