#include <algorithm>
#include <set>

#include "dim_names.hpp"
#include "nodes.hpp"
#include "strata/editing/composing.hpp"
#include "strata/editing/edit.hpp"

namespace strata {
namespace editing {
namespace {

Strings names_of(std::span<const Value* const> values) {
  Strings names;
  for (const Value* value : values) names.emplace_back(value->name());
  return names;
}

class Merger {
 public:
  Merger(const Graph& first, const Graph& second)
      : first_(first), second_(second), edit_(first), dim_names_(first) {
    refuse_errors(second);
  }

  void connect(const Connection& connection) {
    const Value* from = first_.find(connection.from);
    const Value* to = second_.find(connection.to);
    if (!from)
      throw std::invalid_argument(printable(text("the first model has no tensor '{}'; its outputs are: {}",
                                                 connection.from, join(names_of(first_.outputs())))));
    if (!to || to->role() != Role::input)
      throw std::invalid_argument(printable(text("the second model has no input '{}'; its inputs are: {}",
                                                 connection.to, join(names_of(second_.inputs())))));
    if (!feeds_.emplace(to, from).second)
      throw std::invalid_argument(printable(text("the input '{}' is connected twice", connection.to)));
    consumed_.insert(from);
    // A dim of a connected input is the first model's, in the second's other inputs too.
    for (std::size_t axis = 0; axis < to->shape().rank() && to->shape().rank() == from->shape().rank();
         ++axis) {
      const Dim& actual = from->shape()[axis];
      const Symbol* symbol = as_symbol(to->shape()[axis]);
      if (symbol && actual.follows_from_inputs() && (actual.is_constant() || as_symbol(actual)))
        dims_.emplace(symbol->name, actual);
    }
  }

  Graph run() && {
    std::vector<Edit::Output> outputs;
    for (const Value* input : first_.inputs()) interface_.emplace(input->name());
    for (const Value* output : first_.outputs()) {
      if (consumed_.contains(output)) continue;
      interface_.emplace(output->name());
      if (std::ranges::count(outputs, output, &Edit::Output::value) == 0) outputs.push_back({"", output});
    }
    Values inputs;
    for (const Value* input : second_.inputs())
      inputs.push_back(feeds_.contains(input) ? feeds_.at(input) : add_input(*input));
    const Values results = edit_.add_graph(second_, inputs);
    for (std::size_t i = 0; i < results.size(); ++i)
      outputs.push_back({unused(second_.outputs()[i]->name(), interface_), results[i]});
    edit_.set_outputs(outputs);
    edit_.metadata().insert(second_.model().metadata.begin(), second_.model().metadata.end());
    return edit_.commit();
  }

 private:
  /// A name with a number is one that neither model has.
  std::string unused(std::string_view stem, std::set<std::string>& taken) const {
    std::string name{stem};
    for (int number = 2; taken.contains(name) || (name != stem && (first_.find(name) || second_.find(name)));
         ++number)
      name = text("{}_{}", stem, number);
    return *taken.insert(name).first;
  }

  const Value* add_input(const Value& input) {
    const std::string name = unused(input.name(), interface_);
    // The inner tensors of the first model give way to the interface of the second.
    if (const Value* inner = first_.find(name)) edit_.rename(inner, unused(name, interface_));
    const auto own_dim = [&](const Symbol& symbol) {
      if (!dims_.contains(symbol.name)) dims_.emplace(symbol.name, dim_names_.apart(symbol));
      return dims_.at(symbol.name);
    };
    return edit_.add_input(
        name, input.type().map_dims([&](const Dim& dim) { return dim.substitute(own_dim); }), input.tensor());
  }

  const Graph& first_;
  const Graph& second_;
  Edit edit_;
  DimNames dim_names_;
  std::map<const Value*, const Value*> feeds_;
  std::set<const Value*> consumed_;
  /// What each dim of the second model's inputs is in the result.
  std::map<std::string, Dim> dims_;
  std::set<std::string> interface_;
};

}  // namespace
}  // namespace editing

std::vector<Connection> connections_by_name(const Graph& first, const Graph& second) {
  std::vector<Connection> found;
  for (const std::string& name : editing::names_of(second.inputs())) {
    if (std::ranges::count(first.outputs(), name, &Value::name) > 0) found.push_back({name, name});
  }
  return found;
}

Graph merge(const Graph& first, const Graph& second, const std::vector<Connection>& connections) {
  editing::Merger merger{first, second};
  for (const Connection& connection : connections) merger.connect(connection);
  return std::move(merger).run();
}

}  // namespace strata
