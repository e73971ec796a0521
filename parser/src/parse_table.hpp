#pragma once

#include "strata/parser/node.hpp"

namespace strata::parser {

struct TableRow {
  std::string_view name;
  /// Null for `Constant`, which makes a value and no layer.
  Descriptor (*build)(Node&);
  std::string_view layer;
};

/// The row of a built-in operator, or null.
const TableRow* find_row(std::string_view domain, std::string_view name);

}  // namespace strata::parser
