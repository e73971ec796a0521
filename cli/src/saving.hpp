#pragma once

#include <iosfwd>

#include "pipeline_arguments.hpp"
#include "strata/writer/save.hpp"
#include "verb.hpp"

namespace strata::cli {

void declare_sharing(Arguments& arguments, bool& share_weights);
/// The file that `-o` names.
[[nodiscard]] std::filesystem::path model_path(const std::string& output);
/// Says on stderr which weights a written model lacks, and where the others went unless the user named that.
void report_weights(const std::string& output, const Saved& saved, bool is_named = false);

/// The arguments and steps that all verbs which write a model share.
class Saving {
 public:
  void declare(Arguments& arguments);
  /// Prepares the pipeline too, as the output's name may choose its target, and the target the format.
  void prepare(PipelineArguments& pipeline);

  /// The model, or the part of it that was asked for. Nothing if it has errors, which are printed.
  [[nodiscard]] std::optional<Graph> load(const ParseOptions& options) const;
  // The steps of that, for a verb that reads its models itself.
  [[nodiscard]] const std::string& model() const { return model_; }
  void check_output() const;
  [[nodiscard]] Graph select(Graph graph) const;

  /// Writes the graph, and prints on stderr what it rests on.
  Saved save(Graph graph) const;

  [[nodiscard]] std::optional<std::int64_t> opset() const {
    return opset_ < 0 ? std::nullopt : std::optional{opset_};
  }
  /// The standard output, unless the model goes there.
  [[nodiscard]] std::ostream& report_stream() const;

 private:
  [[nodiscard]] bool writes_to_standard_output() const { return output_ == "-" || output_ == "/dev/stdout"; }

  std::string model_;
  std::string output_;
  std::int64_t opset_ = -1;
  std::int64_t ir_version_ = -1;
  Strings inputs_;
  Strings outputs_;
  Strings added_outputs_;
  Strings renames_;
  Strings metadata_;
  std::string external_data_;
  SaveOptions options_;
  bool is_for_litert_ = false;
};

}  // namespace strata::cli
