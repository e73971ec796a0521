#include "transforms/support/queries.hpp"

#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::rewriting {

const Layer* private_maker(const Rewriter& r, const Value* value) {
  const Layer* layer = value ? value->producer() : nullptr;
  const auto is_unread = [&](const Value* output) { return r.readers(output) == 0; };
  return layer && layer->output() == value && r.readers(value) == 1 &&
                 std::ranges::all_of(layer->outputs().subspan(1), is_unread)
             ? layer
             : nullptr;
}

bool same_dims(const Shape& a, const Shape& b) {
  const auto is_same = [](const Dim& x, const Dim& y) {
    return x == y || (!(x.is_constant() && y.is_constant()) && surely_equal(x, y));
  };
  return a.has_rank() && b.has_rank() && std::ranges::equal(a, b, is_same);
}

bool is_all(const Value* value, double number) {
  if (const Layer* fill = made_by<Fill>(value)) value = fill->input(1);
  if (const Layer* expand = made_by<Expand>(value)) value = expand->input(0);
  const Tensor* tensor = kernels::readable_numbers(value);
  if (tensor && tensor->count() == 1) return kernels::only_number(value) == number;
  return tensor && kernels::all_numbers(*tensor, [&](double element) { return element == number; });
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
  // A slope broadcasts one way only, and a user's kind may not broadcast at all.
  if (const Binary* binary = layer.as<Binary>()) return !binary->align_axis && binary->op != BinaryOp::prelu;
  if (const Cast* cast = layer.as<Cast>()) return cast->to.has_value();
  return layer.as<Unary>() || layer.as<Where>() || layer.as<Clip>() || layer.as<Variadic>();
}

const Value* add_with_input(Rewriter& r, const Layer& layer, std::size_t slot, const Value* input) {
  Values inputs{layer.inputs().begin(), layer.inputs().end()};
  inputs.resize(std::max(inputs.size(), slot + 1));
  inputs[slot] = input;
  return r.add_copy(layer, inputs).front();
}

}  // namespace strata::rewriting
