#include "support/heads.hpp"

#include "support/checks.hpp"

namespace strata {

Heads Heads::of(Inference& in, std::size_t slot, std::optional<std::int64_t> count) {
  if (count) check_positive(in, "the number of heads", *count);
  if (!in.check_rank(slot, 3, 4)) return {};
  const Shape& shape = in.shape(slot);
  if (shape.rank() == 4) return {shape[0], shape[1], shape[2], shape[3]};
  if (!count)
    in.fail(Code::bad_attribute, "{} has its heads packed, so their number must be given", in.input(slot));
  in.require(divides(*count, shape[2]), "{} has {} features, which {} heads do not divide", in.input(slot),
             shape[2], *count);
  return {shape[0], *count, shape[1], floor_div(shape[2], *count)};
}

Heads Heads::after_cache(Inference& in, std::size_t slot) const {
  if (!in.has_input(slot)) return *this;
  in.require_shape(slot, {batch, count, {}, size});
  return {batch, count, in.dim(slot, 2) + length, size};
}

Heads attend(Inference& in, const Heads& query, const Heads& key, const Heads& value) {
  for (const Heads* other : {&key, &value})
    in.require(equal(query.batch, other->batch), "the query has a batch of {}, but the key or value has {}",
               query.batch, other->batch);
  in.require(equal(query.size, key.size), "the query has heads of size {}, but the key has {}", query.size,
             key.size);
  in.require(equal(key.length, value.length), "the key has length {}, but the value has {}", key.length,
             value.length);
  in.require(equal(key.count, value.count), "the key has {} heads, but the value has {}", key.count,
             value.count);
  in.require(divides(key.count, query.count), "the query has {} heads, which the key's {} do not divide",
             query.count, key.count);
  return {query.batch, query.count, query.length, value.size};
}

}  // namespace strata
