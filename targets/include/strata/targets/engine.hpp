#pragma once

// Engines, as their descriptions tell of them. docs/targets.md lists those that come with Strata.

#include "strata/passes/backend_description.hpp"

namespace strata {

namespace detail {
struct EngineDescription;
}

/// What an engine asks of a file as a whole.
struct FileLimits {
  /// Of ONNX's own domain.
  std::int64_t least_opset = 1;
  std::optional<std::int64_t> greatest_opset{};
  /// The one to try first when a model is made for it.
  std::optional<std::int64_t> preferred_opset{};
  std::optional<std::int64_t> greatest_ir_version{};
  /// No input may have a dynamic dim.
  bool fixed_sizes = false;
  /// Whether an output may be a constant.
  bool constant_outputs = true;
  /// Of int8 and uint8, the one in which it runs quantized activations faster.
  DataType activation_codes = DataType::int8;
  /// False if the description comes from documents, and not from running the engine.
  bool is_tested = true;
  /// The format of its files, such as "tflite", unless that is ONNX. A model is fused for such an engine, and
  /// moved to its `layout`. All that is left must be layers that it has: nothing is worked out later.
  std::string format{};
  Layout layout = Layout::unspecified;
};

/// Why a model does not run in an engine.
struct Obstacle {
  /// Null if it concerns the file as a whole.
  const Layer* layer;
  std::string reason;
};

/// Each reason once, with its first place and how many more it has.
[[nodiscard]] Strings summary_of(std::span<const Obstacle> obstacles);

/// A backend that a description gives. Copies are cheap, and may be asked from many threads.
class Engine final : public Backend {
 public:
  /// One that comes with Strata, such as "opencv:4.14", or "opencv" for the newest; or else the path of a
  /// description. Throws a `DescriptionError` if there is none or it has a mistake, and a `FileError` if it
  /// cannot be read.
  [[nodiscard]] static Engine load(std::string_view name);
  /// From JSON text. `own_kinds` holds a layer of each kind of your own that it may name.
  [[nodiscard]] static Engine parse(std::string_view json, const std::vector<Descriptor>& own_kinds = {});

  [[nodiscard]] const FileLimits& limits() const;
  /// Whether it is described by ONNX's operators, and so reads a saved model. Otherwise it takes layers.
  [[nodiscard]] bool reads_files() const;
  /// Whether it gets a file in another format than ONNX.
  [[nodiscard]] bool has_own_format() const { return !limits().format.empty(); }

  /// The engine as it reads this model once that is saved in `opset`, or in its own.
  [[nodiscard]] Engine reading(const Graph& model, std::optional<std::int64_t> opset = {}) const;
  /// Without `reading`, as if the layer were saved in the preferred opset.
  [[nodiscard]] Support supports(const Layer& layer) const override;

  /// All that keeps the model from running there as it is, or once it is saved in an opset.
  [[nodiscard]] std::vector<Obstacle> obstacles(const Graph& model,
                                                std::optional<std::int64_t> saved_in = {}) const;
  /// Whether the model is what the pipeline has made for an engine with a `format`, and has no obstacle here.
  [[nodiscard]] bool is_ready(const Graph& model) const;
  /// What a description may ask about the layer's node, such as `X.rank`. A name may occur several times.
  [[nodiscard]] Fields facts(const Layer& layer) const;

 private:
  struct Reading;

  explicit Engine(std::shared_ptr<const detail::EngineDescription> described);

  std::shared_ptr<const detail::EngineDescription> description_;
  std::shared_ptr<Reading> reading_;
};

/// The engines that come with Strata, such as "opencv:4.14", each from its oldest version to its newest.
[[nodiscard]] Strings engine_names();
/// The JSON of one of them, with all that it takes from others. Throws a `DescriptionError` if there is none.
[[nodiscard]] std::string description_of(std::string_view name);
/// The engine that is asked about a model if the user names none.
[[nodiscard]] const Engine& usual_engine();

}  // namespace strata
