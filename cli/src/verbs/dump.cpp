#include "strata/report/dump.hpp"

#include "loading.hpp"
#include "output.hpp"

namespace strata::cli {
namespace {

class Dump : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.add("-o,--output", output_, "Write to this file");
    arguments.examples(
        {"strata dump model.onnx", "strata dump model.onnx --dim batch=1 --format json -o model.json"});
  }

  ExitCode run(const ParseOptions& options) override {
    const auto graph = load(model_, options);
    if (!graph) return model_at_fault;
    const bool color = output_.empty() && wants_color(Stream::output);
    write_output(output_, [&](std::ostream& out) {
      format_ == "json" ? write_json(out, *graph) : write_text(out, *graph, {color});
    });
    return fine;
  }

  std::string model_;
  std::string format_ = "text";
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> make_dump() { return std::make_unique<Dump>(); }

}  // namespace strata::cli
