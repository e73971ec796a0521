#include "transforms/precision/plan.hpp"

#include <algorithm>

#include "strata/layers/layers.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/magnifying.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/rewriter.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/precision/bound_rules.hpp"
#include "transforms/precision/normalizing.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::precision {
namespace {

template <class... Kinds>
bool is_one_of(const Layer& layer) {
  return (... || (layer.as<Kinds>() != nullptr));
}

bool is_float32(const Value* value) {
  return value && value->type().innermost().dtype() == DataType::float32;
}
bool holds_floats(const Value* value) { return value && is_floating(value->type().innermost().dtype()); }

bool is_norm(const Layer& layer) {
  return is_one_of<LayerNorm, GroupNorm, LpNorm, MeanVarianceNorm, LocalResponseNorm>(layer);
}

/// Whether it is made by a `Dequantize` of activations.
bool is_dequantized(const Value* value, KnownBounds& known) {
  const Layer* maker = made_by<Dequantize>(value);
  return maker && maker->input(0)->role() != Role::constant && !known.tensor_of(maker->input(0)) &&
         (maker->input(0)->depends_on_data() || maker->input(0)->producer());
}

/// Why a layer can take no other dtype, not even a wider one; empty if it can.
std::string_view reason_in_types(const Layer& layer) {
  const auto is_container = [](const Value* value) { return value && !value->type().is_tensor(); };
  const LayerTraits traits = layer.descriptor().traits();
  if (!traits.stated || is_one_of<Opaque, CompiledGraph>(layer)) return "its operator is not known";
  if (traits.captures) return "a subgraph keeps the types of its inputs and outputs";
  if (std::ranges::any_of(layer.inputs(), is_container) || std::ranges::any_of(layer.outputs(), is_container))
    return "a sequence keeps its type";
  return layer.as<BitCast>() ? "its dtype decides its numbers" : "";
}

/// Why a layer stays in float32 whatever its bounds; empty if it need not.
std::string_view inherent_reason(const Layer& layer, KnownBounds& known) {
  if (const std::string_view reason = reason_in_types(layer); !reason.empty()) return reason;
  const LayerTraits traits = layer.descriptor().traits();
  if (layer.as<Dequantize>() ? is_dequantized(layer.output(), known)
                             : traits.quantized_operands || layer.as<DynamicQuantize>())
    return "it quantizes activations";
  if (std::ranges::any_of(layer.inputs(), [&](const Value* input) { return is_dequantized(input, known); }))
    return "it reads quantized activations";
  if (is_one_of<Cumulative, Range>(layer)) return "it counts up, which needs all digits";
  if (is_one_of<Random, Multinomial>(layer)) return "its dtype decides its numbers";
  if (is_one_of<Dft, Stft, MatrixFunction, PairwiseDistance, Loss, AffineGrid>(layer) ||
      traits.fields_are_weights)
    return "it needs all digits";
  const auto* reduce = layer.as<Reduce>();
  if (reduce && (reduce->op == ReduceOp::log_sum || reduce->op == ReduceOp::log_sum_exp))
    return "the sum inside it may be too large";
  return "";
}

/// Whether it subtracts a value's rounded form from it, as a split into a high and a low part does.
bool takes_remainder(const Layer& layer) {
  const auto is_rounded = [&](std::size_t slot) {
    const Layer* back = made_by<Cast>(layer.input(slot));
    const Layer* there = back ? made_by<Cast>(back->input(0)) : nullptr;
    return there && there->input(0) == layer.input(1 - slot);
  };
  return match::binary_op_of(layer) == BinaryOp::sub && (is_rounded(0) || is_rounded(1));
}

/// An input is taken to be like its default, if it has one.
Bound assumed_for(const Value& input) {
  const Tensor* tensor = input.tensor();
  if (!tensor || !tensor->has_data() || tensor->sparse() || !is_number(tensor->dtype()))
    return Bound::assumed();
  const kernels::Survey found = kernels::survey(*tensor);
  if (found.root_mean_square == 0) return Bound::assumed();
  return either(Bound::assumed(found.root_mean_square), Bound::between(found.least, found.greatest, 0));
}

/// What a later layer asks of a value.
struct Need {
  /// `small`: that numbers near 0 survive. `digits`: that it is not rounded. `exact`: nor is a large table
  /// that it is looked up in.
  enum class Level : std::uint8_t { none, small, digits, exact };

