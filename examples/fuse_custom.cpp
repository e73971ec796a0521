// Fuses `x * sigmoid(alpha * x)` into a kind of your own, and saves that as an operator of ONNX Runtime's.

#include <iostream>

#include <strata/strata.hpp>

using namespace strata;

struct ScaledSigmoid {
  float alpha = 1;
  STRATA_LAYER(ScaledSigmoid, alpha);
};

void ScaledSigmoid::infer(Inference& in) const { in.set_output(0, in.dtype(0), in.shape(0)); }

Outcome scaled_sigmoid(Rewriter& r, const Layer& root) {
  using namespace match;
  const Any x{};
  const Scalar alpha{};
  if (!r.match(root, x * sigmoid(alpha * x))) return no_match;
  if (root.output()->shape() != x->shape()) return r.decline("{} widens {}", *alpha, *x);
  return r.add(ScaledSigmoid{static_cast<float>(alpha.number())}, {x});
}

Opaque as_operator(const Layer& layer) { return {"com.microsoft", "QuickGelu", layer.descriptor().fields()}; }

constexpr std::string_view model = R"(
  <ir_version: 10, opset_import: ["" : 21]>
  model (float[n, 4] x) => (y) <float k = {1.5}> { s = Mul (x, k)  g = Sigmoid (s)  y = Mul (g, x) })";

int main(int argc, char** argv) try {
  const Graph fused = rewrite(parse_text(model), {on<Binary>("scaled-sigmoid", scaled_sigmoid)});
  save(fused, argc > 1 ? argv[1] : "fused.onnx", {.operators = {{"ScaledSigmoid", as_operator}}});
  std::cout << fused.layers().size() << " layer: " << fused.layers().front()->kind() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
