// What the patterns find, and that it computes the same, is in tests/runtime/fusion_test.py.

#include "strata/passes/fuse.hpp"

#include <algorithm>

#include "strata/graph/inference.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/passes/backend_description.hpp"
#include "strata/passes/layout.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

std::string kinds_in(const Graph& graph) {
  Strings kinds;
  for (const Layer* layer : graph.layers()) kinds.emplace_back(layer->kind());
  return join(kinds, " ");
}

const std::string images = "float[n, 2, 4, 4] x, float[2, 2, 1, 1] w, float[4, 4] m, float[4] g";
const std::string block = "[conv] c = Conv (x, w)  [sum] a = Add (c, x)  [relu] y = Relu (a)";
const std::string silu = "c = Conv (x, w)  s = Sigmoid (c)  y = Mul (c, s)";
const std::string biased =
    "p = MatMul (x, m)  k = Constant <value_floats = [1.0, 2.0, 3.0, 4.0]> ()  y = Add (p, k)";
const std::string norm = "y = LayerNormalization (x, g)";

TEST_CASE("A backend gets the fusions that it supports and asks for", "[fuse]") {
  const auto [body, layers, expected] = GENERATE(table<std::string, std::string, std::string>({
      {block, R"("Convolution": {})", "Convolution Binary Unary"},
      {block, R"("Convolution": {"fuses": "residual"})", "Convolution Unary"},
      {block, R"("Convolution": {"fields": {"activation": ["none", "relu"]}})", "Convolution Binary Unary"},
      {block, R"("Convolution": {"fuses": ["residual"], "fields": {"activation": ["none", "relu"]}})",
       "Convolution"},
      {block, R"("Convolution": {"fuses": ["residual"], "fields": {"activation": ["none", "tanh"]}})",
       "Convolution Unary"},
      {biased, R"("MatMul": {})", "MatMul Binary"},
      {biased, R"("MatMul": {"fuses": "bias"})", "MatMul"},
      {silu, R"("Unary": {})", "Convolution Unary"},
      {silu, R"("Unary": {"fields": {"op": "sigmoid"}})", "Convolution Unary Binary"},
      {silu, R"("Convolution": {"fields": {"activation": "swish"}})", "Convolution"},
      // What it lacks is decomposed, but only in parts that it has.
      {norm, R"("Reduce": {}, "Binary": {}, "Unary": {})",
       "Reduce Binary Binary Reduce Binary Unary Binary Binary"},
      {norm, R"("Binary": {}, "Unary": {})", "LayerNorm"},
  }));
  CAPTURE(body, layers);
  const auto backend = parse_backend(R"({"layers": {)" + layers + "}}");
  CHECK(kinds_in(fuse(parse_body(18, images, body), {.backend = backend.get()})) == expected);
}

TEST_CASE("A backend without a softmax gets its attention, though it cannot prepare the mask", "[fuse]") {
  const auto [layers, is_fused] = GENERATE(table<std::string, bool>({
      {R"("Attention": {})", true},
      {R"("Attention": {}, "Softmax": {})", false},
      {R"("Attention": {"dtypes": ["float16"]})", false},
  }));
  CAPTURE(layers);
  const auto backend = parse_backend(R"({"layers": {"MatMul": {}, "Binary": {}, )" + layers + "}}");
  const Graph fused =
      fuse(parse_body(18, "float[1, 2, 3, 4] q, float[1, 2, 4, 3] k, float[1, 1, 1, 3] mask",
                      "p = MatMul (q, k)  s = Add (p, mask)  a = Softmax (s)  y = MatMul (a, q)"),
           {.backend = backend.get()});
  CHECK(kinds_in(fused).ends_with("Attention") == is_fused);
}

TEST_CASE("A family can be skipped, and the log says why a place was not fused", "[fuse]") {
  CHECK(kinds_in(fuse(parse_body(18, images, block), {.skip = {"fused-activation"}})) == "Convolution Unary");
  CHECK_THROWS_AS(fuse(parse_body(18, images, block), {.skip = {"fusion"}}), std::invalid_argument);

  std::vector<Rewrite> log;
  const Graph kept =
      fuse(parse_body(18, images, "p = MatMul (x, x)  a = Softmax <axis = 1> (p)  y = MatMul (a, x)"),
           {.log = &log});
  CHECK(kinds_in(kept) == "MatMul Softmax MatMul");
  REQUIRE(log.size() == 1);
  CHECK(text("{} {}: {}", log[0].pattern, log[0].location, log[0].reason) ==
        "attention y (MatMul): the softmax is not over the keys alone");
}

