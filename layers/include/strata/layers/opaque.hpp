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

/// A part of a model that was compiled for a device. Its outputs are unknown unless declared.
struct CompiledGraph {
  /// The tool that compiled it, and its name among the parts.
  std::string source{};
  std::string name{};
  /// The bytes of the program or, unless `embedded`, those of its path.
  std::optional<Tensor> program{};
  bool embedded = true;
  /// If not, the program of another layer holds this part too.
  bool has_own_program = true;
  STRATA_LAYER(CompiledGraph, source, name, program, embedded, has_own_program);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "inputs...", .outputs = "outputs..."}; }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

}  // namespace strata
