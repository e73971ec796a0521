// Other forms of a quantized layer that stay on its codes. Each needs constant scales.

#include <algorithm>
#include <cmath>

#include "strata/layers/kinds.hpp"
#include "strata/layers/operands.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"
#include "transforms/legalize/signed_codes.hpp"

namespace strata::decomposition {
namespace {

/// The real numbers that 8-bit codes stand for.
struct Grid {
  double step;
  double zero;
  DataType dtype;

  [[nodiscard]] double least() const { return dtype == DataType::int8 ? -128 : 0; }
  [[nodiscard]] double code_of(double real) const {
    return std::clamp(std::nearbyint(real / step) + zero, least(), least() + 255);
  }
  [[nodiscard]] Grid in(DataType other) const {
    return {step, zero - least() + Grid{0, 0, other}.least(), other};
  }
  friend bool operator==(const Grid&, const Grid&) = default;
};

Grid grid_of(const Value* codes, const std::optional<Quantization>& found) {
  const auto step = found ? only_number(found->scale) : std::nullopt;
  const auto zero = found && found->zero_point ? only_number(found->zero_point) : 0;
  const bool has_bytes = codes->dtype() == DataType::int8 || codes->dtype() == DataType::uint8;
  if (!(step > 0) || !zero || !has_bytes || found->scale->dtype() != DataType::float32)
    throw Decline("{} has no one constant scale", *codes);
  return {*step, *zero, codes->dtype()};
}

/// Codes, and what they stand for.
struct Coded {
  Operand codes;
  Grid grid;
};

Coded coded_input(const Site& at, std::size_t slot) {
  return {at.input(slot), grid_of(at.layer.input(slot), quantization_of(at.layer, slot))};
}
Grid result_grid(const Site& at) { return grid_of(at.layer.output(), quantization_of_result(at.layer)); }
std::size_t operand_count(const Site& at) {
  return at.layer.descriptor().traits().quantized_operands.value_or(0);
}

/// Sets the scale and zero point of an operand or, after the last of those, of the result.
void set_grid(const Site& at, std::vector<Operand>& inputs, std::size_t operands, std::size_t slot,
              const Grid& grid) {
  inputs.resize(3 * operands + 2);
  inputs[operands + 2 * slot] = {at.r, at.r.scalar(grid.step, DataType::float32)};
  inputs[operands + 2 * slot + 1] = {at.r, at.r.scalar(grid.zero, grid.dtype)};
}

template <class Kind>
Coded computed_on(const Site& at, const Kind& operation, const std::vector<Coded>& operands,
                  const Grid& result) {
  std::vector<Operand> inputs;
  for (const Coded& operand : operands) inputs.push_back(operand.codes);
  for (std::size_t slot = 0; slot <= operands.size(); ++slot)
    set_grid(at, inputs, operands.size(), slot, slot < operands.size() ? operands[slot].grid : result);
  return {at.add(Quantized<Kind>{operation, operands.size()}, inputs).front(), result};
}

Operand requantized(const Site& at, const Coded& x, const Grid& grid) {
  if (x.grid == grid) return x.codes;
  const Tensor* stored = readable_numbers(x.codes.value());
  if (stored && x.grid.in(grid.dtype) == grid) return at.constant(with_other_sign(*stored));
  return computed_on(at, Identity{}, {x}, grid).codes;
}

Operand clamped(const Coded& x, double low, double high) {
  return x.codes.through(Clip{}, {x.codes.number(x.grid.code_of(low)), x.codes.number(x.grid.code_of(high))});
}

/// The real numbers of a constant operand, which may be quantized. A list of scales runs along its last axis.
std::vector<double> real_numbers(const Site& at, std::size_t slot) {
  const auto numbers_in = [](const Value* value) {
    const Tensor* tensor = readable_numbers(value);
    if (!tensor || tensor->count() == 0) throw Decline("{} is no constant", *value);
    return numbers_of<double>(*tensor);
  };
  std::vector reals = numbers_in(at.layer.input(slot));
  const auto found = quantization_of(at.layer, slot);
  const auto zeros = found && found->zero_point ? numbers_in(found->zero_point) : std::vector{0.0};
  const auto steps = found && found->scale ? numbers_in(found->scale) : std::vector{1.0};
  for (std::size_t i = 0; i < reals.size(); ++i)
    reals[i] = (reals[i] - zeros[i % zeros.size()]) * steps[i % steps.size()];
  return reals;
}

double real_number_or(const Site& at, std::size_t slot, double absent) {
  return slot < operand_count(at) && at.input(slot) ? real_numbers(at, slot).front() : absent;
}

/// Rounding keeps the order of numbers, so a layer that picks among them can pick among codes.
Outcome picking_codes(const Site& at) {
  const auto plain = detail::unwrap_quantized(at.layer.descriptor());
  if (!plain || plain->result != QuantizedResult::requantized || at.is_read(1)) return no_match;
  const Descriptor& layer = plain->operation;
  std::vector operands = at.inputs();
  operands.resize(operand_count(at));
  if (layer.as<Clip>() || layer == Unary{UnaryOp::relu}) {
    const Grid grid = result_grid(at);
    return clamped({requantized(at, coded_input(at, 0), grid), grid},
                   real_number_or(at, 1, layer.as<Clip>() ? -HUGE_VAL : 0), real_number_or(at, 2, HUGE_VAL));
  }
  if (layer.as<Concat>() || layer.as<Pad>()) {
    const Grid grid = result_grid(at);
    for (std::size_t slot = 0; slot < (layer.as<Pad>() ? 1 : operands.size()); ++slot)
      operands[slot] = requantized(at, coded_input(at, slot), grid);
    if (layer.as<Pad>()) {
      operands.resize(std::max<std::size_t>(operands.size(), 3));
      operands[2] = operands[0].number(grid.code_of(real_number_or(at, 2, 0)));
    }
    return at.add(layer, operands).front();
  }
  const auto* pooling = layer.as<Pooling>();
  const auto* resize = layer.as<Resize>();
  const bool picks = (layer.traits().use == DataUse::view && !layer.as<Identity>()) ||
                     layer.as<Transpose>() || layer.as<Slice>() || layer.as<Gather>() || layer.as<Expand>() ||
                     layer.as<DepthToSpace>() || layer.as<SpaceToDepth>() ||
                     (pooling && pooling->op == PoolOp::max) ||
                     (resize && resize->mode == Interpolation::nearest &&
                      resize->coordinates != CoordinateMode::tf_crop_and_resize);
  if (!picks) return no_match;
  return requantized(at, {at.add(layer, operands).front(), coded_input(at, 0).grid}, result_grid(at));
}

/// The grid that kernels commonly give the layer's result on: one that spans its range, or that of its data.
std::optional<Grid> usual_grid(const Site& at) {
  const DataType dtype = at.output().dtype();
  const auto* unary = operation_of<Unary>(at.layer);
  const auto* softmax = operation_of<Softmax>(at.layer);
  if ((unary && unary->op == UnaryOp::sigmoid) || (softmax && softmax->form == SoftmaxForm::soft))
    return Grid{1.0 / 256, 0, DataType::uint8}.in(dtype);
  if (unary && unary->op == UnaryOp::tanh) return Grid{1.0 / 128, 0, DataType::int8}.in(dtype);
  const bool averages = operation_of<Pooling>(at.layer) || operation_of<Resize>(at.layer);
  return averages ? std::optional{coded_input(at, 0).grid} : std::nullopt;
}

/// The result is rounded twice, so the first grid must not be much coarser.
Outcome through_usual_grid(const Site& at) {
  constexpr double most_steps = 4;
  const auto usual = quantization_of_result(at.layer) ? usual_grid(at) : std::nullopt;
  if (!usual || *usual == result_grid(at) || usual->step > most_steps * result_grid(at).step) return no_match;
  std::vector inputs = at.inputs();
  set_grid(at, inputs, operand_count(at), operand_count(at), *usual);
  return requantized(at, {at.add(at.layer.descriptor(), inputs).front(), *usual}, result_grid(at));
}

/// Quantizers leave a `Resize` on the codes themselves. What it mixes of them is on their grid too.
Outcome resize_of_codes(const Site& at, const Resize& layer) {
  if (layer.mode != Interpolation::linear || bit_width(at.input(0).dtype()) != 8) return no_match;
  const Coded x{at.input(0), grid_of(at.layer.input(0), quantization_of(*at.layer.input(0)))};
  const Grid grid = x.grid.in(DataType::int8);
  std::vector inputs = at.inputs();
  const std::size_t operands = inputs.size();
  inputs[0] = requantized(at, x, grid);
  for (const std::size_t slot : {std::size_t{0}, operands}) set_grid(at, inputs, operands, slot, grid);
  return requantized(at, {at.add(Quantized<Resize>{layer, operands}, inputs).front(), grid}, x.grid);
}

Outcome activation_of_codes(const Site& at, const Unary& layer) {
  if (layer.op != UnaryOp::swish && layer.op != UnaryOp::hard_sigmoid) return no_match;
  const Coded x = coded_input(at, 0);
  const Grid grid = result_grid(at);
  const double alpha = layer.alpha.value_or(layer.op == UnaryOp::swish ? 1 : 0.2F);
  const double beta = layer.beta.value_or(0.5F);
  if (!(alpha > 0) || !(beta > 0)) return no_match;
  // A factor is only another scale.
  const Coded scaled{x.codes, {x.grid.step * alpha, x.grid.zero, x.grid.dtype}};
  if (layer.op == UnaryOp::swish) {
    // The gate is off by up to 1/512, until it has closed at about -6.
    if (std::min(255 * scaled.grid.step, 6.25) / 512 > 2 * alpha * grid.step) return no_match;
    const Coded gate = computed_on(at, Unary{UnaryOp::sigmoid}, {scaled},
                                   Grid{1.0 / 256, 0, DataType::uint8}.in(grid.dtype));
    return computed_on(at, Binary{BinaryOp::mul}, {x, gate}, grid).codes;
  }
  const Coded offset{x.codes.number(127), {beta / 127, 0, x.grid.dtype}};
  return clamped(computed_on(at, Binary{BinaryOp::add}, {scaled, offset}, grid), 0, 1);
}

/// The bias in units of the product's sums, as kernels add it.
template <class Kind>
Outcome with_integer_bias(const Site& at, const Kind& layer) {
  const std::size_t operands = operand_count(at);
  if (operands < 3 || !at.input(2) || !quantization_of_result(at.layer)) return no_match;
  if (at.input(2).dtype() == DataType::int32 && !quantization_of(at.layer, 2)) return no_match;
  Kind plain = layer;  // NOLINT(performance-unnecessary-copy-initialization): only a `Gemm` changes.
  double factor = 1;
  if constexpr (requires { layer.alpha; }) {
    if (layer.alpha != 1) return no_match;
  }
  if constexpr (requires { layer.beta; }) factor = std::exchange(plain.beta, 1.0F);
  const auto weights = quantization_of(at.layer, 1);
  const Tensor* scales = weights ? readable_numbers(weights->scale) : nullptr;
  std::vector bias = real_numbers(at, 2);
  const auto count = std::ssize(bias);
  if (!scales || at.input(2).rank() == 0 || at.input(2).dim(-1) != count ||
      (scales->count() != 1 && scales->count() != count))
    return no_match;
  const std::vector steps = numbers_of<double>(*scales);
  const double data_step = coded_input(at, 0).grid.step;
  for (std::size_t i = 0; i < bias.size(); ++i) {
    bias[i] = std::nearbyint(bias[i] * factor / (data_step * steps[i % steps.size()]));
    // The sums need room too.
    if (!(std::abs(bias[i]) < 0x1p30)) return at.r.decline("its bias is too large for the scale of its sums");
  }
  std::vector inputs = at.inputs();
  inputs[2] = table(at, DataType::int32, {count}, bias);
  inputs[operands + 4] = inputs[operands + 5] = {};
  return at.replace_by(with_operation(at, plain), inputs);
}

template <class Kind>
Outcome clamp_after_product(const Site& at, const Kind& layer) {
  const auto& [activation, low, high] = layer.fused;
  if (activation != Activation::clip || !quantization_of_result(at.layer)) return no_match;
  Kind bare = layer;
  bare.fused = {};
  return clamped({at.add(with_operation(at, bare), at.inputs()).front(), result_grid(at)},
                 low.value_or(-HUGE_VALF), high.value_or(HUGE_VALF));
}

/// A product on codes of the other sign.
template <DataType To>
Outcome product_in(const Site& at) {
  const Layer& layer = at.layer;
  const bool is_product =
      operation_of<Convolution>(layer) || operation_of<MatMul>(layer) || operation_of<Gemm>(layer);
  if (!is_product || !quantization_of_result(layer)) return no_match;
  const std::size_t operands = operand_count(at);
  std::vector inputs = at.inputs();
  bool changes = at.output().dtype() != To;
  for (const std::size_t slot : {0U, 1U}) {
    if (inputs[slot].dtype() == To) continue;
    const Coded operand = coded_input(at, slot);
    inputs[slot] = requantized(at, operand, operand.grid.in(To));
    set_grid(at, inputs, operands, slot, operand.grid.in(To));
    changes = true;
  }
  const Grid grid = result_grid(at);
  set_grid(at, inputs, operands, operands, grid.in(To));
  if (!changes || !at.supports(layer.descriptor(), inputs)) return no_match;
  return requantized(at, {at.add(layer.descriptor(), inputs).front(), grid.in(To)}, grid);
}

}  // namespace

std::span<const Rule> code_rules_in_place() {
  static constexpr std::array all{in_place<with_integer_bias<Convolution>>(),
                                  in_place<with_integer_bias<TransposedConvolution>>(),
                                  in_place<with_integer_bias<Gemm>>(),
                                  in_place<with_integer_bias<MatMul>>(),
                                  Rule{"", product_in<DataType::int8>, Form::kept},
                                  Rule{"", product_in<DataType::uint8>, Form::kept},
                                  Rule{"", picking_codes, Form::kept},
                                  Rule{"", through_usual_grid, Form::kept},
                                  rule<resize_of_codes>(),
                                  in_place<activation_of_codes>(),
                                  in_place<clamp_after_product<Convolution>>(),
                                  in_place<clamp_after_product<Gemm>>(),
                                  in_place<clamp_after_product<MatMul>>()};
  return all;
}

}  // namespace strata::decomposition
