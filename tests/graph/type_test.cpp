#include "strata/graph/type.hpp"

#include <stdexcept>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/graph/text.hpp"

namespace strata::test {
namespace {

using enum DataType;

const Dim n = Dim::named("n");

TEST_CASE("Types print what is known, and know their size in bytes", "[type]") {
  const auto [type, printed, bytes] = GENERATE(table<Type, std::string, std::string>({
      {Type{}, "?", "?"},
      {Type{float32, {n, 3}}, "float[n, 3]", "12 * n"},
      {Type{float64, Shape::scalar()}, "double[]", "8"},
      {Type{int4, {n}}, "int4[n]", "(n + 1) // 2"},
      {Type{uint2, {5}}, "uint2[5]", "2"},
      {Type{boolean, Shape{}}, "bool[...]", "?"},
      {Type{int8, {Dim{}, 0}}, "int8[?, 0]", "0"},
      {Type{undefined, Shape::of_rank(2)}, "?[?, ?]", "?"},
      {Type{string, {2}}, "string[2]", "?"},
      {Type::optional(Type::sequence({int64, {n}})), "optional(sequence(int64[n]))", "?"},
      {Type::map(int64, {float32, Shape::scalar()}), "map(int64, float[])", "?"},
  }));
  CHECK(to_string(type) == printed);
  CHECK(to_string(type.byte_size()) == bytes);
}

TEST_CASE("A shape gives its strides, and refuses an axis that it lacks", "[type]") {
  const Shape shape{2, n, 4};
  CHECK(join(shape.strides()) == "4 * n, 4, 1");
  CHECK_FALSE(shape.constants());
  CHECK(Shape{2, 3}.constants() == Ints{2, 3});
  CHECK_THROWS_AS(shape[3], std::out_of_range);
}

TEST_CASE("Dims are mapped inside containers, and layouts are not compared", "[type]") {
  const Type doubled = Type::sequence({float32, {n, 3}}).map_dims([](const Dim& dim) { return 2 * dim; });
  CHECK(doubled == Type::sequence({float32, {2 * n, 6}, Layout::channels_last}));
  CHECK(doubled != Type::optional({float32, {2 * n, 6}}));
}

TEST_CASE("Every dtype is found by its name and its number", "[type]") {
  for (std::int64_t number = 1; number <= static_cast<std::int64_t>(float6e3m2); ++number) {
    CHECK(data_type_named(to_string(data_type_numbered(number).value())) == static_cast<DataType>(number));
  }
  CHECK_FALSE(data_type_named("float32"));
  CHECK_FALSE(data_type_numbered(0));
  CHECK_FALSE(data_type_numbered(99));
}

TEST_CASE("Shapes are equal if they say the same", "[type]") {
  CHECK(Shape{Dim{}, 3} == Shape{Dim{}, 3});
  CHECK_FALSE(Shape{Dim{}, 3} == Shape{2, 3});
  CHECK_FALSE(Shape{} == Shape::scalar());
  STATIC_CHECK_FALSE(std::convertible_to<double, Dim>);
}

}  // namespace
}  // namespace strata::test
