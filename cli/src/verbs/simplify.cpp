#include "strata/passes/simplify.hpp"

#include <iostream>

#include "rewrite_report.hpp"
#include "saving.hpp"

namespace strata::cli {
namespace {

class SimplifyVerb : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    arguments.flag("--explain", explains_, "List each rewrite, and each that was declined with its reason");
    arguments.add("--skip", skipped_, "Leave out the rewrites of this name; may be repeated");
    arguments.flag("--freeze-defaults", freezes_, "Make a constant of each input that has a default");
    arguments.examples({"strata simplify model.onnx -o small.onnx",
                        "strata simplify model.onnx --dim batch=1 --opset 20 -o small.onnx",
                        "strata simplify model.onnx --explain --skip gemm -o small.onnx"});
  }

  ExitCode run(const ParseOptions& parsing) override {
    std::vector<Rewrite> log;
    const SimplifyOptions options{.opset = saving_.opset(),
                                  .skip = rewrite_names_in(skipped_, simplification_names()),
                                  .freeze_defaults = freezes_,
                                  .log = explains_ ? &log : nullptr};
    const std::optional<Graph> graph = saving_.load(parsing);
    if (!graph) return model_at_fault;
    note_absent_weights(std::cerr, *graph);
    const Saved saved = saving_.save(simplify(*graph, options));

    std::ostream& out = saving_.writes_to_standard_output() ? std::cerr : std::cout;
    print_rewrites(out, log);
    print_operators(out, operators_of(*graph), saved.operators);
    return fine;
  }

  Saving saving_;
  bool explains_ = false;
  Strings skipped_;
  bool freezes_ = false;
};

}  // namespace

std::unique_ptr<Verb> make_simplify() { return std::make_unique<SimplifyVerb>(); }

}  // namespace strata::cli
