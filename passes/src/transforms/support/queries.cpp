#include "transforms/support/queries.hpp"

#include <utility>

#include "strata/layers/generators.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::rewriting {

bool is_all(const Value* value, double number) {
  if (const Layer* fill = made_by<Fill>(value)) value = fill->input(1);
  if (const Layer* expand = made_by<Expand>(value)) value = expand->input(0);
  const Tensor* tensor = readable_numbers(value);
  if (!tensor || tensor->count() == 1) return tensor && only_number(value) == number;
  // Most constants differ at once. One that starts alike is read whole, but only once.
  bool is_first = true;
  bool starts_alike = true;
  std::ignore = all_numbers(*tensor, [&](double element) {
    if (std::exchange(is_first, false)) starts_alike = element == number;
    return false;
  });
  if (!starts_alike) return false;
  const auto [least, greatest, has_nan] = extremes(*tensor);
  return least >= number && greatest <= number && !has_nan;
}

std::optional<Ints> known_numbers_in(const Value* value) {
  const auto integers = known_integers(value);
  return integers ? Shape{*integers}.constants() : std::nullopt;
}

std::optional<std::int64_t> only_integer(const Value* value) {
  const auto integers = known_integers(value);
  return integers && integers->size() == 1 ? integers->front().constant() : std::nullopt;
}

std::optional<std::size_t> only_axis(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  return axes && axes->size() == 1 ? std::optional{static_cast<std::size_t>(axes->front())} : std::nullopt;
}

bool is_pointwise(const Layer& layer) {
  // A slope broadcasts one way only.
  const bool is_prelu = layer.as<Binary>() && layer.as<Binary>()->op == BinaryOp::prelu;
  return layer.descriptor().traits().use == DataUse::elementwise && !is_prelu &&
         layer.outputs().size() == 1 && is_pure(layer);
}

const Value* add_with_input(Rewriter& r, const Layer& layer, std::size_t slot, const Value* input) {
  Values inputs{layer.inputs().begin(), layer.inputs().end()};
  inputs.resize(std::max(inputs.size(), slot + 1));
  inputs[slot] = input;
  return r.add_copy(layer, inputs).front();
}

}  // namespace strata::rewriting
