#include "strata/passes/quantize.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "strata/kernels/quantizing.hpp"
#include "strata/kernels/scale_search.hpp"
#include "strata/layers/linear.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/tensors.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using namespace kernels;
using Catch::Matchers::ContainsSubstring;
using Numbers = std::vector<float>;

/// Bell-shaped, and the same with every standard library.
Numbers drawn(std::size_t count) {
  std::mt19937 random{1};
  Numbers numbers(count);
  for (float& number : numbers) {
    for (int term = 0; term < 4; ++term) number += static_cast<float>(random() % 2001) / 1000 - 1;
  }
  return numbers;
}

/// Of rounding a block to the codes that span its range and zero.
double plain_error(const Numbers& block, double top) {
  const double least = std::min(std::ranges::min(block), 0.0F);
  const double step = (std::max(std::ranges::max(block), 0.0F) - least) / top;
  const double zero = std::round(-least / step);
  double error = 0;
  for (const double weight : block)
    error += std::pow(weight - step * std::clamp(std::round(weight / step), -zero, top - zero), 2);
  return error;
}

TEST_CASE("The search errs less than a block's plain range does", "[quantize]") {
  const auto [outer, depth, inner] =
      GENERATE(table<std::size_t, std::size_t, std::size_t>({{1, 70, 45}, {45, 70, 1}, {3, 33, 35}}));
  const std::size_t bits = GENERATE(4U, 8U);
  CAPTURE(outer, depth, inner, bits);
  const Numbers weights = drawn(outer * depth * inner);
  const BlockCodes found = BlockQuantizer{}.quantize({"w", Tensor::list(weights), outer, depth, inner},
                                                     {bits, 32, true, DataType::float32});
  const Numbers codes = to_floats(found.codes);
  const Numbers scales = to_floats(found.scales);
  const Numbers zeros = to_floats(*found.zero_points);
  std::vector<Numbers> blocks(scales.size());
  double error = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::size_t row = i / inner;
    const std::size_t block = (row / depth * ((depth + 31) / 32) + row % depth / 32) * inner + i % inner;
    blocks[block].push_back(weights[i]);
    error += std::pow((codes[i] - zeros[block]) * scales[block] - weights[i], 2);
  }
  double plain = 0;
  for (const Numbers& block : blocks) plain += plain_error(block, bits == 4 ? 15 : 255);
  CHECK(error < 0.92 * plain);
}

TEST_CASE("Each set of instructions finds the same grids", "[quantize]") {
  const CodeRange range{GENERATE(15.0F, 255.0F), GENERATE(true, false)};
  const Numbers weights = drawn(40 * search_lanes);
  std::vector<Lanes> rows(40);
  for (std::size_t i = 0; i < weights.size(); ++i) rows[i / search_lanes][i % search_lanes] = weights[i];
  const LaneGrids portable = search_kernels(Instructions::portable).search(rows, range);
  const LaneGrids fastest = search_kernels().search(rows, range);
  CHECK(portable.scales == fastest.scales);
  CHECK(portable.zero_points == fastest.zero_points);
}

TEST_CASE("No pair of codes can saturate a sum of 16 bits", "[quantize]") {
  const std::size_t distance = GENERATE(1U, 9U);
  const WeightLines weights{"w", Tensor::list(drawn(std::size_t{20} * 36)), 20, 36, 1};
  const Numbers codes = to_floats(line_codes(weights, line_scales(weights, distance)));
  float largest = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (i / distance % 2 == 0) largest = std::max(largest, std::abs(codes[i] + codes[i + distance]));
  }
  CHECK((largest == 127 || largest == 128));
}

TEST_CASE("A graph's weights become codes, with a scale and a zero point for each block", "[quantize]") {
  Graph graph;
  const Value* weights = graph.add_constant("w", Tensor::of({64, 16}, drawn(1024)));
  graph.add_output(graph.add(MatMul{}, {graph.add_input("x", {DataType::float32, {2, 64}}), weights}, "y"));
  REQUIRE(graph.infer());
  const Graph small = quantize(graph, {.weights = DataType::int4, .block = 16});
  CHECK(cost(small).weight_bytes.value == 1024 / 2 + 64 * 4 + 64 / 2);
  CHECK(type_of(small) == "float[2, 16]");
  CHECK_THROWS_WITH(quantize(graph, {.weights = DataType::int16}), ContainsSubstring("int8 or int4"));
  CHECK_THROWS_WITH(quantize(graph, {.activations = Activations::calibrated}), ContainsSubstring("ranges"));
}

TEST_CASE("A mistake in a file of ranges is named", "[quantize]") {
  const auto [json, complaint] = GENERATE(table<std::string, std::string>({
      {"", "no JSON file of ranges"},
      {"[1]", "no JSON file of ranges"},
      {R"({"format_version": 2, "values": {}})", "its format_version is 2"},
      {R"({"format_version": 1, "values": []})", "'values' must be an object"},
      {R"({"format_version": 1, "values": {"x": 3}})", "the 'min' of 'x' must be a number"},
      {R"({"format_version": 1, "values": {"x": {"min": 1, "max": 0}}})", "min <= low <= high <= max"},
      {R"({"format_version": 1, "values": {"x": {"min": 0, "max": 1, "finite": 0}}})", "true or false"},
      {R"({"format_version": 1, "values": {}, "weights": {"w": 1}})", "the digest of 'w'"},
  }));
  CHECK_THROWS_WITH(Ranges::parse(json), ContainsSubstring(complaint));
}

}  // namespace
}  // namespace strata::test
