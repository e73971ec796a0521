#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_constant_of_shape(Binder& op, Fill& /*layer*/) {
  op.input_or_attribute(1, "value", {.absent = Tensor::list(Floats{0}), .is_list = true});
}

void bind_range(Binder& op, Range& layer) { op.attribute("stash_type", layer.compute_dtype); }

void bind_eye_like(Binder& op, EyeLike& layer) {
  op.attribute("dtype", layer.dtype);
  op.attribute("k", layer.diagonal);
}

void bind_random(Binder& op, Random& layer) {
  const bool is_normal = layer.distribution == Distribution::normal;
  std::optional<float> first;
  std::optional<float> second;
  if (layer.parameters.size() == 2)
    std::tie(first, second) = std::pair{layer.parameters[0], layer.parameters[1]};
  op.attribute(is_normal ? "mean" : "low", first);
  op.attribute(is_normal ? "scale" : "high", second);
  if (first && second) layer.parameters = {*first, *second};
  op.attribute("shape", layer.shape);
  op.attribute("dtype", layer.dtype);
  op.attribute("seed", layer.seed);
}

template <Distribution Drawn>
constexpr auto drawn = fixed<&Random::distribution, Drawn>;

void bind_multinomial(Binder& op, Multinomial& layer) {
  op.attribute("sample_size", layer.samples);
  op.attribute("dtype", layer.dtype);
  op.attribute("seed", layer.seed);
}

}  // namespace

std::span<const Row> generator_rows() {
  static constexpr auto rows = std::to_array<Row>({
      {"", "Constant", "(a constant)", nullptr, nullptr},
      row<bind_constant_of_shape>("ConstantOfShape"),
      row<bind_range>("Range"),
      row<bind_range>("Range", runtime),
      row<bind_eye_like>("EyeLike"),
      row<bind_random, drawn<Distribution::bernoulli>>("Bernoulli"),
      row<bind_random, drawn<Distribution::normal>>("RandomNormal"),
      row<bind_random, drawn<Distribution::normal>>("RandomNormalLike"),
      row<bind_random, drawn<Distribution::uniform>>("RandomUniform"),
      row<bind_random, drawn<Distribution::uniform>>("RandomUniformLike"),
      row<bind_multinomial>("Multinomial"),
  });
  return rows;
}

}  // namespace strata::bindings
