#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/parser/tensorflow_operators.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;
constexpr Layout first = Layout::channels_first;
constexpr Layout last = Layout::channels_last;

Graph one_layer(const Descriptor& descriptor, const std::vector<Shape>& shapes, const Ints& list = {}) {
  Graph graph;
  Values inputs;
  for (const Shape& shape : shapes)
    inputs.push_back(graph.add_input(text("x{}", inputs.size()), {DataType::float32, shape}));
  if (!list.empty()) inputs.push_back(graph.add_constant("list", Tensor::list(list)));
  graph.add(descriptor, inputs, "y");
  graph.infer();
  return graph;
}

TEST_CASE("Layers that are built by hand work in both layouts", "[by-hand]") {
  const Dim n = Dim::named("n");
  const Window halving{.kernel = {2, 2}, .strides = {2, 2}};
  const auto [descriptor, shapes, list, expected] =
      GENERATE_REF(table<Descriptor, std::vector<Shape>, Ints, std::string>({
          {Stack{1}, {{n, 3}, {n, 3}}, {}, "float[n, 2, 3]"},
          {Stack{-1}, {{n, 3}, Shape{}, {n, 3}}, {}, "float[n, 3, 3]"},
          {Stack{0}, {Shape::scalar()}, {}, "float[1]"},
          {Stack{3}, {{n, 3}}, {}, "axis 3 is out of range for rank 3"},
          {Stack{0}, {{n, 3}, {n, 4}}, {}, "must agree on axis 1"},
          {Stack{0}, {}, {}, "input 0 is not connected"},
          {SpaceToBatchNd{{2, 3}, first}, {{n, 5, 4, 7}}, {0, 1, 2, 1}, "float[6 * n, 5, 3, 3]"},
          {SpaceToBatchNd{{2, 3}, last}, {{n, 4, 7, 5}}, {0, 1, 2, 1}, "float[6 * n, 3, 3, 5]"},
          {SpaceToBatchNd{{2, 1, 2}, last}, {{1, n, 3, 4, 5}}, {}, "float[4, n // 2, 3, 2, 5]"},
          {SpaceToBatchNd{{2}}, {{1, 1, 4}}, {1, 0}, "is 5 long with padding, but needs a multiple of 2"},
          {SpaceToBatchNd{{2}}, {{1, 1, 4}}, {-2, 0}, "must not be negative"},
          {SpaceToBatchNd{{2}}, {{1, 1, 4, 4}}, {}, "must have rank 3"},
          {SpaceToBatchNd{{0}}, {{1, 1, 4}}, {}, "must be at least 1"},
          {BatchToSpaceNd{{2, 3}, first}, {{n * 6, 5, 3, 3}}, {0, 1, 2, 1}, "float[n, 5, 4, 7]"},
          {BatchToSpaceNd{{4}, last}, {{8, n, 5}}, {1, 0}, "float[2, 4 * n - 1, 5]"},
          {BatchToSpaceNd{{2, 2}}, {{6, 1, 1, 1}}, {}, "needs a multiple of 4"},
          {BatchToSpaceNd{{2}}, {{2, 1, 1}}, {2, 1}, "3 are to be cropped"},
          {Pooling{.window = halving}, {{n, 3, 8, 6}}, {}, "float[n, 3, 4, 3]"},
          {Pooling{.window = halving, .layout = last}, {{n, 8, 6, 3}}, {}, "float[n, 4, 3, 3]"},
          {Pooling{.op = PoolOp::lp, .window = {.kernel = {3}}, .layout = last},
           {{n, 8, 5}},
           {},
           "float[n, 6, 5]"},
          {Pooling{.op = PoolOp::average, .global = true, .layout = last},
           {{n, 2, 3, 4, 5}},
           {},
           "float[n, 1, 1, 1, 5]"},
          {Pooling{.window = halving}, {{n, 3, 8}}, {}, "has 2 entries, but 1 spatial axes need 1"},
          {Convolution{.layout = last, .weight_layout = last},
           {{n, 8, 8, 3}, {16, 3, 5, 3}},
           {},
           "float[n, 6, 4, 16]"},
      }));
  CAPTURE(descriptor.kind(), expected);
  CHECK_THAT(type_of(one_layer(descriptor, shapes, list)), ContainsSubstring(expected));
}

TEST_CASE("ExpandDims takes int32 axes or plain numbers, and keeps dtype and layout", "[by-hand]") {
  Graph graph;
  const Value* x = graph.add_input("x", {DataType::uint8, {2, 5, 3}, last});
  const Value* from_input =
      graph.add(ExpandDims{}, {x, graph.add_constant("axes", Tensor::list<std::int32_t>({-3}))}, "a");
  const Value* from_numbers = add_expand_dims(graph, x, {1}, "b");
  REQUIRE(graph.validate().empty());
  for (const Value* output : {from_input, from_numbers}) {
    CHECK(to_string(output->type()) == "uint8[2, 1, 5, 3]");
    CHECK(output->type().layout() == last);
    CHECK(normalized_axes(*output->producer()) == Ints{1});
  }
}

