#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// A layer that would compute some value at once. It is not in the graph yet, so it can still take in more
/// steps.
struct Proposal {
  Descriptor descriptor;
  Values inputs;
  /// The steps in it that a backend has to ask for.
  std::vector<std::string_view> steps{};
  std::size_t outputs = 1;
};

/// What the fused graph is for. It decides which proposals are kept.
struct Target {
  const Backend* backend = nullptr;
  /// Only layers for which the rewriter's opset has an operator are wanted.
  bool wants_operators = false;
  Strings skipped{};
  std::int64_t opset = 0;

  [[nodiscard]] bool has_operator(const Descriptor& descriptor) const;
  [[nodiscard]] bool skips(std::string_view family) const;
  /// False, perhaps with a reason in the log, if it wants operators and this is none.
  [[nodiscard]] bool wants(Rewriter& r, const Descriptor& descriptor) const;
  /// The outputs of the proposed layer; none, with a reason in the log, if the target does not want it.
  [[nodiscard]] Outcome add(Rewriter& r, const Proposal& proposal) const;
};

/// Whether the float parameters of fused layers are as precise as this dtype's own numbers.
[[nodiscard]] bool is_fusable(DataType dtype);

}  // namespace strata::fusion
