#pragma once

// A skeleton is a model without the data of its large tensors, so that reading it takes time and memory that
// follow the nodes. In place of its data, such a tensor has a stub: an `external_data` entry that says where
// in the model's file the data lies. All else is as in the file, and no longer depends on it.

#include <vector>

#include "strata/proto/input_file.hpp"
#include "strata/proto/wire.hpp"

namespace strata::proto {

/// The value of a stub.
struct DataStub {
  static constexpr std::string_view key = "strata:data-in-model";

  /// The field of the `TensorProto` that holds the data.
  std::uint32_t field;
  std::uint32_t offset;
  std::uint32_t size;
};

/// From the byte `start` of a skeleton on, all lies `shift` bytes later in the file.
struct SkeletonGap {
  std::size_t start;
  std::size_t shift;
};

struct Skeleton {
  Bytes bytes;
  /// Ascending.
  std::vector<SkeletonGap> gaps{};
};

/// A small file, a text and a pipe are read whole, as is any file without `leaves_data`. Throws as
/// `InputFile::read` does, and a `Fault` where it is plain from outside that the file is no model.
[[nodiscard]] Skeleton read_skeleton(const InputFile& file, bool leaves_data = true);

}  // namespace strata::proto
