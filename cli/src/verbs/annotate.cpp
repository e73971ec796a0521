#include "strata/parser/annotate.hpp"

#include <algorithm>
#include <iostream>

#include "loading.hpp"
#include "output.hpp"

namespace strata::cli {
namespace {

namespace fs = std::filesystem;

class Annotate : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text", Arguments::Need::required);
    arguments.add("-o,--output", output_, "The file to write, which may be the model itself",
                  Arguments::Need::required);
    arguments.examples({"strata annotate model.onnx -o annotated.onnx",
                        "strata annotate model.onnx --dim batch=1 -o fixed.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    if (model_ == "-") throw UsageError("annotate needs a file, and cannot read standard input");
    if (!options.shapes.empty())
      throw UsageError(
          "annotate cannot replace a shape, which other declared types may contradict; use --dim");
    for (const auto& [name, bounds] : options.dims) {
      if (bounds.low != bounds.high)
        throw UsageError(text("an ONNX file cannot state a range; give '{}' one size", name));
    }
    const auto graph = load(Source{model_}, options);
    if (!graph) return model_at_fault;
    const Strings stranded = stranded_files();
    const Strings linked = linked_files();
    if (std::error_code absent;
        !linked.empty() && fs::equivalent(model_, output_, absent) && fs::is_symlink(output_))
      throw UsageError(link_advice(linked.front()));
    write_output(output_, weight_files(*graph), [&](std::ostream& out) { annotate(model_, *graph, out); });
    for (const std::string& file : stranded)
      warn(text("its external data '{}' is not in its folder; copy that file from beside {}", file, model_));
    for (const std::string& file : linked) warn(link_advice(file));
    return fine;
  }

  void warn(const std::string& message) const {
    print_diagnostic(std::cerr, output_, {Severity::warning, Code::missing_weights, {}, message},
                     wants_color(Stream::errors));
  }

  static std::string link_advice(const std::string& file) {
    return text(
        "the external data '{}' is a link that leads out of the result's folder, which readers refuse; "
        "`strata convert` copies it",
        file);
  }

  /// The external files in the output's folder that really lie elsewhere, as in a download cache.
  [[nodiscard]] Strings linked_files() const {
    const fs::path folder = fs::weakly_canonical(fs::absolute(output_).parent_path());
    Strings linked = external_files(model_);
    std::erase_if(linked, [&](const std::string& file) {
      const fs::path real = fs::weakly_canonical(folder / file);
      return std::ranges::mismatch(folder, real).in1 == folder.end();
    });
    return linked;
  }

  /// The external files that the output's folder lacks. Refuses an output that is one of them.
  [[nodiscard]] Strings stranded_files() const {
    Strings stranded;
    for (const std::string& file : external_files(model_)) {
      const fs::path original = fs::path{model_}.parent_path() / file;
      const fs::path needed = fs::path{output_}.parent_path() / file;
      std::error_code absent;
      if (fs::equivalent(original, output_, absent) ||
          needed.lexically_normal() == fs::path{output_}.lexically_normal())
        throw UsageError(
            text("{} is where the model's external data belongs; choose another output", output_));
      // A file of that name but another size is some other model's.
      const bool is_there =
          fs::exists(needed, absent) && fs::file_size(needed, absent) == fs::file_size(original, absent);
      if (!is_there && fs::weakly_canonical(fs::absolute(needed), absent) !=
                           fs::weakly_canonical(fs::absolute(original), absent))
        stranded.push_back(file);
    }
    return stranded;
  }

  std::string model_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace strata::cli
