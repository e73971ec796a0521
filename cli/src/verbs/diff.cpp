#include "strata/report/diff.hpp"

#include <charconv>
#include <fstream>
#include <iostream>
#include <sstream>

#include "loading.hpp"
#include "strata/report/info.hpp"

namespace strata::cli {
namespace {

double read_percent(std::string_view argument) {
  const std::string_view digits = argument.substr(0, argument.size() - (argument.ends_with('%') ? 1 : 0));
  double percent = -1;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), digits.data() + digits.size(), percent).ptr == end && percent >= 0)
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
  std::ifstream file{source.name(), std::ios::binary};
  if (!file || (!is_named_so && (file >> std::ws).peek() != '{')) return std::nullopt;
  return (std::ostringstream{} << file.rdbuf()).str();
}

/// The JSON of `info`; nothing for a model with errors.
std::optional<std::string> summary_of(const Source& source, const ParseOptions& options) {
  if (auto saved = saved_summary(source)) {
    refuse_utf16(source.name(), *saved);
    if (chooses_sizes(options))
      std::cerr << printable(text("strata: {} keeps the sizes that it was saved with", source.name()))
                << '\n';
    return saved;
  }
  const auto graph = load(source, options);
  if (!graph) return std::nullopt;
  std::ostringstream json;
  write_info_json(json, *graph);
  return std::move(json).str();
}

class Diff : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("old", old_, "A model, or a saved `info --format json`", Arguments::Need::required);
    arguments.add("new", new_, "Another of either", Arguments::Need::required);
    arguments.add("--tolerance", tolerance_,
                  "The percentage by which layer counts, size and MACs may change");
    arguments.examples(
        {"strata diff old.onnx new.onnx", "strata diff baseline.json model.onnx --tolerance 2%"});
  }

  ExitCode run(const ParseOptions& options) override {
    const double tolerance = read_percent(tolerance_);
    const auto before = summary_of(Source{old_}, options);
    const auto after = summary_of(Source{new_}, options);
    if (!before || !after) return model_at_fault;

    const std::vector<Change> changes = diff_info_json(*before, *after);
    std::size_t beyond = 0;
    for (const Change& change : changes) {
      const bool fails = change.exceeds(tolerance);
      beyond += fails ? 1 : 0;
      std::cout << (fails ? "FAIL " : "ok   ") << to_string(change) << '\n';
    }
    std::cout << (changes.empty() ? "no changes"
                                  : text("{} of {} changes beyond the tolerance of {}%", beyond,
                                         changes.size(), tolerance))
              << '\n';
    return beyond > 0 ? model_at_fault : fine;
  }

  std::string old_;
  std::string new_;
  std::string tolerance_ = "0";
};

}  // namespace

std::unique_ptr<Verb> make_diff() { return std::make_unique<Diff>(); }

}  // namespace strata::cli
