#pragma once

// The evaluators of the layers that pick elements by their places. layers.hpp says what they expect.

#include "strata/graph/graph.hpp"

namespace strata::kernels {

[[nodiscard]] std::optional<Tensor> split_layer(const Layer& layer, std::size_t slot);
[[nodiscard]] std::optional<Tensor> slice_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> pad_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> tile_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> triangle_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> gather_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> gather_elements_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> gather_nd_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> scatter_nd_layer(const Layer& layer);
[[nodiscard]] std::optional<Tensor> non_zero_layer(const Layer& layer);

}  // namespace strata::kernels
