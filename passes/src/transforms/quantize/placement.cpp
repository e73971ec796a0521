// Products with weights are quantized. From them, codes spread forwards through each layer that has a form
// on codes, and then backwards to the inputs, so that no floats are left in between. They stop at masks,
// and at values that no grid of 8 bits holds.

#include "transforms/quantize/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "strata/layers/layers.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/data_movement.hpp"
#include "transforms/support/keeping.hpp"

namespace strata::quantizing {
namespace {

/// A constant of this size stands for infinity, as BERT's -10000 does.
constexpr double least_mask = 1e4;
/// No activation is this large, unless a mask was added to it.
constexpr double largest_activation = 1e8;

template <class Op>
bool is_among(Op op, std::initializer_list<Op> ops) {
  return std::ranges::count(ops, op) > 0;
}

bool moves_codes(const Layer& layer) {
  if (layer.as<Pad>()) return !layer.input(2) || only_number(layer.input(2)) == 0;
  return layer.as<Concat>() ||
         (rewriting::moved_slots(layer) == rewriting::Slots{0} && !rewriting::adds_zeros(layer));
}

/// Whether integer kernels need the result on the grid of the data: they only move, pick or average codes.
bool keeps_grid(const Layer& layer) {
  if (const auto* pooling = layer.as<Pooling>()) return pooling->op == PoolOp::max || !pooling->global;
  if (const auto* reduce = layer.as<Reduce>()) return is_among(reduce->op, {ReduceOp::min, ReduceOp::max});
  return moves_codes(layer) || layer.as<Resize>() || applies(layer, {BinaryOp::min, BinaryOp::max});
}

bool is_clamp(const Layer& layer) { return layer.as<Clip>() || applies(layer, {UnaryOp::relu}); }

bool is_plain_softmax(const Layer& layer) {
  return layer.as<Softmax>() && layer.as<Softmax>()->form == SoftmaxForm::soft;
}

Values data_of(const Layer& layer) {
  Values data;
  for (const std::size_t slot : data_slots(layer)) data.push_back(layer.input(slot));
  return data;
}

Values results_of(const Layer& layer) {
  Values results;
  std::ranges::copy_if(layer.outputs(), std::back_inserter(results), std::identity{});
  return results;
}

bool is_constant(const Value* value) { return value->role() == Role::constant; }

}  // namespace

Grid Grid::covering(double low, double high) {
  low = std::min(low, 0.0);
  high = std::max(high, 0.0);
  // A value that was always zero tells nothing of its size.
  if (high - low < 0x1p-60) return {0x1p-8F, 128};
  // Zero has to fall on a code, and neither end may be cut off for that.
  const double zero =
      std::clamp(std::round(-low / (high - low) * 255), low < 0 ? 1.0 : 0.0, high > 0 ? 254.0 : 255.0);
  const double scale = std::max(low < 0 ? -low / zero : 0, high > 0 ? high / (255 - zero) : 0);
  return {static_cast<float>(scale), static_cast<int>(zero)};
}

std::vector<std::size_t> data_slots(const Layer& layer) {
  using enum UnaryOp;
  using enum BinaryOp;
  if (is_product(layer)) return layer.input(3) ? rewriting::Slots{} : rewriting::Slots{0, 1};
  if (applies(layer, {add, sub, mul, min, max, prelu})) return {0, 1};
  if (layer.as<Concat>()) return rewriting::given_slots(layer);
  const auto* pooling = layer.as<Pooling>();
  const auto* reduce = layer.as<Reduce>();
  const bool takes_one =
      moves_codes(layer) || is_clamp(layer) || is_plain_softmax(layer) || layer.as<Resize>() ||
      layer.as<BatchNorm>() || layer.as<LayerNorm>() || layer.as<GroupNorm>() ||
      (pooling && pooling->op != PoolOp::lp) ||
      (reduce && is_among(reduce->op, {ReduceOp::mean, ReduceOp::sum, ReduceOp::min, ReduceOp::max})) ||
      applies(layer,
              {abs, elu, gelu, gelu_tanh, hard_sigmoid, hard_swish, leaky_relu, mish, sigmoid, swish, tanh});
  return takes_one && (layer.as<Split>() || results_of(layer).size() == 1) ? rewriting::Slots{0}
                                                                           : rewriting::Slots{};
}

Placement::Placement(const Graph& graph, const Ranges& ranges, const Strings& keep, const Target& target)
    : graph_(graph),
      is_quantized_(graph.layers().size()),
      is_output_(graph.values().size()),
      is_masked_(graph.values().size()),
      stays_float_(graph.values().size()),
      is_inner_(graph.values().size()),
      spans_(graph.values().size()) {
  for (const Value* output : graph.outputs()) is_output_[output->index()] = true;
  find_ranges(ranges);
  find_masks();
  find_floats(ranges, target);
  const std::span layers = graph.layers();
  std::vector<bool> leads_to_product(layers.size());
  for (std::size_t index = layers.size(); index-- > 0;) {
    if (!leads_to_product[index] && !is_product(*layers[index])) continue;
    for (const Value* input : layers[index]->inputs()) {
      if (input && input->producer()) leads_to_product[input->producer()->index()] = true;
    }
  }
  for (const Layer* layer : layers) {
    is_quantized_[layer->index()] =
        !is_kept(*layer, keep) &&
        (has_weights(*layer, ranges) ||
         (can_quantize(*layer) && follows_codes(*layer, leads_to_product[layer->index()])));
  }
  for (std::size_t index = layers.size(); index-- > 0;) {
    const Layer& layer = *layers[index];
    const auto is_read_as_codes = [&](const Value* result) {
      return !is_output_[result->index()] &&
             std::ranges::all_of(result->consumers(), [&](const Layer* reader) {
               return is_quantized(*reader) && std::ranges::count(data_of(*reader), result) > 0;
             });
    };
    if (!is_product(layer) && !is_kept(layer, keep) && can_quantize(layer) &&
        std::ranges::all_of(results_of(layer), is_read_as_codes))
      is_quantized_[index] = true;
  }
  find_inner_values();
  share_grids();
}

bool Placement::is_quantized(const Layer& layer) const {
  return layer.index() < is_quantized_.size() && graph_.layers()[layer.index()] == &layer &&
         is_quantized_[layer.index()];
}

bool Placement::has_codes(const Value& value) const {
  return value.producer() && is_quantized(*value.producer()) && !stays_float_[value.index()];
}

Grid Placement::grid(const Value& value) const {
  const Span span = *spans_[value.index()];
  return Grid::covering(span.low, span.high);
}

void Placement::find_ranges(const Ranges& ranges) {
  for (const Value* value : graph_.values()) {
    const MeasuredRange* range = is_constant(value) ? nullptr : ranges.find(*value);
    if (!range) continue;
    is_masked_[value->index()] = !range->is_finite || std::max(-range->min, range->max) > largest_activation;
    // The rare large numbers are what a result is about.
    const bool needs_all = is_output_[value->index()] || reaches_softmax(*value);
    spans_[value->index()] = needs_all ? Span{range->min, range->max} : Span{range->low, range->high};
  }
  for (const Layer* layer : graph_.layers()) {
    for (const Value* input : is_product(*layer) ? Values{} : data_of(*layer)) {
      const Tensor* tensor = layer->as<Gather>() ? nullptr : readable_numbers(input);
      if (tensor && tensor->count() > 0 && !extremes(*tensor).has_nan)
        spans_[input->index()] = Span{extremes(*tensor).least, extremes(*tensor).greatest};
    }
    // Integer kernels of these functions have a fixed grid, of which small results would use too few codes.
    const bool is_share = is_plain_softmax(*layer) || applies(*layer, {UnaryOp::sigmoid});
    if (!is_share && !applies(*layer, {UnaryOp::tanh})) continue;
    const std::size_t result = layer->output()->index();
    const MeasuredRange* range = ranges.find(*layer->output());
    stays_float_[result] = range && std::max(-range->min, range->max) < 1.0 / 16;
    if (!stays_float_[result]) spans_[result] = is_share ? Span{0, 255.0 / 256} : Span{-1, 127.0 / 128};
  }
  // With other sizes, simplifying names other values between moves.
  const auto pass_on = [&](const Layer* layer) {
    if (!moves_codes(*layer) || layer->as<Concat>() || !layer->output() || is_constant(layer->input(0)))
      return;
    std::optional<Span>& before = spans_[layer->input(0)->index()];
    std::optional<Span>& after = spans_[layer->output()->index()];
    const bool keeps_all = layer->input(0)->shape().count() == layer->output()->shape().count();
    if (!before && keeps_all) before = after;
    if (!after) after = before;
  };
  std::for_each(graph_.layers().rbegin(), graph_.layers().rend(), pass_on);
  std::ranges::for_each(graph_.layers(), pass_on);
}

/// A mask is known by its constant too, since the samples may have masked nothing.
void Placement::find_masks() {
  const auto is_mask = [&](const Value* value) {
    const Tensor* tensor = value && is_floating(value->dtype()) ? readable_numbers(value) : nullptr;
    if (!tensor) return value && is_masked_[value->index()];
    return std::max(-extremes(*tensor).least, extremes(*tensor).greatest) >= least_mask;
  };
  for (const Layer* layer : graph_.layers()) {
    using enum BinaryOp;
    const bool combines = applies(*layer, {add, sub, mul}) || layer->as<Variadic>() || layer->as<Cast>();
    const rewriting::Slots slots = combines ? rewriting::given_slots(*layer) : rewriting::moved_slots(*layer);
    // A table of embeddings is not read for this.
    if (layer->as<Gather>() && is_constant(layer->input(0)) && !reaches_softmax(*layer->output())) continue;
    if (std::ranges::none_of(slots, [&](std::size_t slot) { return is_mask(layer->input(slot)); })) continue;
    for (const Value* result : results_of(*layer)) is_masked_[result->index()] = true;
  }
}

/// A divisor must not be rounded to zero. And in a transformer's residual stream, a few numbers are often
/// hundreds of times the rest, which 8 bits would wipe out. It stays in floats up to its norm, if the target
/// can do that.
void Placement::find_floats(const Ranges& ranges, const Target& target) {
  const auto runs_on_floats = [&](const Layer& norm) { return target.supports(norm).supported; };
  for (const Value* value : graph_.values()) {
    if (!value->producer() || !spans_[value->index()]) continue;
    const MeasuredRange* range = ranges.find(*value);
    const bool has_outliers = range && range->typical > 0 && 2 * grid(*value).scale > range->typical;
    if (reaches_pole(*value) || (has_outliers && reaches_norm(*value, runs_on_floats)))
      stays_float_[value->index()] = true;
  }
}

bool Placement::can_quantize(const Layer& layer) const {
  const auto has_grid = [&](const Value* value) {
    const std::optional<Span>& span = spans_[value->index()];
    return value->dtype() == DataType::float32 && !is_masked_[value->index()] &&
           !stays_float_[value->index()] && span && std::isfinite(span->high - span->low);
  };
  const Values data = data_of(layer);
  return !data.empty() && depends_on_data(layer) && std::ranges::all_of(data, has_grid) &&
         std::ranges::all_of(results_of(layer), has_grid);
}

/// Whether it is a product with weights, which can be quantized.
bool Placement::has_weights(const Layer& layer, const Ranges& ranges) const {
  if (!is_product(layer) || data_slots(layer).empty()) return false;
  const std::vector<Weight> weights = true_weights_of(layer);
  if (weights.size() != 1) return false;
  if (weights[0].dtype != DataType::float32)
    throw Fault(Code::dtype_mismatch,
                "{} computes in {}, but static quantization starts from float32; convert the model first",
                layer.location(), weights[0].dtype);
  return std::ranges::all_of(
      std::array{layer.input(1 - weights[0].slot), layer.output()}, [&](const Value* value) {
        if (is_masked_[value->index()] || is_constant(value)) return false;
        if (spans_[value->index()]) return true;
        throw Fault(Code::bad_value,
                    "{} has no range for '{}', which {} needs; calibrate with the options that quantize has",
                    ranges.name, value->name(), layer.location());
      });
}

/// Whether a layer that reads codes is to compute on them.
bool Placement::follows_codes(const Layer& layer, bool leads_to_product) const {
  const Values data = data_of(layer);
  const auto is_coded = [&](const Value* value) { return has_codes(*value); };
  if (std::ranges::none_of(data, is_coded)) return false;
  if (std::ranges::any_of(data, [&](const Value* value) {
        return value->producer() && bias_after(*value->producer()) == &layer;
      }))
    return true;
  const bool adds_floats = layer.as<Binary>() && !std::ranges::all_of(data, is_coded);
  // That may be a mask, whatever the samples showed.
  if (adds_floats && reaches_softmax(*layer.output())) return false;
  if (leads_to_product) return true;
  // After the last product come boxes in pixels beside scores up to 1, which no one grid holds.
  constexpr double most_coarsening = 16;
  const auto width = [&](const Value* value) { return static_cast<double>(grid(*value).scale); };
  return !adds_floats && (data.size() == 1 || std::ranges::all_of(data, [&](const Value* value) {
                            return !layer.as<Concat>() ||
                                   most_coarsening * width(value) >= width(layer.output());
                          }));
}

const Layer* Placement::only_reader(const Value& value) const {
  return value.consumers().size() == 1 && !is_output_[value.index()] ? value.consumers()[0] : nullptr;
}

const Layer* Placement::bias_after(const Layer& product) const {
  const Layer* sum =
      is_matrix_product(product) && !product.input(2) ? only_reader(*product.output()) : nullptr;
  if (!sum || !applies(*sum, {BinaryOp::add}) || product.input(1)->depends_on_data() ||
      product.input(1)->shape().rank() < 2)
    return nullptr;
  const Value* bias = sum->input(sum->input(0) == product.output() ? 1 : 0);
  const Shape& result = product.output()->shape();
  const bool is_list =
      readable_numbers(bias) && result.rank() > 0 && bias->shape() == Shape{result.dims().back()};
  return is_list ? sum : nullptr;
}

void Placement::find_inner_values() {
  for (const Layer* layer : graph_.layers()) {
    const Layer* reader = is_quantized(*layer) && layer->output() ? only_reader(*layer->output()) : nullptr;
    if (!reader || !is_quantized(*reader)) continue;
    const bool takes_clamp = is_product(*layer) || layer->as<BatchNorm>() ||
                             applies(*layer, {BinaryOp::add, BinaryOp::sub, BinaryOp::mul});
    is_inner_[layer->output()->index()] =
        reader == bias_after(*layer) ||
        (takes_clamp && is_clamp(*reader) && reader->input(0) == layer->output());
  }
}

/// Values that must have one grid get one that covers them all.
void Placement::share_grids() {
  std::vector<std::size_t> leaders(spans_.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t index) {
    while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
    return index;
  };
  // What a move gives lies within what it was given, so only the values that no move makes count.
  std::vector<bool> is_moved(spans_.size());
  for (const Layer* layer : graph_.layers()) {
    if (!is_quantized(*layer) || !keeps_grid(*layer)) continue;
    Values members = results_of(*layer);
    const bool averages = layer->as<Pooling>() && layer->as<Pooling>()->op != PoolOp::max;
    for (const Value* result : members) is_moved[result->index()] = averages || moves_codes(*layer);
    std::ranges::copy(data_of(*layer), std::back_inserter(members));
    for (const Value* member : members) leaders[leader_of(member->index())] = leader_of(members[0]->index());
  }
  std::vector<Span> shared(spans_.size());
  for (std::size_t index = 0; index < spans_.size(); ++index) {
    if (!spans_[index] || (is_moved[index] && !is_output_[index])) continue;
    Span& all = shared[leader_of(index)];
    all = {std::min(all.low, spans_[index]->low), std::max(all.high, spans_[index]->high)};
  }
  for (std::size_t index = 0; index < spans_.size(); ++index) spans_[index] = shared[leader_of(index)];
}

}  // namespace strata::quantizing
