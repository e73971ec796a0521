#include "rewrite_report.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>

#include "lists.hpp"
#include "verb.hpp"

namespace strata::cli {
namespace {

void count_operators(const Graph& graph, OperatorCounts& counts) {
  for (const Layer* layer : graph.layers()) {
    ++counts[std::string{layer->op_type().empty() ? layer->kind() : layer->op_type()}];
    for (const Graph& subgraph : layer->subgraphs()) count_operators(subgraph, counts);
  }
}

std::size_t absent_tensors(const Graph& graph) {
  auto count = static_cast<std::size_t>(std::ranges::count_if(
      graph.values(), [](const Value* value) { return value->tensor() && !value->tensor()->has_data(); }));
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) count += absent_tensors(subgraph);
  }
  return count;
}

}  // namespace

Strings rewrite_names_in(const Strings& lists, const Strings& known) {
  Strings names;
  for (const std::string& list : lists) std::ranges::move(split(list, ','), std::back_inserter(names));
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end())
      throw UsageError(text("no rewrite is called '{}'; there are {}", name, join(known)));
  }
  return names;
}

void print_rewrites(std::ostream& out, std::span<const Rewrite> log) {
  for (const Rewrite& rewrite : log) out << to_string(rewrite) << '\n';
  if (!log.empty()) out << '\n';
}

OperatorCounts operators_of(const Graph& graph) {
  OperatorCounts counts;
  count_operators(graph, counts);
  return counts;
}

void print_operators(std::ostream& out, const OperatorCounts& before, const OperatorCounts& after) {
  using Pair = std::array<std::size_t, 2>;
  std::map<std::string, Pair> rows;
  Pair total{};
  std::size_t width = std::string_view{"operator"}.size();
  for (std::size_t side = 0; side < total.size(); ++side) {
    for (const auto& [name, count] : side == 0 ? before : after) {
      rows[printable(name)].at(side) += count;
      total.at(side) += count;
      width = std::max(width, printable(name).size());
    }
  }
  const auto print_row = [&](std::string_view name, const auto& first, const auto& second) {
    constexpr int number_width = 9;
    out << name << std::string(width - name.size(), ' ') << std::setw(number_width) << first
        << std::setw(number_width) << second << '\n';
  };
  print_row("operator", "before", "after");
  for (const auto& [name, counts] : rows) print_row(name, counts[0], counts[1]);
  print_row("all", total[0], total[1]);
}

void note_absent_weights(std::ostream& out, const Graph& graph) {
  if (const std::size_t count = absent_tensors(graph); count > 0)
    out << text("note: the data of {} of the weights is absent, so the rewrites that need it are left out\n",
                count);
}

}  // namespace strata::cli
