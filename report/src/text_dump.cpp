#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include "dim_texts.hpp"
#include "layer_title.hpp"
#include "lines.hpp"
#include "requirement_text.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/report/dump.hpp"
#include "strata/report/table.hpp"

namespace strata {
namespace {

using namespace report::ink;

/// Lists up to this long are written out.
constexpr std::int64_t most_listed = 12;

/// Each has a name, a type and the rest.
using Listing = std::vector<Strings>;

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
    write_section("layers", layer_rows(graph), graph.layers());
    write_section("outputs", value_rows(graph.outputs()));
    write_section("dims", symbol_rows(graph));
    write_section("requires", requirement_rows(graph));
    Listing assumptions;
    for (const std::string& assumption : graph.assumptions()) assumptions.push_back({printable(assumption)});
    write_section("assumes", std::move(assumptions));
  }

 private:
  void write_line(std::string line, std::size_t indent) {
    out_ << (report::fitted(std::move(line), width_, indent + 4) += '\n');
  }

  /// `layers` is empty, or has the layer of each row.
  void write_section(std::string_view title, Listing rows, std::span<const Layer* const> layers = {}) {
    if (rows.empty()) return;
    out_ << '\n' << paint_(bold, std::string{title}) << '\n';
    write_rows(std::move(rows), layers, 2);
  }

  void write_rows(Listing rows, std::span<const Layer* const> layers, std::size_t indent) {
    for (Strings& row : rows) {
      if (row.size() > 1) row[1] = paint_(cyan, std::move(row[1]));
    }
    // In a narrow terminal, alignment gives way to what there is to read.
    const report::Table table{.rows = std::move(rows),
                              .indent = indent,
                              .widest_column = width_ == 0 ? std::string::npos : width_ / 3,
                              .line_width = width_};
    table.write(out_, [&](std::size_t row) {
      if (!layers.empty()) write_subgraphs(*layers[row], indent + 2);
    });
  }

  void write_subgraphs(const Layer& layer, std::size_t indent) {
    for (const Graph& subgraph : layer.subgraphs()) {
      write_line(text("{}{}({}) -> {}", std::string(indent, ' '), paint_(bold, printable(subgraph.name())),
                      operands(subgraph.inputs()), operands(subgraph.outputs())),
                 indent);
      write_rows(layer_rows(subgraph), subgraph.layers(), indent + 2);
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

  Listing layer_rows(const Graph& graph) {
    Listing rows;
    rows.reserve(graph.layers().size());
    for (const Layer* layer : graph.layers()) {
      std::array cells{operands(layer->outputs()), result_text(*layer), call_text(*layer)};
      rows.emplace_back(std::move_iterator{cells.begin()}, std::move_iterator{cells.end()});
    }
    return rows;
  }

  Listing value_rows(std::span<const Value* const> values) {
    Listing rows;
    for (const Value* value : values) {
      rows.push_back({printable(value->name()), type_text(*value),
                      value->role() == Role::input && value->tensor() ? "has a default" : ""});
    }
    return rows;
  }

  static Listing symbol_rows(const Graph& graph) {
    Listing rows;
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

  static Listing requirement_rows(const Graph& graph) {
    const AcceptedSizes accepted = accepted_sizes(graph);
    Listing rows;
    for (const auto& [condition, location] : accepted.requirements)
      rows.push_back(
          Strings{report::requirement_text(graph, {condition, location}), "for " + to_string(location)});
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
