// What is settled before a run.

#include <utility>

#include "strata/kernels/layers.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/literals.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

/// A constant of this size takes no more room than a node.
constexpr std::int64_t node_bytes = 128;

bool is_constant_or_omitted(const Value* input) { return !input || input->role() == Role::constant; }

/// Whether the layer is the step that widens weights which are stored in fewer bits.
bool unpacks_weights(const Layer& root) {
  const Tensor* stored = root.as<Cast>() ? root.input(0)->tensor() : nullptr;
  if (!stored || bit_width(root.output()->dtype()) <= bit_width(stored->dtype())) return false;
  if (stored->dtype() == DataType::boolean || bit_width(stored->dtype()) > 16) return false;
  const bool is_quantized =
      bit_width(stored->dtype()) <= 8 && stored->shape().rank() > 1 && stored->count() > 1;
  return is_quantized || std::cmp_greater(stored->count(), limits::contents);
}

/// The bytes of the constants that go with the layer.
std::int64_t freed_bytes(const Rewriter& r, const Layer& root) {
  Values inputs{root.inputs().begin(), root.inputs().end()};
  std::ranges::sort(inputs);
  std::int64_t bytes = 0;
  for (auto first = inputs.begin(); first != inputs.end();) {
    const auto end = std::upper_bound(first, inputs.end(), *first);
    const Tensor* tensor = *first ? (*first)->tensor() : nullptr;
    if (tensor && !tensor->sparse() && std::cmp_less_equal(r.readers(*first), end - first))
      bytes += constant_bytes(tensor->type());
    first = end;
  }
  return bytes;
}

bool has_known_numbers(const Value* output) {
  const Contents contents = output ? output->contents() : Contents{};
  const auto is_a_number = [](const Element& each) {
    return std::holds_alternative<double>(each) || as_dim(each).is_constant();
  };
  return !output || (contents.elements() && std::ranges::all_of(*contents.elements(), is_a_number));
}

Outcome evaluated(Rewriter& r, const Layer& root, kernels::Evaluator evaluator) {
  for (const Value* input : root.inputs()) {
    if (input && input->tensor()->sparse()) return no_match;
    if (input && !input->tensor()->has_data()) return r.decline("the data of '{}' is absent", input->name());
  }
  Values constants;
  for (std::size_t slot = 0; slot < root.outputs().size(); ++slot) {
    const auto tensor = evaluator(root, slot);
    if (!tensor) return no_match;
    constants.push_back(r.constant(*tensor));
  }
  return constants;
}

/// Constants for the outputs, if the rules know their elements or a kernel can compute them.
Outcome computed_constants(Rewriter& r, const Layer& root) {
  const bool is_known = std::ranges::all_of(root.outputs(), has_known_numbers);
  const bool reads_constants = std::ranges::all_of(root.inputs(), is_constant_or_omitted);
  const auto evaluator = reads_constants && root.output() ? kernels::evaluator_of(root) : nullptr;
  if (!is_known && !evaluator) return no_match;
  if (unpacks_weights(root)) return r.decline("it would unpack the weights {}", *root.input(0));

  std::int64_t growth = -node_bytes;
  for (const Value* output : root.outputs())
    growth += output && output->shape().is_static() ? constant_bytes(output->type()) : 0;
  if (growth > 0) growth -= freed_bytes(r, root);
  if (growth > 0 && !r.may_grow(growth)) return r.decline("the file would grow by {} bytes", growth);
  Outcome constants = is_known ? known_numbers(r, root) : no_match;
  if (constants.values.empty() && evaluator) constants = evaluated(r, root, evaluator);
  if (!constants.values.empty() && std::abs(growth) > node_bytes) r.grow(growth);
  return constants;
}

}  // namespace

Patterns constant_rewrites() {
  return {
      on_any("constants", computed_constants),
  };
}

}  // namespace strata::rewriting
