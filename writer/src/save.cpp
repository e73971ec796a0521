#include "strata/writer/save.hpp"

#include "model_output.hpp"
#include "model_writer.hpp"
#include "strata/passes/pipeline.hpp"

namespace strata {
namespace {

Graph after_passes(Graph graph, const SaveOptions& options) {
  if (!options.fold && !options.lower) return graph;
  return run(graph, {.opset = options.opset, .fold = options.fold, .lower = options.lower});
}

}  // namespace

Saved save(Graph graph, const std::filesystem::path& path, const SaveOptions& options) {
  if (path.extension() == ".tflite")
    throw OptionError("this writes ONNX; strata::litert::save writes a .tflite file");
  const writer::Placement origin = writer::Placement::of(graph);
  writer::ModelWriter writer{after_passes(std::move(graph), options), options};
  OperatorCounts operators;
  Saved saved = write_model(origin, path, options, [&](const writer::Placement& placement) {
    writer::EncodedModel model = writer.encode(placement);
    operators = std::move(model.operators);
    return writer::PlacedModel{std::move(model.message), std::move(model.weights)};
  });
  saved.assumptions = writer.assumptions();
  saved.missing_kernels = writer.warnings();
  saved.operators = std::move(operators);
  return saved;
}

std::string to_bytes(Graph graph, const SaveOptions& options) {
  const writer::Placement origin = writer::Placement::of(graph);
  writer::ModelWriter writer{after_passes(std::move(graph), options), options};
  const proto::Encoding message = encode_whole(origin, options, [&](const writer::Placement& placement) {
    writer::EncodedModel model = writer.encode(placement);
    return writer::PlacedModel{std::move(model.message), std::move(model.weights)};
  });
  std::string bytes;
  bytes.reserve(message.size());
  message.write([&](proto::ByteSpan block) { bytes += proto::as_text(block); });
  return bytes;
}

}  // namespace strata
