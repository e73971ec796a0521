// Moves a model to another float dtype: a translation that follows a plan.

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/graph/premises.hpp"
#include "strata/graph/streaming.hpp"
#include "strata/kernels/blocks.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/operand.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/precision/plan.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace precision {
namespace {

std::string_view name_of(DataType dtype) { return dtype == DataType::float32 ? "float32" : to_string(dtype); }

bool has_dtype(const Graph& graph, DataType dtype) {
  return std::ranges::any_of(graph.values(), [&](const Value* value) { return value->dtype() == dtype; }) ||
         std::ranges::any_of(graph.layers(), [&](const Layer* layer) {
           return std::ranges::any_of(layer->subgraphs(),
                                      [&](const Graph& each) { return has_dtype(each, dtype); });
         });
}

/// Computes in one dtype what was computed in another. A value stands for its original in whichever of the
/// two its layer gave, and is cast where a reader takes the other.
class Retyping final : public Translation {
 public:
  /// It marks the steps of the plan that are refused.
  Retyping(DataType from, DataType to, Plan& plan, const PipelineOptions& options)
      : Translation(std::string{name_of(to)}), from_(from), to_(to), options_(options), scopes_{{&plan}} {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    Scope& scope = scopes_.back();
    // The subgraphs that modify attention have no plan.
    if (!scope.plan) return no_match;
    Step& step = *(scope.step = &scope.plan->steps.at(layer.index()));
    reads_cache = reads_cache || step.reads_cache;
    const auto is_changing = [&](const Value* value) { return value && value->dtype() == from_; };
    if (std::ranges::none_of(inputs, is_changing) && std::ranges::none_of(layer.inputs(), is_changing) &&
        std::ranges::none_of(layer.outputs(), is_changing))
      return no_match;
    if (is_kept(layer, options_.keep)) return r.decline("{}", asked_to_keep);
    if (layer.descriptor().traits().use == DataUse::shape_only && !is_floating(layer.output()->dtype()))
      return r.add_copy(layer, inputs);
    if (layer.as<Cast>()) return retyped_cast(r, layer, inputs[0], step);
    if (!step.reason.empty()) return r.decline("{}", step.reason);
    step.is_refused = true;
    return retyped(r, layer, inputs, step);
  }

  void accept(const Layer& layer) override {
    Step& step = *scopes_.back().step;
    step.is_refused = false;
    if (!step.reason.empty()) return;
    if (step.lacks_bound) unbounded.push_back(layer.location());
    reads_input = reads_input || step.reads_input;
    if (const int shift = step.shifts[0] + step.shifts[1]; shift > 0)
      scaled.push_back({text("{} scaled by 2^-{}", name(), shift), layer.location()});
  }

  void enter(std::size_t subgraph) override {
    Step* step = scopes_.back().step;
    scopes_.push_back({step && subgraph < step->subgraphs.size() ? &step->subgraphs[subgraph] : nullptr});
  }

  void leave() override { scopes_.pop_back(); }

  const Value* restore(Rewriter& r, const Value& original, const Value* value) override {
    return is_floating(original.dtype()) ? Operand{r, value}.cast(original.dtype()).value() : value;
  }

  std::vector<Location> unbounded;
  std::vector<Rewrite> scaled;
  bool reads_input = false;
  bool reads_cache = false;
  /// For each converted constant of the main graph: its name, and that of its original.
  std::vector<std::pair<std::string, std::string>> renamed;

 private:
  /// A graph or subgraph that the sweep is in.
  struct Scope {
    Plan* plan;
    /// Of the layer that was offered last.
    Step* step = nullptr;
  };

  /// The value in the new dtype, divided by a power of two.
  const Value* operand(Rewriter& r, const Value* value, int shift) {
    if (const Tensor* tensor = value->dtype() == from_ ? readable_numbers(value) : nullptr)
      return constant(r, *value, *tensor, shift);
    // The factor must be a normal number in the dtype that it is applied in.
    constexpr int most_in_half = 14;
    const Operand x{r, value};
    return (shift > most_in_half ? x.cast(DataType::float32) : x)
        .times(std::ldexp(1, -shift))
        .cast(to_)
        .value();
  }

