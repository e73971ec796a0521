#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::report {

[[nodiscard]] inline bool is_constant(const Value* value) {
  return value && (value->tensor() || value->role() == Role::formula);
}

/// Hashes of data. Each constant is streamed once, and none is kept.
class Digests {
 public:
  /// Of a constant's elements; nothing if they are in a file that is absent.
  [[nodiscard]] std::optional<std::uint64_t> of(const Value& constant);
  [[nodiscard]] static std::uint64_t of(const Field::Data& field);

 private:
  detail::FlatMap<const Value*, std::optional<std::uint64_t>> known_;
};

}  // namespace strata::report
