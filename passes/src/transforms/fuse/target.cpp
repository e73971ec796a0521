#include "transforms/fuse/target.hpp"

#include <algorithm>

#include "strata/layers/attention.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/normalization.hpp"

namespace strata::fusion {
namespace {

constexpr std::int64_t no_opset = Bounds::no_high;

std::int64_t first_opset(const Descriptor& descriptor) {
  if (const auto* norm = descriptor.as<LayerNorm>()) return norm->rms ? 23 : 17;
  if (const auto* norm = descriptor.as<GroupNorm>()) return norm->groups || norm->silu ? no_opset : 1;
  const auto* unary = descriptor.as<Unary>();
  if (!unary) return descriptor.as<Attention>() || descriptor.as<RotaryEmbedding>() ? 23 : no_opset;
  switch (unary->op) {
    case UnaryOp::hard_swish: return 14;
    case UnaryOp::mish: return 18;
    case UnaryOp::gelu:
    case UnaryOp::gelu_tanh: return 20;
    case UnaryOp::swish: return no_opset;
    default: return 1;
  }
}

}  // namespace

bool Target::skips(std::string_view family) const { return std::ranges::count(skipped, family) > 0; }

bool Target::has_operator(const Descriptor& descriptor) const { return first_opset(descriptor) <= opset; }

bool Target::wants(Rewriter& r, const Descriptor& descriptor) const {
  if (!wants_operators || has_operator(descriptor)) return true;
  if (first_opset(descriptor) != no_opset) r.decline("its operator needs opset {}", first_opset(descriptor));
  return false;
}

Outcome Target::add(Rewriter& r, const Proposal& proposal) const {
  // Most operators take bfloat16 only in opsets that are later than their first.
  if (!wants(r, proposal.descriptor) ||
      (wants_operators && proposal.inputs[0]->dtype() == DataType::bfloat16))
    return no_match;
  Values outputs = r.add(proposal.descriptor, proposal.inputs, proposal.outputs);
  const Layer* layer = outputs.front()->producer();
  if (!backend || !layer) return outputs;
  if (const Support support = backend->supports(*layer); !support)
    return r.decline("{} would refuse it: {}", backend->name(), support.reason);
  for (const std::string_view step : proposal.steps) {
    if (!backend->fuses(*layer, step))
      return r.decline("{} does not ask for a {} with a fused {}", backend->name(), layer->kind(), step);
  }
  return outputs;
}

bool is_fusable(DataType dtype) {
  return dtype == DataType::float32 || dtype == DataType::float16 || dtype == DataType::bfloat16;
}

}  // namespace strata::fusion
