#include "loading.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

#include "output.hpp"
#include "strata/passes/size_advice.hpp"

namespace strata::cli {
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

Source::Source(std::string path) : path_(std::move(path)) {
  const auto read = [](const std::istream& pipe) {
    return Bytes::owning((std::ostringstream{} << pipe.rdbuf()).str());
  };
  if (std::error_code absent; path_ == "-") {
    piped_ = read(std::cin);
  } else if (std::filesystem::is_fifo(path_, absent)) {
    if (const std::ifstream pipe{path_, std::ios::binary}) piped_ = read(pipe);
  }
}

Graph Source::parse(const ParseOptions& options) const {
  return piped_ ? parse_bytes(*piped_, options) : parse_file(path_, options);
}

bool chooses_sizes(const ParseOptions& options) { return !options.dims.empty() || !options.shapes.empty(); }

std::vector<Diagnostic> size_advice(const Source& source, const ParseOptions& options, const Graph& failed) {
  std::vector<Diagnostic> notes;
  if (chooses_sizes(options) && !failed.inputs().empty())
    notes = advise_on_sizes(source.parse(opened(options)), failed);
  const auto is_doubtful = [&](const Diagnostic& each) {
    return each.severity == Severity::error && failed.rests_on_declared(each.location);
  };
  if (std::ranges::any_of(failed.diagnostics(), is_doubtful)) {
    notes.push_back({Severity::note,
                     Code::declared_type,
                     {},
                     "a declared type may be stale; --ignore-declared reads the model without them"});
  }
  return notes;
}

void refuse_utf16(std::string_view name, std::string_view content) {
  if (content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff"))
    throw UsageError(text("{} is UTF-16 text; save it as UTF-8", name));
}

void print_diagnostic(std::ostream& out, std::string_view model, const Diagnostic& diagnostic, bool color) {
  constexpr std::array colors{"\x1b[1;36m", "\x1b[1;33m", "\x1b[1;31m"};
  std::string line = to_string(diagnostic);
  if (color)
    line.insert(line.find(']') + 1, "\x1b[0m")
        .insert(0, colors.at(static_cast<std::size_t>(diagnostic.severity)));
  out << text("{}: {}\n", printable(model), line);
}

std::optional<Graph> load_anyway(const Source& source, const ParseOptions& options) {
  Graph graph = source.parse(options);
  const bool color = wants_color(Stream::errors);
  for (const Diagnostic& diagnostic : graph.diagnostics())
    print_diagnostic(std::cerr, source.name(), diagnostic, color);
  if (graph.ok()) return graph;
  for (const Diagnostic& note : size_advice(source, options, graph))
    print_diagnostic(std::cerr, source.name(), note, color);
  return graph.layers().empty() ? std::nullopt : std::optional{std::move(graph)};
}

std::optional<Graph> load(const Source& source, const ParseOptions& options) {
  auto graph = load_anyway(source, options);
  return graph && graph->ok() ? std::move(graph) : std::nullopt;
}

}  // namespace strata::cli
