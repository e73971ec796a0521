#include <algorithm>
#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/passes/dynamic_dims.hpp"
#include "strata/passes/size_advice.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::cli {
namespace {

struct Verdict {
  std::string model;
  std::vector<Diagnostic> diagnostics{};
  /// Why the model could not be checked at all.
  std::string failure{};
  /// With --all-sizes: whether the model needs no more of its sizes than Strata can tell.
  std::optional<bool> requirements_complete{};

  [[nodiscard]] std::ptrdiff_t count(Severity severity) const {
    return std::ranges::count(diagnostics, severity, &Diagnostic::severity);
  }
  [[nodiscard]] ExitCode exit_code() const {
    return !failure.empty()                                   ? bad_usage
           : count(Severity::note) == std::ssize(diagnostics) ? fine
                                                              : model_at_fault;
  }
};

std::string summary(const Verdict& verdict) {
  Strings counts;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const auto count = verdict.count(severity))
      counts.push_back(text("{} {}{}", count, severity, count == 1 ? "" : "s"));
  }
  return (counts.empty() ? "ok" : join(counts)) +
         (verdict.requirements_complete.value_or(true) ? "" : ", but the requirements may be incomplete");
}

void print_text(const Verdict& verdict) {
  if (!verdict.failure.empty()) return;
  const bool color = wants_color(Stream::output);
  for (const Diagnostic& diagnostic : verdict.diagnostics)
    print_diagnostic(std::cout, verdict.model, diagnostic, color);
  std::cout << printable(verdict.model) << ": " << summary(verdict) << '\n';
}

void print_json(const std::vector<Verdict>& verdicts) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{std::cout};
  json.object(lines).field("format_version", 1).key("models").array(lines);
  for (const Verdict& verdict : verdicts) {
    json.object().field("path", verdict.model).field("ok", verdict.exit_code() == fine);
    if (!verdict.failure.empty()) json.field("failure", verdict.failure);
    if (verdict.requirements_complete) json.field("requirements_complete", *verdict.requirements_complete);
    write_diagnostics(json.key("diagnostics"), verdict.diagnostics);
    json.end();
  }
  json.end().end();
}

class Check : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("models", models_, "ONNX files, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.add("--allow", allowed_, "Let diagnostics with this code pass, as notes; may be repeated");
    arguments.flag("--static", must_be_static_, "Fail on any dim that is not a number");
    arguments.flag("--all-sizes", needs_all_sizes_, "Fail on a requirement that a size in range may break");
    arguments.examples({"strata check models/*.onnx", "strata check model.onnx --static --dim batch=1",
                        "strata check model.onnx --allow missing-weights --format json"});
  }

  ExitCode run(const ParseOptions& options) override {
    check_allowed_codes();
    const bool shows_progress = models_.size() > 1 && is_terminal(Stream::errors);
    std::vector<Verdict> verdicts;
    ExitCode worst = fine;
    for (const std::string& path : models_) {
      if (shows_progress) std::cerr << text("checking {} of {}", verdicts.size() + 1, models_.size());
      const Verdict& verdict = verdicts.emplace_back(judge(path, options));
      if (shows_progress) std::cerr << "\r\x1b[K";
      if (!verdict.failure.empty()) std::cerr << "strata: " << printable(verdict.failure) << '\n';
      if (format_ == "text") print_text(verdict);
      worst = std::max(worst, verdict.exit_code());
    }
    if (format_ == "json") print_json(verdicts);
    return worst;
  }

  void check_allowed_codes() const {
    Strings names;
    for (const Code code : enumerators<Code>()) names.push_back(code_name(code));
    for (const std::string& name : allowed_) {
      if (std::ranges::count(names, name) == 0)
        throw UsageError(text("there is no code '{}'; the codes are: {}", name, join(names)));
    }
  }

  void add(Verdict& verdict, Diagnostic diagnostic) const {
    if (std::ranges::count(allowed_, code_name(diagnostic.code)) > 0) diagnostic.severity = Severity::note;
    verdict.diagnostics.push_back(std::move(diagnostic));
  }

  [[nodiscard]] Verdict judge(const std::string& path, const ParseOptions& options) const {
    const Source source{path};
    Verdict verdict{source.name()};
    try {
      const Graph graph = source.parse(options);
      for (const Diagnostic& diagnostic : graph.diagnostics()) add(verdict, diagnostic);
      if (!graph.ok())
        std::ranges::move(size_advice(source, options, graph), std::back_inserter(verdict.diagnostics));
      if (graph.ok() && needs_all_sizes_)
        verdict.requirements_complete = !accepted_sizes(graph).incomplete_from;
      if (graph.ok() && (needs_all_sizes_ || (chooses_sizes(options) && !must_be_static_))) {
        for (Diagnostic& diagnostic :
             open_requirements(graph, needs_all_sizes_ ? Severity::warning : Severity::note))
          add(verdict, std::move(diagnostic));
      }
      // The sizes that an error leaves unknown are no faults of their own, unless that error is allowed.
      if (!must_be_static_ || verdict.count(Severity::error) > 0) return verdict;
      for (Diagnostic& diagnostic : dynamic_dims(graph)) {
        if (diagnostic.location == Location{}) diagnostic.message += "; --dim or --shape can fix it";
        add(verdict, std::move(diagnostic));
      }
    } catch (const FileError& error) {
      verdict.failure = error.what();
    } catch (const OptionError& error) {
      verdict.failure = text("{}: {}", verdict.model, error.what());
    }
    return verdict;
  }

  Strings models_;
  std::string format_ = "text";
  Strings allowed_;
  bool must_be_static_ = false;
  bool needs_all_sizes_ = false;
};

}  // namespace

std::unique_ptr<Verb> make_check() { return std::make_unique<Check>(); }

}  // namespace strata::cli
