#pragma once

#include <iosfwd>
#include <string>

#include "strata/passes/backend.hpp"
#include "strata/report/layer_diff.hpp"

namespace strata {

struct HtmlOptions {
  /// By default, the graph's name.
  std::string title{};
  /// If set, the page can colour the layers by whether it supports them.
  const Backend* backend = nullptr;
  /// What layers of the graph add to an error, worst first, to colour them by. An overflow is infinite.
  std::vector<std::pair<const Layer*, double>> errors{};
};

/// One page that shows the graph, works offline and loads nothing else. The graph may have errors.
void write_html(std::ostream& out, const Graph& graph, const HtmlOptions& options = {});

/// A page with both graphs, on which what `diff_layers` found in them is marked.
void write_html(std::ostream& out, const Graph& before, const Graph& after, const LayerDiff& diff,
                const HtmlOptions& options = {});

}  // namespace strata