  Level level = Level::none;
  const Layer* by = nullptr;

  void raise(const Need& other) { *this = other.level > level ? other : *this; }
};

class Planner {
 public:
  Planner(const Graph& graph, DataType dtype, const Strings& keep, const Ranges* ranges)
      : graph_(graph),
        dtype_(dtype),
        keep_(keep),
        known_(graph, keep, ranges),
        layers_(graph.layers().size()),
        needs_(graph.values().size()) {}

  void bound_inputs() {
    for (const Value* input : graph_.inputs()) {
      if (!holds_floats(input)) continue;
      Bound bound = known_.with_measurement(*input, assumed_for(*input));
      bound.is_input = true;
      known_.set(*input, bound);
    }
  }

  void walk_forwards() {
    std::vector<std::size_t> reads(graph_.values().size());
    for (const Layer* layer : graph_.layers()) {
      visit(*layer);
      // Channels take memory, and only the next layers use them.
      for (const Value* input : layer->inputs()) {
        auto* bound = input && ++reads[input->index()] == input->consumers().size()
                          ? &known_.entry(*input).bound
                          : nullptr;
        if (bound && *bound) (*bound)->channels = nullptr;
      }
    }
  }

  void walk_backwards() {
    for (std::size_t index = layers_.size(); index-- > 0;) pass_needs_on(*graph_.layers()[index]);
  }

  Plan finish() {
    Plan plan;
    for (const Value* value : graph_.values()) plan.tensors.push_back(known_.tensor_of(value));
    for (Notes& notes : layers_) {
      for (Planner& inner : notes.subgraphs) notes.step.subgraphs.push_back(inner.finish());
      plan.steps.push_back(std::move(notes.step));
    }
    return plan;
  }

 private:
  struct Notes {
    Step step;
    std::vector<Planner> subgraphs;
    /// It sums many products, so that rounding before it averages out, and it is what 16 bits are for.
    bool is_heavy = false;
    bool normalizes = false;
  };

  Notes& notes_of(const Layer& layer) { return layers_[layer.index()]; }
  [[nodiscard]] double largest() const { return rewriting::largest_number(dtype_); }
  [[nodiscard]] double least_normal() const { return dtype_ == DataType::float16 ? 0x1p-14 : 0x1p-126; }
  /// Past it, not every whole number is a float.
  [[nodiscard]] double largest_whole() const { return dtype_ == DataType::float16 ? 0x1p11 : 0x1p8; }

  template <class... Arguments>
  void keep(const Layer& layer, std::string_view reason, const Arguments&... arguments) {
    if (std::string& own = notes_of(layer).step.reason; own.empty()) own = text(reason, arguments...);
  }

  void keep_if_large(const Layer& layer, std::string_view what, const Bound& bound) {
    if (bound.magnitude() <= largest()) return;
    if (!bound.is_proven) return keep(layer, "{} has no bound, and may well be too large", what);
    keep(layer, "{} may reach 2^{}", what, std::ilogb(bound.magnitude()) + 1);
  }

  void keep_if_small(const Layer& layer, const Value& value) {
    const double typical = known_.of(&value).typical;
    if (typical > 0 && typical < least_normal())
      keep(layer, "'{}' is about 2^{}, and would lose its digits", value.name(), std::ilogb(typical));
  }

  // Forwards.

