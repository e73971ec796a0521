#include <array>

#include "cost/amounts.hpp"
#include "description/layer_kinds.hpp"
#include "strata/layers/attention.hpp"
#include "strata/layers/control_flow.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/estimators.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/recurrent.hpp"
#include "strata/layers/transformer.hpp"

namespace strata {
namespace {

// A faulty layer may lack any slot or axis, so each of these gives unknown for what is not there.

Dim count(const Value* value) { return value ? value->shape().count() : Dim{}; }
std::int64_t rank(const Value* value) { return value ? std::ssize(value->shape().dims()) : 0; }

Dim dim(const Value* value, std::int64_t axis) {
  if (axis < 0) axis += rank(value);
  return axis >= 0 && axis < rank(value) ? value->shape()[static_cast<std::size_t>(axis)] : Dim{};
}

/// The elements for each position on the first axis.
Dim count_each(const Value* value) {
  return rank(value) > 0 ? product(value->shape().dims().subspan(1)) : Dim{};
}

/// The number of vectors along the last axis.
Dim rows(const Value* value) {
  return rank(value) > 0 ? product(value->shape().dims().first(value->shape().rank() - 1)) : Dim{};
}

Dim integer(const Value* value) {
  const Contents contents = value ? value->contents() : Contents{};
  const Elements* elements = contents.elements();
  return elements && elements->size() == 1 ? as_dim(elements->front()) : Dim{};
}

Dim macs_of(const Graph& graph) {
  Dim sum = 0;
  for (const Layer* layer : graph.layers()) sum = sum + macs(*layer);
  return sum;
}

const Graph* subgraph(const Layer& layer, std::size_t index) {
  return index < layer.subgraphs().size() ? &layer.subgraphs()[index] : nullptr;
}

// Convolutions.

/// Each element of the result takes one filter.
Dim filtered(const Layer& layer) { return count(layer.output()) * count_each(layer.input(1)); }

Dim formula(const Convolution&, const Layer& layer) { return filtered(layer); }
Dim formula(const DeformableConvolution&, const Layer& layer) { return filtered(layer); }
Dim formula(const CausalConvolution&, const Layer& layer) { return filtered(layer); }
Dim formula(const TransposedConvolution&, const Layer& layer) {
  return count(layer.input(0)) * count_each(layer.input(1));
}

// Products.

Dim formula(const MatMul& product, const Layer& layer) {
  const Value* a = layer.input(0);
  const std::int64_t depth_axis = !product.transpose_a || rank(a) == 1 ? -1
                                  : product.transpose_batch_a          ? 0
                                                                       : -2;
  return count(layer.output()) * dim(a, depth_axis);
}

Dim formula(const Gemm& gemm, const Layer& layer) {
  return count(layer.output()) * dim(layer.input(1), gemm.transpose_b ? 1 : 0);
}

Dim formula(const BlockQuantizedMatMul& product, const Layer& layer) {
  return count(layer.output()) * product.depth;
}

Dim formula(const PairwiseDistance&, const Layer& layer) {
  return count(layer.output()) * dim(layer.input(0), 1);
}

/// The size that an operand with the subscripts `term` gives to `letter`; 1 if it lacks the letter.
Dim size_of_letter(char letter, std::string_view term, const Value* operand) {
  const std::size_t at = term.find(letter);
  if (at == std::string_view::npos) return 1;
  const auto axis = static_cast<std::int64_t>(at);
  return dim(operand, at > term.find("...") ? axis - std::ssize(term) : axis);
}

Dim formula(const Einsum& einsum, const Layer& layer) {
  // One operand is only moved or summed; the cost of three depends on the order of their products.
  if (layer.inputs().size() != 2) return layer.inputs().size() == 1 ? 0 : Dim{};
  std::string equation = einsum.equation;
  std::erase(equation, ' ');
  const std::size_t arrow = std::min(equation.find("->"), equation.size());
  const std::string_view operands = std::string_view{equation}.substr(0, arrow);
  const std::string_view a = operands.substr(0, operands.find(','));
  const std::string_view b = operands.substr(operands.find(',') + 1);
  Dim total = count(layer.output());
  for (std::size_t at = 0; at < operands.size(); ++at) {
    const char letter = operands[at];
    if (letter == ',' || letter == '.' || operands.find(letter) != at) continue;
    const bool summed = arrow < equation.size() ? equation.find(letter, arrow) == std::string::npos
                                                : operands.rfind(letter) != at;
    if (!summed) continue;
    const Dim in_a = size_of_letter(letter, a, layer.input(0));
    total = total * (in_a == 1 ? size_of_letter(letter, b, layer.input(1)) : in_a);
  }
  return total;
}

Dim formula(const Recurrent&, const Layer& layer) {
  return rows(layer.input(0)) * (count(layer.input(1)) + count(layer.input(2)));
}

Dim formula(const LinearModel& model, const Layer& layer) {
  return rows(layer.input(0)) * std::ssize(model.coefficients);
}

Dim formula(const SupportVectorMachine& machine, const Layer& layer) {
  return rows(layer.input(0)) * (std::ssize(machine.support_vectors) + std::ssize(machine.coefficients));
}

// Attention.

/// Each element of the query meets every key, and each element of the result sums over every value.
Dim attended(const Layer& layer, const Dim& query_count, const Dim& keys) {
  return (query_count + count(layer.output())) * keys;
}

Dim cached_keys(const Layer& layer, std::size_t slot) {
  return layer.input(slot) ? dim(layer.input(slot), -2) : 0;
}

Dim formula(const Attention&, const Layer& layer) {
  return attended(layer, count(layer.input(0)), cached_keys(layer, 4) + dim(layer.input(1), -2));
}

Dim formula(const FlexAttention&, const Layer& layer) {
  Dim total = attended(layer, count(layer.input(0)), dim(layer.input(1), -2));
  for (const Graph& modifier : layer.subgraphs()) total = total + macs_of(modifier);
  return total;
}

Dim formula(const MultiHeadAttention&, const Layer& layer) {
  constexpr std::int64_t packed_rank = 5;
  const Value* query = layer.input(0);
  const Value* key = layer.input(1) ? layer.input(1) : query;
  const Dim past = layer.input(8) ? integer(layer.input(8)) : cached_keys(layer, 6);
  return attended(layer, count(rank(query) == packed_rank ? layer.output() : query),
                  past + dim(key, rank(key) == packed_rank ? 1 : -2));
}

Dim formula(const GroupQueryAttention&, const Layer& layer) {
  const Dim stated = integer(layer.input(6));
  const Dim keys = stated.is_known() ? stated : cached_keys(layer, 3) + dim(layer.input(0), 1);
  return attended(layer, count(layer.output()), keys);
}

Dim formula(const ProjectedAttention& attention, const Layer& layer) {
  const Dim tokens = rows(layer.input(0));
  const Value* weights = layer.input(1);
  const Dim query_size =
      attention.hidden_sizes.empty() ? floor_div(dim(weights, 1), 3) : attention.hidden_sizes.front();
  const Dim past = attention.shares_cache && layer.input(4) ? integer(layer.input(6)) : cached_keys(layer, 4);
  return tokens * count(weights) + attended(layer, tokens * query_size, past + dim(layer.input(0), 1));
}

Dim formula(const LinearAttention& attention, const Layer& layer) {
  // The delta rules read the state before they write it.
  const bool delta = attention.rule == UpdateRule::delta || attention.rule == UpdateRule::gated_delta;
  const Dim key_size = floor_div(dim(layer.input(0), -1), attention.heads);
  return (count(layer.input(2)) * (delta ? 2 : 1) + count(layer.output())) * key_size;
}

Dim formula(const MixtureOfExperts& mixture, const Layer& layer) {
  Dim expert = 0;
  for (const std::size_t slot : costs::expert_weight_slots(mixture)) {
    if (layer.input(slot)) expert = expert + count_each(layer.input(slot));
  }
  return rows(layer.input(0)) * mixture.top_k * floor_div(expert * 8, mixture.weight_bits.value_or(8));
}

// Control flow.

Dim formula(const If&, const Layer& layer) {
  if (!subgraph(layer, 1)) return {};
  const auto branches = layer.subgraphs();
  const Dim condition = integer(layer.input(0));
  if (condition.is_constant()) return macs_of(branches[condition == 0 ? 1 : 0]);
  return max(macs_of(branches[0]), macs_of(branches[1]));
}

/// The cost of running the body `times`, which need not be known if the body is free.
Dim repeated(const Layer& layer, const Dim& times) {
  const Dim once = subgraph(layer, 0) ? macs_of(*subgraph(layer, 0)) : Dim{};
  return once == 0 ? once : once * times;
}

Dim formula(const Loop&, const Layer& layer) {
  const Graph* body = subgraph(layer, 0);
  const bool starts = !layer.input(1) || integer(layer.input(1)) == 1;
  const bool goes_on = body && !body->outputs().empty() && integer(body->outputs().front()) == 1;
  return repeated(layer, starts && goes_on ? max(integer(layer.input(0)), 0) : Dim{});
}

Dim formula(const Scan& scan, const Layer& layer) {
  const Value* scanned = layer.input(layer.inputs().size() - scan.captures - scan.scanned);
  return repeated(layer, scan.batched ? dim(scanned, 0) * dim(scanned, 1)
                                      : dim(scanned, scan.input_axes.empty() ? 0 : scan.input_axes.front()));
}

Dim formula(const SequenceMap&, const Layer& layer) {
  const Contents contents = layer.input(0) ? layer.input(0)->contents() : Contents{};
  return repeated(layer, contents.items() ? contents.items()->length : Dim{});
}

Dim formula(const Opaque&, const Layer&) { return {}; }

/// The formula of whichever of these kinds the layer is. Other built-in kinds are free.
template <class Kind, class... Others>
Dim by_kind(const Layer& layer, std::string_view kind) {
  if (kind == Kind::kind) {
    if (const Kind* found = operation_of<Kind>(layer)) return formula(*found, layer);
  }
  if constexpr (sizeof...(Others) > 0) return by_kind<Others...>(layer, kind);
  return description::built_in_schemas().contains(kind) ? 0 : Dim{};
}

}  // namespace

Dim macs(const Layer& layer) {
  std::string_view kind = layer.kind();
  if (kind.starts_with(costs::quantized_prefix)) kind.remove_prefix(costs::quantized_prefix.size());
  return if_decided_by_inputs(
      by_kind<Convolution, TransposedConvolution, DeformableConvolution, CausalConvolution, MatMul, Gemm,
              BlockQuantizedMatMul, PairwiseDistance, Einsum, Recurrent, LinearModel, SupportVectorMachine,
              Attention, FlexAttention, MultiHeadAttention, GroupQueryAttention, ProjectedAttention,
              LinearAttention, MixtureOfExperts, If, Loop, Scan, SequenceMap, Opaque>(layer, kind));
}

}  // namespace strata
