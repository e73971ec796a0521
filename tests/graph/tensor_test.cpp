#include "strata/graph/tensor.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/graph/diagnostic.hpp"

namespace strata::test {
namespace {

using enum DataType;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("A tensor refuses data that does not fill its shape", "[tensor]") {
  constexpr std::int64_t huge = std::int64_t{1} << 40;
  const auto [dtype, shape, size, message] = GENERATE(table<DataType, Shape, std::size_t, std::string>({
      {float32, Shape{2, 3}, 20, "it holds 20 bytes, but float[2, 3] takes 24"},
      {int4, Shape{3}, 3, "it holds 3 bytes, but int4[3] takes 2"},
      {float32, Shape{-1}, 4, "are not all sizes"},
      {float32, Shape{Dim::named("n")}, 4, "are not all sizes"},
      {float32, Shape{}, 4, "are not all sizes"},
      {float32, Shape{huge, huge}, 0, "overflow 64 bits"},
      {float32, Shape{0, huge, huge}, 0, "overflow 64 bits"},
  }));
  CHECK_THROWS_WITH(Tensor(dtype, shape, std::string(size, '\0')), ContainsSubstring(message));
}

TEST_CASE("A view copies only unaligned elements, and outlives its tensor", "[tensor]") {
  const std::size_t offset = GENERATE(0, 1);
  const float element = 1.5F;
  auto memory = std::make_shared<std::vector<std::byte>>(8);
  const std::byte* const start = memory->data() + offset;
  std::memcpy(memory->data() + offset, &element, sizeof element);

  const auto view = Tensor(float32, {1}, Bytes{{start, sizeof element}, std::move(memory)}).view<float>();
  CHECK(view[0] == element);
  CHECK((std::as_bytes(std::span<const float>{view}).data() == start) == (offset == 0));
}

TEST_CASE("A tensor is read only as what it is", "[tensor]") {
  const Tensor words{{2}, std::vector<std::string>{"a", "b"}};
  const Tensor sparse{{4}, SparseParts{Tensor::list<float>({2}), Tensor::list<std::int64_t>({3})}};
  CHECK(words.strings()[1] == "b");
  CHECK(sparse.sparse()->indices.view<std::int64_t>()[0] == 3);
  CHECK_THROWS_AS(words.bytes(), Fault);
  CHECK_THROWS_AS(sparse.bytes(), Fault);
  CHECK_THROWS_AS(Tensor::scalar(1.0F).view<double>(), Fault);
  CHECK_THROWS_AS(Tensor::scalar(1.0F).strings(), Fault);
}

}  // namespace
}  // namespace strata::test
