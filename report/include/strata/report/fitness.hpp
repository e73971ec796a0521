#pragma once

#include <iosfwd>

#include "strata/passes/pipeline.hpp"

namespace strata {

/// For people: the verdict, and each cause once.
void write_text(std::ostream& out, const Fitness& fitness, const Engine& engine);

/// For tools, in the format that docs/json.md describes.
void write_json(std::ostream& out, const Fitness& fitness, const Engine& engine);

}  // namespace strata
