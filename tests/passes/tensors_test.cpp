#include "strata/passes/tensors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/models.hpp"

namespace strata::test {
namespace {

using enum DataType;

TEST_CASE("Elements of any width are read as numbers", "[tensors]") {
  const auto [dtype, bytes, expected] = GENERATE(table<DataType, std::string, Floats>({
      {float16, {"\x00\x3C\x00\xC1", 4}, {1, -2.5}},
      {bfloat16, "\x80\x3F\x20\xC0", {1, -2.5}},
      {int8, "\xFF\x7F", {-1, 127}},
      {int4, "\x8F\x07", {-1, -8, 7}},
      {uint4, "\x8F\x07", {15, 8, 7}},
      {int2, "\xE4", {0, 1, -2, -1}},
      {float4e2m1, "\xF1", {0.5, -6}},
      {float6e2m3, "\x5F\x08", {7.5, -0.125}},
      {float6e3m2, "\x1F", {28}},
      {float8e4m3fn, "\x7E\x81", {448, -0x1p-9}},
      {float8e4m3fnuz, "\x7F", {240}},
      {float8e5m2, "\x7B\xFC", {57344, -INFINITY}},
      {float8e5m2fnuz, "\x01", {0x1p-17}},
      {float8e8m0, "\x7F\x81", {1, 4}},
  }));
  CAPTURE(to_string(dtype));
  CHECK(to_floats(Tensor{dtype, {std::ssize(expected)}, bytes}) == expected);
}

TEST_CASE("A cast rounds to even, and saturates or wraps", "[tensors]") {
  const auto [dtype, numbers, expected] = GENERATE(table<DataType, Floats, Floats>({
      {float16, {2049, 2051, 1e6}, {2048, 2052, INFINITY}},
      {float8e4m3fn, {17, 19, -1e6, 0x1p-11}, {16, 20, -448, 0}},
      {float8e5m2fnuz, {-1e-9F, INFINITY}, {0, 57344}},
      {float4e2m1, {0.25, 0.75, 2.5, -100, 3.6F}, {0, 1, 2, -6, 4}},
      {float6e3m2, {1.25, -3, 30}, {1.25, -3, 28}},
      {int4, {-8, 6.9F, 2.5, -1.5, 9}, {-8, 7, 2, -2, -7}},
      {uint2, {0.5, 0.75, 2.5}, {0, 1, 2}},
  }));
  CAPTURE(to_string(dtype));
  const Tensor result = cast(Tensor::list(numbers), dtype);
  CHECK(result.dtype() == dtype);
  CHECK(to_floats(result) == expected);
}

TEST_CASE("Packed and sparse tensors are transposed", "[tensors]") {
  const Tensor packed = transposed(Tensor{uint4, {2, 3}, "\x21\x43\x65"}, {1, 0});
  CHECK(to_string(packed.type()) == "uint4[3, 2]");
  CHECK(to_integers(packed) == Ints{1, 4, 2, 5, 3, 6});
  const Tensor sparse{{2, 2}, SparseParts{Tensor::list(Floats{7}), Tensor::of({1, 2}, Ints{0, 1})}};
  CHECK(to_floats(transposed(sparse, {1, 0})) == Floats{0, 0, 7, 0});
}

TEST_CASE("Arithmetic broadcasts, and reductions keep their axes", "[tensors]") {
  const Tensor rows = Tensor::of({2, 2}, Floats{1, -2, 3, -8});
  const Tensor largest = reduced(ReduceOp::max, elementwise(UnaryOp::abs, rows), {1});
  CHECK(to_string(largest.type()) == "float[2, 1]");
  CHECK(to_floats(elementwise(BinaryOp::div, rows, largest)) == Floats{0.5, -1, 0.375, -1});
  CHECK(to_floats(broadcast(largest, {2, 2})) == Floats{2, 2, 8, 8});
  CHECK_THROWS_AS(broadcast(rows, {2, 3}), Fault);
  CHECK_THROWS_AS(elementwise(BinaryOp::add, rows, Tensor::list(Floats{1, 2, 3})), Fault);
  CHECK_THROWS_AS(elementwise(BinaryOp::add, rows, Tensor::scalar(1)), Fault);
}

TEST_CASE("A product of floats agrees with one of doubles, however it broadcasts", "[tensors]") {
  const auto counting = [](const Shape& shape) {
    std::vector<double> numbers(static_cast<std::size_t>(shape.count().constant().value()));
    std::iota(numbers.begin(), numbers.end(), 0.1);
    return tensor_of(DataType::float32, shape, numbers);
  };
  const Tensor a = counting({3, 1, 5, 7000});
  const Tensor b = counting(GENERATE(Shape{1}, Shape{7000}, Shape{5, 1}, Shape{3, 1, 1, 1}, Shape{3, 1, 5, 1},
                                     Shape{3, 1, 1, 7000}, Shape{2, 5, 1}, Shape{1, 1, 1, 5, 1}));
  CAPTURE(to_string(b.type()));
  const Tensor product = elementwise(BinaryOp::mul, a, b);
  const Tensor wide = elementwise(BinaryOp::mul, cast(a, DataType::float64), b);
  CHECK(product.shape() == wide.shape());
  CHECK((to_floats(product) == to_floats(wide)));
}

TEST_CASE("A quantizer of large weights runs only when its result is read", "[tensors]") {
  const Tensor blocks = broadcast(Tensor::list(Floats{14, -6, 2}), {5000, 3});
  int rows = 0;
  const Tensor codes = map_rows(blocks, int4, 3, [&](std::span<const double> row, std::span<double> results) {
    const double scale = std::ranges::max(row) / 7;
    std::ranges::transform(row, results.begin(), [=](double x) { return std::nearbyint(x / scale); });
    ++rows;
  });
  CHECK(rows == 0);
  CHECK(to_string(codes.type()) == "int4[5000, 3]");
  CHECK(to_integers(codes) == to_integers(broadcast(Tensor::list(Ints{7, -3, 1}), {5000, 3})));
  CHECK(rows == 5000);
}

TEST_CASE("A table that many layers read is not computed for each", "[tensors]") {
  constexpr std::int64_t height = 2000;
  std::int64_t rows = 0;
  const Tensor table = map_rows(broadcast(Tensor::list(Floats{0, 1, 2}), {height, 3}), float32, 3,
                                [&](std::span<const double> row, std::span<double> results) {
                                  std::ranges::copy(row, results.begin());
                                  ++rows;
                                });
  for (std::int64_t row = 0; row < 100; ++row) {
    REQUIRE(to_floats(flat_slice(table, 3 * row, 3)) == Floats{0, 1, 2});
    REQUIRE_FALSE(all_numbers(table, [](double x) { return x == 0; }));
  }
  CHECK(rows < 12 * height);
}

TEST_CASE("What is no number, or no order of the axes, is a fault", "[tensors]") {
  CHECK(to_integers(Tensor::list(Floats{-1.5})) == Ints{-1});
  CHECK_THROWS_AS(to_integers(Tensor::list(Floats{NAN})), Fault);
  CHECK_THROWS_AS(to_integers(Tensor::scalar(std::uint64_t{1} << 63U)), Fault);
  CHECK_THROWS_AS(to_floats(Tensor{{1}, Strings{"a"}}), Fault);
  CHECK_THROWS_AS(cast(Tensor::scalar(1.0F), float8e8m0), Fault);
  CHECK_THROWS_AS(transposed(Tensor::list(Floats{1}), {1}), Fault);
  CHECK_THROWS_AS(to_floats(Tensor{{2}, SparseParts{Tensor::list(Floats{7}), Tensor::list(Ints{2})}}), Fault);
}

}  // namespace
}  // namespace strata::test
