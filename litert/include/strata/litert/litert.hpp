#pragma once

// Writing a graph as a LiteRT (TensorFlow Lite) model. docs/litert.md tells what the file holds.
//
// A graph that LiteRT cannot run as it is, is first made for it, as by `run(graph, {.target = &engine()})`.
// Do that yourself to give other options. A dynamic size, or a layer that cannot be written, throws a `Fault`
// that names it.

#include "strata/targets/engine.hpp"
#include "strata/writer/save.hpp"

namespace strata::litert {

/// The target "litert".
[[nodiscard]] const Engine& engine();

struct SaveOptions {
  /// New names for inputs and outputs.
  std::map<std::string, std::string, std::less<>> names{};
};

/// Weights stream, and never all lie in memory. At each moment `path` is the old file or the whole new one.
Saved save(const Graph& graph, const std::filesystem::path& path, const SaveOptions& options = {});

[[nodiscard]] std::string to_bytes(const Graph& graph, const SaveOptions& options = {});

}  // namespace strata::litert
