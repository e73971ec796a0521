#pragma once

#include <filesystem>
#include <iosfwd>

#include "strata/parser/parser.hpp"

namespace strata {

// Each of these throws a `FileError` if `model` cannot be read, and a `Fault` if it is not a model.

/// Copies the file `model` to `out`, with the types of `graph` as its `value_info` and output shapes.
/// `graph` is what `parse_file` gave for that file, and has no errors.
/// `out` must not write to `model` itself.
void annotate(const std::filesystem::path& model, const Graph& graph, std::ostream& out);

/// The files that hold the model's external data, relative to its folder. A copy needs them beside it.
[[nodiscard]] Strings external_files(const std::filesystem::path& model);

}  // namespace strata
