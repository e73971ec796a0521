#pragma once

#include <iosfwd>

#include "strata/report/diff.hpp"

namespace strata {

/// A layer that was added, removed or changed. It may be one of a subgraph.
struct LayerChange {
  /// Null for a layer that was added.
  const Layer* before = nullptr;
  /// Null for a layer that was removed.
  const Layer* after = nullptr;
  /// Its operation, its parameters, and the constants that are not weights.
  std::vector<Change> fields{};
  /// What it reads, unless that is a layer that was added or removed.
  std::vector<Change> wiring{};
  std::vector<Change> weights{};

  [[nodiscard]] std::string_view edit() const { return !before ? "added" : !after ? "removed" : "changed"; }
};

/// How two graphs differ, layer by layer. It points into both.
struct LayerDiff {
  /// In the inputs and outputs.
  std::vector<Change> interface{};
  /// The first difference first.
  std::vector<LayerChange> layers{};
  bool ignores_weights = false;
  /// The constants that could not be compared, as their data is in a file that is absent.
  std::size_t absent_weights = 0;

  [[nodiscard]] bool empty() const { return interface.empty() && layers.empty(); }
};

struct LayerDiffOptions {
  /// Compare the types of weights, but read none.
  bool ignore_weights = false;
};

/// Aligns two graphs by their structure, whatever their names, node order and opsets.
/// Throws `std::invalid_argument` unless both are `ok()`.
[[nodiscard]] LayerDiff diff_layers(const Graph& before, const Graph& after,
                                    const LayerDiffOptions& options = {});

/// For people: each difference, then a verdict that says what was compared.
void write_text(std::ostream& out, const LayerDiff& diff);

/// The same for tools, in the format that docs/json.md describes.
void write_json(std::ostream& out, const LayerDiff& diff);

}  // namespace strata