  void visit(const Layer& layer) {
    if (layer.as<Identity>() && layer.output())
      known_.entry(*layer.output()).tensor = known_.tensor_of(layer.input(0));
    const bool has_floats = std::ranges::any_of(layer.inputs(), holds_floats) ||
                            std::ranges::any_of(layer.outputs(), holds_floats);
    if (!has_floats && layer.subgraphs().empty()) return;
    if (is_kept(layer, keep_)) keep(layer, asked_to_keep);
    if (layer.descriptor().traits().use == DataUse::shape_only && !holds_floats(layer.output())) return;
    if (const std::string_view reason = inherent_reason(layer, known_); !reason.empty())
      keep(layer, "{}", reason);
    if (!layer.subgraphs().empty()) return visit_subgraphs(layer);
    if (const auto product = product_at(layer, known_, largest())) return visit_product(layer, *product);

    if (const auto norm = normalizing_at(layer)) {
      for (const Layer* inner : norm->inside) {
        notes_of(*inner).step.reason = "it is inside a norm";
        notes_of(*inner).normalizes = true;
      }
      keep(layer, "it is inside a norm");
      notes_of(layer).normalizes = true;
      return set(*layer.output(),
                 normalized_bound(norm->radius, norm->includes_last_axis ? width_of(*layer.output()) : 0));
    }
    for (std::size_t slot = 0; slot < layer.outputs().size(); ++slot) {
      if (holds_floats(layer.output(slot))) set(*layer.output(slot), output_bound(layer, slot, known_));
    }
    Notes& notes = notes_of(layer);
    notes.normalizes = is_norm(layer) || is_one_of<SkipLayerNorm, EmbedLayerNorm>(layer);
    notes.is_heavy = layer.descriptor().traits().stated && macs(layer) != 0;
    notes.step.reads_cache = cache_slot(layer, known_).has_value();
    const auto is_unproven = [&](const Value* value) {
      return holds_floats(value) && !known_.of(value).is_proven;
    };
    notes.step.reads_input = std::ranges::any_of(layer.inputs(), [&](const Value* input) {
      return !notes.step.reads_cache && is_unproven(input) && known_.of(input).is_input;
    });
    notes.step.lacks_bound = notes.is_heavy && (is_unproven(layer.input(0)) || is_unproven(layer.output()));
    check_values(layer);
    check_insides(layer);
  }

  /// Samples count where bounds get loose: at products. Elsewhere they could miss what a mask or a size does.
  void set(const Value& value, const Bound& bound) {
    const bool is_factor = std::ranges::any_of(value.consumers(), [](const Layer* reader) {
      return is_one_of<MatMul, Gemm, Convolution, TransposedConvolution, Einsum>(*reader);
    });
    known_.set(value, is_factor && bound.row_sum == HUGE_VAL ? known_.with_measurement(value, bound) : bound);
  }

  void check_values(const Layer& layer) {
    // A small constant that is only added or compared may vanish, unless something magnifies the result.
    const auto op = match::binary_op_of(layer);
    const bool scales = op == BinaryOp::mul || op == BinaryOp::div || layer.as<Dequantize>();
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
      const Value* input = layer.input(slot);
      if (!is_float32(input) || is_setting(layer, slot) || (layer.as<Cast>() && slot > 0)) continue;
      check_value(layer, *input, scales || !known_.tensor_of(input));
    }
    for (const Value* output : layer.outputs()) {
      if (is_float32(output)) check_value(layer, *output, true);
    }
  }

  void check_value(const Layer& layer, const Value& value, bool may_not_vanish) {
    if (known_.of(&value).magnitude() > largest())
      keep_if_large(layer, text("'{}'", value.name()), known_.of(&value));
    if (known_.of(&value).units > largest_whole())
      keep(layer, "'{}' may be too large to tell one number from the next", value.name());
    if (may_not_vanish) keep_if_small(layer, value);
  }

  /// Not every engine computes a fused layer in more bits than its operands have.
  void check_insides(const Layer& layer) {
    if (is_norm(layer)) keep(layer, "a norm sums squares");
    if (layer.as<Reduce>() && layer.as<Reduce>()->op == ReduceOp::l2)
      keep_if_large(layer, "the sum inside it", power_of(known_.of(layer.output()), 2));
    if (const auto* norm = layer.as<BatchNorm>()) {
      if (norm->training || known_.of(layer.input(4)).low + norm->epsilon < least_normal() / 8)
        keep(layer, "its variance may vanish");
    }
    if (layer.as<Attention>()) {
      keep_if_large(layer, "a score", scores_bound(layer, known_));
      const Bound mask = is_float32(layer.input(3)) ? known_.of(layer.input(3)) : Bound{};
      if (mask.is_input || mask.typical > 0x1p9) keep(layer, "its mask may swamp the scores");
    }
  }

