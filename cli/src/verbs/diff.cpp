#include "strata/report/diff.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "loading.hpp"
#include "output.hpp"
#include "strata/report/change_json.hpp"
#include "strata/report/html.hpp"
#include "strata/report/info.hpp"
#include "strata/report/view.hpp"

namespace strata::cli {
namespace {

using report::Format;

double read_percent(std::string_view argument) {
  const std::string_view digits = argument.substr(0, argument.size() - (argument.ends_with('%') ? 1 : 0));
  double percent = -1;
  if (std::istringstream in{std::string{digits}}; in >> std::noskipws >> percent && in.eof() && percent >= 0)
    return percent;
  throw UsageError(text("--tolerance must be a percentage such as 2.5, not '{}'", argument));
}

/// The source's text, if it is named or starts as JSON is.
std::optional<std::string> saved_summary(const Source& source) {
  const bool is_named_so = source.name().ends_with(".json");
  if (source.piped()) {
    const std::span bytes = source.piped()->span;
    const std::string_view whole{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    const std::size_t start = whole.find_first_not_of(" \t\r\n");
    if (!is_named_so && (start == std::string_view::npos || whole[start] != '{')) return std::nullopt;
    return std::string{whole};
  }
  std::ifstream file{std::filesystem::path{source.name()}, std::ios::binary};
  if (!file || (!is_named_so && (file >> std::ws).peek() != '{')) return std::nullopt;
  return (std::ostringstream{} << file.rdbuf()).str();
}

/// The JSON of `info`; nothing for a model with errors.
std::optional<std::string> summary_of(const Source& source, const ParseOptions& options, Paths& inputs) {
  if (auto saved = saved_summary(source)) {
    refuse_utf16(source.name(), *saved);
    if (report::chooses_sizes(options))
      std::cerr << printable(text("strata: {} keeps the sizes that it was saved with", source.name()))
                << '\n';
    return saved;
  }
  const auto graph = load(source, options);
  if (!graph) return std::nullopt;
  std::ranges::copy(weight_files(*graph), std::back_inserter(inputs));
  std::ostringstream json;
  write_info_json(json, *graph);
  return std::move(json).str();
}

void write_changes(std::ostream& out, const std::vector<Change>& changes, double tolerance) {
  std::size_t beyond = 0;
  for (const Change& change : changes) {
    const bool fails = change.exceeds(tolerance);
    beyond += fails ? 1 : 0;
    out << (fails ? "FAIL " : "ok   ") << to_string(change) << '\n';
  }
  out << (changes.empty()
              ? "no changes"
              : text("{} of {} changes beyond the tolerance of {}%", beyond, changes.size(), tolerance))
      << " in interface, accepted sizes, opsets, layer counts and costs; --layers compares fields, wiring "
         "and weights\n";
}

class Diff : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("old", old_, "A model, or a saved `info --format json`", Arguments::Need::required);
    arguments.add("new", new_, "Another of either", Arguments::Need::required);
    arguments.add("--tolerance", tolerance_,
                  "The percentage by which layer counts, size and MACs may change");
    arguments.flag("--layers", by_layers_,
                   "Align two models layer by layer, and compare fields, wiring and weights");
    arguments.flag("--ignore-weights", ignores_weights_, "With --layers, read no weights");
    arguments.choice("--format", format_, {"text", "json", "html"},
                     "The form of the output; by default, what the extension of -o says");
    arguments.add("-o,--output", output_, "Write to this file");
    arguments.examples({"strata diff baseline.json model.onnx --tolerance 2%",
                        "strata diff --layers old.onnx new.onnx",
                        "strata diff --layers old.onnx new.onnx -o diff.html"});
  }

  ExitCode run(const ParseOptions& options) override {
    for (const std::string& side : {old_, new_}) check_report_path(output_, side);
    const Format format = format_.empty() ? report::format_of(output_) : report::format_named(format_);
    if (format != Format::text && format != Format::json && format != Format::html)
      throw UsageError(text("a difference is written as text, json or html, not as {}", format));
    if (by_layers_ && !tolerance_.empty())
      throw UsageError("--layers has no tolerance: any difference counts");
    if (!by_layers_ && (ignores_weights_ || format == Format::html))
      throw UsageError(text("{} needs --layers", ignores_weights_ ? "--ignore-weights" : "a page"));
    return by_layers_ ? compare_layers(options, format) : compare_summaries(options, format);
  }

  [[nodiscard]] ExitCode compare_summaries(const ParseOptions& options, Format format) const {
    const double tolerance = tolerance_.empty() ? 0 : read_percent(tolerance_);
    Paths inputs;
    const auto before = summary_of(Source{old_}, options, inputs);
    const auto after = summary_of(Source{new_}, options, inputs);
    if (!before || !after) return model_at_fault;

    const std::vector<Change> changes = diff_info_json(*before, *after);
    write_output(output_, inputs, [&](std::ostream& out) {
      format == Format::json ? report::write_changes_json(out, changes, tolerance)
                             : write_changes(out, changes, tolerance);
    });
    const auto fails = [&](const Change& change) { return change.exceeds(tolerance); };
    return std::ranges::any_of(changes, fails) ? model_at_fault : fine;
  }

  [[nodiscard]] ExitCode compare_layers(const ParseOptions& options, Format format) const {
    const auto load_model = [&](const Source& source) {
      if (saved_summary(source))
        throw UsageError(text("--layers needs two models, but {} is a summary", source.name()));
      return load(source, options);
    };
    const auto before = load_model(Source{old_});
    const auto after = load_model(Source{new_});
    if (!before || !after) return model_at_fault;

    const LayerDiff found = diff_layers(*before, *after, {ignores_weights_});
    Paths inputs = weight_files(*before);
    std::ranges::copy(weight_files(*after), std::back_inserter(inputs));
    write_output(output_, inputs, [&](std::ostream& out) {
      if (format == Format::html)
        return write_html(out, *before, *after, found, {text("{} → {}", old_, new_)});
      format == Format::json ? write_json(out, found) : write_text(out, found);
    });
    return found.empty() ? fine : model_at_fault;
  }

  std::string old_;
  std::string new_;
  std::string tolerance_;
  std::string format_;
  std::string output_;
  bool by_layers_ = false;
  bool ignores_weights_ = false;
};

}  // namespace

std::unique_ptr<Verb> make_diff() { return std::make_unique<Diff>(); }

}  // namespace strata::cli
