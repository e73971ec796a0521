// A rotary embedding turns each pair (a, b) of features to (a * cos - b * sin, a * sin + b * cos). Models
// write that as it stands, or as `x * cos + join(-b, a) * sin` with tables that hold each angle twice.

#include "strata/layers/attention.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/features.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

/// The tables have one entry for each pair.
Outcome add_rotary(Rewriter& r, const Value* x, const Values& tables, bool interleaved) {
  const Shape& shape = x->shape();
  const Value& table = *tables[0];
  const Dim pairs = floor_div(dim_from_end(*x, -1), 2);
  if (shape.rank() < 3 || shape.rank() > 4) return r.decline("{} must have rank 3 or 4", *x);
  if (!have_one_shape(table, *tables[1]) || dim_from_end(table, -1) != pairs)
    return r.decline("{} and {} must have one shape, and an angle for each pair", table, *tables[1]);
  const bool has_heads_first = shape.rank() == 4 && dim_from_end(table, -3) == 1;
  const bool has_heads_last = shape.rank() == 4 && !has_heads_first;
  if (has_heads_last && (dim_from_end(table, -2) != 1 || !shape[2].is_constant()))
    return r.decline("the angles {} differ from head to head", table);

  const std::int64_t length_axis = has_heads_last ? -3 : -2;
  const Dims given{dim_from_end(table, -std::ssize(shape.dims())), dim_from_end(table, length_axis), pairs};
  const Dims needed{shape[0], dim_from_end(*x, length_axis), pairs};
  RotaryEmbedding layer{.interleaved = interleaved};
  if (!has_heads_first) layer.heads = has_heads_last ? shape[2].constant() : 1;
  Values inputs{has_heads_last ? r.view(x, {shape[0], shape[1], shape[2] * shape[3]}) : x};
  for (const Value* each : tables) {
    const Value* rows = r.view(each, given);
    inputs.push_back(are_equal(given, needed) ? rows : r.add(Expand{}, {rows, r.integers(needed)}));
  }
  return r.view(r.add(layer, inputs), shape.to_dims());
}

/// The halves (a, b) of which the value is `join(-b, a)`.
std::optional<Halves> turned_halves(const Value* value) {
  const auto joined = halves_of(value);
  const Layer* negation = joined ? made_by(UnaryOp::neg, joined->first) : nullptr;
  return negation ? std::optional{Halves{joined->second, negation->input(0), joined->interleaved}}
                  : std::nullopt;
}

Outcome rotary_of_whole(Rewriter& r, const Layer& root) {
  using namespace match;
  const auto is_turned = [](const Value& value) { return turned_halves(&value).has_value(); };
  const auto turns = [&](const Layer& layer) { return layer.output() && is_turned(*layer.output()); };
  if (binary_op_of(root) != BinaryOp::add || !find_under(r, root, turns, 2)) return no_match;
  const Any turned{is_turned};
  const Any x{[&](const Value& value) {
    const auto whole = whole_of(*turned_halves(turned));
    return whole && whole == features_of(&value);
  }};
  const Any cosines;
  const Any sines;
  if (!r.match(root, turned * sines + x * cosines)) return no_match;
  if (!have_one_shape(*root.output(), *x)) return r.decline("the angles may widen {}", *x);
  const bool interleaved = turned_halves(turned)->interleaved;
  const std::int64_t pairs = features_of(x)->count / 2;
  Values tables;
  for (const Value* table : Values{cosines, sines}) {
    if (dim_from_end(*table, -1) != 2 * pairs || !has_equal_halves(table, interleaved))
      return r.decline("{} may hold two angles for one pair", *table);
    tables.push_back(add_features(r, {table, 0, interleaved ? 2 : 1, pairs}));
  }
  return add_rotary(r, x, tables, interleaved);
}

Outcome rotary_of_halves(Rewriter& r, const Layer& root, const Halves& result) {
  using namespace match;
  const Layer* first = made_by<Binary>(result.first);
  const Layer* second = made_by<Binary>(result.second);
  if (!first || !second) return no_match;
  const Any a;
  const Any b{[&](const Value& value) { return whole_of({a, &value, result.interleaved}).has_value(); }};
  const Any cosines;
  const Any sines;
  if (!r.match(*first, a * cosines - b * sines) || !r.match(*second, a * sines + b * cosines))
    return no_match;
  const Value* x = add_features(r, *whole_of({a, b, result.interleaved}));
  if (!have_one_shape(*root.output(), *x)) return r.decline("the angles may widen {}", *x);
  return add_rotary(r, x, {cosines, sines}, result.interleaved);
}

/// The first features of each head are turned, and the others are put back behind them.
Outcome partial_rotary(Rewriter& r, const Layer& root) {
  const Value* turned = root.input(0);
  const auto* whole = turned->producer()->as<RotaryEmbedding>();
  if (whole->rotary_size || turned->shape().rank() != 4 || r.readers(turned) != 1 ||
      root.inputs().size() != 2 || !works_along_last_axis(root))
    return no_match;
  Values inputs{turned->producer()->inputs().begin(), turned->producer()->inputs().end()};
  const auto front = features_of(inputs[0]);
  const auto rest = features_of(root.input(1));
  if (!front || !rest || front->step != 1 ||
      *rest != Features{front->base, front->start + front->count, 1, rest->count})
    return no_match;
  RotaryEmbedding layer = *whole;
  layer.rotary_size = front->count;
  inputs[0] = add_features(r, {front->base, front->start, 1, front->count + rest->count});
  return r.add(layer, inputs);
}

Outcome rotary(Rewriter& r, const Layer& root) {
  if (!is_fusable(root)) return no_match;
  if (root.as<Binary>()) return rotary_of_whole(r, root);
  if (root.as<Concat>() && made_by<RotaryEmbedding>(root.input(0))) return partial_rotary(r, root);
  const auto halves = halves_of(root.output());
  return halves ? rotary_of_halves(r, root, *halves) : no_match;
}

}  // namespace

Pattern rotary_fusion() { return on<Binary, Concat, Reshape>("rotary", rotary).inexact(); }

}  // namespace strata::fusion
