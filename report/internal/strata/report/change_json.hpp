#pragma once

#include "strata/report/diff.hpp"
#include "strata/report/json_writer.hpp"

namespace strata::report {

/// The fields "subject", "before" and "after" of the open object.
void write_change_fields(JsonWriter& json, const Change& change);

/// What `diff` found in two summaries, in the format that docs/json.md describes.
void write_changes_json(std::ostream& out, std::span<const Change> changes, double tolerance_percent);

}  // namespace strata::report
