#include "transforms/precision/normalizing.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/rewriter.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::precision {
namespace {

using match::binary_op_of;

/// A value that is at least `factor * length ^ power` or, for a negative power, at most that.
struct Spread {
  /// Whose length along the axes of `reduce` it is.
  const Value* of;
  const Layer* reduce;
  /// NaN if it depends on a dynamic size.
  double factor;
  double power;
  std::vector<const Layer*> layers;
};

const Value* before_casts(const Value* value) {
  const Layer* cast = made_by<Cast>(value) ? value->producer() : made_by<Identity>(value);
  return cast && is_floating(cast->input(0)->dtype()) ? cast->input(0) : value;
}

/// Exporters repeat layers, and not every pipeline merges them.
bool are_alike(const Value* a, const Value* b, int depth = 3) {
  if (!a || !b) return a == b;
  a = before_casts(a);
  b = before_casts(b);
  const Layer* first = a->producer();
  const Layer* second = b->producer();
  if (a == b || !first || !second) return a == b;
  return depth > 0 && first->outputs().size() == 1 && first->descriptor() == second->descriptor() &&
         is_pure(*first) && first->subgraphs().empty() && first->inputs().size() <= 2 &&
         std::ranges::equal(first->inputs(), second->inputs(),
                            [&](const Value* x, const Value* y) { return are_alike(x, y, depth - 1); });
}

const Value* base_of_square(const Value* value) {
  const Layer* layer = value->producer();
  const auto op = layer ? binary_op_of(*layer) : std::nullopt;
  const bool squares = (op == BinaryOp::pow && only_number(layer->input(1)) == 2) ||
                       (op == BinaryOp::mul && are_alike(layer->input(0), layer->input(1)));
  if (!squares) return nullptr;
  const Layer* unary = made_by<Unary>(layer->input(0));
  return unary && unary->as<Unary>()->op == UnaryOp::abs ? unary->input(0) : layer->input(0);
}

std::optional<Spread> reduced_spread(const Layer& layer) {
  const ReduceOp op = layer.as<Reduce>()->op;
  const auto axes = normalized_axes(layer);
  if (!axes || axes->empty() || !layer.as<Reduce>()->keep_dims) return std::nullopt;
  if (op == ReduceOp::l1 || op == ReduceOp::l2 || op == ReduceOp::sum_square)
    return Spread{layer.input(0), &layer, 1, op == ReduceOp::sum_square ? 2.0 : 1.0, {}};
  const Value* base = base_of_square(layer.input(0));
  if (!base || (op != ReduceOp::sum && op != ReduceOp::mean)) return std::nullopt;
  double factor = 1;
  for (const std::int64_t axis : op == ReduceOp::mean ? *axes : Ints{}) {
    const std::int64_t size = layer.input(0)->shape()[static_cast<std::size_t>(axis)].constant().value_or(0);
    factor = size > 0 ? factor / static_cast<double>(size) : NAN;
  }
  return Spread{base, &layer, factor, 2, {layer.input(0)->producer()}};
}

std::optional<Spread> raised(std::optional<Spread> spread, double exponent, double factor = 1) {
  if (!spread || !(factor > 0)) return std::nullopt;
  spread->factor = factor * std::pow(spread->factor, exponent);
  spread->power *= exponent;
  return spread;
}

std::optional<Spread> spread_of(const Value* value, int depth);

std::optional<Spread> computed_spread(const Layer& layer, int depth) {
  using enum BinaryOp;
  const auto inner = [&](std::size_t slot) { return spread_of(layer.input(slot), depth - 1); };
  const auto growing = [](std::optional<Spread> spread) {
    return spread && spread->power > 0 ? spread : std::nullopt;
  };
  if (layer.as<Reduce>()) return reduced_spread(layer);
  if (layer.as<Expand>() || before_casts(layer.output()) != layer.output()) return inner(0);
  if (layer.as<Clip>())
    return layer.input(2) && !(only_number(layer.input(2)) > 1e30) ? std::nullopt : growing(inner(0));
  if (const auto* unary = layer.as<Unary>()) {
    if (unary->op != UnaryOp::sqrt && unary->op != UnaryOp::reciprocal) return std::nullopt;
    return raised(inner(0), unary->op == UnaryOp::sqrt ? 0.5 : -1);
  }
  const auto op = binary_op_of(layer);
  if (!op) return std::nullopt;
  const std::size_t slot = only_number(layer.input(1)) ? 0 : 1;
  const auto number = only_number(layer.input(1 - slot));
  if (!number) return std::nullopt;
  if (op == mul) return raised(inner(slot), 1, *number);
  if (op == div) return slot == 0 ? raised(inner(0), 1, 1 / *number) : raised(inner(1), -1, *number);
  if (op == pow && slot == 0) return raised(inner(0), *number);
  return (op == add || op == max) && *number >= 0 ? growing(inner(slot)) : std::nullopt;
}

std::optional<Spread> spread_of(const Value* value, int depth) {
  const Layer* layer = value->producer();
  std::optional<Spread> spread =
      layer && layer->output() == value && depth > 0 ? computed_spread(*layer, depth) : std::nullopt;
  if (spread) spread->layers.push_back(layer);
  return spread;
}

}  // namespace

std::optional<Normalizing> normalizing_at(const Layer& root) {
  constexpr int farthest = 10;
  const auto op = binary_op_of(root);
  if (op != BinaryOp::div && op != BinaryOp::mul) return std::nullopt;
  for (std::size_t slot = op == BinaryOp::div ? 1 : 0; slot < 2; ++slot) {
    auto spread = raised(spread_of(root.input(slot), farthest), op == BinaryOp::div ? -1 : 1);
    const Value* data = root.input(1 - slot);
    if (!spread || spread->power != -1 || !are_alike(data, spread->of)) continue;
    for (const Value* deviations : {data, spread->of}) {
      const Layer* centering = deviations->producer();
      if (centering && binary_op_of(*centering) == BinaryOp::sub && made_by<Reduce>(centering->input(1)))
        spread->layers.insert(spread->layers.end(), {centering, centering->input(1)->producer()});
    }
    const std::int64_t last = std::ssize(spread->of->shape().dims()) - 1;
    return Normalizing{std::isfinite(spread->factor) ? std::optional{spread->factor} : std::nullopt,
                       std::ranges::count(normalized_axes(*spread->reduce).value(), last) > 0,
                       std::move(spread->layers)};
  }
  return std::nullopt;
}

}  // namespace strata::precision
