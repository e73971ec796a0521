#pragma once

#include <iosfwd>

#include "strata/passes/partition.hpp"

namespace strata {

/// For people: each part with what it reads and makes, then each layer that the backend refuses.
void write_text(std::ostream& out, const Partition& split, const Backend& backend);

/// The same for tools, in the format that docs/json.md describes.
void write_json(std::ostream& out, const Partition& split, const Backend& backend);

}  // namespace strata
