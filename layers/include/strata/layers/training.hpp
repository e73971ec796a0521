#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(LossReduction, mean, sum, none);

/// The negative log-likelihood. Inputs: scores, labels, [class weights]. Outputs: loss, [log-probabilities].
struct Loss {
  /// The scores pass through a log-softmax first.
  bool softmax = false;
  LossReduction reduction = LossReduction::mean;
  std::optional<std::int64_t> ignore_index{};
  STRATA_LAYER(Loss, softmax, reduction, ignore_index);
};

STRATA_ENUM(OptimizerMethod, adagrad, adam, momentum, nesterov);

/// One step for n tensors. Inputs: rate, step count, n tensors, n gradients, n states (2n for Adam).
/// Outputs: the new tensors, then the new states.
struct Optimizer {
  OptimizerMethod method{};
  std::optional<float> alpha{};
  std::optional<float> beta{};
  std::optional<float> epsilon{};
  std::optional<float> decay_factor{};
  std::optional<float> norm_coefficient{};
  std::optional<float> norm_coefficient_post{};
  STRATA_LAYER(Optimizer, method, alpha, beta, epsilon, decay_factor, norm_coefficient,
               norm_coefficient_post);
};

/// The gradients of the value named `target`. Inputs: values for `variables`, then for `constants`.
struct Gradient {
  std::string target{};
  Strings variables{};
  Strings constants{};
  STRATA_LAYER(Gradient, target, variables, constants);
};

}  // namespace strata
