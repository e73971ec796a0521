#pragma once

#include <optional>

#include "strata/report/verdict.hpp"
#include "verb.hpp"

namespace strata::cli {

/// A model as the user named it: a path, or "-" for standard input.
class Source {
 public:
  /// Standard input or a pipe is read whole, as it cannot be read twice.
  explicit Source(std::string path);

  [[nodiscard]] std::string name() const { return path_ == "-" ? "<stdin>" : path_; }
  [[nodiscard]] const std::optional<Bytes>& piped() const { return piped_; }
  [[nodiscard]] Graph parse(const ParseOptions& options) const;
  [[nodiscard]] report::Reader reader() const {
    return [this](const ParseOptions& options) { return parse(options); };
  }

 private:
  std::string path_;
  std::optional<Bytes> piped_;
};

/// `model.onnx: error[code] node (Op): message`, as one line.
void print_diagnostic(std::ostream& out, std::string_view model, const Diagnostic& diagnostic, bool color);

/// Parses a model and prints its diagnostics on stderr. It gives nothing if errors left no layer to look at.
std::optional<Graph> load_anyway(const Source& source, const ParseOptions& options);

/// The same, but it gives nothing if any is an error.
std::optional<Graph> load(const Source& source, const ParseOptions& options);

/// For a JSON file, which some shells write so when output is redirected.
void refuse_utf16(std::string_view name, std::string_view content);

}  // namespace strata::cli
