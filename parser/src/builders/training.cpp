#include "builders/builders.hpp"

namespace strata::parser {
namespace {

STRATA_ENUM(MomentumMode, standard, nesterov);

}  // namespace

Loss parse_loss(Node& node, Scores scores) {
  return {scores == Scores::logits, node.choice<LossReduction>("reduction"),
          node.find<std::int64_t>("ignore_index")};
}

Optimizer parse_optimizer(Node& node, OptimizerMethod method) {
  return {.method = node.choice<MomentumMode>("mode") == MomentumMode::nesterov ? OptimizerMethod::nesterov
                                                                                : method,
          .alpha = node.find<float>("alpha"),
          .beta = node.find<float>("beta"),
          .epsilon = node.find<float>("epsilon"),
          .decay_factor = node.find<float>("decay_factor"),
          .norm_coefficient = node.find<float>("norm_coefficient"),
          .norm_coefficient_post = node.find<float>("norm_coefficient_post")};
}

Gradient parse_gradient(Node& node) {
  return {node.get<std::string>("y"), node.get<Strings>("xs"), node.get<Strings>("zs")};
}

}  // namespace strata::parser
