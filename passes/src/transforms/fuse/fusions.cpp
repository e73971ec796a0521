#include "strata/layers/normalization.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"
#include "transforms/support/recognition.hpp"

namespace strata {
namespace fusion {
namespace {

Patterns as_fusions(std::initializer_list<Patterns> families) {
  Patterns patterns = joined(families);
  for (Pattern& pattern : patterns) pattern.demand = Demand::preferred;
  return patterns;
}

Patterns formulas_for(const Context& context) {
  if (context.options().target && context.options().target->reads_files())
    return formula_fusions(Consumer::opset);
  return formula_fusions(context.backend() ? Consumer::backend : Consumer::any);
}

/// A backend that takes any group norm, for the time being. The parts of one cannot change their layout, so
/// it is fused first, and decomposed in the new layout.
class WithGroupNorms final : public Target {
 public:
  explicit WithGroupNorms(const Target& backend) : Target(backend.name()), backend_(backend) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    return layer.as<GroupNorm>() ? Support::yes() : backend_.supports(layer);
  }
  [[nodiscard]] Support prefers(const Layer& layer) const override {
    return layer.as<GroupNorm>() && !backend_.supports(layer) ? Support::yes() : backend_.prefers(layer);
  }

 private:
  const Target& backend_;
};

/// An engine that takes any quantized layer, for the time being. Legalizing then finds a form of it that
/// stays on codes, such as one whose pads are a layer of their own, or takes it apart again.
class WithQuantizedLayers final : public Target {
 public:
  explicit WithQuantizedLayers(const Target& engine) : Target(engine.name()), engine_(engine) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    return layer.descriptor().traits().operands.listed().empty() ? engine_.supports(layer) : Support::yes();
  }

 private:
  const Target& engine_;
};

/// No opset has these layers, so they are made only for a backend that asks for them.
Patterns moves_for(const Context& context) {
  return context.backend() ? as_fusions({{on_any("batch-blocks", rewriting::batch_blocks)}}) : Patterns{};
}

}  // namespace

Patterns formula_fusions(Consumer consumer) {
  Patterns patterns = as_fusions(
      {norm_fusions(consumer), activation_fusions(), {rotary_fusion(), attention_fusion(consumer)}});
  if (consumer == Consumer::backend) patterns.push_back(attention_without_softmax());
  return patterns;
}

Patterns function_fusions() { return as_fusions({norm_fusions(Consumer::opset), activation_fusions()}); }

Patterns epilogue_fusions(const Strings& skipped) {
  return as_fusions({product_fusions(skipped), quantized_fusions(skipped)});
}

}  // namespace fusion

Pass fuse_pass() {
  return {"fuse", [](const Graph& graph, Context& context) {
            Patterns patterns = joined({context.options().patterns, rewriting::simplifications(),
                                        fusion::formulas_for(context), fusion::moves_for(context)});
            if (!context.backend() || context.options().layout != Layout::channels_last)
              return context.rewrite(graph, std::move(patterns));
            return context.rewrite_for(fusion::WithGroupNorms{*context.backend()}, graph,
                                       std::move(patterns));
          }};
}

Pass epilogues_pass() {
  return {"epilogues", [](const Graph& graph, Context& context) {
            // In another layout, a norm over the channels may have become one over the last axis.
            const bool has_moved = context.options().layout != Layout::unspecified;
            Patterns patterns = joined({rewriting::constant_rewrites(),
                                        has_moved ? fusion::formulas_for(context) : Patterns{},
                                        fusion::epilogue_fusions(context.options().skip)});
            const Engine* engine = context.options().target;
            if (!engine || !engine->has_own_format())
              return context.rewrite(graph, std::move(patterns), {.most_sweeps = 1});
            return context.rewrite_for(fusion::WithQuantizedLayers{*engine}, graph, std::move(patterns),
                                       {.most_sweeps = 1});
          }};
}

}  // namespace strata
