#pragma once

#include "strata/graph/graph.hpp"

namespace strata::measures {

// A faulty layer may lack any slot or axis, so each of these gives unknown for what is not there.

inline Dim count(const Value* value) { return value ? value->shape().count() : Dim{}; }
inline std::int64_t rank(const Value* value) { return value ? std::ssize(value->shape().dims()) : 0; }

inline Dim dim(const Value* value, std::int64_t axis) {
  if (axis < 0) axis += rank(value);
  return axis >= 0 && axis < rank(value) ? value->shape()[static_cast<std::size_t>(axis)] : Dim{};
}

/// The elements for each position on the first axis.
inline Dim count_each(const Value* value) {
  return rank(value) > 0 ? product(value->shape().dims().subspan(1)) : Dim{};
}

/// The number of vectors along the last axis.
inline Dim rows(const Value* value) {
  return rank(value) > 0 ? product(value->shape().dims().first(value->shape().rank() - 1)) : Dim{};
}

inline Dim integer(const Value* value) {
  const Contents contents = value ? value->contents() : Contents{};
  const Elements* elements = contents.elements();
  return elements && elements->size() == 1 ? as_dim(elements->front()) : Dim{};
}

}  // namespace strata::measures
