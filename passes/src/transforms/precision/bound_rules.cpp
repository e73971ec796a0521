#include "transforms/precision/bound_rules.hpp"

#include <algorithm>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/rewriter.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/data_movement.hpp"

namespace strata::precision {
namespace {

/// The product of the dims, if it is a number.
std::optional<double> number_in(std::span<const Dim> dims) {
  const auto count = product(dims).constant();
  return count ? std::optional{static_cast<double>(*count)} : std::nullopt;
}

/// How many elements lie along the axes that the layer works on.
std::optional<double> reduced_count(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  if (!axes) return std::nullopt;
  Dims dims;
  for (const std::int64_t axis : *axes)
    dims.push_back(layer.input(0)->shape()[static_cast<std::size_t>(axis)]);
  return number_in(dims);
}

Bound sum_of_many(const Bound& term, std::optional<double> count) {
  if (count) {
    const double typical = term.typical * (term.low >= 0 ? *count : std::sqrt(*count));
    return term.mapped(std::min(term.low, 0.0) * *count, std::max(term.high, 0.0) * *count, typical);
  }
  Bound sum = Bound::large(term.typical);
  if (term.low >= 0) sum.low = 0;
  return sum;
}

Bound reduced_bound(ReduceOp op, const Bound& x, std::optional<double> count) {
  switch (op) {
    case ReduceOp::sum: return sum_of_many(x, count);
    case ReduceOp::l1: return sum_of_many(bound_of(Unary{UnaryOp::abs}, x), count);
    case ReduceOp::sum_square: return sum_of_many(power_of(x, 2), count);
    case ReduceOp::l2: return power_of(sum_of_many(power_of(x, 2), count), 0.5);
    case ReduceOp::log_sum: return bound_of(Unary{UnaryOp::log}, x);
    case ReduceOp::log_sum_exp: return sum_of(x.rearranged(), Bound::between(0, 44, 1));
    case ReduceOp::prod: return x.is_proven && x.magnitude() <= 1 ? Bound::between(-1, 1, 1) : Bound::large();
    default: return x.rearranged();
  }
}

/// A near limit on each side makes a tight bound, whatever went in.
Bound clipped_bound(const Layer& layer, KnownBounds& known) {
  Bound result = known.of(layer.input(0));
  std::array<bool, 2> is_limited{};
  for (const std::size_t slot : {1U, 2U}) {
    const Value* limit = layer.input(slot);
    if (!limit) continue;
    const Bound& end = known.of(limit);
    if (!known.entry(*limit).is_finite) continue;
    result = bound_of(slot == 1 ? BinaryOp::max : BinaryOp::min, result, end);
    is_limited.at(slot - 1) = end.is_proven && end.magnitude() <= 0x1p10;
  }
  return is_limited[0] && is_limited[1] ? Bound::between(result.low, result.high, result.typical) : result;
}

/// Whether it is added to scores on their way to a softmax.
bool reaches_softmax(const Value& value, int depth = 3) {
  constexpr std::size_t most_readers = 4;
  return depth > 0 && value.consumers().size() <= most_readers &&
         std::ranges::any_of(value.consumers(), [&](const Layer* reader) {
           const bool passes = match::binary_op_of(*reader) || reader->as<Cast>() || reader->as<Reshape>();
           return reader->as<Softmax>() || (passes && reaches_softmax(*reader->output(), depth - 1));
         });
}

/// Whether one term is a large offset, such as a mask of -10000, beside which the other would lose its
/// digits.
bool swamps(const Bound& offset, const Bound& other) {
  return offset.products == 0 && offset.typical > 0x1p9 * std::max(other.typical, 1.0) && !other.is_fixed();
}

/// The form of a bias or a gain.
bool is_vector(const Value& value) {
  return std::ranges::count_if(value.shape().dims(), [](const Dim& size) { return size != 1; }) == 1;
}

Bound arithmetic_bound(const Layer& layer, BinaryOp op, KnownBounds& known) {
  const bool adds = op == BinaryOp::add || op == BinaryOp::sub;
  for (const Value* operand : layer.inputs()) {
    if ((adds || op == BinaryOp::mul || op == BinaryOp::prelu) && is_vector(*operand))
      known.check_weights(layer, operand, adds);
  }
  const Bound a = known.of(layer.input(0));
  const Bound b = known.of(layer.input(1));
  if (op == BinaryOp::mul && layer.input(0) == layer.input(1)) return power_of(a, 2);
  // A limit at infinity is none.
  for (const std::size_t slot : {0U, 1U}) {
    if ((op == BinaryOp::min || op == BinaryOp::max || op == BinaryOp::div) &&
        !known.entry(*layer.input(slot)).is_finite)
      return either(either(a, b), Bound{});
  }
  Bound result = bound_of(
      op, a, b, layer.as<Binary>() && layer.as<Binary>()->align_axis ? 0 : width_of(*layer.output()));
  const bool takes_mask = (a.is_input || b.is_input) && reaches_softmax(*layer.output());
  if (adds && (swamps(a, b) || swamps(b, a) || takes_mask)) {
    result.low = std::min(result.low, Bound::large().low);
    result.units = Bound::large().high;
    result.channels = nullptr;
  }
  if (op == BinaryOp::mul && width_of(*layer.input(0)) == width_of(*layer.output()) && a.row_sum < HUGE_VAL &&
      layer.input(0)->shape() == layer.output()->shape())
    result.row_sum = a.row_sum * b.magnitude();
  return result;
}

Bound variadic_bound(const Layer& layer, KnownBounds& known) {
  const VariadicOp op = layer.as<Variadic>()->op;
  const BinaryOp step = op == VariadicOp::min   ? BinaryOp::min
                        : op == VariadicOp::max ? BinaryOp::max
                                                : BinaryOp::add;
  Bound result = known.of(layer.input(0));
  for (const Value* operand : layer.inputs().subspan(1)) result = bound_of(step, result, known.of(operand));
  // A mean is as large as a sum on its way.
  return op == VariadicOp::mean ? either(result, Bound{}) : result;
}

Bound moved_bound(const Layer& layer, const rewriting::Slots& slots, KnownBounds& known) {
  const Value& first = *layer.input(slots.front());
  if (layer.as<Gather>() && first.shape().rank() > 1) known.check_weights(layer, &first, true);
  if (const auto past = cache_slot(layer, known)) return known.of(layer.input(1 - *past)).rearranged();
  const auto keeps_rows = [&](const Value& source) {
    const Shape& shape = layer.output() ? layer.output()->shape() : Shape{};
    return source.shape().rank() > 0 && shape.rank() > 0 &&
           surely_equal(source.shape().dims().back(), shape.dims().back());
  };
  if (layer.descriptor().traits().use == DataUse::view && keeps_rows(first)) return known.of(&first);
  Bound result = known.of(&first).rearranged();
  for (const std::size_t slot : slots) result = either(result, known.of(layer.input(slot)));
  if (rewriting::adds_zeros(layer)) result = either(result, Bound{});
  // Probabilities of which some are made 0.
  for (const std::size_t slot : layer.as<Where>() ? slots : rewriting::Slots{}) {
    if (known.of(layer.input(3 - slot)).magnitude() == 0 && keeps_rows(*layer.input(slot)))
      result.row_sum = known.of(layer.input(slot)).row_sum;
  }
  return result;
}

Bound softmax_bound(const Layer& layer, KnownBounds& known) {
  if (layer.as<Softmax>()->form == SoftmaxForm::log) {
    const Bound& x = known.of(layer.input(0));
    return x.mapped(x.low - x.high - 44, 0, std::max(x.typical, 1.0));
  }
  Bound result = Bound::between(0, 1, 0.125);
  const bool is_over_rows = layer.as<Softmax>()->over == SoftmaxOver::trailing_axes ||
                            normalized_axes(layer) == Ints{std::ssize(layer.input(0)->shape().dims()) - 1};
  if (is_over_rows) result.row_sum = 1;
  return result;
}

/// `count` elements, which include the last axis if `width` is not 0, are normalized together.
Bound norm_bound(const Layer& layer, std::optional<double> count, std::size_t width, KnownBounds& known) {
  const auto parameter = [&](std::string_view name) {
    const auto slot = layer.descriptor().traits().inputs.find(name);
    const Value* value = slot ? layer.input(*slot) : nullptr;
    known.check_weights(layer, value);
    return known.or_zero(value);
  };
  const Bound unit = normalized_bound(count ? std::optional{std::sqrt(*count)} : std::nullopt, width);
  return sum_of(product_of(unit, parameter("scale"), width), parameter("bias"), width);
}

Bound batch_norm_bound(const Layer& layer, KnownBounds& known) {
  for (const Value* parameter : layer.inputs().subspan(1)) known.check_weights(layer, parameter);
  const Bound gain = known.of(layer.input(1));
  const Bound bias = known.of(layer.input(2));
  const double typical = std::sqrt(gain.typical * gain.typical + bias.typical * bias.typical);
  const Bound variance = sum_of(known.of(layer.input(4)), Bound::exactly(layer.as<BatchNorm>()->epsilon));
  const Bound centered = bound_of(BinaryOp::sub, known.of(layer.input(0)), known.of(layer.input(3)));
  const Bound result = sum_of(product_of(product_of(centered, power_of(variance, -0.5)), gain), bias);
  // Its statistics say more than a loose bound does.
  const bool is_telling =
      result.is_proven && !layer.as<BatchNorm>()->training && result.magnitude() < 0x1p12 * typical;
  return is_telling ? result.mapped(result.low, result.high, typical) : Bound::assumed(typical);
}

std::optional<Bound> any_norm_bound(const Layer& layer, KnownBounds& known) {
  const std::span dims = layer.output()->shape().dims();
  const std::size_t width = width_of(*layer.output());
  if (layer.as<BatchNorm>()) return batch_norm_bound(layer, known);
  if (layer.as<LpNorm>()) return normalized_bound(1, 0);
  if (layer.as<LayerNorm>()) {
    const auto axes = normalized_axes(layer);
    return norm_bound(layer,
                      axes ? number_in(dims.subspan(static_cast<std::size_t>(axes->front()))) : std::nullopt,
                      width, known);
  }
  if (layer.as<SkipLayerNorm>() || layer.as<EmbedLayerNorm>())
    return norm_bound(layer, dims.empty() ? std::nullopt : number_in(dims.last(1)), width, known);
  if (const auto* norm = layer.as<GroupNorm>()) {
    if (dims.size() < 2) return norm_bound(layer, std::nullopt, 0, known);
    const bool is_last = norm->layout == Layout::channels_last;
    const auto count =
        number_in(norm->groups ? dims.subspan(1) : dims.subspan(is_last ? 1 : 2, dims.size() - 2));
    const auto groups = static_cast<double>(norm->groups.value_or(1));
    return either(norm_bound(layer, count ? std::optional{*count / groups} : count, 0, known), Bound{});
  }
  return std::nullopt;
}

Bound dequantized_bound(const Layer& layer, KnownBounds& known) {
  known.check_weights(layer, layer.input(1));
  const DataType dtype = layer.input(0)->dtype();
  if (!is_integer(dtype)) return Bound::assumed();
  const double codes = std::ldexp(1, bit_width(dtype));
  return product_of(
      bit_width(dtype) > 16 ? known.of(layer.input(0)) : Bound::between(-codes, codes, codes / 8),
      known.of(layer.input(1)));
}

/// Of the keys or values that an `Attention` reads. Its past is a cache if it gives a present.
Bound attended_bound(const Layer& layer, std::size_t slot, KnownBounds& known) {
  const Bound own = known.of(layer.input(slot)).rearranged();
  return layer.input(slot + 3) && !cache_slot(layer, known) ? either(own, known.of(layer.input(slot + 3)))
                                                            : own;
}

Bound recurrent_bound(const Layer& layer, std::size_t slot, KnownBounds& known) {
  for (const std::size_t weights : {1U, 2U, 3U}) known.check_weights(layer, layer.input(weights));
  const auto saturates = [](const std::string& name) { return name == "Sigmoid" || name == "Tanh"; };
  if (slot == 2 || !std::ranges::all_of(layer.as<Recurrent>()->activations, saturates))
    return Bound::assumed();
  // Only a GRU passes its state on as it is.
  const bool passes_state = layer.as<Recurrent>()->cell == Cell::gru;
  return either(Bound::between(-1, 1, 0.25), known.or_zero(passes_state ? layer.input(5) : nullptr))
      .rearranged();
}

/// For a layer whose results lie among its operands' elements, or between them, or are 0.
std::optional<Bound> selected_bound(const Layer& layer, KnownBounds& known) {
  const auto around_first = [&](double reach) {
    const Bound& x = known.of(layer.input(0));
    return reach == 1 ? either(x, Bound{}).rearranged() : product_of(x, Bound::between(-reach, reach, 1));
  };
  // A cubic kernel overshoots.
  if (const auto* resize = layer.as<Resize>())
    return either(around_first(resize->mode == Interpolation::cubic ? 4 : 1),
                  Bound::exactly(resize->extrapolation_value));
  if (const auto* sample = layer.as<GridSample>())
    return around_first(sample->mode == Interpolation::cubic ? 4 : 1);
  if (layer.as<RotaryEmbedding>())
    return product_of(around_first(2), either(known.of(layer.input(1)), known.of(layer.input(2))));
  if (layer.as<Dropout>() && is_pure(layer)) return known.of(layer.input(0));
  const bool pools = layer.as<Pooling>() && layer.as<Pooling>()->op != PoolOp::lp;
  if (pools || layer.as<TopK>() || layer.as<RoiAlign>() || layer.as<RoiPooling>() || layer.as<Unpooling>() ||
      layer.as<SplitToSequence>() || layer.as<SequenceAt>() || layer.as<SequenceErase>() ||
      layer.as<ConcatFromSequence>() || layer.as<OptionalValue>() || layer.as<Identity>() ||
      layer.as<Unfold>())
    return around_first(1);
  if (layer.as<SequenceInsert>() || layer.as<TensorScatter>())
    return either(around_first(1), known.of(layer.input(1)));
  if (!layer.as<MakeSequence>()) return std::nullopt;
  Bound all;
  for (const Value* item : layer.inputs()) all = either(all, known.of(item));
  return all;
}

/// For a layer without a rule. Its result is taken to be moderate only if nothing speaks against that.
Bound guessed_bound(const Layer& layer, KnownBounds& known) {
  const LayerTraits traits = layer.descriptor().traits();
  if (!traits.stated || traits.fields_are_weights || layer.as<Opaque>()) return Bound::large();
  if (const auto* random = layer.as<Random>()) {
    double typical = 1;
    for (const double parameter : random->parameters) typical = std::max(typical, std::abs(parameter));
    return Bound::assumed(typical);
  }
  const bool sums_freely = layer.as<Dft>() || layer.as<Stft>() || layer.as<Pooling>() ||
                           layer.as<MatrixFunction>() || layer.as<PairwiseDistance>() || layer.as<Einsum>();
  Bound result = sums_freely ? Bound::large() : Bound::assumed();
  for (const Value* input : layer.inputs()) {
    if (!input || !is_floating(input->type().innermost().dtype())) continue;
    if (input->shape().rank() == 2) known.check_weights(layer, input, true);
    if (const Bound& bound = known.of(input); bound.magnitude() > 0x1p15) {
      result = Bound::large();
      result.products = bound.products;
    }
  }
  return result;
}

}  // namespace

Bound normalized_bound(std::optional<double> radius, std::size_t width) {
  if (!radius) return Bound::assumed();
  const double typical = *radius / std::sqrt(static_cast<double>(std::max<std::size_t>(width, 1)));
  Bound result = Bound::between(-*radius, *radius, std::min(typical, 1.0));
  if (width > 0)
    result.channels = std::make_shared<const Channels>(Channels{*radius, Floats(width, 1), Floats(width)});
  return result;
}

Bound scores_bound(const Layer& layer, KnownBounds& known) {
  const auto* attention = layer.as<Attention>();
  const std::span dims = layer.input(0)->shape().dims();
  const double heads = dims.size() == 3 ? static_cast<double>(attention->heads.value_or(1)) : 1;
  const double size = (dims.empty() ? 1 : number_in(dims.last(1)).value_or(1)) / heads;
  const double scale = attention->scale.value_or(1 / std::sqrt(size));
  const Bound term = product_of(product_of(known.of(layer.input(0)), attended_bound(layer, 1, known)),
                                Bound::exactly(scale));
  const Bound scores = sum_of_many(term, size);
  return scores.is_proven ? scores : Bound::assumed(scores.typical);
}

std::optional<std::size_t> cache_slot(const Layer& layer, KnownBounds& known) {
  const auto is_given = [&](std::size_t slot) {
    return layer.input(slot) && known.of(layer.input(slot)).is_input;
  };
  if (layer.as<Attention>())
    return is_given(4) && layer.output(1) ? std::optional<std::size_t>{4} : std::nullopt;
  const bool appends = layer.as<Concat>() && layer.inputs().size() == 2 &&
                       layer.input(0)->role() == Role::input && known.entry(*layer.output()).is_output &&
                       is_given(0) && !is_given(1) && known.of(layer.input(1)).products > 0;
  return appends ? std::optional<std::size_t>{0} : std::nullopt;
}

Bound output_bound(const Layer& layer, std::size_t slot, KnownBounds& known) {
  if (const auto* unary = layer.as<Unary>()) return bound_of(*unary, known.of(layer.input(0)));
  if (const auto op = layer.as<Binary>() ? layer.as<Binary>()->op : match::binary_op_of(layer))
    return arithmetic_bound(layer, *op, known);
  if (const rewriting::Slots slots = rewriting::moved_slots(layer); !slots.empty())
    return moved_bound(layer, slots, known);
  if (layer.as<Cast>()) return known.of(layer.input(0));
  if (layer.as<Clip>()) return clipped_bound(layer, known);
  if (layer.as<Variadic>()) return variadic_bound(layer, known);
  if (layer.as<Softmax>()) return softmax_bound(layer, known);
  if (const auto* reduce = layer.as<Reduce>())
    return reduced_bound(reduce->op, known.of(layer.input(0)), reduced_count(layer));
  if (const auto* running = layer.as<Cumulative>())
    return reduced_bound(running->op, known.of(layer.input(0)), reduced_count(layer));
  if (layer.as<Dequantize>()) return dequantized_bound(layer, known);
  if (layer.as<Recurrent>()) return recurrent_bound(layer, slot, known);
  if (layer.as<Attention>())
    return slot == 3 ? scores_bound(layer, known)
                     : either(attended_bound(layer, slot == 1 ? 1 : 2, known), Bound{});
  if (layer.as<EyeLike>() || layer.as<Taper>() || layer.as<MelWeights>()) return Bound::between(0, 1, 0.5);
  if (layer.as<Range>()) return either(known.of(layer.input(0)), known.of(layer.input(1))).counted();
  if (layer.as<SkipLayerNorm>() && slot == 3)
    return sum_of(sum_of(known.of(layer.input(0)), known.of(layer.input(1))), known.or_zero(layer.input(4)));
  if (const auto norm = slot == 0 ? any_norm_bound(layer, known) : std::nullopt) return *norm;
  if (const auto selected = selected_bound(layer, known)) return *selected;
  return guessed_bound(layer, known);
}

}  // namespace strata::precision
