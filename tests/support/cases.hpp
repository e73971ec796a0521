#pragma once

#include <initializer_list>
#include <string>

#include <catch2/catch_test_macros.hpp>

namespace strata::test {

/// A small model in ONNX text syntax, and what must come of it.
struct Case {
  int opset;
  std::string inputs;
  /// The nodes. Initializers may go first, in angle brackets, and local functions last, after a `|`.
  std::string body;
  std::string expected;
};

// Each sound model is also saved and read back, and must come out the same.

/// Each model has no error or warning, and `expected` lists the types of `y`, `y2`, `y3`, ... with "; "
/// between them. A size that is no formula in the input dims is written `?`.
void check_types(std::initializer_list<Case> cases);

/// The same for the elements of `y`, as in `[batch, 3]`.
void check_elements(std::initializer_list<Case> cases);

/// The same for the layers, each with the fields that it sets: `Pad(mode=edge) Concat`.
void check_layers(std::initializer_list<Case> cases);

/// The same for the MACs of the layer that makes `y`.
void check_macs(std::initializer_list<Case> cases);

/// The same for the model's requirements.
void check_requirements(std::initializer_list<Case> cases);

/// Each model has just one error. `expected` is its code, a colon, and a part of its message.
void check_faults(std::initializer_list<Case> cases);

}  // namespace strata::test