  void visit_product(const Layer& layer, const Product& product) {
    Notes& notes = notes_of(layer);
    // A product of few terms is geometry, such as positions times frequencies. So is one of counts.
    const auto is_count = [&](const Value* factor) {
      const Bound bound = known_.or_zero(holds_floats(factor) ? factor : nullptr);
      return bound.products == 0 && !bound.is_proven && bound.magnitude() >= Bound::large().high;
    };
    notes.is_heavy =
        (product.terms == 0 || product.terms > 4) && !is_count(layer.input(0)) && !is_count(layer.input(1));
    notes.step.lacks_bound = !product.result.is_proven;
    notes.step.addends = product.addends;
    known_.set(*layer.output(), product.activated());

    if (const auto shifts = shifts_for(product, largest())) {
      notes.step.shifts = *shifts;
    } else {
      for (const Bound& bound : {product.result, product.factors[0], product.factors[1]})
        keep_if_large(layer, "a factor or the result", bound);
      keep(layer, "its result is too near the end of the range");
    }
    for (const Value* value : {layer.input(0), layer.input(1), layer.output()}) {
      if (is_float32(value)) keep_if_small(layer, *value);
    }
  }

  void visit_subgraphs(const Layer& layer) {
    if (!is_one_of<If, Loop, Scan, SequenceMap>(layer)) return;
    const std::span captures = layer.inputs().last(*layer.descriptor().traits().captures);
    std::vector<Planner>& planners = notes_of(layer).subgraphs;
    planners.reserve(layer.subgraphs().size());
    for (const Graph& subgraph : layer.subgraphs()) {
      Planner& inner = planners.emplace_back(subgraph, dtype_, keep_, nullptr);
      const std::span inputs = subgraph.inputs().last(captures.size());
      for (std::size_t i = 0; i < captures.size(); ++i) {
        KnownBounds::Entry& entry = inner.known_.entry(*inputs[i]);
        const bool is_output = entry.is_output;
        entry = known_.entry(*captures[i]);
        entry.is_output = is_output;
      }
      // What a loop carries may grow with each iteration.
      for (const Value* input : subgraph.inputs().first(subgraph.inputs().size() - captures.size())) {
        if (holds_floats(input)) inner.known_.set(*input, Bound::large());
      }
      inner.walk_forwards();
      if (is_kept(layer, keep_)) inner.keep_all();
    }
    for (std::size_t slot = 0; slot < layer.outputs().size(); ++slot) {
      if (!holds_floats(layer.output(slot))) continue;
      std::optional<Bound> bound;
      for (Planner& inner : planners) {
        const Value* result = result_of(layer, inner.graph_, slot);
        const Bound own = result ? inner.known_.of(result).rearranged() : Bound::assumed();
        bound = bound ? either(*bound, own) : own;
      }
      known_.set(*layer.output(slot), carries(layer, slot) ? either(*bound, Bound::large()) : *bound);
    }
  }

  void keep_all() {
    for (const Layer* layer : graph_.layers()) {
      keep(*layer, asked_to_keep);
      for (Planner& inner : notes_of(*layer).subgraphs) inner.keep_all();
    }
  }

  /// The output of a subgraph that gives this output of its layer.
  static const Value* result_of(const Layer& layer, const Graph& subgraph, std::size_t slot) {
    const std::size_t place = slot + (layer.as<Loop>() ? 1 : 0);
    return place < subgraph.outputs().size() ? subgraph.outputs()[place] : nullptr;
  }

  /// Whether that output is the next iteration's input.
  static bool carries(const Layer& layer, std::size_t slot) {
    const std::size_t inputs =
        layer.subgraphs().front().inputs().size() - *layer.descriptor().traits().captures;
    return (layer.as<Loop>() && slot + 2 < inputs) ||
           (layer.as<Scan>() && slot + layer.as<Scan>()->scanned < inputs);
  }

  // Backwards.

