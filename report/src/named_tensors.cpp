#include "strata/report/named_tensors.hpp"

#include "strata/report/suggestions.hpp"

namespace strata::report {

Values tensors_named(const Graph& graph, const std::string& name) {
  if (const Value* value = graph.find(name)) return {value};
  Values outputs;
  std::vector<std::string_view> names;
  for (const Value* value : graph.values()) {
    names.push_back(value->name());
    if (!value->producer()) continue;
    names.push_back(value->producer()->name());
    if (names.back() == name) outputs.push_back(value);
  }
  if (outputs.empty())
    throw std::invalid_argument(
        text("the model has no tensor or layer '{}'{}", name, suggestion(name, names)));
  return outputs;
}

}  // namespace strata::report
