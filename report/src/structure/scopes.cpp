#include "structure/scopes.hpp"

#include "strata/graph/assembler.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/proto/node_notes.hpp"

namespace strata::report {
namespace {

using Steps = std::vector<std::string_view>;

constexpr std::size_t deepest_scope = 16;

Steps steps_of(std::string_view path, std::string_view separator) {
  Steps steps;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find(separator), path.size());
    if (end > 0) steps.push_back(path.substr(0, end));
    path.remove_prefix(std::min(end + separator.size(), path.size()));
  }
  return steps;
}

/// PyTorch notes `['', 'model', 'model.layers.0', 'linear']`: each module by its full name, then the call.
std::optional<Steps> noted_modules(const Layer& layer) {
  const std::span origins = detail::Assembler::origins(layer);
  const std::string_view list =
      origins.empty() ? "" : proto::node_metadata(origins.front().node, "pkg.torch.onnx.name_scopes");
  if (!list.starts_with("['")) return std::nullopt;
  Steps modules = steps_of(list.substr(2), "', '");
  if (!modules.empty()) modules.pop_back();
  for (std::size_t i = modules.size(); i-- > 1;) {
    const std::string_view outer = modules[i - 1];
    if (modules[i].starts_with(outer) && modules[i].substr(outer.size()).starts_with('.'))
      modules[i].remove_prefix(outer.size() + 1);
  }
  return modules;
}

/// `/encoder/layer.0/Add`. TensorFlow joins the names of nodes that it has fused with semicolons.
std::optional<Steps> named_modules(const Layer& layer) {
  const std::string_view name = layer.name().substr(0, layer.name().find(';'));
  const std::size_t last = name.rfind('/');
  return last == std::string_view::npos ? std::nullopt : std::optional{steps_of(name.substr(0, last), "/")};
}

}  // namespace

Scopes::Scopes(const Graph& graph) {
  detail::FlatMap<std::string, Id> known;
  std::vector<std::optional<Id>> told;
  for (const Layer* layer : graph.layers()) {
    const std::string calls = layer->location().path;
    auto modules = noted_modules(*layer);
    if (!modules) modules = named_modules(*layer);
    Steps steps = steps_of(calls, " > ");
    if (modules) steps.insert(steps.end(), modules->begin(), modules->end());
    steps.resize(std::min(steps.size(), deepest_scope));

    Id scope = root;
    std::string path;
    for (const std::string_view step : steps) {
      path.append(path.empty() ? "" : "/").append(step);
      scope = known.find_or_add(std::string_view{path}, [&] {
        scopes_.push_back({path, scope, scopes_[scope].depth + 1});
        return std::pair{path, static_cast<Id>(scopes_.size() - 1)};
      });
    }
    told.push_back(modules || !steps.empty() ? std::optional{scope} : std::nullopt);
  }
  place_the_rest(graph, told);
}

void Scopes::place_the_rest(const Graph& graph, const std::vector<std::optional<Id>>& told) {
  std::vector before = told;
  std::vector after = told;
  for (const Layer* layer : graph.layers()) {
    if (told[layer->index()]) continue;
    for (const Value* input : layer->inputs()) {
      if (input && input->producer())
        before[layer->index()] = common(before[layer->index()], before[input->producer()->index()]);
    }
  }
  for (const Value* output : graph.outputs()) {
    if (output->producer() && !told[output->producer()->index()]) after[output->producer()->index()] = root;
  }
  for (std::size_t i = told.size(); i-- > 0;) {
    const Layer* layer = graph.layers()[i];
    for (const Value* input : layer->inputs()) {
      const Layer* source = input ? input->producer() : nullptr;
      if (source && !told[source->index()])
        after[source->index()] = common(after[source->index()], after[layer->index()]);
    }
  }
  for (std::size_t i = 0; i < told.size(); ++i)
    of_layer_.push_back(common(before[i], after[i]).value_or(root));
}

Scopes::Id Scopes::enclosing(Id scope, std::size_t depth) const {
  while (scopes_[scope].depth > depth) scope = scopes_[scope].parent;
  return scope;
}

std::optional<Scopes::Id> Scopes::common(std::optional<Id> a, std::optional<Id> b) const {
  if (!a || !b) return a ? a : b;
  while (*a != *b) {
    Id& deeper = scopes_[*a].depth > scopes_[*b].depth ? *a : *b;
    deeper = scopes_[deeper].parent;
  }
  return a;
}

Scopes::Id Scopes::step_toward(Id outer, const Layer& layer) const {
  return enclosing(of_layer_[layer.index()], scopes_[outer].depth + 1);
}

bool Scopes::holds(Id scope, const Layer& layer) const {
  return enclosing(of_layer_[layer.index()], scopes_[scope].depth) == scope;
}

}  // namespace strata::report
