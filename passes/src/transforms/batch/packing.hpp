#pragma once

// How a tensor of the freed graph holds the tensors that the original has for each sample.

#include "strata/passes/rewriter.hpp"

namespace strata::batch {

/// Where the samples lie: this axis, which has `outer * inner` entries for one sample, is
/// [outer, batch, inner] flattened.
struct Place {
  std::size_t axis = 0;
  Dim outer = 1;
  Dim inner = 1;

  /// Whether the batch has the axis to itself.
  [[nodiscard]] bool is_alone() const { return outer == 1 && inner == 1; }
  friend bool operator==(const Place&, const Place&) = default;
};

struct Packed {
  const Value* value = nullptr;
  /// The shape for one sample.
  Dims sample{};
  Place place{};
  /// The model itself treats that axis as its batch. Otherwise it was one choice among several, at a reshape.
  bool is_firm = false;
};

/// The shape of the whole batch.
[[nodiscard]] Dims dims_of(Dims sample, const Place& place, const Dim& batch);

/// Why a layer cannot take a batch.
struct Obstacle {
  std::string reason;
};

/// Adds the layers that bring packed tensors into other shapes and places. Each throws an `Obstacle` if it
/// needs a size that depends on data.
class Packer {
 public:
  Packer(Rewriter& r, Dim batch) : r_(r), batch_(std::move(batch)) {}

  /// Each sample reshaped.
  [[nodiscard]] Packed reshape(const Packed& packed, const Dims& sample);
  [[nodiscard]] Packed move(const Packed& packed, const Place& place);
  /// A tensor that has size 1 on the place's axis, and the batch alone there, made as long as the place
  /// needs.
  [[nodiscard]] Packed stretch(const Packed& packed, const Place& place);
  /// A tensor that is the same for all samples, once for each.
  [[nodiscard]] Packed repeat(const Value* shared, const Dims& dims, const Place& place);

  [[nodiscard]] const Value* list(const Dims& elements);

 private:
  [[nodiscard]] const Value* reshaped(const Value* value, const Dims& dims);
  [[nodiscard]] Packed expanded(const Value* value, Dims dims, const Dims& parts, const Place& place);

  Rewriter& r_;
  Dim batch_;
};

}  // namespace strata::batch
