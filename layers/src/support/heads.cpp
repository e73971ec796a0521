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

Dim head_size_in(Inference& in, std::size_t slot, const Dim& count) {
  const Dim features = in.dim(slot, -1);
  in.require(divides(count, features), "{} has {} features, which {} heads do not divide", in.input(slot),
             features, count);
  return floor_div(features, count);
}

Dim grouped_head_size(Inference& in, std::int64_t heads, std::int64_t kv_heads) {
  check_positive(in, "num_heads", heads);
  check_positive(in, "kv_num_heads", kv_heads);
  in.require(heads % kv_heads == 0, "there are {} heads, which the key's {} do not divide", heads, kv_heads);
  Dim size = head_size_in(in, 0, in.has_input(1) ? heads : heads + Dim{2} * kv_heads);
  for (const std::size_t slot : {1U, 2U}) {
    if (in.has_input(slot))
      in.require(equal(in.dim(slot, -1), size * kv_heads),
                 "{} must have {} features, for {} heads of size {}", in.input(slot), size * kv_heads,
                 kv_heads, size);
  }
  return size;
}

Dims projected_sizes(Inference& in, std::int64_t heads, const Ints& hidden_sizes) {
  check_positive(in, "num_heads", heads);
  in.require_shape(1, {in.dim(0, -1), {}});
  const Dim total = in.dim(1, 1);
  in.require_shape(2, {total});
  in.require(hidden_sizes.empty() || hidden_sizes.size() == 3, "qkv_hidden_sizes {} must have three entries",
             hidden_sizes);
  Dims sizes =
      hidden_sizes.empty() ? Dims(3, floor_div(total, 3)) : Dims(hidden_sizes.begin(), hidden_sizes.end());
  in.require(equal(sizes[0] + sizes[1] + sizes[2], total), "{} does not divide into the hidden sizes {}",
             in.input(1), sizes);
  in.require(equal(sizes[0], sizes[1]), "qkv_hidden_sizes {} must be equal for the query and the key", sizes);
  for (const Dim& size : sizes)
    in.require(divides(heads, size), "{} heads do not divide the hidden size {}", heads, size);
  return sizes;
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
