#pragma once

#include "output.hpp"
#include "strata/passes/pipeline.hpp"
#include "verb.hpp"

namespace strata::cli {

/// The arguments that choose passes. Each verb declares the groups that it takes.
class PipelineArguments {
 public:
  enum class BackendUse : std::uint8_t { only_here, also_by_the_verb };

  void declare_simplifying(Arguments& arguments);
  void declare_fusing(
      Arguments& arguments,
      const std::string& backend_help = "With --fuse or --layout, make only what this description supports");
  void declare_target(Arguments& arguments,
                      const std::string& help =
                          "Simplify for this engine, NAME[:VERSION], or for the one in this description");
  void declare_interface(Arguments& arguments);
  /// With those of `simplify`, and those that fuse.
  void declare_quantizing(Arguments& arguments);
  void declare_precision(Arguments& arguments);
  void declare_folding(Arguments& arguments);
  void declare_lowering(Arguments& arguments);
  /// Stands for `--target` if there is none.
  void default_to_target(const std::string& name) {
    target_name_ = target_name_.empty() ? name : target_name_;
  }
  /// Checks the arguments, and reads the backend's description.
  void prepare(BackendUse use = BackendUse::only_here);

  /// Whether there is `--fuse` or `--layout`.
  [[nodiscard]] bool is_for_backend() const { return options_.fuse || !layout_.empty(); }
  /// Null without `--backend`.
  [[nodiscard]] const Backend* backend() const { return backend_path_.empty() ? nullptr : engine_.get(); }
  /// Null without `--target`.
  [[nodiscard]] const Engine* target() const { return options_.target; }
  [[nodiscard]] const PipelineOptions& options() const { return options_; }
  /// The files, besides the model, that no output may replace.
  [[nodiscard]] Paths files_read_with(const Graph& graph) const;

  /// The graph as the arguments want it, to be saved in `opset`. What `--explain` says goes to `explanation`.
  [[nodiscard]] Graph apply(Graph graph, std::ostream& explanation,
                            std::optional<std::int64_t> opset = {}) const;
  /// The same for `strata support`.
  [[nodiscard]] Graph apply_for_backend(const Graph& graph, std::ostream& explanation) const;

 private:
  void declare_backend(Arguments& arguments, const std::string& help);
  [[nodiscard]] Graph explained(const Graph& graph, std::ostream& explanation,
                                const std::function<Graph(PipelineOptions)>& pipeline) const;

  PipelineOptions options_;
  bool explains_ = false;
  bool frees_batch_ = false;
  std::string batch_name_;
  std::string layout_;
  std::string dtype_;
  Strings io_dtypes_;
  std::string io_layout_;
  Strings skip_lists_;
  std::string backend_path_;
  std::string target_name_;
  std::unique_ptr<Engine> engine_;
  std::string ranges_path_;
  Ranges ranges_;
  std::string weights_ = "int8";
  std::string activations_ = "float";
};

}  // namespace strata::cli
