#pragma once

#include <memory>
#include <optional>

#include "strata/targets/target.hpp"

namespace strata {

/// A model can be moved to the opsets of ONNX's own domain from the first of these to the second.
inline constexpr std::int64_t least_written_opset = 9;
[[nodiscard]] std::int64_t newest_opset();

/// The opset that a graph is for, and is saved in unless another is named: the one that a pass was given,
/// else the model's last import, else its functions', else 21.
[[nodiscard]] std::int64_t opset_of(const Graph& graph);

/// The layers that a saved model can have: those that one operator of an opset expresses, with its dtypes.
/// A layer that came from a runtime's own operator may stay that operator.
class OpsetTarget : public Target {
 public:
  /// Other domains have the versions that `model` imports. The graph need not outlive the target.
  explicit OpsetTarget(const Graph& model, std::optional<std::int64_t> opset = {});

  [[nodiscard]] std::int64_t opset() const;
  [[nodiscard]] Support supports(const Layer& layer) const override;
  /// Not a fused layer that ONNX Runtime runs more slowly than its parts.
  [[nodiscard]] Support prefers(const Layer& layer) const override;

 private:
  struct Search;
  /// Copies share what it has found.
  std::shared_ptr<Search> search_;
};

}  // namespace strata
