// The multiply-accumulates of the kinds that have any. docs/cli.md gives the formulas.

#include "strata/graph/kind_access.hpp"
#include "strata/layers/kinds.hpp"
#include "traits/experts.hpp"
#include "traits/measures.hpp"

namespace strata {
namespace {

using measures::count, measures::count_each, measures::dim, measures::integer, measures::rank, measures::rows;

Dim graph_macs(const Graph& graph) {
  Dim sum = 0;
  for (const Layer* layer : graph.layers()) sum = sum + detail::KindAccess::macs(*layer);
  return sum;
}

const Graph* subgraph(const Layer& layer, std::size_t index) {
  return index < layer.subgraphs().size() ? &layer.subgraphs()[index] : nullptr;
}

/// Each element of the result takes one filter.
Dim filtered(const Layer& layer) { return count(layer.output()) * count_each(layer.input(1)); }

/// Each element of the query meets every key, and each element of the result sums over every value.
Dim attended(const Layer& layer, const Dim& query_count, const Dim& keys) {
  return (query_count + count(layer.output())) * keys;
}

Dim cached_keys(const Layer& layer, std::size_t slot) {
  return layer.input(slot) ? dim(layer.input(slot), -2) : 0;
}

/// The cost of running the body `times`, which need not be known if the body is free.
Dim repeated(const Layer& layer, const Dim& times) {
  const Dim once = subgraph(layer, 0) ? graph_macs(*subgraph(layer, 0)) : Dim{};
  return once == 0 ? once : once * times;
}

}  // namespace

// Convolutions.

Dim Convolution::macs(const Layer& layer) const { return filtered(layer); }
Dim DeformableConvolution::macs(const Layer& layer) const { return filtered(layer); }
Dim CausalConvolution::macs(const Layer& layer) const { return filtered(layer); }
Dim UnpaddedCausalConvolution::macs(const Layer& layer) const { return filtered(layer); }
Dim TransposedConvolution::macs(const Layer& layer) const {
  return count(layer.input(0)) * count_each(layer.input(1));
}

// Products.

Dim MatMul::macs(const Layer& layer) const {
  const Value* a = layer.input(0);
  const std::int64_t depth_axis = !transpose_a || rank(a) == 1 ? -1 : transpose_batch_a ? 0 : -2;
  return count(layer.output()) * dim(a, depth_axis);
}

Dim Gemm::macs(const Layer& layer) const {
  return count(layer.output()) * dim(layer.input(1), transpose_b ? 1 : 0);
}

Dim BlockQuantizedMatMul::macs(const Layer& layer) const { return count(layer.output()) * depth; }

Dim BlockScaledMatMul::macs(const Layer& layer) const {
  return count(layer.output()) * dim(layer.input(0), -1);
}
Dim GroupedMatMul::macs(const Layer& layer) const { return count(layer.output()) * dim(layer.input(0), -1); }
Dim OrderedMatMul::macs(const Layer& layer) const { return count(layer.output()) * dim(layer.input(0), -1); }
Dim GatedAdd::macs(const Layer& layer) const { return layer.input(3) ? count(layer.input(2)) : 0; }

Dim GatedPositionBias::macs(const Layer& layer) const {
  return count(layer.input(0)) * dim(layer.input(3), 1);
}

Dim PairwiseDistance::macs(const Layer& layer) const {
  return count(layer.output()) * dim(layer.input(0), 1);
}

Dim Recurrent::macs(const Layer& layer) const {
  return rows(layer.input(0)) * (count(layer.input(1)) + count(layer.input(2)));
}

Dim LinearModel::macs(const Layer& layer) const { return rows(layer.input(0)) * std::ssize(coefficients); }

Dim SupportVectorMachine::macs(const Layer& layer) const {
  return rows(layer.input(0)) * (std::ssize(support_vectors) + std::ssize(coefficients));
}

// Attention.

Dim Attention::macs(const Layer& layer) const {
  return attended(layer, count(layer.input(0)), cached_keys(layer, 4) + dim(layer.input(1), -2));
}

Dim FlexAttention::macs(const Layer& layer) const {
  Dim total = attended(layer, count(layer.input(0)), dim(layer.input(1), -2));
  for (const Graph& modifier : layer.subgraphs()) total = total + graph_macs(modifier);
  return total;
}

Dim MultiHeadAttention::macs(const Layer& layer) const {
  constexpr std::int64_t packed_rank = 5;
  const Value* query = layer.input(0);
  const Value* key = layer.input(1) ? layer.input(1) : query;
  const Dim past = layer.input(8) ? integer(layer.input(8)) : cached_keys(layer, 6);
  return attended(layer, count(rank(query) == packed_rank ? layer.output() : query),
                  past + dim(key, rank(key) == packed_rank ? 1 : -2));
}

Dim GroupQueryAttention::macs(const Layer& layer) const {
  const Dim stated = integer(layer.input(6));
  const Dim keys = stated.is_known() ? stated : cached_keys(layer, 3) + dim(layer.input(0), 1);
  return attended(layer, count(layer.output()), keys);
}

Dim SparseAttention::macs(const Layer& layer) const {
  return attended(layer, count(layer.output()), integer(layer.input(7)));
}

Dim StepAttention::macs(const Layer& layer) const {
  const Dim past = shares_cache && layer.input(5) ? integer(layer.input(7)) : cached_keys(layer, 5);
  const Value* key = layer.input(1);
  return attended(layer, count(key ? layer.input(0) : layer.output()), past + (key ? dim(key, -2) : 1));
}

Dim OrderedAttention::macs(const Layer& layer) const {
  const Dim tokens = rows(layer.input(0));
  const Dim weights = count(layer.input(5)) + count(layer.input(6)) + count(layer.input(7));
  return tokens * weights + attended(layer, tokens * dim(layer.input(5), 1), dim(layer.input(0), 1));
}

Dim ProjectedAttention::macs(const Layer& layer) const {
  const Dim tokens = rows(layer.input(0));
  const Value* weights = layer.input(1);
  const Dim query_size = hidden_sizes.empty() ? floor_div(dim(weights, 1), 3) : hidden_sizes.front();
  const Dim past = shares_cache && layer.input(4) ? integer(layer.input(6)) : cached_keys(layer, 4);
  return tokens * count(weights) + attended(layer, tokens * query_size, past + dim(layer.input(0), 1));
}

Dim LinearAttention::macs(const Layer& layer) const {
  // The delta rules read the state before they write it.
  const bool delta = rule == UpdateRule::delta || rule == UpdateRule::gated_delta;
  const Dim key_size = floor_div(dim(layer.input(0), -1), heads);
  return (count(layer.input(2)) * (delta ? 2 : 1) + count(layer.output())) * key_size;
}

Dim UnpaddedLinearAttention::macs(const Layer& layer) const {
  const bool delta = rule == UpdateRule::delta || rule == UpdateRule::gated_delta;
  return count(layer.output()) * dim(layer.input(layer.input(1) ? 1 : 6), -1) * (delta ? 3 : 2);
}

Dim MixtureOfExperts::macs(const Layer& layer) const {
  Dim expert = 0;
  for (const auto [slot, bits] : expert_matrices(*this)) {
    if (layer.input(slot)) expert = expert + floor_div(count_each(layer.input(slot)) * 8, bits);
  }
  return rows(layer.input(0)) * top_k * expert;
}

// Control flow.

Dim If::macs(const Layer& layer) const {
  if (!subgraph(layer, 1)) return {};
  const auto branches = layer.subgraphs();
  const Dim condition = integer(layer.input(0));
  if (condition.is_constant()) return graph_macs(branches[condition == 0 ? 1 : 0]);
  return max(graph_macs(branches[0]), graph_macs(branches[1]));
}

Dim Loop::macs(const Layer& layer) const {
  const Graph* body = subgraph(layer, 0);
  const bool starts = !layer.input(1) || integer(layer.input(1)) == 1;
  const bool goes_on = body && !body->outputs().empty() && integer(body->outputs().front()) == 1;
  return repeated(layer, starts && goes_on ? max(integer(layer.input(0)), 0) : Dim{});
}

Dim Scan::macs(const Layer& layer) const {
  const Value* first = layer.input(layer.inputs().size() - captures - scanned);
  return repeated(layer, batched ? dim(first, 0) * dim(first, 1)
                                 : dim(first, input_axes.empty() ? 0 : input_axes.front()));
}

Dim SequenceMap::macs(const Layer& layer) const {
  const Contents contents = layer.input(0) ? layer.input(0)->contents() : Contents{};
  return repeated(layer, contents.items() ? contents.items()->length : Dim{});
}

}  // namespace strata
