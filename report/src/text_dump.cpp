#include <algorithm>
#include <ostream>
#include <utility>

#include "dim_texts.hpp"
#include "layer_title.hpp"
#include "lines.hpp"
#include "requirement_text.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/dump.hpp"

namespace strata {
namespace {

using report::width_of;
using namespace report::ink;

/// Lists up to this long are spelled out.
constexpr std::int64_t most_listed = 12;

/// A line of a table: two aligned cells, then the rest.
struct Row {
  std::string name;
  std::string type;
  std::string rest;
  const Layer* layer = nullptr;
};

/// The width that suits a column. A few very long cells overflow it rather than widen every line.
std::size_t column_width(const std::vector<Row>& rows, std::string Row::* cell) {
  constexpr std::size_t always_fits = 64;
  std::vector<std::size_t> widths;
  widths.reserve(rows.size());
  for (const Row& row : rows) widths.push_back(width_of(row.*cell));
  std::ranges::sort(widths);
  const std::size_t usual = widths[widths.size() * 9 / 10];
  return *std::prev(std::ranges::upper_bound(widths, std::max(usual, always_fits)));
}

std::string elements_text(const Value& value) {
  const Shape& shape = value.shape();
  if (!shape.is_static() || shape.rank() > 1 || !surely_at_least(most_listed, shape.count())) return "";
  // A list of floats is most often a weight; scales, one for each axis, are not.
  if (is_floating(value.dtype()) && !surely_at_least(5, shape.count())) return "";
  const Contents contents = value.contents();
  if (!contents.elements() ||
      (!contents.elements()->empty() && std::ranges::none_of(*contents.elements(), is_known)))
    return "";
  return shape.rank() == 0 ? to_string(contents.elements()->front()) : text("{}", *contents.elements());
}

class TextDump {
 public:
  TextDump(std::ostream& out, const TextOptions& options)
      : out_(out), paint_{options.color}, width_(options.width) {}

  void write(const Graph& graph) {
    write_line(text("{} ({})", paint_(bold, printable(graph_title(graph))), printable(graph_facts(graph))),
               0);
    write_section("inputs", value_rows(graph.inputs()));
    write_section("layers", layer_rows(graph));
    write_section("outputs", value_rows(graph.outputs()));
    write_section("dims", symbol_rows(graph));
    write_section("requires", requirement_rows(graph));
    std::vector<Row> assumptions;
    for (const std::string& assumption : graph.assumptions()) assumptions.push_back({printable(assumption)});
    write_section("assumes", assumptions);
  }

 private:
  void write_line(std::string line, std::size_t indent) {
    out_ << (report::fitted(std::move(line), width_, indent + 4) += '\n');
  }

  void write_section(std::string_view title, const std::vector<Row>& rows) {
    if (rows.empty()) return;
    out_ << '\n' << paint_(bold, std::string{title}) << '\n';
    write_rows(rows, 2);
  }

  void write_rows(const std::vector<Row>& rows, std::size_t indent) {
    if (rows.empty()) return;
    // In a narrow terminal, alignment gives way to what there is to read.
    const std::size_t widest = width_ == 0 ? std::string::npos : width_ / 3;
    const std::size_t name_width = std::min(column_width(rows, &Row::name), widest);
    const std::size_t type_width = std::min(column_width(rows, &Row::type), widest);
    for (const Row& row : rows) {
      // What one cell overflows, the next one's padding makes up for.
      const std::size_t type_start = std::max(name_width, width_of(row.name)) + 2;
      const std::size_t type_end = type_start + width_of(row.type);
      std::string line = std::string(indent, ' ') + row.name;
      if (!row.type.empty()) line.append(type_start - width_of(row.name), ' ').append(paint_(cyan, row.type));
      if (!row.rest.empty())
        line.append(std::max(name_width + 2 + type_width, type_end) + 2 - type_end, ' ').append(row.rest);
      write_line(std::move(line), indent);
      if (row.layer) write_subgraphs(*row.layer, indent + 2);
    }
  }

