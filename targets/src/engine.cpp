#include "strata/targets/engine.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "facts.hpp"
#include "reading.hpp"
#include "strata/bindings/operator_search.hpp"
#include "strata/graph/assembler.hpp"

namespace strata {

struct detail::EngineDescription : description::Description {};

namespace {

const Value* dynamic_input(const Graph& model) {
  const auto found =
      std::ranges::find_if(model.inputs(), [](const Value* input) { return !input->shape().is_static(); });
  return found == model.inputs().end() ? nullptr : *found;
}

/// `--dim batch=N,seq=N`, or `--shape` for an input whose dims have no names to give.
std::string option_that_fixes(const Graph& model, const Value& input) {
  Strings dims;
  for (const Symbol& symbol : model.symbols()) {
    if (symbol.cause == Cause::input) dims.push_back(text("{}=N", symbol.name));
  }
  return input.shape().has_rank() && !dims.empty() ? text("--dim {}", join(dims, ","))
                                                   : text("--shape {}=...", input.name());
}

void add_refused_layers(const Target& target, const Graph& graph, std::vector<Obstacle>& obstacles) {
  for (const Layer* layer : graph.layers()) {
    if (Support support = target.supports(*layer); !support)
      obstacles.push_back({layer, std::move(support.reason)});
    for (const Graph& subgraph : layer->subgraphs()) add_refused_layers(target, subgraph, obstacles);
  }
}

}  // namespace

struct Engine::Reading {
  Reading(const Graph& model, std::optional<std::int64_t> opset)
      : imports(model, opset), has_fixed_sizes(!dynamic_input(model)) {}

  bindings::SearchResult find(const Layer& layer) {
    const std::scoped_lock lock{mutex};
    return operators.find(layer, bindings::operands_of(layer));
  }

  bindings::Imports imports;
  bool has_fixed_sizes;
  std::mutex mutex;
  bindings::OperatorSearch operators{imports};
};

Engine::Engine(std::shared_ptr<const detail::EngineDescription> described)
    : Backend(described->name),
      description_(std::move(described)),
      reading_(std::make_shared<Reading>(Graph{}, limits().preferred_opset)) {
  reading_->has_fixed_sizes = false;
}

Engine Engine::load(std::string_view name) {
  return Engine{
      std::make_shared<const detail::EngineDescription>(detail::EngineDescription{description::load(name)})};
}

Engine Engine::parse(std::string_view json, const std::vector<Descriptor>& own_kinds) {
  return Engine{std::make_shared<const detail::EngineDescription>(
      detail::EngineDescription{description::parse(json, own_kinds)})};
}

const FileLimits& Engine::limits() const { return description_->files; }
bool Engine::reads_files() const { return description_->operators.has_value(); }

Engine Engine::reading(const Graph& model, std::optional<std::int64_t> opset) const {
  Engine bound = *this;
  bound.reading_ = std::make_shared<Reading>(model, opset);
  return bound;
}

Support Engine::supports(const Layer& layer) const {
  if (description_->layers) {
    if (Support support = description::check_layer(*description_->layers, layer); !support) return support;
  }
  if (!reads_files()) return Support::yes();
  const bindings::SearchResult found = reading_->find(layer);
  if (!found.choice)
    return Support::no("opset {} cannot express it: {}", reading_->imports.opset(), found.obstacle);
  if (description_->folds_constants && reading_->has_fixed_sizes && !depends_on_data(layer))
    return Support::yes();
  return description::check_node(*description_, {layer, *found.choice, reading_->has_fixed_sizes});
}

Fields Engine::facts(const Layer& layer) const {
  const bindings::SearchResult found = reading_->find(layer);
  return found.choice ? description::facts_of({layer, *found.choice, reading_->has_fixed_sizes}) : Fields{};
}

std::vector<Obstacle> Engine::obstacles(const Graph& model, std::optional<std::int64_t> saved_in) const {
  const Engine bound = reading(model, saved_in);
  const FileLimits& limit = limits();
  std::vector<Obstacle> found;
  if (const std::int64_t opset = bound.reading_->imports.opset(); opset < limit.least_opset) {
    found.push_back(
        {nullptr, text("it reads opsets from {} on, and the model has {}", limit.least_opset, opset)});
  } else if (opset > limit.greatest_opset.value_or(opset)) {
    found.push_back(
        {nullptr, text("it reads opsets up to {}, and the model has {}", *limit.greatest_opset, opset)});
  }
  // Saving in a named opset chooses the IR version anew.
  const bool is_as_read = !saved_in && !detail::Assembler::origin(model).target_opset;
  if (const std::int64_t ir_version = model.model().ir_version;
      is_as_read && ir_version > limit.greatest_ir_version.value_or(ir_version))
    found.push_back({nullptr, text("it reads IR versions up to {}, and the model has {}",
                                   *limit.greatest_ir_version, ir_version)});
  if (const Value* input = limit.fixed_sizes ? dynamic_input(model) : nullptr)
    found.push_back({nullptr, text("it needs fixed sizes, and the input {} is dynamic; add {}", *input,
                                   option_that_fixes(model, *input))});
  for (const Value* output : model.outputs()) {
    if (!limit.constant_outputs && output->role() == Role::constant)
      found.push_back({nullptr, text("it gives no constant as an output, and {} is one", *output)});
  }
  add_refused_layers(bound, model, found);
  // A backend that takes layers has a compiler in front of it.
  std::erase_if(found, [&](const Obstacle& each) {
    return !reads_files() && limit.format.empty() && each.layer && !depends_on_data(*each.layer);
  });
  return found;
}

bool Engine::is_ready(const Graph& model) const {
  const detail::GraphOrigin& origin = detail::Assembler::origin(model);
  return origin.is_for_engine && !origin.target_opset && obstacles(model).empty();
}

Strings summary_of(std::span<const Obstacle> obstacles) {
  std::map<std::string_view, std::size_t> counts;
  for (const Obstacle& each : obstacles) ++counts[each.reason];
  Strings lines;
  for (const auto& [layer, reason] : obstacles) {
    const std::size_t count = std::exchange(counts[reason], 0);
    if (count == 0) continue;
    const std::string more = count > 1 ? text(" and {} more", count - 1) : "";
    lines.push_back(printable(layer ? text("{}{}: {}", layer->location(), more, reason) : reason));
  }
  return lines;
}

const Engine& usual_engine() {
  static const Engine engine = Engine::load("onnxruntime");
  return engine;
}

std::unique_ptr<Backend> parse_backend(std::string_view json, const std::vector<Descriptor>& own_kinds) {
  return std::make_unique<Engine>(Engine::parse(json, own_kinds));
}

}  // namespace strata
