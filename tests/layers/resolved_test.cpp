#include "strata/layers/resolved.hpp"

#include "strata/layers/pooling.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {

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

TEST_CASE("A slice, a pad and a resize tell what they do to each axis", "[resolved]") {
  const auto last_of = [](const std::string& body, const auto& ask) {
    return ask(*parse_body(21, "float[2, 6, 4] x, int64[1] unknown", body).layers().back());
  };
  const auto slices = [](const Layer& layer) {
    Strings all;
    for (const auto& [first, step, count] : explicit_slice(layer).value_or(std::vector<AxisSlice>{}))
      all.push_back(text("{}:{}:{}", first, step, count));
    return join(all);
  };
  const std::string lists = ints("a", {-2}) + ints("far", {99}) + ints("none", {-99}) + ints("p", {1, 2});
  CHECK(last_of(lists + "y = Slice (x, a, far, a)", slices) == "0:1:2, 4:1:2, 0:1:4");
  CHECK(last_of(lists + "y = Slice (x, far, none, a, a)", slices) == "0:1:2, 5:-2:3, 0:1:4");
  CHECK(last_of(lists + "y = Slice (x, unknown, far, a)", slices).empty());
  CHECK(last_of(lists + R"(y = Pad (x, p, "", a))", explicit_pads) == Dims{0, 1, 0, 0, 2, 0});
  CHECK(last_of(ints("s", {2, 3, 8}) + R"(y = Resize (x, "", "", s))", explicit_scales) == Floats{1, 0.5, 2});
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

TEST_CASE("A quantized layer has the window of the plain one", "[resolved]") {
  const Graph graph = parse_body(21, "uint8[1, 1, 5] x, uint8[1, 1, 2] w",
                                 R"(y = ConvInteger <auto_pad = "SAME_UPPER"> (x, w))");
  const ExplicitWindow window = explicit_window(*graph.layers().back()).value();
  CHECK(text("{} {}", window.kernel, window.pads) == "[2] [0, 1]");
}

TEST_CASE("A window that does not fit a declared rank is not worked out", "[resolved]") {
  const Graph graph = parse_graph(
      21, "m (float[] x, float[] w) => (float[1, 3, 8, 8] y) { y = Conv <strides = [1]> (x, w) }");
  REQUIRE(graph.value("y").uses_declared());
  CHECK_FALSE(explicit_window(*graph.layers().back()));
}

}  // namespace strata::test
