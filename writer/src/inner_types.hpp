#pragma once

// The types of a simplified graph's inner tensors. Engines act on them, so they hold only what is proven.
// ONNX Runtime gives two tensors one buffer if all their dims have the same numbers and names, and fails if
// those then differ. So a dim has a name only if each dim with that name has its size in every run.

#include <set>

#include "strata/graph/flat_map.hpp"
#include "strata/proto/encoding.hpp"
#include "types.hpp"

namespace strata::writer {

class InnerTypes {
 public:
  /// Each argument outlives this.
  InnerTypes(const Graph& graph, const WrittenTypes& types, const NewNames& names);

  /// The type of a computed value, for which its inputs have been asked before.
  [[nodiscard]] const Type& of(const Value& value);
  /// As a `TypeProto`. It lasts until the next call.
  [[nodiscard]] const std::string& encoded(const Type& type);

 private:
  [[nodiscard]] bool may_write(const Dim& dim, const Layer& producer) const;

  const WrittenTypes& types_;
  const NewNames& names_;
  /// The names of input dims that look like a formula, but need not be its value.
  std::set<std::string, std::less<>> formula_names_;
  /// The symbols on several input axes, unless the graph already rests on those being equal.
  std::set<std::string, std::less<>> doubtful_;
  std::vector<Type> written_;
  // A model repeats a few shapes throughout. Each entry holds the shape whose address is its key.
  detail::FlatMap<const void*, std::pair<Shape, Shape>> filtered_;
  detail::FlatMap<std::tuple<const void*, int>, std::pair<Shape, std::string>> encoded_;
  std::string last_;
};

}  // namespace strata::writer
