#pragma once

#include "strata/bindings/binder.hpp"

namespace strata::bindings {

inline constexpr std::string_view machine_learning = "ai.onnx.ml";
inline constexpr std::string_view preview = "ai.onnx.preview";
inline constexpr std::string_view preview_training = "ai.onnx.preview.training";
inline constexpr std::string_view runtime = "com.microsoft";
inline constexpr std::string_view runtime_tiled = "com.microsoft.nchwc";

/// An operator, in all its forms, and its binding.
struct Row {
  /// For an operator in ONNX's domain that only runtimes know.
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  std::string_view domain;
  std::string_view name;
  std::string_view kind;
  /// Both are null for `Constant`, which makes a value and no layer.
  Descriptor (*read)(Binder&);
  void (*write)(Binder&, const Descriptor&);
  /// Older forms are a runtime's own.
  std::int64_t standard_since = 0;
  /// In those forms, the runtime ignores attributes that it does not know.
  bool takes_any_attribute = false;
};

/// Sorted by domain and name.
[[nodiscard]] std::span<const Row* const> all_rows();
/// Null if there is none.
[[nodiscard]] const Row* find_row(std::string_view domain, std::string_view name);
/// The newest form of a row's operator in this opset; null if it came later.
[[nodiscard]] const proto::Signature* form_of(const Row& row, std::int64_t opset);

}  // namespace strata::bindings