  /// What the layer itself asks of an input.
  Need::Level own_need(const Layer& layer, std::size_t slot) {
    using enum Need::Level;
    const auto is_unary = [&](std::initializer_list<UnaryOp> ops) {
      return layer.as<Unary>() && std::ranges::count(ops, layer.as<Unary>()->op) > 0;
    };
    const Bound& bound = known_.of(layer.input(slot));
    const bool takes_places = slot > 0 && is_one_of<GridSample, RoiAlign, RoiPooling, CropAndResize>(layer);
    const bool wraps = is_unary({UnaryOp::sin, UnaryOp::cos}) && bound.magnitude() > 8;
    if (rewriting::steps_at(layer, slot) || takes_places || wraps || takes_remainder(layer)) return exact;
    const bool ranks = is_one_of<ArgReduce, TopK, NonMaxSuppression, Quantize, DynamicQuantize>(layer) ||
                       (layer.as<Softmax>() && layer.as<Softmax>()->form == SoftmaxForm::hard);
    // These are infinitely steep at a place other than 0.
    const bool is_steep =
        is_unary({UnaryOp::tan, UnaryOp::acos, UnaryOp::asin, UnaryOp::acosh, UnaryOp::atanh});
    if (ranks || is_steep) return digits;
    // Even with all of float32's exponents, a difference may round to 0, or to below it.
    const bool may_be_small = bound.low < 0x1p-10 && bound.high > -0x1p-10;
    if (rewriting::has_pole_at(layer, slot)) return may_be_small ? small : none;
    if (is_unary({UnaryOp::sqrt}) && bound.low < 0) return small;
    if (dtype_ != DataType::float16) return none;
    // So large a factor brings up what has vanished.
    const auto op = match::binary_op_of(layer);
    const Value* other = op == BinaryOp::mul || op == BinaryOp::div ? layer.input(1 - slot) : nullptr;
    if (known_.tensor_of(other) && may_be_small)
      return power_of(known_.of(other), op == BinaryOp::div ? -1 : 1).magnitude() > 0x1p12 ? small : none;
    const auto* norm = layer.as<BatchNorm>();
    return norm && slot == 0 && known_.of(layer.input(4)).low + norm->epsilon < 0x1p-24 ? small : none;
  }

  /// Whether a need for the layer's result ends before the layer, or before its inputs.
  enum class Reach : std::uint8_t { result, layer, inputs };

  Reach reach_of(const Layer& layer, Need::Level level) {
    constexpr std::int64_t largest_kept_table = 1 << 16;
    const Notes& notes = notes_of(layer);
    const Tensor* table = layer.as<Gather>() ? known_.tensor_of(layer.input(0)) : nullptr;
    if (table && table->count() > largest_kept_table && level != Need::Level::exact) return Reach::result;
    // Sums of terms of one sign, such as a mel spectrum, are small where the terms are.
    const bool sums_powers = level == Need::Level::small && holds_floats(layer.output()) &&
                             known_.of(layer.output()).low >= 0 && holds_floats(layer.input(0)) &&
                             known_.of(layer.input(0)).low >= 0 && known_.tensor_of(layer.input(1));
    if (notes.is_heavy && !sums_powers) return Reach::result;
    if (notes.normalizes) return Reach::layer;
    const bool mixes = (adds_data(layer) && known_.of(layer.output()).low < 0) || layer.as<Softmax>();
    return level == Need::Level::small && mixes && !cancels(layer) ? Reach::layer : Reach::inputs;
  }

  bool adds_data(const Layer& layer) {
    const auto op = match::binary_op_of(layer);
    return (op == BinaryOp::add || op == BinaryOp::sub) && !known_.tensor_of(layer.input(0)) &&
           !known_.tensor_of(layer.input(1));
  }

  /// Whether it is a difference of sizes, such as a variance from the mean of the squares.
  bool cancels(const Layer& layer) {
    return match::binary_op_of(layer) == BinaryOp::sub && adds_data(layer) &&
           known_.of(layer.input(0)).low >= 0 && known_.of(layer.input(1)).low >= 0;
  }

