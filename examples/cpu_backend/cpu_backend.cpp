#include "cpu_backend/cpu_backend.hpp"

#include <algorithm>
#include <cmath>

#include "cpu_backend/grid.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace cpu {
namespace {

using namespace strata;

std::size_t first_spatial_axis(Layout layout) { return layout == Layout::channels_last ? 1 : 2; }

class ReshapeWorkload : public Workload {
 public:
  ReshapeWorkload(const Layer& layer, const Reshape& /*unused*/) : shape_(layer.output()->shape()) {}

  Slots run(const Slots& inputs, const Sizes& sizes) const override {
    const Ints dims = evaluate(shape_.dims(), sizes);
    const auto data = std::make_shared<const Tensor>(*inputs[0]);
    return {Tensor{DataType::float32, Dims(dims.begin(), dims.end()), Bytes{data->bytes(), data}}};
  }

 private:
  Shape shape_;
};

class StackWorkload : public Workload {
 public:
  StackWorkload(const Layer& layer, const Stack& /*unused*/)
      : shape_(layer.output()->shape()), axis_(normalized_axes(layer)->front()) {}

  Slots run(const Slots& inputs, const Sizes& sizes) const override {
    std::vector<Grid> parts;
    for (const auto& input : inputs) parts.emplace_back(*input);
    return {generate(evaluate(shape_.dims(), sizes), [&](Ints position) {
      const auto along = position.begin() + axis_;
      const Grid& part = parts[static_cast<std::size_t>(*along)];
      position.erase(along);
      return part.at(position).value();
    })};
  }

 private:
  Shape shape_;
  std::int64_t axis_;
};

/// For `SpaceToBatchNd` and `BatchToSpaceNd`, which map the same positions in opposite directions.
template <class Blocks>
class BlocksWorkload : public Workload {
 public:
  BlocksWorkload(const Layer& layer, const Blocks& blocks)
      : shape_(layer.output()->shape()),
        blocks_(blocks.block_shape),
        margins_(known_integers(layer.input(1)).value_or(Dims(blocks_.size(), 0))),
        first_(first_spatial_axis(blocks.layout)) {}

  Slots run(const Slots& inputs, const Sizes& sizes) const override {
    const Grid input{*inputs[0]};
    const Ints dims = evaluate(shape_.dims(), sizes);
    const Ints margins = evaluate(margins_, sizes);
    return {generate(dims, [&](const Ints& position) {
      return std::same_as<Blocks, SpaceToBatchNd>
                 ? input.at(in_space(position, input.dims()[0], margins)).value_or(0)
                 : input.at(in_batches(position, dims[0], margins)).value();
    })};
  }

 private:
  [[nodiscard]] Ints in_space(Ints position, std::int64_t batch, const Ints& pads) const {
    std::int64_t cell = position[0] / batch;
    position[0] %= batch;
    for (std::size_t i = blocks_.size(); i-- > 0; cell /= blocks_[i])
      position[first_ + i] = position[first_ + i] * blocks_[i] + cell % blocks_[i] - pads[i];
    return position;
  }

  [[nodiscard]] Ints in_batches(Ints position, std::int64_t batch, const Ints& crops) const {
    std::int64_t cell = 0;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const std::int64_t uncropped = position[first_ + i] + crops[i];
      cell = cell * blocks_[i] + uncropped % blocks_[i];
      position[first_ + i] = uncropped / blocks_[i];
    }
    position[0] += cell * batch;
    return position;
  }

  Shape shape_;
  Ints blocks_;
  Dims margins_;
  std::size_t first_;
};

class PoolingWorkload : public Workload {
 public:
  PoolingWorkload(const Layer& layer, Pooling pooling)
      : shape_(layer.output()->shape()), pooling_(std::move(pooling)), window_(*explicit_window(layer)) {}

  Slots run(const Slots& inputs, const Sizes& sizes) const override {
    const Grid input{*inputs[0]};
    const Ints kernel = evaluate(window_.kernel, sizes);
    const Ints pads = evaluate(window_.pads, sizes);
    const Ints overhang = evaluate(window_.overhang, sizes);
    const std::size_t first = first_spatial_axis(pooling_.layout);
    return {generate(evaluate(shape_.dims(), sizes), [&](const Ints& position) {
      std::vector<float> covered;
      for_each_position(kernel, [&](const Ints& tap) {
        Ints source = position;
        bool overhangs = false;
        for (std::size_t i = 0; i < tap.size(); ++i) {
          source[first + i] =
              position[first + i] * window_.strides[i] + tap[i] * window_.dilations[i] - pads[i];
          overhangs |= source[first + i] >= input.dims()[first + i] + pads[tap.size() + i] - overhang[i];
        }
        const auto element = input.at(source);
        const bool counts_padding = pooling_.op == PoolOp::average && pooling_.count_padding && !overhangs;
        if (element || counts_padding) covered.push_back(element.value_or(0));
      });
      return reduce(covered);
    })};
  }

 private:
  [[nodiscard]] float reduce(const std::vector<float>& covered) const {
    if (pooling_.op == PoolOp::max)
      return covered.empty() ? std::numeric_limits<float>::lowest() : std::ranges::max(covered);
    const bool is_norm = pooling_.op == PoolOp::lp;
    float sum = 0;
    for (const float element : covered) sum += is_norm ? std::pow(std::abs(element), pooling_.p) : element;
    return is_norm ? std::pow(sum, 1 / pooling_.p)
                   : sum / static_cast<float>(std::max<std::size_t>(covered.size(), 1));
  }

  Shape shape_;
  Pooling pooling_;
  ExplicitWindow window_;
};

WorkloadFactory workloads() {
  WorkloadFactory factory;
  factory.add<Reshape, ReshapeWorkload>();
  factory.add<Stack, StackWorkload>();
  factory.add<SpaceToBatchNd, BlocksWorkload<SpaceToBatchNd>>();
  factory.add<BatchToSpaceNd, BlocksWorkload<BatchToSpaceNd>>();
  factory.add<Pooling, PoolingWorkload>();
  return factory;
}

}  // namespace

CpuBackend::CpuBackend() : Backend("cpu", workloads()) {}

Support CpuBackend::supports(const Layer& layer) const {
  if (Support has_workload = Backend::supports(layer); !has_workload) return has_workload;
  const Value* output = layer.output();
  if (!output || layer.output(1)) return Support::no("only the first output is computed");
  if (output->dtype() != DataType::float32) return Support::no("{} is not float", *output);
  if (!output->shape().has_rank() || !std::ranges::all_of(output->shape(), &Dim::follows_from_inputs))
    return Support::no("the shape of {} does not follow from those of the inputs", *output);
  return Support::yes();
}

}  // namespace cpu
