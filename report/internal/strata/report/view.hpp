#pragma once

// All that `strata dump` can show of a graph, for the command and for Python.

#include <iosfwd>

#include "strata/passes/backend.hpp"
#include "strata/report/dump.hpp"
#include "strata/report/formats.hpp"
#include "strata/report/option_names.hpp"

namespace strata::report {

struct View {
  Format format = Format::text;
  /// A layer, tensor, scope or group, to which the view is limited.
  std::string around{};
  std::optional<std::size_t> depth{};
  /// Whether repeated blocks are folded. If not set, they are in an SVG or PNG of many layers.
  std::optional<bool> outline{};
  const Backend* backend = nullptr;
  /// If set, a plan for the memory follows the graph.
  std::optional<PlanOptions> plan{};
  std::string title{};
  TextOptions text{};
  OptionNames names{};
  /// Is told what a person should know of a picture, such as that it will take long.
  std::function<void(const std::string&)> warn = [](const std::string& /*message*/) {};

  [[nodiscard]] bool is_picture() const { return report::is_picture(format); }
  /// Throws `std::invalid_argument` if the options do not go together.
  void check() const;
  /// Throws `std::invalid_argument` as `check` does, and if the graph has nothing called `around`.
  void write(std::ostream& out, const Graph& graph) const;
};

}  // namespace strata::report
