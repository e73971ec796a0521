#pragma once

// The built-in passes, each from its folder.

#include <algorithm>

#include "strata/passes/pipeline.hpp"

namespace strata {

[[nodiscard]] Pass freeze_defaults_pass();
[[nodiscard]] Pass free_batch_pass(std::string name);
[[nodiscard]] Pass interface_pass();
[[nodiscard]] Pass simplify_pass();
[[nodiscard]] Pass fuse_pass();
/// What static quantization starts from, and so what calibration measures.
[[nodiscard]] Pass calibration_pass();
/// Throws `std::invalid_argument` for options that do not go together.
[[nodiscard]] Pass quantize_pass(const PipelineOptions& options);
[[nodiscard]] Pass precision_pass();
/// Whether float16 is asked of an engine that computes in float32. The next pass then follows legalizing.
[[nodiscard]] bool only_stores_halves(const PipelineOptions& options);
[[nodiscard]] Pass half_weights_pass();
[[nodiscard]] Pass layout_pass(Layout layout);
[[nodiscard]] Pass epilogues_pass();
[[nodiscard]] Pass fold_pass();
[[nodiscard]] Pass lower_pass();
[[nodiscard]] Pass legalize_pass();
/// Most graphs are spared that pass's sweep.
[[nodiscard]] bool needs_legalizing(const Graph& graph, const Context& context);

/// The result of a rewrite, typed as its original was: a parsed graph's dims start at 1, not at 0.
[[nodiscard]] Graph typed_like(const Graph& original, Graph result);

/// The lists one after the other.
[[nodiscard]] inline Patterns joined(std::initializer_list<Patterns> lists) {
  Patterns all;
  for (const Patterns& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace strata
