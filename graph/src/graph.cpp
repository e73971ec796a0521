// Reading a graph. editing.cpp changes one.

#include "strata/graph/graph.hpp"

#include <algorithm>
#include <unordered_set>

#include "graph_data.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"

namespace strata {

using detail::Assembler;

namespace {

void collect_symbols(const Graph& graph, std::unordered_set<std::string_view>& seen,
                     std::vector<Symbol>& found) {
  const auto collect = [&](const Value* value) {
    for (const Dim& dim : value->type().innermost().shape()) {
      if (dim.is_constant()) continue;
      for (const Symbol* symbol : dim.symbols()) {
        if (seen.insert(symbol->name).second) found.push_back(*symbol);
      }
    }
  };
  std::ranges::for_each(graph.inputs(), collect);
  for (const Value* value : graph.values()) {
    if (value->role() != Role::input) collect(value);
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) collect_symbols(subgraph, seen, found);
  }
}

}  // namespace

Layer::~Layer() = default;

std::span<const Graph> Layer::subgraphs() const {
  return subgraphs_ ? *subgraphs_ : std::span<const Graph>{};
}

Location Layer::location() const {
  return {std::string{name_}, std::string{op_type_.empty() ? kind() : op_type_}, std::string{path_}};
}

const Value* Layer::input(std::string_view name) const {
  const LayerTraits traits = descriptor_.traits();
  if (const auto slot = traits.inputs.find(name)) return input(*slot);
  if (const auto slot = traits.operands.find(name))
    return *slot < traits.quantized_operands ? input(*slot) : nullptr;
  throw std::out_of_range(text("{} has no input named '{}'", kind(), name));
}

const Value* Layer::output(std::string_view name) const {
  if (const auto slot = descriptor_.traits().outputs.find(name)) return output(*slot);
  throw std::out_of_range(text("{} has no output named '{}'", kind(), name));
}

std::vector<Location> Layer::sources() const {
  std::vector<Location> nodes;
  for (const detail::Origin& origin : std::span{origins_, origin_count_})
    nodes.push_back(
        {std::string{origin.op->source->name_of(origin.node)}, origin.op->name, std::string{path_}});
  return nodes;
}

Graph::Graph(std::string name) : data_(std::make_unique<detail::GraphData>()) {
  data_->name = std::move(name);
}

Graph::Graph(const Graph& other) : Graph(Assembler::empty_like(other)) {
  detail::Copier copier{other, *this};
  for (const Value* value : other.values()) copier.copy(value);
  for (const Layer* layer : other.layers()) copier.copy(*layer);
  data_->inputs = copier.copy(other.inputs());
  data_->outputs = copier.copy(other.outputs());
  data_->diagnostics = other.data_->diagnostics;
  data_->findings = other.data_->findings;
  data_->origin = other.data_->origin;
}

Graph::Graph(Graph&& other) noexcept = default;
Graph::~Graph() = default;

Graph& Graph::operator=(Graph other) noexcept {
  data_.swap(other.data_);
  return *this;
}

const std::string& Graph::name() const { return data_->name; }
const ModelInfo& Graph::model() const { return data_->model; }
std::span<const Layer* const> Graph::layers() const { return data_->layers; }
std::span<const Value* const> Graph::values() const { return data_->values; }
std::span<const Value* const> Graph::inputs() const { return data_->inputs; }
std::span<const Value* const> Graph::outputs() const { return data_->outputs; }
std::span<const Diagnostic> Graph::diagnostics() const { return data_->diagnostics; }
std::span<const Requirement> Graph::requirements() const { return data_->findings.requirements; }
std::span<const std::string> Graph::assumptions() const { return data_->findings.assumptions; }

const std::optional<Location>& Graph::incomplete_from() const { return data_->findings.incomplete_from; }

bool Graph::rests_on_declared(const Location& location) const {
  return data_->findings.on_declared.contains(to_string(location));
}

const Value* Graph::find(std::string_view name) const {
  const std::scoped_lock lock(data_->indexing);
  for (const Value* value : values().subspan(data_->indexed)) data_->by_name.emplace(value->name(), value);
  data_->indexed = values().size();
  const auto found = data_->by_name.find(name);
  return found == data_->by_name.end() ? nullptr : found->second;
}

const Value& Graph::value(std::string_view name) const {
  const Value* found = find(name);
  if (!found) throw std::out_of_range(text("the graph has no value named '{}'", printable(name)));
  return *found;
}

bool Graph::ok() const {
  return std::ranges::find(diagnostics(), Severity::error, &Diagnostic::severity) == diagnostics().end();
}

std::vector<Symbol> Graph::symbols() const {
  std::vector<Symbol> found;
  std::unordered_set<std::string_view> seen(2 * inputs().size());
  collect_symbols(*this, seen, found);
  return found;
}

std::string to_string(const Value& value) { return text("'{}' {}", value.name(), value.type()); }

}  // namespace strata
