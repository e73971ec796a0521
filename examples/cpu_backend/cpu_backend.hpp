#pragma once

#include "strata/passes/backend.hpp"

namespace cpu {

/// Runs float `Reshape`, `Stack`, `SpaceToBatchNd`, `BatchToSpaceNd` and `Pooling`. It is written to be read,
/// not to be fast.
class CpuBackend : public strata::Backend {
 public:
  CpuBackend();

  [[nodiscard]] strata::Support supports(const strata::Layer& layer) const override;
};

}  // namespace cpu
