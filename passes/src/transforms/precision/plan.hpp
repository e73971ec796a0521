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
  /// Why it stays as it is; empty if it does not.
  std::string reason;
  /// The opset or the target has turned out to lack it in the new dtype.
  bool is_refused = false;
  Shifts shifts{};
  /// The slots that are scaled as the result of its product is.
  std::vector<std::size_t> addends;
  /// It is a product whose result is only assumed to fit.
  bool lacks_bound = false;
  bool reads_cache = false;
  /// It reads an input of the model that is only assumed to fit.
  bool reads_input = false;
  std::vector<Plan> subgraphs;

  [[nodiscard]] bool stays() const { return !reason.empty() || is_refused; }
};

struct Plan {
  /// By the layers' indices.
  std::vector<Step> steps;
  /// By the values' indices: the tensor of each constant, also behind a capture or an `Identity`.
  std::vector<const Tensor*> tensors;
};

/// `ranges` may be null. Throws a `Fault` for weights that are absent or not finite.
[[nodiscard]] Plan plan_for(const Graph& graph, DataType dtype, const Strings& keep, const Ranges* ranges);

/// For the way back to float32, on which nearly every layer can change.
[[nodiscard]] Plan plan_for_widening(const Graph& graph, const Strings& keep);

/// Keeps each connected group of light layers that would take as many casts as it has layers. Returns whether
/// there was one.
bool keep_islands(const Graph& graph, Plan& plan);

/// Whether the input is a setting of the layer, whose dtype does not follow that of the data.
[[nodiscard]] bool is_setting(const Layer& layer, std::size_t slot);

}  // namespace strata::precision
