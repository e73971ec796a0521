#include "rewrite_report.hpp"

#include <algorithm>
#include <ostream>

#include "strata/report/table.hpp"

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
  for (std::size_t side = 0; side < total.size(); ++side) {
    for (const auto& [name, count] : side == 0 ? before : after) {
      rows[printable(name)].at(side) += count;
      total.at(side) += count;
    }
  }
  report::Table table{.rows = {{"operator", "before", "after"}}, .first_number_column = 1};
  const auto add_row = [&](const std::string& name, const Pair& counts) {
    table.rows.push_back({name, std::to_string(counts[0]), std::to_string(counts[1])});
  };
  for (const auto& [name, counts] : rows) add_row(name, counts);
  add_row("all", total);
  table.write(out);
}

void note_absent_weights(std::ostream& out, const Graph& graph) {
  if (const std::size_t count = absent_tensors(graph); count > 0)
    out << text("note: the data of {} of the weights is absent, so the rewrites that need it are left out\n",
                count);
}

}  // namespace strata::cli
