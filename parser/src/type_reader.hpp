#pragma once

#include <set>

#include "strata/graph/flat_map.hpp"
#include "strata/parser/parser.hpp"
#include "strata/proto/messages.hpp"

namespace strata::parser {

/// Turns declared types into `Type`s, and the names of their dims into symbols.
class TypeReader {
 public:
  /// Throws an `OptionError` if the options do not fit the graph's inputs.
  TypeReader(const onnx::ModelProto& model, const ParseOptions& options);

  /// The type of an input of the model, with the options applied and a symbol for each open dim.
  Type read_input(const onnx::ValueInfoProto& input);
  /// Any other type. Names that no input has become symbols of their own.
  Type read(const onnx::TypeProto& type) { return read(type, Cause::declared); }

  /// Whether this may be the number of a dtype that came after those that Strata knows.
  [[nodiscard]] bool is_later_dtype(int number) const {
    return is_from_later_onnx_ && number > 0 && !data_type_numbered(number);
  }

  /// Throws an `OptionError` if a dim in the options was not met in any input.
  void check_dims_were_used() const;

 private:
  Type read(const onnx::TypeProto& type, Cause cause);
  Type read_tensor(int dtype, const onnx::TensorShapeProto* shape, Cause cause);
  Dim named(const std::string& name, Cause cause);
  Dim new_symbol(const std::string& name, std::string identifier, Cause cause);
  std::string unused_identifier(std::string_view name);

  const onnx::GraphProto& graph_;
  const ParseOptions& options_;
  bool is_from_later_onnx_;
  detail::FlatMap<std::string, Dim> dims_;
  /// For each identifier that is taken, the last number that was tried after it.
  detail::FlatMap<std::string, int> identifiers_;
  /// Names in the inputs that are identifiers as they stand, and so keep their spelling.
  detail::FlatSet<std::string> reserved_;
  Strings input_symbols_;
  std::set<std::string> used_options_;
};

}  // namespace strata::parser
