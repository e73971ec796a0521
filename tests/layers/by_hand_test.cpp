#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;
constexpr Layout first = Layout::channels_first;
constexpr Layout last = Layout::channels_last;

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
          {ArgReduce{ReduceOp::sum}, {{n}}, {}, "op is sum, but must be min or max"},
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

}  // namespace
}  // namespace strata::test
