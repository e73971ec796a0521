#include "cpu_backend/cpu_backend.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>
#include <catch2/matchers/catch_matchers_vector.hpp>

#include "cpu_backend/run.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/passes/lower.hpp"
#include "support/models.hpp"
#include "support/reference_backend.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::Approx;
using Catch::Matchers::ContainsSubstring;

Floats numbers_of(const Tensor& tensor) {
  const auto view = tensor.view<float>();
  return {view.begin(), view.end()};
}

/// Runs one layer on 1, 2, 3, ...
Floats run_layer(const Descriptor& descriptor, const Ints& dims, const Ints& margins = {}) {
  Graph graph;
  const Tensor input = counting(dims);
  Values inputs{graph.add_input("x", input.type())};
  if (!margins.empty()) inputs.push_back(graph.add_constant("margins", Tensor::list(margins)));
  graph.add_output(graph.add(descriptor, inputs, "y"));
  REQUIRE(graph.infer());
  return numbers_of(cpu::run(graph, cpu::CpuBackend{}, {input}).front());
}

TEST_CASE("The CPU backend moves blocks between space and batch", "[cpu]") {
  constexpr Layout last = Layout::channels_last;
  const auto [descriptor, dims, margins, expected] = GENERATE_REF(table<Descriptor, Ints, Ints, Floats>({
      {SpaceToBatchNd{{2, 2}, last},
       {1, 4, 4, 1},
       {},
       {1, 3, 9, 11, 2, 4, 10, 12, 5, 7, 13, 15, 6, 8, 14, 16}},
      {SpaceToBatchNd{{2, 2}, last}, {2, 2, 4, 1}, {0, 2, 0, 0}, {0, 1, 3, 0, 9,  11, 0, 2, 4, 0, 10, 12,
                                                                  0, 5, 7, 0, 13, 15, 0, 6, 8, 0, 14, 16}},
      {SpaceToBatchNd{{2}}, {1, 2, 3}, {0, 1}, {1, 3, 4, 6, 2, 0, 5, 0}},
      {BatchToSpaceNd{{2, 2}, last}, {4, 1, 1, 2}, {}, {1, 2, 3, 4, 5, 6, 7, 8}},
      {BatchToSpaceNd{{2, 2}}, {4, 2, 1, 1}, {}, {1, 3, 5, 7, 2, 4, 6, 8}},
      {BatchToSpaceNd{{3}}, {6, 1, 2}, {1, 2}, {5, 9, 2, 7, 11, 4}},
  }));
  CAPTURE(descriptor.kind(), dims);
  CHECK(run_layer(descriptor, dims, margins) == expected);
}

TEST_CASE("The CPU backend pools", "[cpu]") {
  using enum PoolOp;
  const Window ceiling{.kernel = {3}, .strides = {2}, .pads = {1, 1}, .ceil_mode = true};
  const auto [pooling, dims, expected] = GENERATE_REF(table<Pooling, Ints, Floats>({
      {{max, {.kernel = {2, 2}, .strides = {2, 2}}}, {1, 1, 4, 4}, {6, 8, 14, 16}},
      {{max, {.kernel = {2}, .dilations = {3}}}, {1, 1, 5}, {4, 5}},
      {{average, {.kernel = {2}, .auto_pad = AutoPad::same_upper}}, {1, 1, 3}, {1.5, 2.5, 3}},
      {{average, {.kernel = {2}, .auto_pad = AutoPad::same_lower}}, {1, 1, 3}, {1, 1.5, 2.5}},
      {{average, ceiling}, {1, 1, 4}, {1.5, 3, 4}},
      {{.op = average, .window = ceiling, .count_padding = true}, {1, 1, 4}, {1, 3, 2}},
      {{lp, {.kernel = {2}, .strides = {2}}}, {1, 1, 4}, {2.236068F, 5}},
      {{.op = lp, .global = true, .p = 1}, {1, 2, 2, 2}, {10, 26}},
      {{.op = average, .window = {.kernel = {2, 2, 2}}, .layout = Layout::channels_last},
       {1, 2, 2, 2, 2},
       {8, 9}},
  }));
  CAPTURE(dims, pooling.op);
  CHECK_THAT(run_layer(pooling, dims), Approx(expected));
}

TEST_CASE("The CPU backend stacks along any axis", "[cpu]") {
  const auto [axis, expected] = GENERATE(table<int, Floats>({
      {0, {1, 2, 3, 4, 5, 6, 7, 8}},
      {1, {1, 2, 5, 6, 3, 4, 7, 8}},
      {-1, {1, 5, 2, 6, 3, 7, 4, 8}},
  }));
  Graph graph;
  const Value* x = graph.add_input("x", {DataType::float32, {Dim::named("n"), 2}});
  graph.add_output(
      graph.add(Stack{axis}, {x, graph.add_constant("c", Tensor::of<float>({2, 2}, {5, 6, 7, 8}))}, "y"));
  REQUIRE(graph.infer());
  CHECK(numbers_of(cpu::run(graph, cpu::CpuBackend{}, {counting({2, 2})}).front()) == expected);
  CHECK_THROWS_WITH(cpu::run(graph, cpu::CpuBackend{}, {counting({3, 2})}), "y (Stack) needs n == 2");
  CHECK_THROWS_WITH(cpu::run(graph, cpu::CpuBackend{}, {counting({2, 3})}), ContainsSubstring("is given a"));
}

TEST_CASE("The CPU backend reshapes without a copy", "[cpu]") {
  const Tensor input = counting({2, 3, 4});
  const Graph graph = lower(parse_body(21, "float[a, b, 4] x", "y = Flatten (x)"));
  const Tensor output = cpu::run(graph, cpu::CpuBackend{}, {input}).front();
  CHECK(to_string(output.type()) == "float[2, 12]");
  CHECK(output.bytes().data() == input.bytes().data());
}

TEST_CASE("The CPU backend says why it cannot run a layer", "[cpu]") {
  const auto [inputs, body, reason] = GENERATE(table<std::string, std::string, std::string>({
      {"float[2] x", "y = Relu (x)", "Unary is not supported"},
      {"double[1, 1, 4] x", "y = MaxPool <kernel_shape = [2]> (x)", "is not float"},
      {"float[1, 1, 4] x", "y, i = MaxPool <kernel_shape = [2]> (x)", "only the first output"},
      {"float[4] x, int64[2] s", "y = Reshape (x, s)", "does not follow"},
  }));
  const Graph graph = parse_body(21, inputs, body);
  CHECK_THAT(cpu::CpuBackend{}.supports(*graph.layers().back()).reason, ContainsSubstring(reason));
  CHECK_THROWS_AS(cpu::CpuBackend{}.create_workload(*graph.layers().back()), Unsupported);
}

}  // namespace
}  // namespace strata::test
