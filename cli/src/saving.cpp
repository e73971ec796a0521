#include "saving.hpp"

#include <algorithm>
#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "strata/litert/litert.hpp"
#include "strata/passes/extract.hpp"
#include "strata/report/arguments.hpp"
#include "strata/report/suggestions.hpp"

namespace strata::cli {
namespace {

/// The tensors in lists such as `a,b*`. A name may hold a comma itself.
Strings tensors_in(const Strings& lists, const Graph& graph) {
  Strings patterns;
  for (const std::string& list : lists)
    std::ranges::move(graph.find(list) ? Strings{list} : report::split(list, ','),
                      std::back_inserter(patterns));
  const auto unknown = std::ranges::find_if(
      patterns, [&](const std::string& pattern) { return find_values(graph, pattern).empty(); });
  if (unknown == patterns.end()) return patterns;
  std::vector<std::string_view> known(graph.values().size());
  std::ranges::transform(graph.values(), known.begin(), &Value::name);
  throw UsageError(text("no tensor is named '{}'{}", *unknown, report::suggestion(*unknown, known)));
}

}  // namespace

void declare_sharing(Arguments& arguments, bool& share_weights) {
  arguments.flag("--share-weights", share_weights,
                 "Refer to the model's files of weights, instead of copying them");
}

std::filesystem::path model_path(const std::string& output) { return output == "-" ? "/dev/stdout" : output; }

void report_weights(const std::string& output, const Saved& saved, bool is_named) {
  for (const std::string& message : saved.warnings) {
    print_diagnostic(std::cerr, output, {Severity::warning, Code::missing_weights, {}, message},
                     wants_color(Stream::errors));
  }
  if (saved.weights_file.empty() || is_named) return;
  Strings files{saved.weights_file.generic_string()};
  for (const std::filesystem::path& file : saved.shared_files) files.push_back(file.generic_string());
  std::cerr << printable(text("{}: its weights are in {}", output, join(files))) << '\n';
}

void Saving::declare(Arguments& arguments) {
  arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                Arguments::Need::required);
  arguments.add("-o,--output", output_,
                "The file to write, which may be the model itself; - for standard output",
                Arguments::Need::required);
  arguments.add("--opset", opset_, "Write this opset, from 9 on, and decompose what it lacks");
  arguments.add("--ir-version", ir_version_, "Write this IR version");
  arguments.add("--inputs", inputs_,
                "Cut the model at these tensors, A,B, which become its inputs; * and ? match names");
  arguments.add("--outputs", outputs_, "Keep only what computes these tensors, C,D");
  arguments.add("--add-outputs", added_outputs_, "Make these tensors outputs too");
  arguments.add("--rename", renames_, "Rename a tensor or a dim, OLD=NEW; may be repeated");
  arguments.add("--metadata", metadata_, "Set an entry of the model's metadata, KEY=VALUE; may be repeated");
  arguments.add("--external-data", external_data_, "Move the weights to this file, in the output's folder");
  arguments.flag("--inline-data", options_.inline_data, "Move all weights into the output");
  declare_sharing(arguments, options_.share_weights);
}

void Saving::prepare(PipelineArguments& pipeline) {
  const std::string extension = extension_of(output_);
  if (extension == "tflite") pipeline.default_to_target("litert");
  pipeline.prepare();
  is_for_litert_ = pipeline.target() && pipeline.target()->limits().format == "tflite";
  if (extension == (is_for_litert_ ? "onnx" : "tflite"))
    throw UsageError(text("{} reads no .{} file; name the output .{}", pipeline.target()->name(), extension,
                          std::string_view{is_for_litert_ ? "tflite" : "onnx"}));
  for (const auto& [is_given, option] : {std::pair{opset_ >= 0, "--opset"},
                                         {ir_version_ >= 0, "--ir-version"},
                                         {!external_data_.empty(), "--external-data"},
                                         {options_.share_weights, "--share-weights"},
                                         {pipeline.options().allow_unsupported, "--allow-unsupported"}}) {
    if (is_for_litert_ && is_given)
      throw UsageError(text("{} is only for writing ONNX", std::string_view{option}));
  }
}

std::ostream& Saving::report_stream() const { return writes_to_standard_output() ? std::cerr : std::cout; }

void Saving::check_output() const {
  if (writes_to_standard_output() && is_terminal(Stream::output))
    throw UsageError("a terminal cannot show a model; name a file with -o");
  check_model_path(output_);
}

std::optional<Graph> Saving::load(const ParseOptions& options) const {
  check_output();
  std::optional<Graph> graph = cli::load(Source{model_}, options);
  return graph ? std::optional{select(*std::move(graph))} : std::nullopt;
}

Graph Saving::select(Graph graph) const {
  // A value, such as JSON, may hold anything.
  for (const std::string& entry : metadata_) {
    const std::size_t sign = entry.find('=');
    if (sign == 0 || sign == std::string::npos)
      throw UsageError(text("'{}' must have the form KEY=VALUE", entry));
    graph.set_metadata(entry.substr(0, sign), entry.substr(sign + 1));
  }
  const Strings inputs = tensors_in(inputs_, graph);
  const Strings outputs = tensors_in(outputs_, graph);
  const Strings added = tensors_in(added_outputs_, graph);
  return select_part(std::move(graph), inputs, outputs, added);
}

Saved Saving::save(Graph graph) const {
  SaveOptions options = options_;
  options.opset = opset();
  if (ir_version_ >= 0) options.ir_version = ir_version_;
  options.external_data = external_data_;
  for (const std::string& argument : renames_) {
    for (const std::string& assignment : report::assignments_in(argument)) {
      const auto [before, after] = report::split_assignment(assignment, "OLD=NEW");
      if (!options.names.emplace(before, after).second)
        throw UsageError(text("'{}' is renamed twice", before));
    }
  }
  Saved saved = is_for_litert_ ? litert::save(graph, model_path(output_), {options.names})
                               : strata::save(std::move(graph), model_path(output_), options);
  for (const std::string& assumption : saved.assumptions)
    std::cerr << printable(text("assumed: {}", assumption)) << '\n';
  for (const std::string& line : saved.missing_kernels)
    std::cerr << printable(text("warning: {}", line)) << '\n';
  report_weights(output_, saved, !external_data_.empty());
  return saved;
}

}  // namespace strata::cli