TEST_CASE("Explicit pads stand for auto_pad and ceil_mode", "[resolved]") {
  const auto [body, pads] = GENERATE(table<std::string, std::string>({
      {R"(y = Conv <auto_pad = "SAME_UPPER"> (x, w))", "1, 1, 1, 2"},
      {R"(y = Conv <auto_pad = "SAME_LOWER"> (x, w))", "1, 2, 1, 1"},
      {R"(y = Conv <auto_pad = "SAME_UPPER", strides = [3, 2], dilations = [2, 1]> (x, w))", "1, 1, 2, 1"},
      {R"(y = Conv <auto_pad = "VALID"> (x, w))", "0, 0, 0, 0"},
      {"y = MaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 0, 0, 0], ceil_mode = 1> (x)",
       "1, 0, 0, 1"},
      {"y = GlobalAveragePool (x)", "0, 0, 0, 0"},
      {R"(y = ConvTranspose <auto_pad = "SAME_UPPER", strides = [2, 2]> (x, w))", "0, 1, 1, 1"},
      {"y = ConvTranspose <output_shape = [9, 8]> (x, w)", "1, 1, 0, 0"},
  }));
  CAPTURE(body);
  const Graph graph = parse_body(21, "float[n, 2, 8, 6] x, float[2, 2, 3, 4] w", body);
  CHECK(join(explicit_pads(*graph.layers().back()).value()) == pads);
}

TEST_CASE("At every size, symbolic pads give a pooling its own output size", "[resolved]") {
  Window window;
  window.auto_pad = GENERATE(AutoPad::notset, AutoPad::same_upper, AutoPad::same_lower);
  window.ceil_mode = GENERATE(false, true);
  const auto [kernel, stride, dilation, before, after] = GENERATE(table<int, int, int, int, int>(
      {{1, 3, 1, 0, 0}, {2, 2, 1, 1, 1}, {3, 2, 1, 0, 2}, {2, 3, 2, 1, 0}, {2, 2, 1, 0, 3}}));
  window = {{kernel}, {stride}, {dilation}, {before, after}, window.auto_pad, window.ceil_mode};
  const Graph graph = one_layer(Pooling{.window = window}, {{1, 1, Dim::named("n")}});
  const Dims pads = explicit_pads(*graph.layers().back()).value();
  const Dim windows =
      floor_div(Dim::named("n") + pads[0] + pads[1] - Dim{kernel - 1} * dilation - 1, stride) + 1;
  for (std::int64_t size = 1; size < 14; ++size) {
    CAPTURE(layers_of(graph), size);
    CHECK(windows.evaluate({{"n", size}}) == graph.value("y").shape()[2].evaluate({{"n", size}}).value());
    // Dilated SAME pooling can leave out a window that would fit, which takes a negative pad.
    if (dilation > 1 && window.pads_to_same()) continue;
    CHECK(std::min(pads[0].evaluate({{"n", size}}), pads[1].evaluate({{"n", size}})) >= 0);
  }
}

TEST_CASE("Axes are counted from the front, wherever they come from", "[resolved]") {
  const auto [body, expected] = GENERATE(table<std::string, std::optional<Ints>>({
      {"y = Softmax (x)", Ints{2}},
      {"y = Flatten <axis = 3> (x)", Ints{3}},
      {"y = Transpose (x)", Ints{2, 1, 0}},
      {"y = Squeeze (x)", Ints{1}},
      {"y = ReduceSum (x)", Ints{0, 1, 2}},
      {"y = ReduceSum <noop_with_empty_axes = 1> (x)", Ints{}},
      {ints("a", {-1, 0}) + "y = ReduceSum (x, a)", Ints{2, 0}},
      {ints("a", {-1}) + "y = Unsqueeze (x, a)", Ints{3}},
      {ints("a", {0, 0}) + "y = Slice (x, a, a)", Ints{0, 1}},
      {"y = ReduceSum (x, unknown)", std::nullopt},
      {"y = Abs (x)", std::nullopt},
  }));
  CAPTURE(body);
  CHECK(normalized_axes(*parse_body(21, "float[2, 1, 3] x, int64[1] unknown", body).layers().back()) ==
        expected);
}

TEST_CASE("TensorFlow's 3D pooling operators become Pooling, or an error that names them", "[by-hand]") {
  const std::string same = R"(padding = "SAME")";
  const auto [node, expected] = GENERATE_REF(table<std::string, std::string>({
      {"MaxPool3D <ksize = [1, 2, 2, 2, 1], strides = [1, 2, 2, 3, 1], " + same, "float[n, 3, 3, 3, 4]"},
      {R"(AveragePool3D <ksize = [2], strides = [2, 2, 3], padding = "VALID")", "float[n, 2, 3, 2, 4]"},
      {R"(MaxPool3D <ksize = [1, 1, 2, 2, 2], strides = [1], padding = "VALID", data_format = "NCDHW")",
       "float[n, 5, 5, 6, 3]"},
      {"MaxPool3D <ksize = [2, 2], strides = [1], " + same,
       "y (MaxPool3D): ksize has 2 entries, but needs 1, 3 or 5"},
      {"MaxPool3D <ksize = [1, 2, 2, 2, 2], strides = [1], " + same, "must be 1 for N and C of NDHWC"},
      {"AveragePool3D <ksize = [2], strides = [0], " + same,
       "y (AveragePool3D): strides [0] must all be at least 1"},
      {"MaxPool3D <ksize = [2], strides = [1]", "it needs the attribute padding"},
      {R"(MaxPool3D <ksize = [2], strides = [1], padding = "FULL")", "must be one of SAME, VALID"},
  }));
  ParseOptions options;
  add_tensorflow_operators(options, "custom");
  CHECK_THAT(type_of(parse_body(21, "float[n, 5, 6, 7, 4] x", "y = custom." + node + "> (x)", options)),
             ContainsSubstring(expected));
}

}  // namespace
}  // namespace strata::test
