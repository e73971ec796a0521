#pragma once

#include "strata/passes/pipeline.hpp"

namespace strata {

/// The graph simplified, with its weights and perhaps its activations in integers. Large weights are
/// quantized as they are saved. A weight that holds a NaN or an infinity throws a `Fault`, now or then.
[[nodiscard]] Graph quantize(const Graph& graph, const QuantizeOptions& how = {},
                             PipelineOptions options = {});

/// By the command's word: `float`, `dynamic` or `static`. Throws `std::invalid_argument`.
[[nodiscard]] Activations activations_named(std::string_view name);

/// The graph whose values `Ranges` are about: what static quantization with these options starts from.
[[nodiscard]] Graph for_calibration(const Graph& graph, const PipelineOptions& options = {});

}  // namespace strata
