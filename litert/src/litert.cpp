#include "strata/litert/litert.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "operators.hpp"
#include "strata/graph/version.hpp"
#include "strata/passes/pipeline.hpp"
#include "strata/writer/output.hpp"

namespace strata::litert {
namespace {

constexpr std::uint32_t format_version = 3;

Graph made_for_litert(const Graph& graph) {
  for (const Diagnostic& diagnostic : graph.diagnostics()) {
    if (diagnostic.severity == Severity::error)
      throw Fault(diagnostic.code, "the graph has errors: {}", diagnostic);
  }
  return engine().is_ready(graph) ? graph : run(graph, {.target = &engine()});
}

void check_names(const Graph& graph, const SaveOptions& options) {
  std::set<std::string_view> old_names;
  for (const std::span ends : {graph.inputs(), graph.outputs()}) {
    for (const Value* end : ends) old_names.insert(end->name());
  }
  for (const auto& [before, after] : options.names) {
    if (old_names.erase(before) == 0)
      throw OptionError(printable(text("no input or output is named '{}'", before)));
  }
  for (const auto& [before, after] : options.names) {
    if (after.empty() || !old_names.insert(after).second)
      throw OptionError(printable(text("'{}' cannot be named '{}', which is empty or taken", before, after)));
  }
}

File file_of(const Graph& graph, const SaveOptions& options) {
  check_names(graph, options);
  File file;
  file.model.version = format_version;
  file.model.description = text("Strata {}", version());
  Builder out{file};
  schema::SubGraphT& subgraph = *file.model.subgraphs.front();
  subgraph.name = graph.name();
  auto& signature = *file.model.signature_defs.emplace_back(std::make_unique<schema::SignatureDefT>());
  signature.signature_key = "serving_default";
  const auto named = [&](const Value& end, Id id) {
    const auto renamed = options.names.find(end.name());
    std::string& name = subgraph.tensors.at(static_cast<std::size_t>(id))->name;
    if (renamed != options.names.end()) name = renamed->second;
    return std::make_unique<schema::TensorMapT>(
        schema::TensorMapT{.name = name, .tensor_index = static_cast<std::uint32_t>(id)});
  };

  for (const Value* input : graph.inputs())
    signature.inputs.push_back(named(*input, subgraph.inputs.emplace_back(out.define(*input))));
  for (const Layer* layer : graph.layers()) add_operators(out, *layer);
  for (const Value* output : graph.outputs())
    signature.outputs.push_back(named(*output, subgraph.outputs.emplace_back(out.give(*output))));
  for (const auto& [key, value] : graph.model().metadata) {
    const std::uint32_t buffer = file.add_buffer({DataType::uint8, {std::ssize(value)}, value});
    file.model.metadata.push_back(
        std::make_unique<schema::MetadataT>(schema::MetadataT{.name = key, .buffer = buffer}));
  }
  return file;
}

OperatorCounts operators_in(const schema::ModelT& model) {
  OperatorCounts counts;
  for (const auto& each : model.subgraphs.front()->operators)
    ++counts[schema::EnumNameBuiltinOperator(model.operator_codes.at(each->opcode_index)->builtin_code)];
  return counts;
}

}  // namespace

const Engine& engine() {
  static const Engine litert = Engine::load("litert");
  return litert;
}

Saved save(const Graph& graph, const std::filesystem::path& path, const SaveOptions& options) {
  const Graph legal = made_for_litert(graph);
  File file = file_of(legal, options);
  Saved saved{.assumptions = {legal.assumptions().begin(), legal.assumptions().end()},
              .operators = operators_in(file.model)};
  write_file(graph, path, [&](std::ostream& out) { write(std::move(file), out); });
  return saved;
}

std::string to_bytes(const Graph& graph, const SaveOptions& options) {
  std::ostringstream bytes;
  bytes.exceptions(std::ios::badbit);
  write(file_of(made_for_litert(graph), options), bytes);
  return std::move(bytes).str();
}

}  // namespace strata::litert
