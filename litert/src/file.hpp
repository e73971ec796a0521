#pragma once

#include <iosfwd>

#include "schema.hpp"
#include "strata/graph/tensor.hpp"

namespace strata::litert {

/// A model's tables, and the data that they refer to, which has not been read yet.
struct File {
  schema::ModelT model;
  /// For each buffer but the first, which stands for none.
  std::vector<Tensor> data;

  /// Returns its number.
  std::uint32_t add_buffer(Tensor tensor) {
    data.push_back(std::move(tensor));
    return static_cast<std::uint32_t>(data.size());
  }
};

/// Writes the tables, and streams the data after them.
void write(File file, std::ostream& out);

}  // namespace strata::litert
