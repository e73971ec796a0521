// The passes of `strata quantize`.

#include "strata/layers/quantization.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/quantize/calibrated.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace quantizing {
namespace {

bool takes_codes(const Target& target, DataType codes) {
  return takes(target, Quantize{}, {DataType::float32, {2, 2}},
               {Tensor::scalar(1.0F), tensor_of(codes, Shape::scalar(), std::vector{1.0})});
}

DataType activation_codes(const Target& target, const PipelineOptions& options) {
  const DataType preferred = options.target ? options.target->limits().activation_codes : DataType::int8;
  for (const DataType codes : {preferred, DataType::int8, DataType::uint8}) {
    if (takes_codes(target, codes)) return codes;
  }
  throw Fault(Code::unknown_operator, "{} cannot quantize activations to 8 bits with a zero point",
              target.name());
}

class Quantizing final : public Translation {
 public:
  Quantizing(const Graph& graph, const PipelineOptions& options, const Target& target, bool is_described)
      : Translation("quantize"),
        options_(options),
        target_(target),
        weights_(graph, options, target, is_described) {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    if (failure_) return no_match;
    try {
      return quantized(r, layer, inputs);
    } catch (const Fault&) {
      // The driver would take it for a reason to leave the layer.
      failure_ = std::current_exception();
      return no_match;
    }
  }

  const Value* restore(Rewriter& /*r*/, const Value& /*original*/, const Value* value) override {
    return value;
  }

  void enter(std::size_t /*subgraph*/) override { ++weights_.nesting; }
  void leave() override { --weights_.nesting; }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Outcome quantized(Rewriter& r, const Layer& layer, const Values& inputs) {
    if (options_.quantize->activations == Activations::calibrated && !placement_) {
      placement_.emplace(r.model(), *options_.ranges, options_.keep, target_);
      calibrated_.emplace(*placement_, weights_, activation_codes(target_, options_));
    }
    if (placement_ && placement_->is_quantized(layer)) return calibrated_->quantized(r, layer, inputs);
    if (is_kept(layer, options_.keep)) return r.decline("{}", asked_to_keep);
    const std::vector<Weight> weights = weights_of(layer, inputs);
    return weights.empty() ? no_match : weights_.quantized(r, layer, inputs, weights);
  }

  const PipelineOptions& options_;
  const Target& target_;
  WeightForms weights_;
  std::optional<Placement> placement_;
  std::optional<CalibratedForms> calibrated_;
  std::exception_ptr failure_;
};

/// No target is asked about the result. What one lacks of the forms that were chosen for it is left to
/// legalizing, which mends it or names it; a weight never just stays as it was.
Graph quantized_graph(const Graph& graph, Context& context) {
  if (!graph.ok()) return graph;
  const PipelineOptions& options = context.options();
  const OpsetTarget opset{graph, options.opset};
  Quantizing translation{graph, options, context.backend() ? *context.backend() : opset,
                         context.backend() != nullptr};
  Graph result = translate(graph, translation, {},
                           {.opset = options.opset, .log = options.log ? &context.log : nullptr});
  translation.rethrow_failure();
  return result;
}

void check(const QuantizeOptions& how, const Ranges* ranges) {
  constexpr std::int64_t longest_block = std::int64_t{1} << 20U;
  if (how.weights != DataType::int8 && how.weights != DataType::int4)
    throw std::invalid_argument(text("weights can become int8 or int4, not {}", how.weights));
  if (how.block < 0 || how.block == 1 || how.block > longest_block)
    throw std::invalid_argument(text("a block has from 2 to {} weights, not {}; 0 stands for a whole channel",
                                     longest_block, how.block));
  if (how.activations != Activations::calibrated) return;
  if (!ranges)
    throw std::invalid_argument(
        "static activations need ranges, which `python -m strata calibrate` measures");
  if (how.weights != DataType::int8) throw std::invalid_argument("static activations need weights of 8 bits");
}

}  // namespace
}  // namespace quantizing

Pass calibration_pass() {
  return {"simplify", [](const Graph& graph, Context& context) {
            // The values that are measured must not depend on the target or the opset.
            const PipelineOptions& options = context.options();
            Patterns patterns =
                joined({options.patterns, rewriting::simplifications(), fusion::function_fusions()});
            return rewrite(graph, context.unskipped(std::move(patterns)),
                           {.log = options.log ? &context.log : nullptr});
          }};
}

Pass quantize_pass(const PipelineOptions& options) {
  quantizing::check(*options.quantize, options.ranges);
  return {"quantize", quantizing::quantized_graph};
}

}  // namespace strata
