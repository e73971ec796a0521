#pragma once

#include <cstdint>
#include <vector>

#include "strata/proto/wire.hpp"

namespace strata::proto {

/// The keys of a tensor whose data is in another file, as they are written.
struct ExternalKeys {
  std::string_view location{};
  std::optional<std::string_view> offset{};
  std::optional<std::string_view> length{};
  std::string_view checksum{};
  /// A `DataStub`, if the data is in the model's own file.
  std::optional<std::string_view> stub{};
  /// A key that means nothing.
  std::optional<std::string_view> unknown{};

  void set(std::string_view key, std::string_view value);
};

/// A tensor as exporters write weights: with raw or external data. It is read where it lies.
struct TensorOutline {
  std::string_view name;
  int dtype = 0;
  std::vector<std::int64_t> dims;
  ByteSpan raw_data;
  /// Counts only if there is no raw data.
  ExternalKeys external;

  /// Returns false if the tensor is of any other form, or malformed.
  bool read(ByteSpan tensor);
};

}  // namespace strata::proto
