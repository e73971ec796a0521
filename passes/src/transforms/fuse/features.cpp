#include "transforms/fuse/features.hpp"

#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/fuse/values.hpp"
#include "transforms/support/queries.hpp"

namespace strata::fusion {
namespace {

/// Whether `split` has the dims of `whole`, but its last axis as [..., `inner`].
bool splits_last_axis(const Value* split, const Value* whole, std::int64_t inner) {
  if (!split || !whole || whole->shape().rank() == 0 || split->shape().rank() != whole->shape().rank() + 1)
    return false;
  const std::size_t kept = whole->shape().rank() - 1;
  return dim_from_end(*split, -1) == inner &&
         surely_equal(dim_from_end(*split, -2) * inner, dim_from_end(*whole, -1)) &&
         are_equal(split->shape().dims().first(kept), whole->shape().dims().first(kept));
}

using rewriting::only_integer;

/// Where a value with `count` features lies in the input of its layer.
std::optional<Features> cut_from(const Value* value, std::int64_t count) {
  const Layer* layer = value->producer();
  if (!layer || !(layer->as<Slice>() || layer->as<Split>() || layer->as<Gather>()) ||
      !works_along_last_axis(*layer))
    return std::nullopt;
  const Value* source = layer->input(0);
  const auto size = dim_from_end(*source, -1).constant();
  if (!size) return std::nullopt;
  if (layer->as<Split>()) {
    Dim start = 0;
    for (const Value* part : layer->outputs().first(
             static_cast<std::size_t>(std::ranges::find(layer->outputs(), value) - layer->outputs().begin())))
      start = start + (part ? dim_from_end(*part, -1) : Dim{});
    return start.is_constant() ? std::optional{Features{source, *start.constant(), 1, count}} : std::nullopt;
  }
  const auto given = only_integer(layer->input(1));
  if (!given || *given < -*size || *given >= *size) return std::nullopt;
  const std::int64_t start = *given < 0 ? *given + *size : *given;
  if (layer->as<Gather>()) {
    const Value* whole = viewed_value(source);
    const bool takes_one_of_each_pair =
        layer->input(1)->shape().rank() == 0 && splits_last_axis(source, whole, 2);
    return takes_one_of_each_pair ? std::optional{Features{whole, start, 2, count}} : std::nullopt;
  }
  const std::int64_t step = layer->input(4) ? only_integer(layer->input(4)).value_or(0) : 1;
  return step == 1 || step == 2 ? std::optional{Features{source, start, step, count}} : std::nullopt;
}

bool constant_has_equal_halves(const Tensor& tensor, bool interleaved) {
  const auto width = static_cast<std::size_t>(bit_width(tensor.dtype()) / 8);
  const auto half =
      interleaved ? width : width * static_cast<std::size_t>(*tensor.shape().dims().back().constant() / 2);
  for (std::span rest = tensor.bytes(); !rest.empty(); rest = rest.subspan(2 * half)) {
    if (std::memcmp(rest.data(), rest.subspan(half).data(), half) != 0) return false;
  }
  return true;
}

/// Whether each row of the layer's output is a row of its first input.
bool keeps_rows(const Layer& layer) {
  const Value* source = layer.input(0);
  if (!source || !surely_equal(dim_from_end(*source, -1), dim_from_end(*layer.output(), -1))) return false;
  if (viewed_value(layer.output()) || layer.as<Expand>() || layer.as<Tile>()) return true;
  const auto axes = normalized_axes(layer);
  const std::int64_t last = std::ssize(source->shape().dims()) - 1;
  if (!axes || axes->empty()) return false;
  if (layer.as<Transpose>()) return axes->back() == last;
  return (layer.as<Gather>() || layer.as<Slice>()) && std::ranges::count(*axes, last) == 0;
}

bool follow_equal_halves(const Value* value, bool interleaved, int& steps_left) {
  const auto size = dim_from_end(*value, -1).constant();
  if (size == 1) return true;
  if (!size || *size % 2 != 0 || --steps_left < 0) return false;
  if (const Tensor* tensor = readable_numbers(value)) return constant_has_equal_halves(*tensor, interleaved);
  if (const auto halves = halves_of(value); halves && halves->first == halves->second)
    return halves->interleaved == interleaved || size == 2;
  const Layer* layer = value->producer();
  if (!layer || layer->output() != value) return false;
  const auto holds_for = [&](const Value* input) {
    return !input || follow_equal_halves(input, interleaved, steps_left);
  };
  if (layer->descriptor().traits().use == DataUse::elementwise)
    return std::ranges::all_of(layer->inputs(), holds_for);
  if (keeps_rows(*layer)) return holds_for(layer->input(0));
  if (interleaved && splits_last_axis(viewed_value(value), value, 2)) return holds_for(layer->input(0));
  if (!layer->as<Expand>() && !layer->as<Tile>()) return false;
  const Dim repeated = dim_from_end(*layer->input(0), -1);
  return repeated == 1 || (!interleaved && repeated == *size / 2);
}

}  // namespace

std::optional<Features> features_of(const Value* value) {
  const auto count = value->shape().rank() > 0 ? dim_from_end(*value, -1).constant() : std::nullopt;
  if (!count) return std::nullopt;
  Features found{value, 0, 1, *count};
  // A half of a part of a head of a joint projection is as deep as cuts go.
  for (int depth = 0; depth < 3; ++depth) {
    const auto cut = cut_from(found.base, dim_from_end(*found.base, -1).constant().value_or(0));
    if (!cut) break;
    found = {cut->base, cut->start + found.start * cut->step, found.step * cut->step, found.count};
  }
  return found;
}

const Value* add_features(Rewriter& r, const Features& features) {
  const auto& [base, start, step, count] = features;
  if (dim_from_end(*base, -1) == count) return base;
  return r.add(Slice{}, {base, r.integers({start}), r.integers({start + step * count}),
                         r.integers({std::ssize(base->shape().dims()) - 1}), r.integers({step})});
}

std::optional<Halves> halves_of(const Value* value) {
  const bool interleaved = splits_last_axis(viewed_value(value), value, 2);
  const Value* joined = interleaved ? viewed_value(value) : value;
  const Layer* layer = joined->producer();
  const bool is_stack = interleaved && made_by<Stack>(joined);
  if ((!is_stack && !made_by<Concat>(joined)) || layer->inputs().size() != 2 ||
      !works_along_last_axis(*layer) || !have_one_shape(*layer->input(0), *layer->input(1)))
    return std::nullopt;
  if (is_stack || !interleaved) return Halves{layer->input(0), layer->input(1), interleaved};
  const Halves halves{viewed_value(layer->input(0)), viewed_value(layer->input(1)), true};
  const bool only_adds_axes = splits_last_axis(layer->input(0), halves.first, 1) &&
                              splits_last_axis(layer->input(1), halves.second, 1);
  return only_adds_axes ? std::optional{halves} : std::nullopt;
}

std::optional<Features> whole_of(const Halves& halves) {
  const auto first = features_of(halves.first);
  if (!first || first->step != (halves.interleaved ? 2 : 1)) return std::nullopt;
  Features second = *first;
  second.start += halves.interleaved ? 1 : first->count;
  if (features_of(halves.second) != second) return std::nullopt;
  return Features{first->base, first->start, 1, 2 * first->count};
}

bool has_equal_halves(const Value* value, bool interleaved) {
  int steps_left = 32;
  return follow_equal_halves(value, interleaved, steps_left);
}

}  // namespace strata::fusion
