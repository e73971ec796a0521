#include "strata/targets/opset.hpp"

#include <array>
#include <mutex>

#include "strata/bindings/operator_search.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/normalization.hpp"

namespace strata {
namespace {

struct SlowFusion {
  bool (*matches)(const Layer&);
  std::string_view reason;
};

constexpr std::array<SlowFusion, 2> slow_fusions{{
    {[](const Layer& layer) { return layer.as<Unary>() && layer.as<Unary>()->op == UnaryOp::swish; },
     "ONNX Runtime runs Swish more slowly than a Sigmoid and a Mul"},
    {[](const Layer& layer) { return layer.as<GroupNorm>() && layer.as<GroupNorm>()->groups; },
     "ONNX Runtime runs GroupNormalization more slowly than InstanceNormalization between reshapes"},
}};

}  // namespace

struct OpsetTarget::Search {
  Search(const Graph& model, std::optional<std::int64_t> opset) : imports(model, opset) {}

  bindings::Imports imports;
  std::mutex mutex;
  bindings::OperatorSearch operators{imports};
};

std::int64_t newest_opset() { return proto::newest_opset(""); }

std::int64_t opset_of(const Graph& graph) { return bindings::Imports{graph, {}}.opset(); }

OpsetTarget::OpsetTarget(const Graph& model, std::optional<std::int64_t> opset)
    : Target(text("opset {}", opset ? *opset : opset_of(model))),
      search_(std::make_shared<Search>(model, opset)) {}

std::int64_t OpsetTarget::opset() const { return search_->imports.opset(); }

Support OpsetTarget::supports(const Layer& layer) const {
  const std::scoped_lock lock{search_->mutex};
  bindings::SearchResult found = search_->operators.find(layer, bindings::operands_of(layer));
  return {found.choice != nullptr, std::move(found.obstacle)};
}

Support OpsetTarget::prefers(const Layer& layer) const {
  for (const auto& [matches, reason] : slow_fusions) {
    if (matches(layer)) return Support::no("{}", reason);
  }
  return Support::yes();
}

}  // namespace strata
