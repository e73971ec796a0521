#include <algorithm>
#include <iostream>

#include "loading.hpp"
#include "saving.hpp"
#include "strata/editing/composing.hpp"
#include "strata/report/arguments.hpp"

namespace strata::cli {
namespace {

/// The options whose dim or input the model has. Each is then taken out of `unused`.
ParseOptions options_for(const Source& source, ParseOptions options, ParseOptions& unused) {
  if (options.dims.empty() && options.shapes.empty()) return options;
  const Graph plain = source.parse({});
  std::erase_if(options.shapes, [&](const auto& entry) {
    return std::ranges::count(plain.inputs(), entry.first, &Value::name) == 0;
  });
  const std::vector<Symbol> symbols = source.parse({.shapes = options.shapes}).symbols();
  std::erase_if(options.dims, [&](const auto& entry) {
    return std::ranges::none_of(symbols, [&](const Symbol& symbol) {
      return symbol.cause == Cause::input && (symbol.name == entry.first || symbol.spelling == entry.first);
    });
  });
  for (const auto& entry : options.shapes) unused.shapes.erase(entry.first);
  for (const auto& entry : options.dims) unused.dims.erase(entry.first);
  return options;
}

class MergeVerb : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    arguments.add("second", second_, "The model that comes after it", Arguments::Need::required);
    arguments.add(
        "--connect", connections_,
        "Feed an input of the second model from a tensor of the first, TENSOR=INPUT; may be repeated. "
        "By default, outputs feed the inputs of their names");
    arguments.examples({"strata merge encoder.onnx head.onnx --connect hidden=features -o whole.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    PipelineArguments no_passes;
    saving_.prepare(no_passes);
    saving_.check_output();
    ParseOptions unused = options;
    const auto read = [&](const Source& source) {
      return load(source, options_for(source, options, unused));
    };
    const std::optional<Graph> first = read(Source{saving_.model()});
    const std::optional<Graph> second = read(Source{second_});
    if (!first || !second) return model_at_fault;
    if (!unused.shapes.empty())
      throw UsageError(text("neither model has an input '{}'", unused.shapes.begin()->first));
    if (!unused.dims.empty())
      throw UsageError(text("neither model has a dim '{}'", unused.dims.begin()->first));

    std::vector<Connection> connections =
        connections_.empty() ? connections_by_name(*first, *second) : std::vector<Connection>{};
    for (const std::string& argument : connections_) {
      for (const std::string& assignment : report::assignments_in(argument)) {
        const auto [from, to] = report::split_assignment(assignment, "TENSOR=INPUT");
        connections.push_back({from, std::string{to}});
      }
    }
    if (connections.empty()) std::cerr << "note: nothing is connected, so the models run side by side\n";
    saving_.save(saving_.select(merge(*first, *second, connections)));
    return fine;
  }

  Saving saving_;
  std::string second_;
  Strings connections_;
};

}  // namespace

std::unique_ptr<Verb> make_merge() { return std::make_unique<MergeVerb>(); }

}  // namespace strata::cli
