#include <iostream>

#include "backend_file.hpp"
#include "loading.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/passes/partition.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::cli {
namespace {

template <class T>
std::vector<std::string_view> names_of(const std::vector<const T*>& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const T* item : items) names.push_back(item->name());
  return names;
}

void print_line(const std::string& line) { std::cout << printable(line) << '\n'; }

void print_text(const Partition& split, const Backend& backend) {
  std::size_t number = 0;
  std::size_t all = 0;
  std::size_t supported = 0;
  for (const Partition::Part& part : split.parts) {
    const auto& layers = part.layers;
    const std::string extent = layers.size() == 1 ? text("1 layer, {}", layers.front()->name())
                                                  : text("{} layers, {} to {}", layers.size(),
                                                         layers.front()->name(), layers.back()->name());
    print_line(text("part {}, {}: {}", ++number, part.supported ? "supported" : "not supported", extent));
    for (const Value* input : part.inputs) print_line(text("  in  {}", *input));
    for (const Value* output : part.outputs) print_line(text("  out {}", *output));
    all += layers.size();
    supported += part.supported ? layers.size() : 0;
  }
  for (const auto& [layer, reason] : split.unsupported)
    print_line(text("unsupported: {}: {}", layer->location(), reason));
  print_line(text("{} supports {} of {} layers", backend.name(), supported, all));
}

void print_json(const Partition& split, const Backend& backend) {
  using enum report::JsonWriter::Style;
  report::JsonWriter json{std::cout};
  json.object(lines).field("format_version", 1).field("backend", backend.name()).key("parts").array(lines);
  for (const Partition::Part& part : split.parts) {
    json.object().field("supported", part.supported).key("layers").list(names_of(part.layers));
    json.key("inputs").list(names_of(part.inputs)).key("outputs").list(names_of(part.outputs)).end();
  }
  json.end().key("crossing").list(names_of(split.crossing)).key("unsupported").array(lines);
  for (const auto& [layer, reason] : split.unsupported) {
    write_location(json.object(), layer->location());
    json.field("kind", layer->kind()).field("reason", reason).end();
  }
  json.end().end();
}

class SupportVerb : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.add("--backend", backend_, "A JSON file that says which layers the backend supports",
                  Arguments::Need::required);
    arguments.flag("--lower", lowers_, "Turn ExpandDims, Squeeze and Flatten into Reshape first");
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.examples({"strata support model.onnx --backend npu.json",
                        "strata support model.onnx --backend npu.json --lower --dim batch=1 --format json"});
  }

  ExitCode run(const ParseOptions& options) override {
    const auto backend = load_backend(backend_);
    const auto parsed = load(model_, options);
    if (!parsed) return model_at_fault;
    const Graph graph = lowers_ ? lower(fold(*parsed)) : fold(*parsed);
    const Partition split = partition(graph, *backend);
    format_ == "json" ? print_json(split, *backend) : print_text(split, *backend);
    return split.unsupported.empty() ? fine : model_at_fault;
  }

  std::string model_;
  std::string backend_;
  bool lowers_ = false;
  std::string format_ = "text";
};

}  // namespace

std::unique_ptr<Verb> make_support() { return std::make_unique<SupportVerb>(); }

}  // namespace strata::cli
