#include <cmath>

#include "strata/layers/kinds.hpp"
#include "strata/layers/operands.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

bool is_single(const Operand& parameter) { return parameter.value()->shape().count() == 1; }

bool is_whole_bytes(DataType dtype) { return is_integer(dtype) && bit_width(dtype) >= 8; }

/// A scale or zero point as floats, in a shape that broadcasts against the data.
Operand lined_up(const Operand& parameter, const Operand& data, std::int64_t axis,
                 std::optional<std::int64_t> block_size) {
  if (!parameter) return parameter;
  const Operand floats = parameter.cast(DataType::float32);
  if (is_single(parameter)) return floats.reshape({});
  if (!block_size) return floats.with_ones_after(data.rank() - data.axis(axis) - 1);
  return floats.through(Gather{data.axis(axis)}, {data.positions(axis) / static_cast<double>(*block_size)});
}

/// The layer's inputs. One block of all the data has parameters of the data's rank, which become scalars.
std::vector<Operand> with_plain_parameters(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  inputs.resize(3);
  for (Operand& parameter : std::span{inputs}.subspan(1)) {
    if (!parameter || !is_single(at.input(1)) || parameter.rank() <= 1) continue;
    const Tensor* tensor =
        parameter.value()->role() == Role::constant ? parameter.value()->tensor() : nullptr;
    parameter =
        tensor && !tensor->sparse() ? at.constant(reshaped(*tensor, Shape::scalar())) : parameter.reshape({});
  }
  return inputs;
}

/// Newer operators divide in the scale's dtype unless they are told otherwise.
Outcome quantize_in_float(const Site& at, const Quantize& layer) {
  Quantize precise = layer;
  precise.compute_dtype = DataType::float32;
  return !layer.compute_dtype && bit_width(at.input(1).dtype()) == 16 ? at.offer(precise) : no_match;
}

/// Leaves out what has no effect.
Outcome quantize_plainly(const Site& at, const Quantize& layer) {
  Quantize plain = layer;
  const DataType to = at.output().dtype();
  if (is_single(at.input(1))) std::tie(plain.axis, plain.block_size) = std::pair{1, std::nullopt};
  if (at.input(2) || to == DataType::uint8) plain.to.reset();
  if (is_integer(to)) plain.saturate = true;
  if (layer.compute_dtype == at.input(1).dtype()) plain.compute_dtype.reset();
  const std::vector inputs = with_plain_parameters(at);
  if (!plain.to || !is_whole_bytes(to)) return at.replace_by(plain, inputs);
  plain.to.reset();
  const Operand zero{at.r, at.r.scalar(0, to)};
  const Operand& scale = inputs[1];
  return at.replace_by(
      plain,
      {at.input(0), scale, scale.rank() == 0 ? zero : scale.integers(scale.dims()).through(Fill{}, {zero})});
}

Outcome quantize_by_arithmetic(const Site& at, const Quantize& layer) {
  const auto& [axis, block_size, given_to, saturate, compute_dtype] = layer;
  const DataType to = at.output().dtype();
  if (!is_whole_bytes(to)) return no_match;
  const Operand x = at.input(0).cast(DataType::float32);
  const Operand steps = (x / lined_up(at.input(1), x, axis, block_size)).apply(UnaryOp::round);
  const double levels = std::ldexp(1, bit_width(to));
  const double lowest = is_signed_integer(to) ? -levels / 2 : 0;
  return steps.plus_any(lined_up(at.input(2), x, axis, block_size))
      .through(Clip{}, {x.number(lowest), x.number(lowest + levels - 1)})
      .cast(to);
}

Outcome dequantize_plainly(const Site& at, const Dequantize& layer) {
  Dequantize plain = layer;
  if (is_single(at.input(1))) std::tie(plain.axis, plain.block_size) = std::pair{1, std::nullopt};
  const std::vector inputs = with_plain_parameters(at);
  if (at.input(1).dtype() == DataType::float32 && !layer.to) return at.replace_by(plain, inputs);
  plain.to.reset();
  return at.input(0).through(plain, {inputs[1].cast(DataType::float32), inputs[2]}).cast(at.output().dtype());
}

Outcome dequantize_by_arithmetic(const Site& at, const Dequantize& layer) {
  const auto& [axis, block_size, to] = layer;
  if (!is_whole_bytes(at.input(0).dtype())) return no_match;
  const Operand x = at.input(0).cast(DataType::float32);
  const Operand centered = at.input(2) ? x - lined_up(at.input(2), x, axis, block_size) : x;
  return (centered * lined_up(at.input(1), x, axis, block_size)).cast(at.output().dtype());
}

Operand dequantized(const Site& at, std::size_t slot, const Quantization& quantization) {
  const Operand x = at.input(slot);
  const Operand scale{at.r, quantization.scale};
  const Operand zero_point{at.r, quantization.zero_point};
  if (!scale) throw Decline("'{}' has a zero point, but no scale", x.value()->name());
  const bool fits = !zero_point || zero_point.value()->shape() == scale.value()->shape();
  if (fits && (quantization.axis || is_single(scale)))
    return x.through(Dequantize{quantization.axis.value_or(1)}, {scale, zero_point});
  const auto broadcast = [&](const Operand& parameter) {
    const Operand real = parameter.cast(scale.dtype());
    return quantization.axis && parameter.rank() == 1
               ? real.with_ones_after(x.rank() - *quantization.axis - 1)
               : real;
  };
  return (zero_point ? x.cast(scale.dtype()) - broadcast(zero_point) : x.cast(scale.dtype())) *
         broadcast(scale);
}

/// `Dequantize`, the plain layer, and `Quantize`.
Outcome decompose_quantized(const Site& at) {
  const auto plain = detail::unwrap_quantized(at.layer.descriptor());
  if (!plain || plain->result == QuantizedResult::accumulator) return no_match;
  std::vector<Operand> operands;
  for (std::size_t slot = 0; slot < *at.layer.descriptor().traits().quantized_operands; ++slot) {
    const auto quantization = quantization_of(at.layer, slot);
    operands.push_back(quantization ? dequantized(at, slot, *quantization) : at.input(slot));
  }
  const Descriptor& operation = plain->operation;
  const auto* product = operation.as<MatMul>();
  const bool may_have_bias =
      product || operation.as<Gemm>() || operation.as<Convolution>() || operation.as<TransposedConvolution>();
  if (may_have_bias && operands.size() > 2 && operands[2] && operands[2].dtype() == DataType::int32) {
    // It is added to the sums, and so has both their scales.
    Operand bias = operands[2].cast(operands[0].dtype());
    for (const std::size_t slot : {0U, 1U}) {
      const auto quantization = quantization_of(at.layer, slot);
      if (slot == 0 && quantization && quantization->axis)
        return at.r.decline("its bias has a scale for each row");
      if (quantization) bias = bias * Operand{at.r, quantization->scale};
    }
    operands[2] = bias.times(product ? product->alpha : 1);
  }
  std::vector<Operand> results = at.add(operation, operands);
  if (const auto result = quantization_of_result(at.layer))
    results[0] = results[0].through(Quantize{.to = at.output().dtype()},
                                    {{at.r, result->scale}, {at.r, result->zero_point}});
  return values_of(results);
}

}  // namespace

std::span<const Rule> quantization_rules() {
  static constexpr std::array all{
      rule<quantize_in_float>(),        rule<quantize_plainly>(),
      rule<quantize_by_arithmetic>(),   rule<dequantize_plainly>(),
      rule<dequantize_by_arithmetic>(), Rule{"", decompose_quantized, Form::given_up}};
  return all;
}

}  // namespace strata::decomposition
