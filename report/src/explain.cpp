#include "strata/report/explain.hpp"

#include <algorithm>
#include <ostream>

#include "dim_texts.hpp"
#include "requirement_text.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/passes/history.hpp"
#include "strata/report/table.hpp"

namespace strata {
namespace {

/// A longer history is shown by its two ends.
constexpr std::size_t most_steps = 12;
/// One long formula does not push the whole column aside.
constexpr std::size_t widest_column = 48;

using Rows = std::vector<std::pair<std::string, std::string>>;

void write_section(std::ostream& out, const std::string& title, const Rows& rows) {
  if (rows.empty()) return;
  report::Table table{.indent = 2, .widest_column = widest_column};
  for (const auto& [left, right] : rows) table.rows.push_back({printable(left), printable(right)});
  table.write(out << printable(title) << '\n');
}

std::string maker_of(const Value& value) {
  if (value.producer()) return to_string(value.producer()->location());
  const bool is_given = value.role() == Role::input || value.role() == Role::undefined;
  return text(is_given ? "the input '{}'" : "the constant '{}'", value.name());
}

std::string why_unknown(const Value& value, Cause cause) {
  const Value& first = first_unknown(value);
  if (first.role() == Role::undefined) return text("nothing makes '{}'", first.name());
  if (!first.producer()) return text("{} has no declared shape", maker_of(first));
  switch (first.deferred().value_or(cause)) {
    case Cause::data: return text("depends on data at {}", maker_of(first));
    case Cause::unknown_operator: return text("comes from the unknown operator {}", maker_of(first));
    case Cause::rounding: return text("depends on how floats round at {}", maker_of(first));
    case Cause::fault: return text("follows a fault at {}", maker_of(first));
    default: return text("Strata gave up at {}", maker_of(first));
  }
}

std::string reason_for(const HistoryStep& step) {
  const Value& value = *step.value;
  for (const Symbol* symbol : step.dim.symbols()) {
    if (step.dim != Dim{*symbol} || symbol->cause == Cause::input) continue;
    if (symbol->cause == Cause::declared) return text("the model declares it for '{}'", value.name());
    const Dim limit = report::upper_bound_of(*symbol);
    return why_unknown(value, symbol->cause) + (limit.is_known() ? text("; at most {}", limit) : "");
  }
  return maker_of(value) + (value.uses_declared() ? ", as the model declares" : "");
}

Rows history_rows(const Value& value, std::size_t axis) {
  Rows rows;
  for (const HistoryStep& step : history_of(value, axis))
    rows.emplace_back(to_string(step.dim), reason_for(step));
  if (rows.size() > most_steps) {
    const auto gap = rows.begin() + most_steps / 2;
    *gap = {"...", text("{} more layers", rows.size() - most_steps + 1)};
    rows.erase(gap + 1, rows.end() - (most_steps / 2 - 1));
  }
  return rows;
}

void write_assumptions(std::ostream& out, const Graph& graph) {
  Rows rows;
  for (const std::string& assumption : graph.assumptions()) rows.emplace_back(assumption, "");
  write_section(out, "assuming that", rows);
}

}  // namespace

void write_explanation(std::ostream& out, const Graph& graph) {
  Rows inputs;
  for (const Value* input : graph.inputs()) {
    if (!input->tensor()) inputs.emplace_back(input->name(), to_string(input->type()));
  }
  write_section(out, "inputs", inputs);
  Rows ranges;
  for (const Symbol& symbol : graph.symbols()) {
    if (symbol.cause == Cause::input)
      ranges.emplace_back(symbol.name, text("{} to {}", symbol.bounds.low, symbol.bounds.high));
  }
  write_section(out, "ranges", ranges);

  const auto [requirements, incomplete_from] = accepted_sizes(graph);
  Rows needs;
  for (const auto& [condition, location] : requirements)
    needs.emplace_back(report::requirement_text(graph, {condition, location}), to_string(location));
  if (needs.empty()) needs.emplace_back(incomplete_from ? "none found" : "none", "");
  write_section(out, "requirements", needs);
  if (incomplete_from) out << text("  there may be more, from {} on\n", *incomplete_from);
  write_assumptions(out, graph);
}

void write_explanation(std::ostream& out, const Graph& graph, const Value& value) {
  out << printable(text("{}, from {}", value, maker_of(value))) << '\n';
  const Shape& shape = value.shape();
  if (value.type().kind() <= TypeKind::tensor && !shape.has_rank())
    write_section(out, "rank", {{"?", why_unknown(value, Cause::gave_up)}});
  for (std::size_t axis = 0; axis < shape.rank(); ++axis)
    write_section(out, text("axis {}", axis), history_rows(value, axis));
  if (const Contents contents = value.contents(); value.producer() && contents.elements() &&
                                                  !contents.elements()->empty() &&
                                                  contents.elements()->size() <= limits::rank)
    write_section(out, "contents", {{text("{}", *contents.elements()), ""}});
  write_assumptions(out, graph);
}

}  // namespace strata
