#pragma once

#include "page/phrases.hpp"
#include "strata/report/html.hpp"
#include "structure/structure.hpp"

namespace strata::report {

/// Writes a graph as report/page/model.js reads it. The layers and values of all subgraphs are in one table
/// each, and refer to each other by their places. Every text is `printable`.
class PageModel {
 public:
  explicit PageModel(const Graph& graph);

  void write(JsonWriter& json, const HtmlOptions& options);
  [[nodiscard]] PageId id_of(const Layer* layer) const { return layer ? *ids_.find(layer) : no_id; }

 private:
  void number(const Graph& graph);
  [[nodiscard]] PageId id_of(const Value* value) const { return value ? *ids_.find(value) : no_id; }
  [[nodiscard]] PageId layer_at(const Location& location) const;

  void write_ids(JsonWriter& json, const auto& items) const;
  void write_values(JsonWriter& json);
  void write_layers(JsonWriter& json);
  void write_box(JsonWriter& json, const Box& box);
  void write_findings(JsonWriter& json);
  void write_totals(JsonWriter& json);
  void write_refusals(JsonWriter& json, const Backend& backend) const;

  const Graph& graph_;
  std::vector<const Graph*> graphs_;
  std::size_t layer_count_ = 0;
  std::size_t value_count_ = 0;
  detail::FlatMap<const void*, PageId> ids_;
  detail::FlatMap<std::string, PageId> by_location_;
  Phrases phrases_;
};

}  // namespace strata::report
