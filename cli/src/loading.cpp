#include "loading.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

#include "output.hpp"

namespace strata::cli {

Source::Source(std::string path) : path_(std::move(path)) {
  const auto read = [](const std::istream& pipe) {
    return Bytes::owning((std::ostringstream{} << pipe.rdbuf()).str());
  };
  if (std::error_code absent; path_ == "-") {
    piped_ = read(std::cin);
  } else if (std::filesystem::is_fifo(path_, absent)) {
    if (const std::ifstream pipe{std::filesystem::path{path_}, std::ios::binary}) piped_ = read(pipe);
  }
}

Graph Source::parse(const ParseOptions& options) const {
  return piped_ ? parse_bytes(*piped_, options) : parse_file(path_, options);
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
  for (const Diagnostic& note : report::advice_on(graph, source.reader(), options))
    print_diagnostic(std::cerr, source.name(), note, color);
  return graph.layers().empty() ? std::nullopt : std::optional{std::move(graph)};
}

std::optional<Graph> load(const Source& source, const ParseOptions& options) {
  auto graph = load_anyway(source, options);
  return graph && graph->ok() ? std::move(graph) : std::nullopt;
}

}  // namespace strata::cli
