#include "strata/passes/fuse.hpp"

#include <algorithm>
#include <set>

#include "rewriter/common_subexpressions.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/layout.hpp"
#include "strata/passes/simplify.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/for_backend.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"

namespace strata {
namespace fusion {
namespace {

constexpr std::string_view spell_out_name = "spell-out";

/// A backend that prefers a fused step only if it asks for it.
class FusingTarget : public Target {
 public:
  explicit FusingTarget(const Backend& backend) : Target(backend.name()), backend_(backend) {}

  /// A compiler works out beforehand what does not depend on data.
  [[nodiscard]] Support supports(const Layer& layer) const override {
    const auto is_data = [](const Value* output) { return output && output->depends_on_data(); };
    return std::ranges::any_of(layer.outputs(), is_data) ? backend_.supports(layer) : Support::yes();
  }

  [[nodiscard]] Support prefers(const Layer& layer) const override {
    const auto* convolution = operation_of<Convolution>(layer);
    const auto* mat_mul = operation_of<MatMul>(layer);
    const auto* gemm = operation_of<Gemm>(layer);
    const FusedActivation* fused = convolution ? &convolution->fused
                                   : mat_mul   ? &mat_mul->fused
                                   : gemm      ? &gemm->fused
                                               : nullptr;
    const auto has = [&](std::size_t slot) {
      return fused && slot < layer.descriptor().traits().quantized_operands.value_or(slot + 1) &&
             layer.input(slot);
    };
    const bool has_activation =
        fused ? fused->activation != Activation::none : layer.as<GroupNorm>() && layer.as<GroupNorm>()->silu;
    for (const auto& [step, is_there] : {std::pair{"bias", mat_mul && has(2)}, std::pair{"residual", has(3)},
                                         std::pair{"activation", has_activation}}) {
      if (is_there && !backend_.fuses(layer, step))
        return Support::no("{} does not ask for a {} with a fused {}", name(), layer.kind(), step);
    }
    return Support::yes();
  }

 private:
  const Backend& backend_;
};

void append(std::vector<Pattern>& patterns, std::vector<Pattern> more) {
  std::ranges::move(more, std::back_inserter(patterns));
}

/// What was made, and then, once each, what no later stage made after all.
void append_log(std::vector<Rewrite> stages, std::vector<Rewrite>& log) {
  std::ranges::stable_partition(stages, [](const Rewrite& each) { return each.reason.empty(); });
  std::set<std::tuple<std::string, std::string, std::string>> told;
  for (Rewrite& each : stages) {
    const bool is_new = told.emplace(each.pattern, each.location.path, each.location.node).second;
    if (is_new || each.reason.empty()) log.push_back(std::move(each));
  }
}

}  // namespace
}  // namespace fusion

Strings fusion_names() {
  Strings names = simplification_names();
  for (const Pattern& pattern : fusion::epilogue_fusions()) {
    if (names.back() != pattern.name) names.push_back(pattern.name);
  }
  names.emplace_back(fusion::spell_out_name);
  return names;
}

Graph fuse(const Graph& graph, const FuseOptions& options) {
  using namespace fusion;
  const Strings names = fusion_names();
  for (const std::string& name : options.skip) {
    if (std::ranges::count(names, name) == 0)
      throw std::invalid_argument(
          text("no rewrite is called '{}'; there are {}", printable(name), join(names)));
  }
  const auto skips = [&](std::string_view name) { return std::ranges::count(options.skip, name) > 0; };
  const auto unskipped = [&](Patterns all) {
    std::erase_if(all, [&](const Pattern& each) { return skips(each.name); });
    return all;
  };
  const auto target = options.backend ? std::make_unique<FusingTarget>(*options.backend) : nullptr;
  const Consumer consumer = options.backend ? Consumer::backend : Consumer::any;
  std::vector<Rewrite> log;
  RewriteOptions how{.merge = !skips(rewriting::equal_layers),
                     .opset = options.opset,
                     .target = target.get(),
                     .log = options.log ? &log : nullptr};

  std::vector<Pattern> patterns;
  for (Pattern& each : rewriting::simplifications()) {
    if (!skips(each.name))
      patterns.push_back(options.backend ? keeping_support(std::move(each), *options.backend)
                                         : std::move(each));
  }
  append(patterns, unskipped(formula_fusions(consumer)));
  Graph result = rewrite(graph, patterns, how);

  std::erase_if(patterns, [](const Pattern& each) { return each.name != "constants"; });
  std::vector<Pattern> spelling = patterns;
  if (options.layout != Layout::unspecified) {
    result = with_layout(result, options.layout, {options.backend, options.opset, how.log});
    // A norm over the channels may now be one over the last axis.
    append(patterns, unskipped(formula_fusions(consumer)));
  }
  append(patterns, unskipped(epilogue_fusions(options.skip)));
  how.most_sweeps = 1;
  result = rewrite(result, patterns, how);

  // This comes last, since a backend may have a layer only as a part of a fused one.
  if (options.backend && !skips(spell_out_name)) {
    spelling.push_back(spelled_for(*options.backend, options.opset.value_or(opset_of(graph))));
    result = rewrite(result, spelling, how);
  }
  if (options.log) append_log(std::move(log), *options.log);
  return result;
}

}  // namespace strata
