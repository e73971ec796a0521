#include "strata/passes/simplify.hpp"

#include <iostream>

#include "rewrite_report.hpp"
#include "saving.hpp"
#include "strata/passes/free_batch.hpp"

namespace strata::cli {
namespace {

class SimplifyVerb : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    arguments.flag("--explain", explains_, "List each rewrite, and each that was declined with its reason");
    arguments.add("--skip", skipped_, "Leave out the rewrites of this name; may be repeated");
    arguments.flag("--freeze-defaults", freezes_, "Make a constant of each input that has a default");
    arguments.flag("--free-batch", frees_batch_, "Make axis 0 dynamic in each input where it is 1");
    arguments.add("--batch-name", batch_name_, "What --free-batch calls that dim; batch by default");
    arguments.examples({"strata simplify model.onnx -o small.onnx",
                        "strata simplify model.onnx --dim batch=1 --opset 20 -o small.onnx",
                        "strata simplify model.onnx --free-batch -o batched.onnx",
                        "strata simplify model.onnx --explain --skip gemm -o small.onnx"});
  }

  ExitCode run(const ParseOptions& parsing) override {
    if (!batch_name_.empty() && !frees_batch_) throw UsageError("--batch-name needs --free-batch");
    std::vector<Rewrite> log;
    const SimplifyOptions options{.opset = saving_.opset(),
                                  .skip = rewrite_names_in(skipped_, simplification_names()),
                                  .freeze_defaults = freezes_,
                                  .log = explains_ ? &log : nullptr};
    std::optional<Graph> graph = saving_.load(parsing);
    if (!graph) return model_at_fault;
    note_absent_weights(std::cerr, *graph);
    const OperatorCounts before = operators_of(*graph);
    if (frees_batch_) graph = free_batch(*graph, batch_name_.empty() ? "batch" : batch_name_);
    graph = simplify(*graph, options);
    const Saved saved = saving_.save(*std::move(graph));

    std::ostream& out = saving_.writes_to_standard_output() ? std::cerr : std::cout;
    print_rewrites(out, log);
    print_operators(out, before, saved.operators);
    return fine;
  }

  Saving saving_;
  bool explains_ = false;
  Strings skipped_;
  bool freezes_ = false;
  bool frees_batch_ = false;
  std::string batch_name_;
};

}  // namespace

std::unique_ptr<Verb> make_simplify() { return std::make_unique<SimplifyVerb>(); }

}  // namespace strata::cli
