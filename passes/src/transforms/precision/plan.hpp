#pragma once

// Which layers may compute in a float of 16 bits.
//
// A walk forwards bounds each value, and keeps the layers whose values do not fit. A walk backwards keeps
// those that lead to a step that magnifies rounding. Last, the few layers between two kept ones are kept too.

#include "transforms/precision/products.hpp"

namespace strata::precision {

struct Plan;

/// What becomes of a layer.
struct Step {
  /// Why it stays in float32; empty if it does not.
  std::string reason;
  Shifts shifts{};
  /// The slots that are scaled as the result of its product is.
  std::vector<std::size_t> addends;
  /// It is a product whose result is only assumed to fit.
  bool lacks_bound = false;
  bool reads_cache = false;
  std::vector<Plan> subgraphs;
};

struct Plan {
  /// By the layers' indices.
  std::vector<Step> steps;
};

/// `ranges` may be null. Throws a `Fault` for weights that are absent or not finite.
[[nodiscard]] Plan plan_for(const Graph& graph, DataType dtype, const Strings& keep, const Ranges* ranges);

/// Whether the input is a setting of the layer, whose dtype does not follow that of the data.
[[nodiscard]] bool is_setting(const Layer& layer, std::size_t slot);

}  // namespace strata::precision
