#include "pipeline_arguments.hpp"

#include <iostream>

#include "rewrite_report.hpp"
#include "strata/parser/log.hpp"
#include "strata/passes/quantize.hpp"
#include "strata/report/arguments.hpp"

namespace strata::cli {
namespace {

void note_what_is_left(std::ostream& out, const Graph& result, const Engine& engine,
                       bool may_have_obstacles) {
  for (const std::string& line : may_have_obstacles ? summary_of(engine.obstacles(result)) : Strings{})
    out << printable(text("warning: {} cannot run the result: {}", engine.name(), line)) << '\n';
  if (!engine.limits().is_tested)
    out << printable(
               text("note: this is untested; what {} runs is known only from its documents", engine.name()))
        << '\n';
}

}  // namespace

void PipelineArguments::declare_simplifying(Arguments& arguments) {
  options_.simplify = true;
  arguments.flag("--explain", explains_, "List each rewrite, and each that was declined with its reason");
  arguments.add("--skip", skip_lists_, "Leave out the rewrites of this name; may be repeated");
  arguments.flag("--freeze-defaults", options_.freeze_defaults,
                 "Make a constant of each input that has a default");
  arguments.flag("--free-batch", frees_batch_, "Make axis 0 dynamic in each input where it is 1");
  arguments.add("--batch-name", batch_name_, "What --free-batch calls that dim; batch by default");
}

void PipelineArguments::declare_backend(Arguments& arguments, const std::string& help) {
  arguments.flag("--fuse", options_.fuse,
                 "Simplify, and make one layer of each norm, attention, quantized layer and the like");
  arguments.choice("--layout", layout_, {"channels-last", "channels-first"},
                   "Move convolutions, pooling and all between them to this layout");
  arguments.add("--backend", backend_path_, help);
}

void PipelineArguments::declare_fusing(Arguments& arguments, const std::string& backend_help) {
  declare_backend(arguments, backend_help);
  arguments.add("--skip", skip_lists_, "With --fuse, leave out this family of rewrites; may be repeated");
  arguments.flag("--explain", explains_,
                 "With --dtype, --fuse or --layout, list each rewrite, and why any was declined");
}

void PipelineArguments::declare_target(Arguments& arguments, const std::string& help) {
  arguments.add("--target", target_name_, help);
  arguments.flag("--allow-unsupported", options_.allow_unsupported,
                 "Go on if layers are left that the target cannot run");
}

void PipelineArguments::declare_interface(Arguments& arguments) {
  arguments.add("--io-dtype", io_dtypes_,
                "Give inputs or outputs another type: NAME=TYPE, GLOB=TYPE, or float16 for all floats; may "
                "be repeated");
  arguments.choice("--io-layout", io_layout_, {"channels-last"},
                   "Give this layout to the inputs and outputs that are images");
}

void PipelineArguments::declare_quantizing(Arguments& arguments) {
  arguments.choice("--weights", weights_, {"int8", "int4"}, "The type of the weights; int8 by default");
  arguments.add("--block", options_.quantize.emplace().block,
                "How many weights share a scale; 32 by default, and 0 for a whole channel");
  arguments.choice("--activations", activations_, {"float", "dynamic", "static"},
                   "Leave them, or quantize them: by scales that each run finds, or by --ranges");
  declare_precision(arguments);
  declare_simplifying(arguments);
  declare_backend(arguments, "With --fuse or --layout, make only what this description supports");
}

void PipelineArguments::declare_precision(Arguments& arguments) {
  arguments.choice("--dtype", dtype_, {"float16", "bfloat16", "float32"},
                   "Compute and store floats in this type, wherever that is safe");
  arguments.add("--keep", options_.keep,
                "Leave the layers whose name or operator matches this glob as they are; may be repeated");
  arguments.add("--ranges", ranges_path_, "The file that `python -m strata calibrate` wrote for this model");
}

void PipelineArguments::declare_folding(Arguments& arguments) {
  arguments.flag("--fold", options_.fold, "Fold constants and shape arithmetic, and drop dead layers");
}

void PipelineArguments::declare_lowering(Arguments& arguments) {
  arguments.flag("--lower", options_.lower, "Turn Unsqueeze, Squeeze and Flatten into Reshape");
}

void PipelineArguments::prepare(BackendUse use) {
  if (!target_name_.empty() && !backend_path_.empty())
    throw UsageError("--target and --backend exclude each other");
  if (options_.allow_unsupported && target_name_.empty())
    throw UsageError("--allow-unsupported needs --target");
  options_.simplify = options_.simplify || !target_name_.empty();
  if (!skip_lists_.empty() && !options_.simplify && !options_.fuse) throw UsageError("--skip needs --fuse");
  if (explains_ && !options_.simplify && !is_for_backend() && dtype_.empty())
    throw UsageError("--explain needs --dtype, --fuse or --layout");
  if ((!options_.keep.empty() || !ranges_path_.empty()) && dtype_.empty() && !options_.quantize)
    throw UsageError(options_.keep.empty() ? "--ranges needs --dtype" : "--keep needs --dtype");
  if (!backend_path_.empty() && !is_for_backend() && use == BackendUse::only_here)
    throw UsageError("--backend needs --fuse or --layout");
  if (!batch_name_.empty() && !frees_batch_) throw UsageError("--batch-name needs --free-batch");

  for (const std::string& list : skip_lists_)
    std::ranges::move(report::split(list, ','), std::back_inserter(options_.skip));
  for (const std::string& given : io_dtypes_) {
    const bool is_for_all = given == "float16" || given == "bfloat16" || given == "float32";
    const std::string assignment = is_for_all ? "*=" + given : given;
    const auto [name, dtype] = report::split_assignment(assignment, "NAME=TYPE");
    if (!options_.io_dtypes.emplace(name, io_dtype_named(dtype)).second)
      throw UsageError(text("--io-dtype names '{}' twice", name));
  }
  if (options_.quantize) {
    options_.quantize->weights = weights_ == "int4" ? DataType::int4 : DataType::int8;
    options_.quantize->activations = activations_named(activations_);
    if (activations_ == "static" && ranges_path_.empty())
      throw UsageError("--activations static needs --ranges; `python -m strata calibrate` writes that file");
    if (activations_ != "static" && !ranges_path_.empty() && dtype_.empty())
      throw UsageError("--ranges needs --activations static, or --dtype");
  }
  if (!dtype_.empty()) options_.dtype = io_dtype_named(dtype_);
  if (!io_layout_.empty()) options_.io_layout = Layout::channels_last;
  if (frees_batch_) options_.free_batch = batch_name_.empty() ? "batch" : batch_name_;
  if (!layout_.empty())
    options_.layout = layout_ == "channels-last" ? Layout::channels_last : Layout::channels_first;
  if (const std::string name = target_name_ + backend_path_; !name.empty())
    engine_ = std::make_unique<Engine>(Engine::load(name));
  if (!target_name_.empty()) options_.target = engine_.get();
  if (!ranges_path_.empty()) options_.ranges = &(ranges_ = Ranges::load(ranges_path_));
  if (is_for_backend()) options_.backend = backend();
  if (parser::is_logging())
    options_.on_pass = [](const PassRecord& record) { parser::write_log(printable(to_string(record))); };
}

Paths PipelineArguments::files_read_with(const Graph& graph) const {
  Paths files = weight_files(graph);
  if (engine_) files.emplace_back(target_name_ + backend_path_);
  if (options_.ranges) files.emplace_back(ranges_path_);
  return files;
}

Graph PipelineArguments::explained(const Graph& graph, std::ostream& explanation,
                                   const std::function<Graph(PipelineOptions)>& pipeline) const {
  if (options_.simplify || is_for_backend()) note_absent_weights(std::cerr, graph);
  std::vector<Rewrite> log;
  PipelineOptions options = options_;
  options.log = explains_ ? &log : nullptr;
  Graph result = pipeline(std::move(options));
  print_rewrites(explanation, log);
  return result;
}

Graph PipelineArguments::apply(Graph graph, std::ostream& explanation,
                               std::optional<std::int64_t> opset) const {
  if (passes_for(options_).empty()) return graph;
  return explained(graph, explanation, [&](PipelineOptions options) {
    options.opset = opset;
    Graph result = run(graph, options);
    if (target()) note_what_is_left(std::cerr, result, *target(), options.allow_unsupported);
    return result;
  });
}

Graph PipelineArguments::apply_for_backend(const Graph& graph, std::ostream& explanation) const {
  return explained(graph, explanation, [&](PipelineOptions options) {
    return prepared_for(*engine_, graph, std::move(options));
  });
}

}  // namespace strata::cli
