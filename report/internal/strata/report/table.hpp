#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace strata::report {

/// Cells in aligned columns, two spaces apart. A cell may hold a terminal's colours.
/// A few very long cells overflow their column rather than widen every line.
struct Table {
  /// A row may leave out its last cells.
  std::vector<std::vector<std::string>> rows{};
  std::size_t indent = 0;
  /// A longer cell always overflows.
  std::size_t widest_column = std::string::npos;
  /// The columns from this one on are aligned to the right, as numbers are.
  std::size_t first_number_column = std::string::npos;
  /// A longer line is broken, and goes on a little past the start of `hanging_column`; 0 is no limit.
  std::size_t line_width = 0;
  std::size_t hanging_column = 0;

  /// `after_row` is given the index of each row that was written, and may write lines below it.
  void write(std::ostream& out, const std::function<void(std::size_t)>& after_row = {}) const;
};

}  // namespace strata::report
