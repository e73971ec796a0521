#pragma once

// What `python -m strata calibrate` measured. docs/quantizing.md has the file's format.

#include <filesystem>
#include <map>

#include "strata/graph/graph.hpp"

namespace strata {

inline constexpr std::int64_t ranges_format_version = 1;

/// What the finite elements of one value were, over all samples.
struct MeasuredRange {
  double min = 0;
  double max = 0;
  /// The part of that which 8 bits should cover: rare outliers cost less if they are clipped.
  double low = min;
  double high = max;
  /// False if an element was infinite or NaN, as in a mask.
  bool is_finite = true;
  /// The median size of the elements that are not zero; 0 if that is not known.
  double typical = 0;
};

/// The ranges of a simplified model's float values. Those in subgraphs are not among them.
struct Ranges {
  /// What messages call them, such as their file.
  std::string name = "the ranges";
  /// By the values' names.
  std::map<std::string, MeasuredRange, std::less<>> values{};
  /// The `weight_digests` of the model that they are of.
  std::map<std::string, std::string, std::less<>> weights{};

  // Both throw `std::invalid_argument` for a mistake in the JSON; `load` also a `FileError`.
  [[nodiscard]] static Ranges load(const std::filesystem::path& path);
  [[nodiscard]] static Ranges parse(std::string_view json, std::string name = "the ranges");

  /// Null if it was not measured.
  [[nodiscard]] const MeasuredRange* find(const Value& value) const;
  /// Throws `std::invalid_argument` if they are of another model, or of this one with other weights.
  void check(const Graph& model) const;
};

/// A digest of the start of each large float constant, by its name. It tells a retrained model from the old.
[[nodiscard]] decltype(Ranges::weights) weight_digests(const Graph& model);

}  // namespace strata
