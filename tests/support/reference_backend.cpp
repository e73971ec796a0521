#include "support/reference_backend.hpp"

#include <algorithm>

#include "cpu_backend/grid.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::test {
namespace {

/// Finds each element of the output among the inputs.
class Lookup : public Workload {
 public:
  explicit Lookup(const Layer& layer) : layer_(layer) {}

  Slots run(const Slots& inputs, const Sizes& sizes) const override {
    const Ints dims = cpu::evaluate(layer_.output()->shape().dims(), sizes);
    if (const auto integers = known_integers(layer_.output()))
      return {Tensor::of(layer_.output()->shape(), cpu::evaluate(*integers, sizes))};
    if (layer_.as<Concat>()) return {cpu::generate(dims, [&](const Ints& at) { return joined(inputs, at); })};
    const cpu::Grid input{*inputs[0]};
    if (layer_.as<Reshape>() || layer_.as<ExpandDims>() || layer_.as<Identity>()) {
      return {cpu::generate(dims, [&, next = std::size_t{0}](const Ints&) mutable {
        return inputs[0]->view<float>()[next++];
      })};
    }
    return {
        cpu::generate(dims, [&](const Ints& at) { return input.at(source(at, inputs, dims)).value_or(0); })};
  }

 private:
  [[nodiscard]] float joined(const Slots& inputs, Ints at) const {
    const auto axis = static_cast<std::size_t>(normalized_axes(layer_)->front());
    for (const auto& input : inputs) {
      const cpu::Grid part{*input};
      if (const auto element = part.at(at)) return *element;
      at[axis] -= part.dims()[axis];
    }
    throw std::out_of_range("no input holds the position");
  }

  [[nodiscard]] Ints source(const Ints& at, const Slots& inputs, const Ints& dims) const {
    const Ints from = *inputs[0]->shape().constants();
    if (const auto* gather = layer_.as<SpaceToDepth>()) {
      const std::int64_t b = gather->block;
      const std::int64_t cell = at[1] / from[1];
      return {at[0], at[1] % from[1], at[2] * b + cell / b, at[3] * b + cell % b};
    }
    if (const auto* spread = layer_.as<DepthToSpace>()) {
      const std::int64_t b = spread->block;
      const std::int64_t cell = at[2] % b * b + at[3] % b;
      return {at[0], spread->order == BlockOrder::dcr ? cell * dims[1] + at[1] : at[1] * b * b + cell,
              at[2] / b, at[3] / b};
    }
    Ints found = at;
    const Ints axes = *normalized_axes(layer_);
    for (std::size_t entry = 0; entry < axes.size(); ++entry) {
      const auto axis = static_cast<std::size_t>(axes[entry]);
      if (layer_.as<Transpose>()) {
        found[axis] = at[entry];
        continue;
      }
      const std::int64_t amount = inputs[1]->view<std::int64_t>()[entry];
      found[axis] += layer_.as<Pad>() ? -amount
                     : amount < 0     ? std::max<std::int64_t>(from[axis] + amount, 0)
                                      : amount;
    }
    return found;
  }

  const Layer& layer_;
};

}  // namespace

Backend reference_backend() {
  WorkloadFactory factory;
  // The second row is shape arithmetic, whose results the rules know.
  for (const char* kind : {"Concat", "Reshape", "ExpandDims", "Identity", "Transpose", "Pad", "Slice",
                           "SpaceToDepth", "DepthToSpace",  //
                           "ShapeOf", "Gather", "Binary"})
    factory.add(kind, [](const Layer& layer) { return std::make_unique<Lookup>(layer); });
  return Backend{"reference", factory};
}

Tensor counting(const Ints& dims, float first) {
  return cpu::generate(dims, [&](const Ints&) { return first++; });
}

}  // namespace strata::test
