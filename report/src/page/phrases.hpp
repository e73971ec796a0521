#pragma once

#include "dim_texts.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::report {

/// The place of something in one of the page's tables, or `no_id`.
using PageId = std::int64_t;
inline constexpr PageId no_id = -1;

/// The page's formulas, and the texts that hold some, so that it can put sizes in. Each is stored once.
class Phrases {
 public:
  /// `no_id` for unknown.
  PageId formula(const Dim& dim);
  PageId type(const Type& type);
  /// The elements of a scalar or a short list; `no_id` for any other value.
  PageId contents(const Value& value);

  /// The fields "formulas" and "phrases" of the open object.
  void write(JsonWriter& json) const;

 private:
  /// Text, and the ids of formulas.
  using Phrase = std::vector<std::variant<std::string, PageId>>;

  PageId list(std::string opening, std::span<const Dim> dims, std::string_view closing);

  DimTexts texts_;
  detail::FlatMap<std::string, std::pair<PageId, Dim>> formulas_;
  detail::FlatMap<std::string, std::pair<PageId, Phrase>> phrases_;
};

}  // namespace strata::report