TEST_CASE("A fused layer has named slots, and lists its nodes", "[fuse]") {
  const Graph graph = fuse(parse_body(18, images, block), {.layout = Layout::channels_last});
  const Layer& layer = **std::ranges::find(graph.layers(), Convolution::kind, &Layer::kind);
  CHECK(layer.input("weights")->name() == "w");
  CHECK(layer.input("residual") == layer.input("data"));
  CHECK_FALSE(layer.input("bias"));
  CHECK(layer.output("result") == layer.output());
  CHECK_THROWS_AS(layer.input("filters"), std::out_of_range);
  Strings nodes;
  for (const Location& node : layer.sources()) nodes.push_back(to_string(node));
  std::ranges::sort(nodes);
  CHECK(join(nodes) == "conv (Conv), relu (Relu), sum (Add)");
}

TEST_CASE("Each operand of a quantized layer tells its parameters", "[fuse]") {
  const auto [inputs, body, slot,
              expected] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"int8[3, 4] q, float[3] s", "y = DequantizeLinear <axis = -2> (q, s)", "data", "s - axis 0 block 0"},
      {"int4[3, 4] q, float[3, 2] s, int4[3, 2] z", "y = DequantizeLinear <block_size = 2> (q, s, z)", "data",
       "s z axis 1 block 2"},
      {"uint8[1, 2, 4] q, uint8[3, 2, 1] w, float s, uint8 z, float[3] t, uint8[3] u",
       "y = QLinearConv (q, s, z, w, t, u, s, z)", "weights", "t u axis 0 block 0"},
      {"uint8[1, 2, 4] q, uint8[3, 2, 1] w, float s, uint8 z", "y = QLinearConv (q, s, z, w, s, z, s, z)",
       "bias", "none"},
      {"uint8[2, 4] q, uint8[4, 3] w, uint8[3] u", "y = MatMulInteger (q, w, , u)", "b",
       "- u axis 1 block 0"},
      {"uint8[2, 4] q, uint8[4, 3] w, uint8 z", "y = MatMulInteger (q, w, z)", "a", "- z axis -1 block 0"},
      {"float[2, 32] x, uint8[3, 2, 8] w, float[6] s",
       "y = com.microsoft.MatMulNBits <K = 32, N = 3, block_size = 16> (x, w, s)", "weights",
       "s - axis 0 block 16"},
  }));
  CAPTURE(body);
  const Graph graph = parse_body(21, inputs, body);
  REQUIRE(graph.ok());
  const auto found = quantization_of(*graph.value("y").producer(), slot);
  const auto name = [](const Value* value) { return value ? value->name() : "-"; };
  CHECK((found ? text("{} {} axis {} block {}", name(found->scale), name(found->zero_point),
                      found->axis.value_or(-1), found->block_size.value_or(0))
               : "none") == expected);
}

struct Sharpen {
  std::int64_t along = 0;
  STRATA_LAYER(Sharpen, along);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::along_axes, .axis = &along}; }
};

void Sharpen::infer(Inference& in) const { in.set_output(0, in.type(0)); }

Graph pooled_twice(const Descriptor& between, Layout second) {
  Graph graph;
  const Value* x = graph.add_input("x", {DataType::float32, {1, 2, 4, 4}});
  const Value* first = graph.add(Pooling{.window = {{2, 2}}}, {x}, "first");
  graph.add_output(
      graph.add(Pooling{.window = {{2, 2}}, .layout = second}, {graph.add(between, {first}, "middle")}, "y"));
  graph.infer();
  return graph;
}

TEST_CASE("A kind of your own follows a change of layout, there and back", "[layout]") {
  const Graph first = pooled_twice(Sharpen{1}, Layout::channels_first);
  Graph last = with_layout(first, Layout::channels_last);
  REQUIRE(kinds_in(last) == "Transpose Pooling Sharpen Pooling Transpose");
  CHECK(last.layers()[2]->as<Sharpen>()->along == 3);
  CHECK(last.validate().empty());
  CHECK(layers_of(with_layout(last, Layout::channels_first)) == layers_of(first));
}

TEST_CASE("validate notices a layout that a layer does not expect, and an input too many", "[layout]") {
  CHECK(join(pooled_twice(Sharpen{}, Layout::channels_last).validate()) ==
        "warning[layout-mismatch] y (Pooling): 'middle' float[1, 2, 3, 3] is channels_first, but the layer "
        "reads it as "
        "channels_last");
  CHECK(
      diagnostics_of(one_layer(Sharpen{}, {{2}, {2}})).find("it has 2 inputs, but takes only these: data") !=
      std::string::npos);
}

}  // namespace
}  // namespace strata::test
