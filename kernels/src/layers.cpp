#include <algorithm>
#include <numeric>

#include "evaluators.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/layers/resolved.hpp"

namespace strata {
namespace kernels {
namespace {

const Evaluator* evaluator_for(const Layer& layer) {
  static const auto by_kind = [] {
    detail::FlatMap<std::string_view, Evaluator> all;
    for (const auto family : {elementwise_evaluators, generator_evaluators, indexing_evaluators,
                              normalization_evaluators, product_evaluators, reduction_evaluators,
                              resampling_evaluators, reshaping_evaluators, window_evaluators}) {
      for (const Evaluator& evaluator : family()) all.insert(evaluator.kind, evaluator);
    }
    return all;
  }();
  return by_kind.find(layer.kind());
}

bool takes(const Evaluator& evaluator, DataType dtype) {
  return evaluator.needs != Evaluator::Needs::numbers_and_sizes || is_number(dtype);
}

Result output_at(const Site& at, const Evaluator& evaluator) {
  if (evaluator.needs == Evaluator::Needs::nothing) return evaluator.evaluate(at);
  if (!at.shape().is_static() || !takes(evaluator, at.dtype())) return std::nullopt;
  if (at.shape().count() == 0 && is_real(at.dtype())) return Tensor{at.dtype(), at.shape(), std::string{}};
  Result result = evaluator.evaluate(at);
  // The output's type may be a declared one, which nothing has held against the operands.
  if (result && (result->dtype() != at.dtype() || result->shape() != at.shape()))
    throw Fault(Code::shape_mismatch, "{} would become a {}", *at.layer.output(at.slot), result->type());
  return result;
}

}  // namespace

const Tensor& Site::operand(std::size_t input) const {
  if (!has(input)) throw Fault(Code::arity, "its input {} is omitted", input);
  return *layer.input(input)->tensor();
}

Ints Site::sizes() const {
  auto known = shape().constants();
  if (!known) throw Fault(Code::limit, "the sizes of its result are unknown");
  return *std::move(known);
}

Ints Site::axes() const {
  auto known = normalized_axes(layer);
  if (!known) throw Fault(Code::bad_axis, "its axes are unknown");
  return *std::move(known);
}

std::size_t Site::axis() const {
  const Ints all = axes();
  if (all.size() != 1) throw Fault(Code::bad_axis, "it has the axes {}, but needs one", all);
  return static_cast<std::size_t>(all.front());
}

Tensor per_channel(const Tensor& list, std::size_t rank) {
  Dims dims(std::max<std::size_t>(rank, 2) - 1, 1);
  dims.front() = list.count();
  return reshaped(list, std::move(dims));
}

Tensor with_axis_moved(const Tensor& tensor, std::size_t from, std::size_t to) {
  if (from == to) return tensor;
  Ints order(tensor.shape().rank());
  std::iota(order.begin(), order.end(), 0);
  std::erase(order, static_cast<std::int64_t>(from));
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(to), static_cast<std::int64_t>(from));
  return transposed(tensor, order);
}

}  // namespace kernels

bool can_evaluate(const Layer& layer) {
  const auto is_constant = [](const Value* input) { return !input || input->role() == Role::constant; };
  return std::ranges::all_of(layer.inputs(), is_constant) && layer.output() && kernels::evaluator_for(layer);
}

std::vector<Tensor> evaluate(const Layer& layer) {
  if (!can_evaluate(layer)) return {};
  const kernels::Evaluator& evaluator = *kernels::evaluator_for(layer);
  for (const Value* input : layer.inputs()) {
    if (input && (input->tensor()->sparse() || !kernels::takes(evaluator, input->dtype()))) return {};
    if (input && !input->tensor()->has_data())
      throw Fault(Code::missing_weights, "the data of '{}' is absent", input->name());
  }
  std::vector<Tensor> results;
  for (kernels::Site at{layer, 0, 0}; at.slot < layer.outputs().size(); ++at.slot) {
    if (!layer.output(at.slot)) continue;
    const kernels::Result result = kernels::output_at(at, evaluator);
    if (!result) return {};
    at.earlier_elements += results.emplace_back(*result).count();
  }
  return results;
}

}  // namespace strata
