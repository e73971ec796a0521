#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(LossReduction, mean, sum, none);

/// The negative log-likelihood: `reduction(-weights[label] * scores[label])`.
struct Loss {
  /// The scores pass through a log-softmax first.
  bool softmax = false;
  LossReduction reduction = LossReduction::mean;
  std::optional<std::int64_t> ignore_index{};
  STRATA_LAYER(Loss, softmax, reduction, ignore_index);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "scores, labels, [weights]", .outputs = "loss, [log-probabilities]"};
  }
};

STRATA_ENUM(OptimizerMethod, adagrad, adam, momentum, nesterov);

/// One step for n tensors, with n gradients and n states, or 2n for Adam.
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
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "rate, step, tensors..., gradients..., states...", .outputs = "tensors..., states..."};
  }
};

/// The gradients of the value named `target`, at the given values of `variables` and `constants`.
struct Gradient {
  std::string target{};
  Strings variables{};
  Strings constants{};
  STRATA_LAYER(Gradient, target, variables, constants);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "variables..., constants...", .outputs = "gradients..."};
  }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
};

}  // namespace strata
