#pragma once

#include <map>

#include "strata/graph/graph.hpp"
#include "strata/proto/messages.hpp"

namespace strata::writer {

using NewNames = std::map<std::string, std::string, std::less<>>;

/// How much of what Strata has inferred goes into a file. What it refutes never does.
enum class TypeDetail : std::uint8_t {
  /// No more than the model declared.
  declared,
  /// All of it, but a dim that is still dynamic keeps the name that the model gave it.
  own_names,
  /// All of it, as formulas.
  formulas,
};

/// Decides which type a file has for a value of a graph, or of a subgraph of it.
class WrittenTypes {
 public:
  /// The graph is inferred, and outlives this. In another opset than its own, onnx may dispute even what the
  /// model declares.
  explicit WrittenTypes(const Graph& graph, bool is_in_own_opset = true);

  [[nodiscard]] Type of(const Value& value, TypeDetail detail) const;
  /// What holds of it whatever the model declares, and what onnx does not dispute.
  [[nodiscard]] const Type& proven(const Value& value) const;
  /// Its type with only the dims that are numbers.
  [[nodiscard]] Type numbers_of(const Value& value) const;

 private:
  [[nodiscard]] const Type& type_in(const std::optional<Graph>& copy, const Value& value,
                                    const Type& otherwise) const;

  const Graph& graph_;
  bool is_in_own_opset_;
  /// Copies of the graph, where they differ from it: one that rests on no declared shape, and one that also
  /// knows nothing which onnx's own inference would contradict.
  std::optional<Graph> proven_;
  std::optional<Graph> undisputed_;
};

/// How the model names a symbol; empty for an input dim that it leaves unnamed.
[[nodiscard]] std::string_view name_in_model(const Symbol& symbol);

/// Writes a type over another, and keeps what a `Type` cannot hold, such as denotations.
/// With `is_input`, dims that the model left unnamed stay so.
void write_type(const Type& type, onnx::TypeProto& written, const NewNames& names = {},
                bool is_input = false);

}  // namespace strata::writer
