#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "strata/passes/backend.hpp"

namespace strata {

/// A mistake in a backend's description. The message starts with its place, such as
/// `layers.Pooling.fields.kernel.max`, or a line and column.
class DescriptionError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A backend that supports what this JSON text says, and has no workloads. docs/backends.md has the format.
/// `own_kinds` holds a layer of each kind of your own that the description may name.
[[nodiscard]] std::unique_ptr<Backend> parse_backend(std::string_view json,
                                                     const std::vector<Descriptor>& own_kinds = {});

}  // namespace strata
