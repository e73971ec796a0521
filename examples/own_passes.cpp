// Two passes of your own, between built-in ones: a decomposition, and a translation to float16.

#include <iostream>

#include <strata/strata.hpp>

namespace {

using namespace strata;

Outcome decomposed_softsign(Rewriter& r, const Layer& root) {
  if (root.as<Unary>()->op != UnaryOp::softsign) return no_match;
  const Operand x{r, root.input(0)};
  return x / (x.apply(UnaryOp::abs) + 1);
}

Graph without_softsign(const Graph& graph, Context& context) {
  return context.rewrite(graph, {on<Unary>("softsign", decomposed_softsign)});
}

/// Computes matrix products in float16, and all else as before.
class HalfProducts : public Translation {
 public:
  HalfProducts() : Translation("half-products") {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    if (!layer.as<MatMul>() || layer.output()->dtype() != DataType::float32) return no_match;
    Values halves;
    for (const Value* input : inputs) halves.push_back(input ? halved(r, input) : nullptr);
    return r.add_copy(layer, halves);
  }

  const Value* restore(Rewriter& r, const Value& original, const Value* value) override {
    return Operand{r, value}.cast(original.dtype()).value();
  }

  [[nodiscard]] bool keeps_name(const Value& original) const override { return !made_by<MatMul>(&original); }

 private:
  static const Value* halved(Rewriter& r, const Value* value) {
    if (const Tensor* weights = readable_numbers(value)) return r.constant(cast(*weights, DataType::float16));
    return Operand{r, value}.cast(DataType::float16).value();
  }
};

Graph with_half_products(const Graph& graph, Context& context) {
  HalfProducts translation;
  return context.translate(graph, translation);
}

constexpr std::string_view model = R"(
  <ir_version: 10, opset_import: ["" : 21]>
  model (float[n, 2] x) => (y) <float[2, 2] a = {1, 2, 3, 4}, float[2, 2] b = {5, 6, 7, 8}> {
    copy = Identity (x)  hidden = MatMul (copy, a)  scores = MatMul (hidden, b)  y = Softsign (scores)
  })";

}  // namespace

int main() try {
  PipelineOptions options{.simplify = true};
  options.on_pass = [](const PassRecord& record) { std::cout << to_string(record) << '\n'; };
  std::vector<Pass> passes = passes_for(options);
  passes.push_back({"softsign", without_softsign});
  passes.push_back({"half-products", with_half_products});
  const Graph graph = run(parse_text(model), passes, options);

  for (const Layer* layer : graph.layers())
    std::cout << text("{} {}; ", layer->kind(), layer->output()->dtype());
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
