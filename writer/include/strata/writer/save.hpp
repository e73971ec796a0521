#pragma once

// Writing a graph as an ONNX model. docs/converting.md tells what is kept, and what a result may rest on.
//
// A graph that has errors, or that the opset cannot express, throws a `Fault` that names the layer. Options
// that do not fit the graph throw an `OptionError`, and a file that cannot be written a `FileError`.

#include <filesystem>
#include <map>

#include "strata/layers/opaque.hpp"
#include "strata/parser/parser.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata {

struct SaveOptions {
  /// Of ONNX's own domain, from 9 on. If it is not set: the one that a pass such as `simplify` was given,
  /// else the model's own, or 21 for a graph built by hand.
  std::optional<std::int64_t> opset{};
  /// If it is not set: the model's own or, once an opset is named, the least that this and the contents need.
  std::optional<std::int64_t> ir_version{};
  /// Moves the weights to this file, which lies in the model's folder. docs/weights.md tells what stays
  /// inside.
  std::filesystem::path external_data{};
  /// Moves all weights into the model.
  bool inline_data = false;
  /// Refers to the source's files of weights, where the model can reach them, instead of copying from them.
  bool share_weights = false;
  /// New names for tensors of the main graph, and for dims.
  std::map<std::string, std::string, std::less<>> names{};
  /// Short for saving what `fold` and then `lower` return.
  bool fold = false;
  bool lower = false;

  /// How to decompose a kind of your own. They are offered the layers that no operator expresses.
  std::vector<Pattern> patterns{};
  /// Or, by its kind, the operator that a layer is written as. The node has the layer's inputs and outputs.
  std::map<std::string, std::function<Opaque(const Layer&)>, std::less<>> operators{};
};

using OperatorCounts = std::map<std::string, std::size_t, std::less<>>;

struct Saved {
  /// The file of weights that was written beside the model; empty if there is none.
  std::filesystem::path weights_file{};
  /// With `share_weights`: the source's files of weights that the model needs too.
  std::vector<std::filesystem::path> shared_files{};
  /// What the passes that made the graph, and the decomposition of its layers, take for granted.
  Strings assumptions{};
  /// How many nodes of each operator it has, in subgraphs too, other than constants.
  OperatorCounts operators{};
  /// One for each file of weights that was absent, and that the model still refers to.
  Strings warnings{};
  /// If the opset was changed for no engine: the layers that ONNX Runtime has no kernel for in it.
  Strings missing_kernels{};
};

/// Writes the model and any file of weights; at each moment `path` is the old model or the new. Weights
/// stream, and never all lie in memory. `path` may be the file that the graph came from. Move a large graph
/// in, to save its copy.
Saved save(Graph graph, const std::filesystem::path& path, const SaveOptions& options = {});

/// The model with all its weights inside, other than those that are absent.
[[nodiscard]] std::string to_bytes(Graph graph, const SaveOptions& options = {});

}  // namespace strata
