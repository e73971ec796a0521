#pragma once

#include "strata/passes/backend.hpp"

namespace strata::description {

/// The values that something may have: those listed or, without a list, the numbers in a range.
struct Limit {
  std::optional<std::vector<Field::Data>> listed;
  std::optional<double> min;
  std::optional<double> max;
};

struct LayerLimits {
  Limit dtypes;
  Limit ranks;
  std::map<std::string, Limit, std::less<>> fields;
  /// The steps that `fuse` may make a part of the layer.
  Strings fused{};
};

using LimitsByKind = std::map<std::string, LayerLimits, std::less<>>;

class DescribedBackend final : public Backend {
 public:
  DescribedBackend(std::string name, LimitsByKind limits)
      : Backend(std::move(name)), limits_(std::move(limits)) {}

  [[nodiscard]] Support supports(const Layer& layer) const override;

 private:
  LimitsByKind limits_;
};

}  // namespace strata::description
