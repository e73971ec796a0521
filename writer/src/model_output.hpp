#pragma once

#include "strata/writer/save.hpp"
#include "weights.hpp"

namespace strata::writer {

/// A `ModelProto`, and the weights that go beside it.
struct PlacedModel {
  proto::Encoding message;
  Weights weights;
};

/// May be called several times, and lays out the file of weights alike under any name.
using Encoder = std::function<PlacedModel(const Placement&)>;

/// Writes a model and its weights, and takes away what the model that it replaces leaves behind. Of
/// `options`, only those on weights count, and of the result it fills in only the files and the warnings.
Saved write_model(const Placement& origin, const std::filesystem::path& path, const SaveOptions& options,
                  const Encoder& encode);

/// The model with its weights inside, for a stream.
[[nodiscard]] proto::Encoding encode_whole(const Placement& origin, const SaveOptions& options,
                                           const Encoder& encode);

}  // namespace strata::writer
