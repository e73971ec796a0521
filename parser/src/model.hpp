#pragma once

#include "functions.hpp"
#include "opsets.hpp"
#include "origins.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/proto/tensor_reader.hpp"
#include "translations.hpp"
#include "type_reader.hpp"

namespace strata::parser {

/// The nodes whose operators may take dtypes that Strata has not heard of. Dtypes are known only after the
/// rules have run, so a model with such a node is read a second time. A node's place is its number in the
/// order of reading.
struct OpenNodes {
  detail::FlatMap<const Layer*, std::size_t> places;
  /// By place: the dtype of an input that the signature lacks.
  std::map<std::size_t, DataType> unlisted_dtypes;
};

/// What all scopes of one parse have in common.
struct Model {
  Model(Graph& main_graph, proto::ModelFile& model_file, proto::ExternalData& external,
        const ParseOptions& parse_options, OpenNodes& open_nodes)
      : graph(main_graph),
        file(model_file),
        options(parse_options),
        open(open_nodes),
        tensors(file, external),
        types(file.model(), options),
        functions(file.model()),
        origins(file.bytes()) {}

  void report(Severity severity, Code code, Location location, std::string message) {
    detail::Assembler::report(graph, {severity, code, std::move(location), std::move(message)});
  }

  /// Runs a step that reads the tensor or type named `name`.
  /// A fault in it is reported, and ends only that step.
  template <class Step>
  void guarded(std::string_view name, std::string_view path, Step step) {
    try {
      step();
    } catch (const Fault& fault) {
      report(Severity::error, fault.code(), {std::string{name}, "", std::string{path}}, fault.what());
    }
  }

  [[nodiscard]] bool uses_declared() const { return !options.ignore_declared && options.shapes.empty(); }

  Graph& graph;
  proto::ModelFile& file;
  const ParseOptions& options;
  OpenNodes& open;
  proto::TensorReader tensors;
  TypeReader types;
  Functions functions;
  Origins origins;
  Opsets* opsets = nullptr;
  std::map<const Function*, Opsets> function_opsets;
  /// Of the nodes in functions, which every call shares.
  Translations<const onnx::NodeProto*> function_translations;
  std::size_t nodes_read = 0;
  std::size_t nodes = 0;
  /// What calls have copied of functions' bodies.
  std::size_t inlined_bytes = 0;
  std::size_t calls = 0;
};

/// A fault after which there is no point in reading on.
struct Refusal {
  Fault fault;
};

}  // namespace strata::parser