  const Value* constant(Rewriter& r, const Value& original, const Tensor& tensor, int shift) {
    const auto scale = [factor = std::ldexp(1.0F, -shift)](std::size_t, std::span<float> floats) {
      for (float& number : floats) number *= factor;
    };
    const std::pair key{detail::identity_of(tensor), shift};
    if (!converted_.contains(key))
      converted_.emplace(
          key, std::pair{tensor, kernels::map_floats(tensor, to_, shift == 0 ? kernels::FloatMap{} : scale)});
    const Tensor& converted = converted_.at(key).second;
    if (scopes_.size() > 1)
      return converted.count() > 1 << 12 ? r.shared_constant(converted) : r.constant(converted);
    const Value* value = r.constant(converted);
    if (shift == 0) renamed.emplace_back(value->name(), original.name());
    return value;
  }

  /// A cast reads its operand in the dtype that it has now, and may have nothing left to do.
  Outcome retyped_cast(Rewriter& r, const Layer& layer, const Value* input, const Step& step) {
    const DataType wanted = layer.output()->dtype();
    if (!is_number(wanted) || !is_number(input->dtype())) return no_match;
    if (wanted == from_ && input->dtype() == to_) return input;
    if (wanted == from_ && !step.reason.empty()) return r.decline("{}", step.reason);
    const DataType dtype = wanted == from_ ? to_ : wanted;
    if (input->dtype() == dtype) return input;
    if (input->dtype() == from_ && dtype == to_) return operand(r, input, 0);
    if (const Support support = r.supports(Cast{dtype}, {input}); !support)
      return r.decline("{}", support.reason);
    return r.add(Cast{dtype}, {input});
  }

  Outcome retyped(Rewriter& r, const Layer& layer, const Values& inputs, const Step& step) {
    const int total = step.shifts[0] + step.shifts[1];
    Values operands = inputs;
    bool has_changed = false;
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      const Value* original = layer.input(slot);
      if (!original) continue;
      const bool is_addend = std::ranges::count(step.addends, slot) > 0;
      const bool changes =
          original->dtype() == from_ && (!is_setting(layer, slot) || to_ == DataType::float32);
      operands[slot] = changes ? operand(r, inputs[slot],
                                         slot < 2    ? step.shifts.at(slot)
                                         : is_addend ? total
                                                     : 0)
                               : restore(r, *original, inputs[slot]);
      has_changed = has_changed || changes;
    }
    if (!has_changed) return no_match;

    Descriptor descriptor = layer.descriptor();
    if (const auto* dequantize = layer.as<Dequantize>(); dequantize && dequantize->to == from_)
      descriptor = descriptor.with(&dequantize->to, to_);
    const std::size_t outputs = layer.outputs().size();
    if (const Support support = r.supports(descriptor, operands, outputs); !support) {
      // A layer that is to be decomposed anyway may change, if its rule allows that. But no bound is known of
      // the powers and exponentials that stand for a function.
      Values before = inputs;
      for (std::size_t slot = 0; slot < before.size(); ++slot) {
        if (before[slot]) before[slot] = restore(r, *layer.input(slot), before[slot]);
      }
      const Support support_before = r.supports(layer.descriptor(), before, outputs);
      if (support_before || to_ == DataType::bfloat16 || (to_ == DataType::float16 && layer.as<Unary>()))
        return r.decline("{}", support.reason);
    }
    // A copy is held to the signature of the operator that it was read as.
    const bool can_copy = descriptor == layer.descriptor() && !options_.opset && !layer.op_type().empty();
    Values results = can_copy ? r.add_copy(layer, operands) : r.add(descriptor, operands, outputs);
    // Where 16 bits begin, they must be able to end.
    const auto is_new = [&](const Value* value) { return value && value->dtype() == to_; };
    if (is_new(results.front()) && std::ranges::none_of(inputs, is_new)) {
      if (const Support support = r.supports(Cast{from_}, {results.front()}); !support)
        return r.decline("{}", support.reason);
    }
    if (total == 0) return results;
    r.credit(*results.front()->producer());
    return Operand{r, results.front()}.cast(from_).times(std::ldexp(1, total));
  }

  DataType from_;
  DataType to_;
  const PipelineOptions& options_;
  std::vector<Scope> scopes_;
  /// By a tensor's identity and the shift: the tensor, which keeps that identity, and what it becomes.
  std::map<std::pair<const void*, int>, std::pair<Tensor, Tensor>> converted_;
};

