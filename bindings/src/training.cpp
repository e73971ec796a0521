#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_loss(Binder& op, Loss& layer) {
  op.choice("reduction", layer.reduction);
  op.attribute("ignore_index", layer.ignore_index);
}

void bind_optimizer(Binder& op, Optimizer& layer) {
  op.one_of("mode", layer.method,
            {{"standard", OptimizerMethod::momentum}, {"nesterov", OptimizerMethod::nesterov}});
  op.attribute("alpha", layer.alpha);
  op.attribute("beta", layer.beta);
  op.attribute("epsilon", layer.epsilon);
  op.attribute("decay_factor", layer.decay_factor);
  op.attribute("norm_coefficient", layer.norm_coefficient);
  op.attribute("norm_coefficient_post", layer.norm_coefficient_post);
}

void bind_gradient(Binder& op, Gradient& layer) {
  op.attribute("y", layer.target);
  op.attribute("xs", layer.variables);
  op.attribute("zs", layer.constants);
}

}  // namespace

std::span<const Row> training_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_loss, fixed<&Loss::softmax, false>>("NegativeLogLikelihoodLoss"),
      row<bind_loss, fixed<&Loss::softmax, true>>("SoftmaxCrossEntropyLoss"),
      row<bind_optimizer, fixed<&Optimizer::method, OptimizerMethod::adagrad>>("Adagrad", preview_training),
      row<bind_optimizer, fixed<&Optimizer::method, OptimizerMethod::adam>>("Adam", preview_training),
      row<bind_optimizer>("Momentum", preview_training),
      row<bind_gradient>("Gradient", preview_training),
  });
  return rows;
}

}  // namespace strata::bindings
