#pragma once

#include <map>

#include "file.hpp"
#include "strata/layers/operands.hpp"

namespace strata::litert {

using Op = schema::BuiltinOperator;
/// A tensor's place in the subgraph.
using Id = std::int32_t;
using Ids = std::vector<Id>;
/// For an operand that is left out.
inline constexpr Id absent = -1;

/// What a tensor's codes stand for. One without scales holds plain numbers.
struct Grid {
  Floats scales{};
  Ints zero_points{};
  std::int64_t axis = 0;

  [[nodiscard]] static Grid of(const std::optional<Quantization>& quantization);
  friend auto operator<=>(const Grid&, const Grid&) = default;
};

/// The options of an operator, of any table.
struct Options {
  Options() = default;
  template <std::derived_from<flatbuffers::NativeTable> Table>
  Options(Table table) {
    any.Set(std::move(table));
  }

  schema::BuiltinOptionsUnion any;
};

/// LiteRT's sizes have 32 bits. Throws a `Fault` for one that does not fit.
[[nodiscard]] std::int32_t narrow(const Dim& size);

/// Adds tensors and operators to the one subgraph of a file, and knows the tensors that stand for each value.
class Builder {
 public:
  explicit Builder(File& file);

  /// The tensor that an operator writes a value to, or that the model is given it in.
  Id define(const Value& value) { return define(value, Grid::of(quantization_of(value))); }
  Id define(const Value& value, const Grid& grid);
  /// A tensor with the value's elements on this grid, and with its axes in this order unless that is empty.
  Id read(const Value& value, const Grid& grid, const Ints& order = {});

  /// The tensor in which the model gives a value.
  Id give(const Value& output);

  Id add_tensor(std::string_view name, const Type& type, const Grid& grid = {});
  Id add_constant(const Tensor& tensor, const Grid& grid = {}, std::string_view name = "constant");
  /// A constant of int32s, such as sizes or axes. Without a shape it is a list.
  Id integers(const Dims& entries, const Shape& shape = {});
  void add_operator(Op op, Ids inputs, Ids outputs, Options options = {});

 private:
  Id converted(const Value& value, const Grid& grid, const Ints& order);

  File& file_;
  schema::SubGraphT& subgraph_;
  /// By the index of a value, the order of its axes, and its grid.
  std::map<std::tuple<std::size_t, Ints, Grid>, Id> tensors_;
  std::map<std::size_t, Id> defined_;
  std::map<std::pair<std::size_t, Ints>, std::uint32_t> buffers_;
  std::map<std::pair<Ints, Ints>, Id> integers_;
  std::map<std::pair<Op, int>, std::uint32_t> codes_;
};

/// Whether the layer only widens stored weights. `Builder::read` writes it, for the order of axes that is
/// needed.
[[nodiscard]] bool widens_weights(const Layer& layer);

}  // namespace strata::litert
