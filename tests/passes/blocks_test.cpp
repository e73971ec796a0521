#include "strata/kernels/blocks.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "strata/kernels/floats.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/kernels/parallel.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using namespace kernels;

Tensor counting(std::int64_t rows, std::int64_t columns) {
  std::vector<float> numbers(static_cast<std::size_t>(rows * columns));
  std::iota(numbers.begin(), numbers.end(), 0.0F);
  return Tensor::of({rows, columns}, numbers);
}

TEST_CASE("Tasks are delivered in order, up to the first that fails", "[blocks]") {
  const std::size_t slots = GENERATE(1U, 2U, 7U);
  std::vector<std::size_t> held(slots);
  std::vector<std::size_t> delivered;
  const auto compute = [&](std::size_t index, std::size_t slot) {
    if (index >= 90) throw std::runtime_error(std::to_string(index));
    held[slot] = index;
  };
  const auto deliver = [&](std::size_t, std::size_t slot) { delivered.push_back(held[slot]); };
  CHECK_THROWS_WITH(compute_in_order(100, slots, compute, deliver), "90");
  std::vector<std::size_t> expected(90);
  std::iota(expected.begin(), expected.end(), 0U);
  CHECK(delivered == expected);
}

TEST_CASE("A submatrix is read alike from any kind of tensor", "[blocks]") {
  const std::size_t stride = GENERATE(50U, 3000U);
  const Tensor plain = counting(60, static_cast<std::int64_t>(stride) * 2);
  const auto copy = [](std::span<const Reader> sources, std::uint64_t offset, std::span<std::byte> bytes) {
    if (offset % 28 != 0) throw std::logic_error("it is not at a grain");
    sources[0].read(offset, bytes);
  };
  const Tensor streamed = transposed(transposed(plain, {1, 0}), {1, 0});
  for (const Tensor& tensor :
       {plain, in_blocks(DataType::float32, plain.shape(), {{plain}, copy, 28, 1000}),
        map_floats(plain, DataType::float32), map_floats(streamed, DataType::float32)}) {
    CHECK(tensor == plain);
    std::vector<float> part(6);
    Reader{tensor}.read_floats(Submatrix{.first = 9, .rows = 2, .columns = 3, .stride = stride}, part);
    const auto below = static_cast<float>(stride);
    CHECK(part == std::vector<float>{9, 10, 11, below + 9, below + 10, below + 11});
    CHECK(extremes(tensor).greatest == static_cast<double>(plain.count() - 1));
  }
}

TEST_CASE("Each set of instructions rounds floats as the exact conversion does", "[blocks]") {
  const Instructions set = GENERATE(Instructions::portable, instructions());
  const DataType dtype = GENERATE(DataType::float16, DataType::bfloat16);
  std::vector<float> floats{0,        -0.0F,      65504,    65519.996F, 65520,
                            0x1p-25F, 0x1.8p-24F, INFINITY, -NAN,       3.4e38F};
  // Half of them lie midway between two results.
  for (std::mt19937 random{1}; floats.size() < 20'001;) {
    const auto bits = static_cast<std::uint32_t>(random());
    const auto number = std::bit_cast<float>(floats.size() % 2 == 0 ? bits : bits & ~0xFFFU);
    if (!std::isnan(number)) floats.push_back(number);
  }
  std::vector<std::byte> expected(2 * floats.size());
  encode<double>(dtype, std::vector<double>(floats.begin(), floats.end()), expected);
  std::vector<std::byte> found(expected.size());
  const FloatKernels& loops = float_kernels(set);
  (dtype == DataType::float16 ? loops.to_float16 : loops.to_bfloat16)(floats, found.data());
  CHECK(std::ranges::equal(found, expected));
}

TEST_CASE("Each set of instructions widens every float16 to the same bits", "[blocks]") {
  std::vector<std::uint16_t> halves(1U << 16U);
  std::iota(halves.begin(), halves.end(), std::uint16_t{0});
  const auto widened = [&](Instructions set) {
    std::vector<float> floats(halves.size());
    float_kernels(set).from_float16(std::as_bytes(std::span{halves}).data(), floats);
    return Tensor::list(floats);
  };
  CHECK(widened(Instructions::portable) == widened(instructions()));
}

}  // namespace
}  // namespace strata::test
