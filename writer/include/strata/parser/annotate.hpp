#pragma once

// Copying a model with the inferred types as its `value_info` and output shapes. `graph` is what the parser
// gave for that model, and has no errors. Errors are as for `save`.

#include <filesystem>
#include <iosfwd>

#include "strata/writer/save.hpp"

namespace strata {

struct AnnotateOptions {
  /// As in `SaveOptions`.
  bool share_weights = false;
};

/// External weights go to a file of the copy's own, as with `save`. `path` may be the model's file.
Saved annotate(const Graph& graph, const std::filesystem::path& path, const AnnotateOptions& options = {});

/// The copy has all its weights inside. `graph` must be of the file `model`, which `out` must not write to.
void annotate(const std::filesystem::path& model, const Graph& graph, std::ostream& out);

/// The files that hold the model's external data, relative to its folder. Throws a `FileError` if `model`
/// cannot be read.
[[nodiscard]] Strings external_files(const std::filesystem::path& model);

}  // namespace strata
