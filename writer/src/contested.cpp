#include "contested.hpp"

#include <algorithm>

#include "strata/layers/control_flow.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/signal.hpp"

namespace strata::writer {
namespace {

/// What is left of a layer's types once all that onnx disputes is taken out.
using Weakening = std::function<Type(const Type&)>;

Type without_anything(const Type& /*type*/) { return {}; }
Type without_shape(const Type& type) { return type.is_tensor() ? Type{type.dtype(), {}} : Type{}; }

Weakening without_dims(std::size_t first, std::size_t last = limits::rank) {
  return [=](const Type& type) {
    std::size_t axis = 0;
    return type.map_dims([&](const Dim& dim) {
      const std::size_t place = axis++;
      return place >= first && place <= last ? Dim{} : dim;
    });
  };
}

/// onnx counts a last window that starts in the padding.
bool drops_a_window(const Window& window, const Shape& data, const Shape& result) {
  if (!window.ceil_mode || data.rank() != window.kernel.size() + 2 || result.rank() != data.rank())
    return false;
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const Dim room = data[axis + 2] + window.pad_before(axis) + window.pad_after(axis) -
                     (Dim{window.kernel[axis]} - 1) * window.dilation(axis) - 1;
    const Dim counted = ceil_div(room, window.stride(axis)) + 1;
    if (counted.is_constant() && counted != result[axis + 2]) return true;
  }
  return false;
}

/// Empty if onnx agrees.
Weakening weakening_of(const Layer& layer) {
  if (layer.inputs().empty() || !layer.output()) return nullptr;
  const auto is_optional = [](const Value* value) {
    return value && value->type().kind() == TypeKind::optional;
  };
  // Its inference takes the other default for `onesided`.
  if (const auto* transform = layer.as<Stft>(); transform && transform->one_sided) return without_dims(2, 2);
  if (const auto* binary = layer.as<Binary>(); binary && binary->op == BinaryOp::prelu)
    return layer.output()->shape() == layer.input(0)->shape() ? Weakening{} : without_shape;
  if (const auto* pooling = layer.as<Pooling>())
    return drops_a_window(pooling->window, layer.input(0)->shape(), layer.output()->shape()) ? without_dims(2)
                                                                                             : nullptr;
  if (layer.as<Loop>() && std::ranges::any_of(layer.inputs(), is_optional)) return without_anything;
  const auto is_contested = [](const Graph& subgraph) {
    return std::ranges::any_of(subgraph.layers(),
                               [](const Layer* inner) { return weakening_of(*inner) != nullptr; });
  };
  return std::ranges::any_of(layer.subgraphs(), is_contested) ? without_shape : Weakening{};
}

}  // namespace

std::optional<Graph> without_contested_types(const Graph& graph) {
  std::optional<Graph> copy;
  for (const Layer* layer : graph.layers()) {
    const Weakening weaken = weakening_of(*layer);
    if (!weaken) continue;
    if (!copy) copy = graph;
    const Layer* open = copy->layers()[layer->index()];
    const std::size_t* captures = layer->descriptor().traits().captures;
    copy->replace(open, Opaque{.captures = captures ? *captures : 0});
    for (const Value* output : open->outputs()) {
      if (output) copy->declare(output, weaken(output->type()));
    }
  }
  if (copy) copy->infer();
  return copy;
}

}  // namespace strata::writer
