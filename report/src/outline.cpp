#include <ostream>

#include "layer_title.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/report/dump.hpp"
#include "strata/report/table.hpp"
#include "structure/box_texts.hpp"

namespace strata {
namespace report {
namespace {

class Outline {
 public:
  Outline(std::ostream& out, const TextOptions& options)
      : out_(out), paint_{options.color}, width_(options.width) {}

  void write(const Graph& graph) {
    const Box root = structure_of(graph);
    open_ = boxes_to_open(root, most_boxes);
    const std::string title = paint_(ink::bold, printable(graph_title(graph)));
    out_ << fitted(text("{} ({})", title, printable(graph_facts(graph))), width_, 2) << '\n';
    write_section({"inputs"}, interface_rows(graph.inputs(), true));

    std::vector<Entry> rows;
    for (const Box& child : root.children) add_rows(child, 1, rows);
    write_section({"layers", "", "result", "MACs"}, rows);
    write_section({"outputs"}, interface_rows(graph.outputs(), false));

    rows = {{"layers", "", text("{}", root.layer_count), "", 1}};
    if (asides_in(root) > 0)
      rows.front().type += text(", and {} that compute constants and shapes", asides_in(root));
    if (!macs_text(root).empty()) rows.push_back({"MACs", "", macs_text(root), "", 1});
    write_section({"in all"}, rows);
  }

 private:
  static constexpr std::size_t most_boxes = 80;
  static constexpr std::size_t most_ends = 8;
  static constexpr std::size_t longest_name = 40;
  static constexpr std::size_t longest_formula = 100;

  struct Entry {
    std::string title;
    std::string note{};
    std::string type{};
    std::string macs{};
    std::size_t depth = 0;
  };

  static std::size_t asides_in(const Box& box) {
    std::size_t count = box.asides.size();
    for (const Box& child : box.children) count += asides_in(child);
    return count;
  }

  static std::string brief(std::string_view name) { return tail_of(printable(name), longest_name); }

  /// Where there are many, those of one type share a line.
  static std::vector<Entry> interface_rows(std::span<const Value* const> all, bool skips_defaults) {
    Values values{all.begin(), all.end()};
    std::erase_if(values, [&](const Value* value) { return skips_defaults && value->tensor(); });
    detail::FlatMap<std::string, Values> lines;
    for (const Value* value : values)
      lines[values.size() > most_ends ? to_string(value->type()) : std::string{value->name()}].push_back(
          value);
    std::vector<Entry> rows;
    std::size_t left = values.size();
    for (const auto& [key, alike] : lines) {
      if (rows.size() == most_ends) break;
      rows.push_back({brief(alike.front()->name()),
                      alike.size() > 1 ? text("and {} more", alike.size() - 1) : "",
                      to_string(alike.front()->type()), "", 1});
      left -= alike.size();
    }
    if (left > 0) rows.push_back({text("and {} of other types", left), "", "", "", 1});
    return rows;
  }

  /// A repeat's figures are those of its first copy.
  void add_rows(const Box& box, std::size_t depth, std::vector<Entry>& rows) const {
    const Box& shown = box.first_copy();
    Entry row{.type = shown.result() ? to_string(shown.result()->type()) : "",
              .macs = macs_text(shown),
              .depth = depth};
    if (row.macs.size() > longest_formula) row.macs = "a long formula; --dim makes it a number";
    if (box.kind == BoxKind::repeat) {
      row.title =
          text("{} × {}", box.copies, shown.layer ? brief(layer_title(*shown.layer)) : brief(box.label));
      row.note = shown.layer ? brief(box.label) : text("({} each)", counted(shown.layer_count, "layer"));
      if (!box.is_uniform) row.note += " (sizes differ; the first)";
      if (!row.macs.empty() && box.is_uniform) row.macs += " each";
    } else if (box.layer) {
      row.title = brief(layer_title(*box.layer));
      row.note = brief(box.label);
    } else {
      row.title = brief(box.label) + "/";
      row.note = text("({})", counted(box.layer_count, "layer"));
    }
    rows.push_back(std::move(row));
    if (!open_.contains(&box)) return;
    for (const Box& child : shown.children) add_rows(child, depth + 1, rows);
  }

  void write_section(const Entry& heads, const std::vector<Entry>& rows) {
    if (rows.empty()) return;
    const auto cells = [&](const Entry& row, std::string_view type_ink) {
      std::string lead = std::string(2 * row.depth, ' ') + paint_(ink::bold, row.title);
      if (!row.note.empty()) lead += " " + paint_(ink::faint, row.note);
      return Strings{std::move(lead), paint_(type_ink, row.type), row.macs};
    };
    Table table{.rows = {cells(heads, ink::faint)},
                .widest_column = width_ == 0 ? 2 * longest_name : width_ * 2 / 5,
                .line_width = width_,
                .hanging_column = 1};
    for (const Entry& row : rows) table.rows.push_back(cells(row, ink::cyan));
    table.write(out_ << '\n');
  }

  std::ostream& out_;
  Painter paint_;
  std::size_t width_;
  std::unordered_set<const Box*> open_;
};

}  // namespace
}  // namespace report

void write_outline(std::ostream& out, const Graph& graph, const TextOptions& options) {
  report::Outline{out, options}.write(graph);
}

}  // namespace strata
