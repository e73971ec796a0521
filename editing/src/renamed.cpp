#include <set>

#include "dim_names.hpp"
#include "strata/editing/edit.hpp"
#include "strata/graph/assembler.hpp"

namespace strata {

Graph renamed(Graph graph, const std::map<std::string, std::string, std::less<>>& names) {
  editing::DimNames dim_names{graph};
  std::map<std::string, Dim> by_new_name;
  std::set<std::string> renamed_dims;
  const auto new_dim = [&](const Symbol& symbol) -> std::optional<Dim> {
    auto found = names.find(editing::name_in_file(symbol));
    if (found == names.end()) found = names.find(symbol.name);
    if (found == names.end()) return std::nullopt;
    const auto& [before, after] = *found;
    renamed_dims.insert(before);
    if (!by_new_name.contains(after)) by_new_name.emplace(after, dim_names.named(symbol, after));
    return by_new_name.at(after);
  };
  detail::Assembler::map_dims(graph, [&](const Dim& dim) { return dim.substitute(new_dim); });

  std::map<std::string, const Value*> values;
  for (const auto& [before, after] : names) {
    const Value* value = graph.find(before);
    if (after.empty()) throw std::invalid_argument("a name cannot be empty");
    if (!value && !renamed_dims.contains(before))
      throw std::invalid_argument(printable(text("no tensor or dim is named '{}'", before)));
    if (value && ((graph.find(after) && !names.contains(after)) || !values.emplace(after, value).second))
      throw std::invalid_argument(
          printable(text("'{}' cannot be renamed to '{}', which is another tensor's name", before, after)));
  }
  for (const auto& [name, value] : values) graph.rename(value, name);
  detail::GraphOrigin origin = detail::Assembler::origin(graph);
  origin.is_as_read = false;
  detail::Assembler::set_origin(graph, std::move(origin));
  graph.infer();
  return graph;
}

}  // namespace strata
