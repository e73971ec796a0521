#include "loading.hpp"

#include <iostream>
#include <sstream>

#include "advice.hpp"
#include "output.hpp"

namespace strata::cli {

Graph Source::parse(const ParseOptions& options) {
  if (path_ != "-") return parse_file(path_, options);
  if (!piped_) piped_ = Bytes::owning((std::ostringstream{} << std::cin.rdbuf()).str());
  return parse_bytes(*piped_, options);
}

void print_diagnostic(std::ostream& out, std::string_view model, const Diagnostic& diagnostic, bool color) {
  constexpr std::array colors{"\x1b[1;36m", "\x1b[1;33m", "\x1b[1;31m"};
  std::string line = to_string(diagnostic);
  if (color)
    line.insert(line.find(']') + 1, "\x1b[0m")
        .insert(0, colors.at(static_cast<std::size_t>(diagnostic.severity)));
  out << text("{}: {}\n", printable(model), line);
}

std::optional<Graph> load_anyway(const std::string& path, const ParseOptions& options) {
  Source source{path};
  Graph graph = source.parse(options);
  const bool color = wants_color(Stream::errors);
  for (const Diagnostic& diagnostic : graph.diagnostics())
    print_diagnostic(std::cerr, source.name(), diagnostic, color);
  if (graph.ok()) return graph;
  for (const Diagnostic& note : advise_on_sizes(source, options))
    print_diagnostic(std::cerr, source.name(), note, color);
  return graph.layers().empty() ? std::nullopt : std::optional{std::move(graph)};
}

std::optional<Graph> load(const std::string& path, const ParseOptions& options) {
  auto graph = load_anyway(path, options);
  return graph && graph->ok() ? std::move(graph) : std::nullopt;
}

}  // namespace strata::cli
