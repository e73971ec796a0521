#pragma once

#include <optional>

#include "verb.hpp"

namespace strata::cli {

/// A model as the user named it: a path, or "-" for standard input.
class Source {
 public:
  explicit Source(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] std::string name() const { return path_ == "-" ? "<stdin>" : path_; }
  /// May be called again with other options, also for standard input.
  [[nodiscard]] Graph parse(const ParseOptions& options);

 private:
  std::string path_;
  std::optional<Bytes> piped_;
};

/// `model.onnx: error[code] node (Op): message`, as one line.
void print_diagnostic(std::ostream& out, std::string_view model, const Diagnostic& diagnostic, bool color);

/// Parses a model and prints its diagnostics on stderr. It gives nothing if errors left no layer to look at.
std::optional<Graph> load_anyway(const std::string& path, const ParseOptions& options);

/// The same, but it gives nothing if any is an error.
std::optional<Graph> load(const std::string& path, const ParseOptions& options);

}  // namespace strata::cli
