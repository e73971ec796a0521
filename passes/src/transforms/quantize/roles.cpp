#include "transforms/quantize/roles.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/floats.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/layers/einsum.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/data_movement.hpp"

namespace strata::quantizing {
namespace {

/// A sum of fewer terms is more often a formula, such as a change of colours or an angle, than a layer.
constexpr std::int64_t least_learned_depth = 16;

using LayerTest = std::function<bool(const Layer& reader, const Value& read)>;

/// Whether a reader is wanted, behind any layers that may be passed. It looks at a bounded number.
bool reaches(const Value& start, bool (*may_pass)(const Layer&), const LayerTest& is_wanted) {
  constexpr std::size_t most_values = 32;
  Values open{&start};
  for (std::size_t next = 0; next < open.size(); ++next) {
    for (const Layer* reader :
         open[next]->consumers().first(std::min(open[next]->consumers().size(), most_values))) {
      if (is_wanted(*reader, *open[next])) return true;
      if (open.size() < most_values && reader->output() && may_pass(*reader))
        open.push_back(reader->output());
    }
  }
  return false;
}

bool only_moves(const Layer& layer) { return !rewriting::moved_slots(layer).empty() || layer.as<Cast>(); }

bool moves_or_adds(const Layer& layer) {
  return only_moves(layer) || applies(layer, {BinaryOp::add, BinaryOp::sub});
}

bool is_arithmetic(const Layer& layer) {
  return only_moves(layer) || layer.as<Binary>() || layer.as<Variadic>() || layer.as<Clip>();
}

/// As between a Fourier basis and the logarithm of a mel spectrum.
bool makes_spectrum(const Layer& layer) {
  return is_arithmetic(layer) || applies(layer, {UnaryOp::abs, UnaryOp::sqrt}) || layer.as<Reduce>() ||
         is_matrix_product(layer);
}

/// Whether a small error in what the layer reads may change its result altogether.
bool needs_all_digits(const Layer& reader, const Value& /*read*/) {
  using enum UnaryOp;
  const bool leaves_floats =
      (reader.as<Cast>() || reader.as<Binary>()) && !is_floating(reader.output()->dtype());
  return leaves_floats || applies(reader, {sin, cos, tan, floor, ceil, round});
}

bool is_softmax_of(const Layer& reader, const Value& read) {
  return reader.as<Softmax>() || (reader.as<Attention>() && reader.input("mask") == &read);
}

/// The sines and cosines of positions: those of the first are 0 or all equal, and rows multiply other rows.
bool is_rotary_table(const Layer& gather, const Weight& table) {
  const auto rotates = [&](const Layer& reader, const Value& rows) {
    if (reader.as<RotaryEmbedding>()) return true;
    if (!applies(reader, {BinaryOp::mul})) return false;
    const Value* other = reader.input(reader.input(0) == &rows ? 1 : 0);
    return other != &rows && other->producer() && other->shape().rank() > 0 &&
           other->shape().dims().back() != 1;
  };
  if (!reaches(*gather.output(), only_moves, rotates)) return false;
  const Tensor first_row = flat_slice(table.tensor, 0, table.size(1));
  const double cosine = extremes(first_row).greatest;
  return all_numbers(first_row, [&](double number) { return number == 0 || number == cosine; });
}

/// Such as a triangle that makes running sums, or a permutation. Any other stored weight shows at its start
/// that it is none; a lazy one would have to be computed.
bool only_picks_or_sums(const Tensor& tensor) {
  return !kernels::is_computed(tensor) &&
         all_numbers(tensor, [](double number) { return number == 0 || std::abs(number) == 1; }) &&
         !all_numbers(tensor, [](double number) { return number == 0; });
}

void check_role(const Layer& layer, const Weight& weight) {
  if (!layer.output()) return;
  const Value& result = *layer.output();
  const bool is_table = layer.as<Gather>() != nullptr;
  if (is_table && reaches(result, is_arithmetic, is_softmax_of))
    throw Decline("'{}' is a mask or a bias of scores", weight.name);
  if (is_table && is_rotary_table(layer, weight)) throw Decline("'{}' holds rotations", weight.name);
  const bool is_formula = is_matrix_product(layer) && weight.size(weight.depth_axis) < least_learned_depth;
  if ((is_table || is_formula) && reaches(result, is_arithmetic, needs_all_digits))
    throw Decline("'{}' makes angles, positions or indices, which need all its digits", weight.name);
  const auto magnifies = [](const Layer& reader, const Value&) {
    return applies(reader, {UnaryOp::log, UnaryOp::atan});
  };
  if (is_product(layer) && reaches(result, makes_spectrum, magnifies))
    throw Decline("a logarithm or a phase would magnify the error of '{}'", weight.name);
  if (is_matrix_product(layer) && only_picks_or_sums(weight.tensor))
    throw Decline("'{}' only picks or sums elements", weight.name);
}

struct Axes {
  std::size_t depth;
  std::size_t channels;
};

/// The longest axis that is summed over, and the longest that is not.
std::optional<Axes> einsum_axes(const Layer& einsum, std::size_t slot) {
  const auto labels = einsum_labels(einsum);
  if (!labels || labels->operands.size() != 2) return std::nullopt;
  const auto size = [&](std::size_t axis) {
    return einsum.input(slot)->shape()[axis].constant().value_or(0);
  };
  std::optional<std::size_t> depth;
  std::optional<std::size_t> channels;
  for (std::size_t axis = 0; axis < labels->operands[slot].size(); ++axis) {
    auto& longest = std::ranges::count(labels->output, labels->operands[slot][axis]) > 0 ? channels : depth;
    if (!longest || size(axis) >= size(*longest)) longest = axis;
  }
  return depth && channels ? std::optional{Axes{*depth, *channels}} : std::nullopt;
}

/// Nothing if the slot takes no weight of this rank.
std::optional<Axes> axes_of(const Layer& layer, std::size_t slot, std::size_t rank) {
  if (rank < 2) return std::nullopt;
  const auto of_matrix = [&](bool sums_last) {
    return sums_last ? Axes{rank - 1, rank - 2} : Axes{rank - 2, rank - 1};
  };
  const auto of_operand = [&](const auto& product) {
    return of_matrix(slot == 0 ? !product.transpose_a : product.transpose_b);
  };
  if (const auto* product = layer.as<MatMul>(); product && slot < 2)
    return product->transpose_batch_a || product->transpose_batch_b ? std::nullopt
                                                                    : std::optional{of_operand(*product)};
  if (const auto* product = layer.as<Gemm>(); product && slot < 2) return of_operand(*product);
  if (layer.as<Einsum>()) return einsum_axes(layer, slot);
  if (const auto* convolution = layer.as<Convolution>(); convolution && slot == 1)
    return Axes{convolution->weight_layout == Layout::channels_last ? rank - 1 : 1, 0};
  if (layer.as<TransposedConvolution>() && slot == 1) return Axes{0, 1};
  if (const auto* recurrent = layer.as<Recurrent>(); recurrent && (slot == 1 || slot == 2))
    return of_matrix(!recurrent->transposed_weights);
  if (const auto* gather = layer.as<Gather>(); gather && slot == 0 && rank == 2 && gather->axis % 2 == 0)
    return of_matrix(true);
  return std::nullopt;
}

std::optional<Weight> weight_at(const Layer& layer, std::size_t slot, const Value& operand) {
  auto axes = axes_of(layer, slot, operand.shape().rank());
  if (!axes || !kernels::fits_float(operand.dtype())) return std::nullopt;
  const Value* stored = &operand;
  const Layer* transpose = made_by<Transpose>(stored);
  const bool is_transposed =
      transpose && is_matrix_product(layer) && normalized_axes(*transpose) == Ints{1, 0};
  if (is_transposed) {
    stored = transpose->input(0);
    std::swap(axes->depth, axes->channels);
  }
  if (const Layer* cast = made_by<Cast>(stored)) stored = cast->input(0);
  const Tensor* tensor = stored->role() == Role::constant ? stored->tensor() : nullptr;
  if (!tensor || tensor->sparse() || tensor->count() == 0 || !kernels::fits_float(tensor->dtype()))
    return std::nullopt;
  if (!tensor->has_data())
    throw Fault(Code::missing_weights, "the data of the weight '{}' is absent, so it cannot be quantized",
                stored->name());
  return Weight{
      slot,          std::string{stored->name()}, *tensor, operand.dtype(), is_transposed, axes->depth,
      axes->channels};
}

}  // namespace

bool applies(const Layer& layer, std::initializer_list<UnaryOp> ops) {
  return layer.as<Unary>() && std::ranges::count(ops, layer.as<Unary>()->op) > 0;
}

bool applies(const Layer& layer, std::initializer_list<BinaryOp> ops) {
  return layer.as<Binary>() && std::ranges::count(ops, layer.as<Binary>()->op) > 0;
}

bool is_convolution(const Layer& layer) {
  return layer.as<Convolution>() || layer.as<TransposedConvolution>();
}
bool is_matrix_product(const Layer& layer) { return layer.as<MatMul>() || layer.as<Gemm>(); }

std::vector<Weight> weights_of(const Layer& layer, std::span<const Value* const> inputs) {
  std::vector<Weight> weights;
  for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
    const Value* input = inputs[slot];
    if (!input) continue;
    if (input->role() == Role::input && layer.input(slot)->tensor() &&
        axes_of(layer, slot, input->shape().rank()))
      throw Decline("'{}' is an input with a default; freeze it first", input->name());
    if (auto weight = weight_at(layer, slot, *input))
      check_role(layer, weights.emplace_back(*std::move(weight)));
  }
  return weights;
}

std::vector<Weight> true_weights_of(const Layer& layer) {
  try {
    return weights_of(layer, layer.inputs());
  } catch (const Decline&) {
    return {};
  }
}

bool reaches_softmax(const Value& value) { return reaches(value, moves_or_adds, is_softmax_of); }

bool reaches_pole(const Value& value) {
  const auto keeps_zero = [](const Layer& layer) {
    const auto* reduce = layer.as<Reduce>();
    return moves_or_adds(layer) || layer.as<Clip>() || applies(layer, {BinaryOp::max}) ||
           applies(layer, {UnaryOp::sqrt}) ||
           (reduce && (reduce->op == ReduceOp::sum || reduce->op == ReduceOp::mean));
  };
  return reaches(value, keeps_zero, [](const Layer& reader, const Value& read) {
    return applies(reader, {UnaryOp::log, UnaryOp::reciprocal}) ||
           (applies(reader, {BinaryOp::div}) && reader.input(1) == &read);
  });
}

bool reaches_norm(const Value& value, const std::function<bool(const Layer&)>& is_wanted) {
  return reaches(value, moves_or_adds, [&](const Layer& reader, const Value&) {
    return reader.as<LayerNorm>() && is_wanted(reader);
  });
}

}  // namespace strata::quantizing
