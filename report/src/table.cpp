#include "strata/report/table.hpp"

#include <ostream>

#include "lines.hpp"

namespace strata::report {
namespace {

constexpr std::size_t column_gap = 2;
constexpr std::size_t hanging_indent = 4;
/// A longer cell overflows, unless a tenth of its column is as long.
constexpr std::size_t long_cell = 64;

std::size_t column_width(const Table& table, std::size_t column) {
  const bool always_counts = column == 0 || column >= table.first_number_column;
  std::vector<std::size_t> widths{0};
  for (const Strings& row : table.rows) {
    if (column >= row.size()) continue;
    // What ends its line has nothing to align.
    const auto rest = std::span{row}.subspan(column + 1);
    if (!always_counts && std::ranges::all_of(rest, &std::string::empty)) continue;
    if (const std::size_t width = width_of(row[column]); width <= table.widest_column)
      widths.push_back(width);
  }
  std::ranges::sort(widths);
  return *std::prev(std::ranges::upper_bound(widths, std::max(widths[widths.size() * 9 / 10], long_cell)));
}

}  // namespace

void Table::write(std::ostream& out, const std::function<void(std::size_t)>& after_row) const {
  if (rows.empty()) return;
  const std::size_t columns = std::ranges::max_element(rows, {}, &Strings::size)->size();
  std::vector<std::size_t> starts{indent};
  for (std::size_t column = 0; column < columns; ++column)
    starts.push_back(starts.back() + column_width(*this, column) + column_gap);

  for (std::size_t index = 0; index < rows.size(); ++index) {
    std::string line;
    std::size_t end = 0;
    for (std::size_t column = 0; column < rows[index].size(); ++column) {
      const std::string& cell = rows[index][column];
      if (cell.empty()) continue;
      const std::size_t width = width_of(cell);
      const std::size_t room = starts[column + 1] - starts[column] - column_gap;
      const std::size_t padding = column >= first_number_column ? room - std::min(room, width) : 0;
      // What one cell overflows, the next one's padding makes up for.
      const std::size_t start = std::max(starts[column] + padding, end == 0 ? 0 : end + column_gap);
      line.append(start - end, ' ').append(cell);
      end = start + width;
    }
    out << (fitted(std::move(line), line_width, starts.at(hanging_column) + hanging_indent) += '\n');
    if (after_row) after_row(index);
  }
}

}  // namespace strata::report