  void write_subgraphs(const Layer& layer, std::size_t indent) {
    for (const Graph& subgraph : layer.subgraphs()) {
      write_line(text("{}{}({}) -> {}", std::string(indent, ' '), paint_(bold, printable(subgraph.name())),
                      operands(subgraph.inputs()), operands(subgraph.outputs())),
                 indent);
      write_rows(layer_rows(subgraph), indent + 2);
    }
  }

  std::string type_text(const Value& value) {
    return texts_(value.type()) + (value.rests_on_declared() ? " (declared)" : "");
  }

  std::string operand(const Value* value) {
    if (!value) return "_";
    if (value->role() != Role::constant && value->role() != Role::formula) return printable(value->name());
    std::string elements = elements_text(*value);
    if (elements.empty() && value->role() == Role::formula)
      elements = text("{}", *value->contents().elements());
    return paint_(yellow, elements.empty() ? texts_(value->type()) : std::move(elements));
  }

  std::string operands(std::span<const Value* const> values) {
    std::string list;
    for (const Value* value : values) list.append(list.empty() ? "" : ", ").append(operand(value));
    return list;
  }

  /// `Pooling.max(x) kernel=[3, 3]`: the operation, then the fields that are not at their defaults.
  std::string call_text(const Layer& layer) {
    std::string call = paint_(bold, printable(layer_title(layer))) + "(" + operands(layer.inputs()) + ")";
    for (const Field& field : telling_fields(layer)) call += " " + field_text(field);
    const std::string contents =
        layer.outputs().size() == 1 && layer.output() ? elements_text(*layer.output()) : "";
    return contents.empty() ? call : call + paint_(faint, "  = " + contents);
  }

  /// The type of each output, or the one type that they share.
  std::string result_text(const Layer& layer) {
    Strings types;
    for (const Value* output : layer.outputs()) types.push_back(output ? type_text(*output) : "_");
    if (types.empty()) return "_";
    return std::ranges::count(types, types.front()) == std::ssize(types) ? std::move(types.front())
                                                                         : join(types);
  }

  std::vector<Row> layer_rows(const Graph& graph) {
    std::vector<Row> rows;
    rows.reserve(graph.layers().size());
    for (const Layer* layer : graph.layers()) {
      rows.push_back({operands(layer->outputs()), result_text(*layer), call_text(*layer), layer});
    }
    return rows;
  }

  std::vector<Row> value_rows(std::span<const Value* const> values) {
    std::vector<Row> rows;
    for (const Value* value : values) {
      rows.push_back({printable(value->name()), type_text(*value),
                      value->role() == Role::input && value->tensor() ? "has a default" : ""});
    }
    return rows;
  }

  static std::vector<Row> symbol_rows(const Graph& graph) {
    std::vector<Row> rows;
    for (const Symbol& symbol : graph.symbols()) {
      const Dim most = report::upper_bound_of(symbol);
      std::string why{symbol.cause == Cause::input ? "" : to_string(symbol.cause)};
      std::ranges::replace(why, '_', ' ');
      if (!symbol.origin.empty()) why += ", at " + printable(symbol.origin);
      rows.push_back({symbol.name, text("{}..{}", symbol.bounds.low, most.is_known() ? to_string(most) : ""),
                      std::move(why)});
    }
    return rows;
  }

  static std::vector<Row> requirement_rows(const Graph& graph) {
    const AcceptedSizes accepted = accepted_sizes(graph);
    std::vector<Row> rows;
    for (const auto& [condition, location] : accepted.requirements)
      rows.push_back({report::requirement_text(graph, {condition, location}), "for " + to_string(location)});
    if (accepted.incomplete_from)
      rows.push_back({"perhaps more", "from " + to_string(*accepted.incomplete_from) + " on"});
    return rows;
  }

  std::ostream& out_;
  report::Painter paint_;
  std::size_t width_;
  report::DimTexts texts_;
};

}  // namespace

void write_text(std::ostream& out, const Graph& graph, const TextOptions& options) {
  TextDump{out, options}.write(graph);
}

}  // namespace strata
