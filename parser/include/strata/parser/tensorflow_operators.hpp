#pragma once

#include <string>

#include "strata/parser/parser.hpp"

namespace strata {

/// Adds `AveragePool3D` and `MaxPool3D`, as operators of this domain, in TensorFlow's form: `ksize` and
/// `strides` with an entry for each axis (or each spatial axis, or one for all), `padding` SAME or VALID, and
/// `data_format` NDHWC (the default) or NCDHW. Each becomes a `Pooling`.
void add_tensorflow_operators(ParseOptions& options, const std::string& domain);

}  // namespace strata
