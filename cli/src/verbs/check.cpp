#include <algorithm>
#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::cli {
namespace {

struct Checked {
  std::string model;
  report::Verdict found{};
  /// Why the model could not be checked at all.
  std::string failure{};

  [[nodiscard]] ExitCode exit_code() const {
    return !failure.empty() ? bad_usage : found.ok() ? fine : model_at_fault;
  }
};

void print_text(const Checked& verdict) {
  if (!verdict.failure.empty()) return;
  const bool color = wants_color(Stream::output);
  for (const Diagnostic& diagnostic : verdict.found.diagnostics)
    print_diagnostic(std::cout, verdict.model, diagnostic, color);
  std::cout << printable(verdict.model) << ": " << to_string(verdict.found) << '\n';
}

void print_json(const std::vector<Checked>& verdicts) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{std::cout};
  json.object(lines).field("format_version", 1).key("models").array(lines);
  for (const Checked& verdict : verdicts) {
    json.object().field("path", verdict.model).field("ok", verdict.exit_code() == fine);
    if (!verdict.failure.empty()) json.field("failure", verdict.failure);
    if (verdict.found.requirements_complete)
      json.field("requirements_complete", *verdict.found.requirements_complete);
    write_diagnostics(json.key("diagnostics"), verdict.found.diagnostics);
    json.end();
  }
  json.end().end();
}

class Check : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("models", models_, "ONNX files, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.add("--allow", gates_.allowed,
                  "Let diagnostics with this code pass, as notes; may be repeated");
    arguments.flag("--static", gates_.must_be_static, "Fail on any dim that is not a number");
    arguments.flag("--all-sizes", gates_.needs_all_sizes,
                   "Fail on a requirement that a size in range may break");
    arguments.examples({"strata check models/*.onnx", "strata check model.onnx --static --dim batch=1",
                        "strata check model.onnx --allow missing-weights --format json"});
  }

  ExitCode run(const ParseOptions& options) override {
    gates_.check();
    const bool shows_progress = models_.size() > 1 && is_terminal(Stream::errors);
    std::vector<Checked> verdicts;
    ExitCode worst = fine;
    for (const std::string& path : models_) {
      if (shows_progress) std::cerr << text("checking {} of {}", verdicts.size() + 1, models_.size());
      const Checked& verdict = verdicts.emplace_back(judge(path, options));
      if (shows_progress) std::cerr << "\r\x1b[K";
      if (!verdict.failure.empty()) std::cerr << "strata: " << printable(verdict.failure) << '\n';
      if (format_ == "text") print_text(verdict);
      worst = std::max(worst, verdict.exit_code());
    }
    if (format_ == "json") print_json(verdicts);
    return worst;
  }

  [[nodiscard]] Checked judge(const std::string& path, const ParseOptions& options) const {
    const Source source{path};
    Checked verdict{.model = source.name()};
    try {
      verdict.found = gates_.judge(source.reader(), options);
    } catch (const FileError& error) {
      verdict.failure = error.what();
    } catch (const OptionError& error) {
      verdict.failure = text("{}: {}", verdict.model, error.what());
    }
    return verdict;
  }

  Strings models_;
  std::string format_ = "text";
  report::Gates gates_;
};

}  // namespace

std::unique_ptr<Verb> make_check() { return std::make_unique<Check>(); }

}  // namespace strata::cli
