#include "strata/report/verdict.hpp"

#include <algorithm>

#include "lines.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/passes/dynamic_dims.hpp"
#include "strata/passes/size_advice.hpp"

namespace strata::report {
namespace {

/// The options, with the sizes that they fix left open.
ParseOptions opened(ParseOptions options) {
  for (auto& [name, range] : options.dims)
    range = {std::min<std::int64_t>(range.low, 1), std::max(range.high, limits::input_dim)};
  // With --dim, the new shapes may be what names the dims.
  if (options.dims.empty()) options.shapes.clear();
  return options;
}

}  // namespace

bool chooses_sizes(const ParseOptions& options) { return !options.dims.empty() || !options.shapes.empty(); }

std::vector<Diagnostic> advice_on(const Graph& failed, const Reader& read, const ParseOptions& options,
                                  const OptionNames& names) {
  std::vector<Diagnostic> notes;
  if (chooses_sizes(options) && !failed.inputs().empty())
    notes = advise_on_sizes(read(opened(options)), failed);
  const auto is_doubtful = [&](const Diagnostic& each) {
    return each.severity == Severity::error && failed.rests_on_declared(each.location);
  };
  if (std::ranges::any_of(failed.diagnostics(), is_doubtful)) {
    notes.push_back(
        {Severity::note,
         Code::declared_type,
         {},
         text("a declared type may be stale; {} reads the model without them", names.ignore_declared)});
  }
  return notes;
}

std::size_t Verdict::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

std::string to_string(const Verdict& verdict) {
  Strings counts;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const std::size_t count = verdict.count(severity))
      counts.push_back(counted(count, to_string(severity)));
  }
  return (counts.empty() ? "ok" : join(counts)) +
         (verdict.requirements_complete.value_or(true) ? "" : ", but the requirements may be incomplete");
}

void Gates::check() const {
  Strings names;
  for (const Code code : enumerators<Code>()) names.push_back(code_name(code));
  for (const std::string& name : allowed) {
    if (std::ranges::count(names, name) == 0)
      throw std::invalid_argument(text("there is no code '{}'; the codes are: {}", name, join(names)));
  }
}

Verdict Gates::judge(const Reader& read, const ParseOptions& options) const {
  Verdict verdict;
  const auto add = [&](Diagnostic diagnostic) {
    if (std::ranges::count(allowed, code_name(diagnostic.code)) > 0) diagnostic.severity = Severity::note;
    verdict.diagnostics.push_back(std::move(diagnostic));
  };
  const Graph graph = read(options);
  std::ranges::for_each(graph.diagnostics(), add);
  if (!graph.ok()) std::ranges::for_each(advice_on(graph, read, options, option_names), add);
  if (graph.ok() && needs_all_sizes) verdict.requirements_complete = !accepted_sizes(graph).incomplete_from;
  if (graph.ok() && (needs_all_sizes || (chooses_sizes(options) && !must_be_static)))
    std::ranges::for_each(open_requirements(graph, needs_all_sizes ? Severity::warning : Severity::note),
                          add);
  // The sizes that an error leaves unknown are no faults of their own, unless that error is allowed.
  if (!must_be_static || verdict.count(Severity::error) > 0) return verdict;
  for (Diagnostic& diagnostic : dynamic_dims(graph)) {
    if (diagnostic.location == Location{}) diagnostic.message += text("; {} can fix it", option_names.sizes);
    add(std::move(diagnostic));
  }
  return verdict;
}

}  // namespace strata::report