  void pass_needs_on(const Layer& layer) {
    if (!notes_of(layer).subgraphs.empty()) return pass_needs_through_subgraphs(layer);
    Need need;
    for (const Value* output : layer.outputs())
      need.raise(holds_floats(output) ? needs_[output->index()] : Need{});
    const Reach reach = need.by ? reach_of(layer, need.level) : Reach::result;
    if (reach != Reach::result) {
      keep(layer,
           need.level == Need::Level::small ? "{} needs its smallest numbers"
                                            : "{} would magnify its rounding",
           need.by->location());
    }
    // A small difference needs all digits of its terms. An embedding is only one term of a residual stream.
    if (need.level == Need::Level::small ? cancels(layer)
                                         : need.level == Need::Level::exact && adds_data(layer))
      need.level = Need::Level::digits;
    if (layer.descriptor().traits().use == DataUse::shape_only || notes_of(layer).normalizes) return;
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
      if (!holds_floats(layer.input(slot)) || (layer.as<Cast>() && slot > 0)) continue;
      const Need own{own_need(layer, slot), &layer};
      if (own.level != Need::Level::none && !is_setting(layer, slot))
        keep(layer, "it would magnify the rounding of '{}'", layer.input(slot)->name());
      needs_[layer.input(slot)->index()].raise(own);
      if (reach == Reach::inputs) needs_[layer.input(slot)->index()].raise(need);
    }
    follow_readers(layer);
  }

  /// Weights are dequantized to the dtype that their readers take, and are not rounded on their way to a
  /// layer that is to be kept.
  void follow_readers(const Layer& layer) {
    if (!holds_floats(layer.output())) return;
    for (const Layer* reader : layer.output()->consumers()) {
      const std::string& reason = notes_of(*reader).step.reason;
      if (reason == asked_to_keep && !layer.output()->depends_on_data())
        notes_of(layer).step.reason = asked_to_keep;
      if (layer.as<Dequantize>() && !reason.empty()) keep(layer, "a layer that reads it stays");
    }
  }

  void pass_needs_through_subgraphs(const Layer& layer) {
    const std::size_t captures = *layer.descriptor().traits().captures;
    for (Planner& inner : notes_of(layer).subgraphs) {
      for (std::size_t slot = 0; slot < inner.graph_.outputs().size(); ++slot) {
        const Value* result = result_of(layer, inner.graph_, slot);
        if (!holds_floats(result)) continue;
        // Rounding adds up over the iterations, and a sum stops growing.
        if (carries(layer, slot)) inner.needs_[result->index()].raise({Need::Level::digits, &layer});
        if (layer.output(slot)) inner.needs_[result->index()].raise(needs_[layer.output(slot)->index()]);
      }
      inner.walk_backwards();
      // The inputs of both end alike; a loop's own start with its count and condition in both.
      const std::span inputs = inner.graph_.inputs();
      for (std::size_t back = 1; back <= std::min(inputs.size(), layer.inputs().size()); ++back) {
        const Value* outer = layer.input(layer.inputs().size() - back);
        if (holds_floats(outer) && (back <= captures || !layer.as<If>()))
          needs_[outer->index()].raise(inner.needs_[inputs[inputs.size() - back]->index()]);
      }
    }
  }

  const Graph& graph_;
  DataType dtype_;
  const Strings& keep_;
  KnownBounds known_;
  std::vector<Notes> layers_;
  std::vector<Need> needs_;
};

}  // namespace

bool is_setting(const Layer& layer, std::size_t slot) {
  if (match::binary_op_of(layer) == BinaryOp::pow) return !holds_floats(layer.input(0));
  return layer.as<OneHot>() ? slot < 2 : slot > 0 && is_one_of<Resize, Dropout>(layer);
}

Plan plan_for(const Graph& graph, DataType dtype, const Strings& keep, const Ranges* ranges) {
  Planner planner{graph, dtype, keep, ranges};
  planner.bound_inputs();
  planner.walk_forwards();
  planner.walk_backwards();
  Plan plan = planner.finish();
  keep_islands(graph, plan);
  return plan;
}

Plan plan_for_widening(const Graph& graph, const Strings& keep) {
  Plan plan;
  for (const Layer* layer : graph.layers()) {
    Step& step = plan.steps.emplace_back();
    const bool is_asked = is_kept(*layer, keep);
    step.reason = is_asked ? asked_to_keep : reason_in_types(*layer);
    for (const Graph& subgraph : layer->subgraphs())
      step.subgraphs.push_back(plan_for_widening(subgraph, is_asked ? Strings{"*"} : keep));
  }
  return plan;
}

}  // namespace strata::precision