/// Weights keep their names, where their originals are gone.
void restore_names(Graph& graph, const std::vector<std::pair<std::string, std::string>>& renamed) {
  std::map<const Value*, std::string_view> names;
  for (const auto& [given, original] : renamed) {
    const Value* value = graph.find(given);
    const bool is_output = std::ranges::count(graph.outputs(), value) > 0;
    if (value && !is_output && !graph.find(original)) names.emplace(value, original);
  }
  for (const auto& [value, name] : names) graph.rename(value, name);
}

std::string lack_of_bounds(const std::vector<Location>& products) {
  constexpr std::size_t most_named = 3;
  Strings names;
  for (const Location& each : std::span{products}.first(std::min(products.size(), most_named)))
    names.push_back(each.node);
  if (products.size() > most_named) names.push_back(text("and {} more", products.size() - most_named));
  return text("float16 holds the products that nothing bounds: {}; measured ranges would tell", join(names));
}

/// Float16 has so short a range that its result says what it rests on.
void note_assumptions(const Retyping& translation, Graph& result, std::vector<Rewrite>& log) {
  log.insert(log.end(), translation.scaled.begin(), translation.scaled.end());
  for (const Location& product : translation.unbounded) log.push_back({"float16 without a bound", product});
  if (!translation.unbounded.empty())
    detail::Assembler::assume(result, lack_of_bounds(translation.unbounded));
  if (translation.reads_input)
    detail::Assembler::assume(result, "float16 holds the inputs, and what is computed from them");
  if (translation.reads_cache)
    detail::Assembler::assume(result, "a cache holds what the model has put there");
}

Graph retyped(const Graph& graph, DataType from, DataType to, Plan& plan, Context& context) {
  Retyping translation{from, to, plan, context.options()};
  const auto logged = std::ssize(context.log);
  Graph result = context.translate(graph, translation);
  restore_names(result, translation.renamed);

  // That a layer changed is no news. The log says which did not, and how products were made to fit.
  const auto is_plain = [&](const Rewrite& each) {
    return each.pattern == translation.name() && each.reason.empty();
  };
  context.log.erase(std::remove_if(context.log.begin() + logged, context.log.end(), is_plain),
                    context.log.end());
  if (to == DataType::float16) note_assumptions(translation, result, context.log);
  return result;
}

Graph narrowed(const Graph& graph, DataType dtype, Context& context) {
  Plan plan = plan_for(graph, dtype, context.options().keep, context.options().ranges);
  const auto logged = std::ssize(context.log);
  Graph result = retyped(graph, DataType::float32, dtype, plan, context);
  // Only the sweep learns what the target refuses, and that may leave layers alone between casts.
  if (!keep_islands(graph, plan)) return result;
  context.log.erase(context.log.begin() + logged, context.log.end());
  return retyped(graph, DataType::float32, dtype, plan, context);
}

Graph with_dtype(const Graph& original, Context& context) {
  using enum DataType;
  const PipelineOptions& options = context.options();
  const DataType dtype = only_stores_halves(options) ? float32 : options.dtype.value();
  if (dtype != float16 && dtype != bfloat16 && dtype != float32)
    throw std::invalid_argument(text("a model can become float16, bfloat16 or float32, but not {}", dtype));
  constexpr std::int64_t first_with_bfloat16 = 13;
  if (const std::int64_t opset = options.opset.value_or(opset_of(original));
      dtype == bfloat16 && opset < first_with_bfloat16)
    throw std::invalid_argument(
        text("opset {} has no bfloat16; most operators take it from opset 22 on", opset));
  if (!original.ok()) return original;

  Graph graph = original;
  for (const DataType half : {float16, bfloat16}) {
    if (half == dtype || !has_dtype(graph, half)) continue;
    Plan plan = plan_for_widening(graph, options.keep);
    graph = retyped(graph, half, float32, plan, context);
  }
  if (dtype == float32 || !detail::infer(graph, detail::Premises::for_saving)) return graph;
  return narrowed(graph, dtype, context);
}

}  // namespace
}  // namespace precision

Pass precision_pass() { return {"precision", precision::with_dtype}; }

}  // namespace strata
