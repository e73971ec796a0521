#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "strata/graph/file_error.hpp"
#include "strata/graph/graph.hpp"
#include "strata/parser/node.hpp"

namespace strata {

/// Turns a node into the descriptor of its layer. The layer reads the node's inputs, unless the
/// builder changes them.
using Builder = std::function<Descriptor(Node&)>;

struct ParseOptions {
  /// Sizes or ranges for named input dims, by their name in the model or by their symbol.
  std::map<std::string, Bounds, std::less<>> dims{};
  /// New shapes for inputs; each entry is a number or a name. Declared types are then not used.
  std::map<std::string, Strings, std::less<>> shapes{};
  /// Do not use or check the types that the model declares for anything but its inputs.
  bool ignore_declared = false;
  /// Where the external data of a model from bytes or text lies. A file's lies in its own folder.
  std::filesystem::path data_folder{};
  /// Leave large tensors in the model's file until they are used. Without it, the graph owns all of that
  /// file.
  bool lazy = true;
  /// Builders for operators of your own, by domain and name. They go before the built-in ones.
  std::map<std::pair<std::string, std::string>, Builder> operators{};
};

/// An option names a dim or input that the model lacks, or gives an impossible size.
class OptionError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// Each of these reads a model and infers its types. The model's faults are not thrown: they are the
// graph's diagnostics, so check `ok()`. They may be called from many threads at once.

/// Binary or text syntax. Weights are read only when they are used, which throws a `FileError` if their file
/// has changed by then.
[[nodiscard]] Graph parse_file(const std::filesystem::path& path, const ParseOptions& options = {});
/// Binary or text syntax. The graph shares ownership of the bytes.
[[nodiscard]] Graph parse_bytes(Bytes bytes, const ParseOptions& options = {});
/// ONNX text syntax.
[[nodiscard]] Graph parse_text(std::string_view source, const ParseOptions& options = {});

/// A row of the parse table.
struct Operator {
  std::string_view domain;
  std::string_view name;
  /// The opsets that brought a new form of it.
  Ints opsets;
  /// The kind of layer that it becomes.
  std::string_view kind;
};

/// Every built-in operator, sorted by domain and name.
[[nodiscard]] std::vector<Operator> operators();

/// Turns on the library's log, which goes to stderr.
void set_verbose(bool verbose);

}  // namespace strata
