#include <algorithm>
#include <iostream>
#include <set>

#include "advice.hpp"
#include "output.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::cli {
namespace {

struct Verdict {
  std::string model;
  std::vector<Diagnostic> diagnostics{};
  /// Why the model could not be checked at all.
  std::string failure{};

  [[nodiscard]] std::ptrdiff_t count(Severity severity) const {
    return std::ranges::count(diagnostics, severity, &Diagnostic::severity);
  }
  [[nodiscard]] ExitCode exit_code() const {
    return !failure.empty()                                   ? bad_usage
           : count(Severity::note) == std::ssize(diagnostics) ? fine
                                                              : model_at_fault;
  }
};

/// An error for each value at which a size that is not a number comes in. Those that follow from it get none.
void find_dynamic_dims(const Graph& graph, std::set<std::string>& seen, bool is_main,
                       std::vector<Diagnostic>& found) {
  const auto is_unranked = [](const Value* value) {
    return value && !value->type().innermost().shape().has_rank();
  };
  const auto check = [&](const Value* value, const Layer* layer) {
    if (!value) return;
    bool is_first = is_unranked(value) && !(layer && std::ranges::any_of(layer->inputs(), is_unranked));
    for (const Dim& dim : value->type().innermost().shape()) {
      is_first = is_first || !dim.is_known();
      for (const Symbol* symbol : dim.symbols()) is_first = seen.insert(symbol->name).second || is_first;
    }
    const std::string_view hint = layer ? "" : "; --dim or --shape can fix it";
    if (is_first)
      found.push_back({Severity::error, Code::dynamic_dim, layer ? layer->location() : Location{},
                       text("{} is not static{}", *value, hint)});
  };
  for (const Value* input : is_main ? graph.inputs() : std::span<const Value* const>{}) check(input, nullptr);
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) find_dynamic_dims(subgraph, seen, false, found);
    for (const Value* output : layer->outputs()) check(output, layer);
  }
}

std::string summary(const Verdict& verdict) {
  Strings counts;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const auto count = verdict.count(severity))
      counts.push_back(text("{} {}{}", count, severity, count == 1 ? "" : "s"));
  }
  return counts.empty() ? "ok" : join(counts);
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
    for (const std::string& name : allowed_) {
      if (code_named(name)) continue;
      Strings names;
      for (const Code code : enumerators<Code>()) names.push_back(code_name(code));
      throw UsageError(text("there is no code '{}'; the codes are: {}", name, join(names)));
    }
  }

  [[nodiscard]] Verdict judge(const std::string& path, const ParseOptions& options) const {
    Source source{path};
    Verdict verdict{source.name()};
    try {
      const Graph graph = source.parse(options);
      verdict.diagnostics.assign(graph.diagnostics().begin(), graph.diagnostics().end());
      if (!graph.ok()) {
        std::ranges::move(advise_on_sizes(source, options), std::back_inserter(verdict.diagnostics));
      } else if (std::set<std::string> seen; must_be_static_) {
        find_dynamic_dims(graph, seen, true, verdict.diagnostics);
      }
    } catch (const FileError& error) {
      verdict.failure = error.what();
    } catch (const OptionError& error) {
      verdict.failure = text("{}: {}", verdict.model, error.what());
    }
    for (Diagnostic& diagnostic : verdict.diagnostics) {
      if (std::ranges::count(allowed_, code_name(diagnostic.code)) > 0) diagnostic.severity = Severity::note;
    }
    return verdict;
  }

  Strings models_;
  std::string format_ = "text";
  Strings allowed_;
  bool must_be_static_ = false;
};

}  // namespace

std::unique_ptr<Verb> make_check() { return std::make_unique<Check>(); }

}  // namespace strata::cli
