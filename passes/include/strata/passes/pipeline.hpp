#pragma once

// The one pipeline behind the command, Python and presets such as `simplify`. docs/extending.md adds a pass.

#include <chrono>
#include <map>

#include "strata/passes/ranges.hpp"
#include "strata/passes/translation.hpp"
#include "strata/targets/engine.hpp"

namespace strata {

/// What one pass did. Layers in subgraphs count too.
struct PassRecord {
  std::string name;
  std::size_t layers_before = 0;
  std::size_t layers_after = 0;
  std::chrono::duration<double> time{};
  /// False if it stopped at its limit of sweeps while they still changed something.
  bool is_settled = true;
};

/// `simplify: 1214 -> 635 layers in 9.1 ms`.
[[nodiscard]] std::string to_string(const PassRecord& record);

/// Whether activations stay floats, or are quantized by scales that each run finds, or by calibrated ones.
STRATA_ENUM(Activations, floats, dynamic, calibrated);

/// How to quantize. docs/quantizing.md tells what each choice makes.
struct QuantizeOptions {
  /// int8 or int4.
  DataType weights = DataType::int8;
  /// How many weights share a scale, where activations stay floats. 0 gives each channel one.
  std::int64_t block = 32;
  /// `calibrated` needs `PipelineOptions::ranges`.
  Activations activations = Activations::floats;
};

/// What the result is for, and which passes make it.
struct PipelineOptions {
  /// What runs the result. No rewrite makes a layer that it lacks, and one that it lacks is decomposed if it
  /// supports the parts. It is not asked about layers that a compiler works out beforehand.
  const Target* backend = nullptr;
  /// The engine that is to run the saved result, in place of `backend`. The graph is simplified, in an opset
  /// that the engine reads. If a layer is left that it cannot run, a `Fault` names that.
  const Engine* target = nullptr;
  /// Gives such a result all the same; `Engine::obstacles` then tells what is left.
  bool allow_unsupported = false;
  /// If specified, the layers that have a layout are moved to it, after simplifying.
  Layout layout = Layout::unspecified;
  /// The opset that the result is to be saved in; the model's own if it is not set.
  std::optional<std::int64_t> opset{};
  /// The rewrites to leave out, by their names.
  Strings skip{};
  /// Makes a constant of each input that has a default.
  bool freeze_defaults = false;
  /// Your own patterns, which `simplify` and `fuse` try before theirs.
  Patterns patterns{};
  /// Gets each rewrite that was made, and then those that were declined.
  std::vector<Rewrite>* log = nullptr;
  /// Is called after each pass.
  std::function<void(const PassRecord&)> on_pass{};

  // The other passes, in their order.

  /// The name of the dim that `free_batch` gives the inputs.
  std::optional<std::string> free_batch{};
  /// New dtypes for inputs and outputs, by their names. Each is a cast; but int8 or uint8 where the model
  /// quantizes takes that scale and zero point, which the result's `assumptions()` give.
  std::map<std::string, DataType, std::less<>> io_dtypes{};
  /// With `channels_last`, the inputs and outputs that are images get that layout.
  Layout io_layout = Layout::unspecified;
  bool simplify = false;
  /// Simplifies too, but also makes the fused layers that the opset has no operator for.
  bool fuse = false;
  bool fold = false;
  bool lower = false;
  /// Simplifies too.
  std::optional<QuantizeOptions> quantize{};
  /// float16, bfloat16 or float32: what floats are computed and stored in, wherever that is safe.
  std::optional<DataType> dtype{};
  /// Globs for the layers that `dtype` and `quantize` leave as they are. Each must match one.
  Strings keep{};
  /// What the model's values were on samples. `run` refuses those of another model.
  const Ranges* ranges = nullptr;
};

/// What a pass runs in.
class Context {
 public:
  explicit Context(const PipelineOptions& options);

  [[nodiscard]] const PipelineOptions& options() const { return options_; }
  /// The backend as passes ask it, or null.
  [[nodiscard]] const Target* backend() const { return backend_; }

  // `strata::rewrite` and `strata::translate`, with the pipeline's opset and log, and without the patterns
  // that are to be skipped. Results must suit the backend, and any target in `how` as well.
  [[nodiscard]] Graph rewrite(const Graph& graph, Patterns patterns, RewriteOptions how = {});
  [[nodiscard]] Graph translate(const Graph& graph, Translation& translation, Patterns patterns = {});
  /// The same as `rewrite`, but it asks this target alone.
  [[nodiscard]] Graph rewrite_for(const Target& target, const Graph& graph, Patterns patterns,
                                  RewriteOptions how = {});
  [[nodiscard]] Patterns unskipped(Patterns patterns) const;

  /// Of the pass that is running.
  PassRecord record;
  std::vector<Rewrite> log;

 private:
  [[nodiscard]] RewriteOptions with_options(RewriteOptions how);

  const PipelineOptions& options_;
  const Target* backend_;
  std::unique_ptr<Target> compiled_;
};

struct Pass {
  std::string name;
  std::function<Graph(const Graph&, Context&)> run;
};

/// The passes that the options ask for.
[[nodiscard]] std::vector<Pass> passes_for(const PipelineOptions& options);

/// Runs these passes and then, if there were any, legalizes the result. A graph with errors comes back
/// unchanged. Throws `std::invalid_argument` if `options.skip` has a name that is no rewrite's.
[[nodiscard]] Graph run(const Graph& graph, std::span<const Pass> passes,
                        const PipelineOptions& options = {});
/// The same for `passes_for(options)`. Only this chooses an opset for `options.target`.
[[nodiscard]] Graph run(const Graph& graph, const PipelineOptions& options);

/// The graph whose layers `strata support` offers to a backend: folded, and rewritten for that backend only
/// if the options fuse or change the layout.
[[nodiscard]] Graph prepared_for(const Target& backend, const Graph& graph, PipelineOptions options = {});

/// Whether a model runs in an engine, as `strata support --target` tells it.
struct Fitness {
  struct Cause {
    /// Nothing if it concerns the file as a whole.
    std::optional<Location> location;
    std::string reason;
    /// Whether simplifying for the engine removes it.
    bool is_removable;
  };

  /// None if the model runs as it is.
  std::vector<Cause> causes;
  /// What is left once it is simplified for the engine. Those places are in the result.
  std::vector<Cause> remaining;
};

[[nodiscard]] Fitness fitness(const Graph& model, const Engine& engine, PipelineOptions options = {});

/// A dtype for `io_dtypes` by its name in ONNX, or `float32` or `float64`. Throws `std::invalid_argument`.
[[nodiscard]] DataType io_dtype_named(std::string_view name);

/// The names of the built-in rewrites, which `skip` takes.
[[nodiscard]] Strings rewrite_names();

}  // namespace strata
