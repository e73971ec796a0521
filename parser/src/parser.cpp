#include "strata/parser/parser.hpp"

#include "graph_reader.hpp"
#include "strata/parser/log.hpp"
#include "strata/proto/file_kinds.hpp"
#include "strata/proto/skeleton.hpp"
#include "strata/proto/text_syntax.hpp"

namespace strata {

using detail::Assembler;
namespace fs = std::filesystem;

namespace {

ModelInfo read_info(const onnx::ModelProto& model) {
  ModelInfo info{model.producer_name(), model.producer_version(), model.ir_version(), {}};
  for (const auto& import : model.opset_import())
    info.opsets.push_back({std::string{parser::canonical_domain(import.domain())}, import.version()});
  for (const auto& entry : model.metadata_props()) info.metadata[entry.key()] = entry.value();
  return info;
}

void find_unlisted_dtypes(const Graph& graph, parser::OpenNodes& open) {
  for (const Layer* layer : graph.layers()) {
    const std::size_t* place = open.places.find(layer);
    if (const Value* input = place ? Assembler::unlisted_input(*layer) : nullptr)
      open.unlisted_dtypes[*place] = input->type().innermost().dtype();
    for (const Graph& subgraph : layer->subgraphs()) find_unlisted_dtypes(subgraph, open);
  }
}

Graph read_binary(const proto::Skeleton& skeleton, const detail::SourceFiles& files,
                  const ParseOptions& options, parser::OpenNodes& open) {
  proto::ModelFile file{skeleton.bytes, skeleton.gaps};
  parser::log("found {} nodes and {} initializers", file.nodes().size(), file.initializers().size());
  Graph graph{file.model().graph().name()};
  Assembler::set_model(graph, read_info(file.model()));
  proto::ExternalData external{files};
  parser::Model model{graph, file, external, options, open};
  if (const std::int64_t version = file.model().ir_version(); version > onnx::IR_VERSION) {
    model.report(Severity::note, Code::newer_version, {},
                 text("IR version {} is newer than {}", version, static_cast<int>(onnx::IR_VERSION)));
  } else if (version < 1) {
    model.report(Severity::warning, Code::malformed, {}, "the model states no IR version");
  }
  for (const Diagnostic& fault : model.functions.faults()) Assembler::report(graph, fault);
  parser::read_main_graph(model);
  model.origins.source()->weight_files = external.paths();
  model.origins.source()->files = external.files();
  Assembler::set_origin(graph, {.source = model.origins.source(), .is_as_read = true});
  for (const Diagnostic& warning : model.tensors.warnings()) Assembler::report(graph, warning);
  for (Diagnostic& warning : external.warnings()) Assembler::report(graph, std::move(warning));
  parser::log("built {} layers and {} values", graph.layers().size(), graph.values().size());
  return graph;
}

Graph refused(const Fault& fault) {
  Graph graph;
  Assembler::report(graph, {Severity::error, fault.code(), {}, fault.what()});
  return graph;
}

Graph parse(proto::Skeleton model, const detail::SourceFiles& files, const ParseOptions& options) {
  try {
    const proto::ByteSpan bytes = model.bytes.span;
    proto::refuse_other_formats(bytes);
    if (proto::is_text(bytes)) model.bytes = proto::compile_text(proto::as_text(bytes));
    parser::OpenNodes open;
    Graph graph = read_binary(model, files, options, open);
    if (!graph.infer()) find_unlisted_dtypes(graph, open);
    if (!open.unlisted_dtypes.empty()) {
      graph = read_binary(model, files, options, open);
      graph.infer();
    }
    parser::log("inferred all types, with {} requirements and {} diagnostics", graph.requirements().size(),
                graph.diagnostics().size());
    return graph;
  } catch (const Fault& fault) {
    return refused(fault);
  } catch (const parser::Refusal& refusal) {
    return refused(refusal.fault);
  }
}

}  // namespace

Graph parse_file(const fs::path& path, const ParseOptions& options) {
  std::shared_ptr<proto::InputFile> file;
  proto::Skeleton model;
  try {
    file = std::make_shared<proto::InputFile>(path);
    model = proto::read_skeleton(*file, options.lazy);
  } catch (const std::system_error& error) {
    throw FileError(printable(text("cannot read {}: {}", path.string(), error.code().message())));
  } catch (const Fault& fault) {
    return refused(fault);
  }
  parser::log("read {} bytes of {}", model.bytes.span.size(), path.string());
  detail::SourceFiles files{fs::absolute(path)};
  files.folder = files.model.parent_path();
  if (!model.gaps.empty()) {
    file->outwait_last_write();
    files.own =
        std::make_shared<detail::Storage>(detail::WeightsFile{"", files.model, "", file}, file->size());
  }
  Graph graph = parse(std::move(model), files, options);
  // A model is replaced before its weights are, so if it still stands, those that were found are its own.
  const auto& source = Assembler::origin(graph).source;
  if (source && !source->weight_files.empty() && file->is_regular()) file->check_in_place();
  return graph;
}

Graph parse_bytes(Bytes bytes, const ParseOptions& options) {
  const fs::path& folder = options.data_folder;
  return parse({std::move(bytes)}, {.folder = folder.empty() ? folder : fs::absolute(folder)}, options);
}

Graph parse_text(std::string_view source, const ParseOptions& options) {
  try {
    return parse_bytes(proto::compile_text(source), options);
  } catch (const Fault& fault) {
    return refused(fault);
  }
}

}  // namespace strata
