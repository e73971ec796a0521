#include "rewriter/growth_budget.hpp"

#include <bit>

#include "strata/passes/rewriter.hpp"

namespace strata {
namespace rewriting {
namespace {

constexpr std::int64_t kibibyte = 1024;

std::int64_t weight_bytes(const Graph& graph) {
  std::int64_t total = 0;
  for (const Value* value : graph.values()) {
    const Tensor* tensor = value->tensor();
    if (tensor && !tensor->sparse() && tensor->dtype() != DataType::string)
      total += constant_bytes(tensor->type());
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) total += weight_bytes(subgraph);
  }
  return total;
}

}  // namespace

GrowthBudget::GrowthBudget(const Graph& model) {
  const std::int64_t weights = weight_bytes(model);
  // Rounded, so that it is the same for the result.
  for_each_ = std::max(512 * kibibyte,
                       static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(weights))) / 16);
  left_ = 1000 * kibibyte + weights / 4;
}

}  // namespace rewriting

std::int64_t constant_bytes(const Type& type) {
  // Far past any file, and small enough for sums.
  constexpr std::int64_t most_bytes = std::int64_t{1} << 40;
  return std::min(type.byte_size().constant().value_or(most_bytes), most_bytes);
}

}  // namespace strata
