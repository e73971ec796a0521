#pragma once

// What a kind of layer says of itself, so that no pass needs a list of kinds.
//
// A kind states its traits with `LayerTraits traits() const`. It then counts as pure and free, unless it has
// these members too, each of which is optional:
//
//     bool is_pure(const Layer&) const;    // Whether equal inputs always give equal outputs.
//     Dim macs(const Layer&) const;        // Its multiply-accumulates, or unknown.
//     std::optional<Dim> weights_in(const Layer&, std::size_t slot) const;  // The parameters in a constant.
//     std::optional<Ints> working_axes(const Layer&) const;  // If `LayerTraits` cannot say them.
//     std::optional<ExplicitWindow> explicit_window(const Layer&) const;
//
// Of a kind without `traits` nothing is assumed: it is never merged or moved, and its MACs are unknown.

#include <optional>
#include <string_view>

#include "strata/graph/type.hpp"

namespace strata {

struct Window;

/// The names of a layer's inputs or outputs, such as "data, weights, [bias]". Brackets mark one that may be
/// omitted, and "parts..." stands for any number.
class SlotNames {
 public:
  constexpr SlotNames(const char* names) : names_(names) {}

  /// How many slots there must be and, unless any number will do, how many there can be.
  [[nodiscard]] std::size_t least() const;
  [[nodiscard]] std::optional<std::size_t> most() const;
  /// Empty if there is no such slot, or if the list alone does not tell which it is.
  [[nodiscard]] std::string_view name(std::size_t slot) const;
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// The list as it was written.
  [[nodiscard]] std::string_view listed() const { return names_; }

 private:
  const char* names_;
};

/// How the first output comes from the inputs. `elementwise`: each element from those at its place, after
/// broadcasting. `view`: it is the first input's elements in their order. `shape_only`: no element is read.
/// `along_axes`: only the axes that the layer works along are special, so the data's axes may come in any
/// order. Inputs and outputs of the data's rank then follow that order, and no other input depends on it.
STRATA_ENUM(DataUse, general, elementwise, view, shape_only, along_axes);

/// What an axis is counted in: the first input, the first output, or the places between the input's axes.
STRATA_ENUM(AxesIn, input, output, gaps);

/// Each pointer is to a field of the layer itself, and is null if it has no such field.
/// `Descriptor::with` changes the field, and `Descriptor::name_of` names it.
struct LayerTraits {
  SlotNames inputs = "data";
  SlotNames outputs = "result";
  DataUse use = DataUse::general;
  /// The enum that says which of the kind's operations the layer does.
  const void* operation = nullptr;

  // The axes that it works along are one of these three. An empty list or an omitted input means all.
  const std::int64_t* axis = nullptr;
  const Ints* axes = nullptr;
  std::optional<std::size_t> axes_input{};
  AxesIn axes_in = AxesIn::input;

  const Layout* layout = nullptr;
  const Layout* weight_layout = nullptr;
  const Window* window = nullptr;
  /// How many of the last inputs are outer values that its subgraphs read.
  const std::size_t* captures = nullptr;
  /// If set, the inputs after this many are scales and zero points.
  std::optional<std::size_t> quantized_operands{};
  /// Of a `Quantized` layer: the `inputs` and `use` of its operation.
  SlotNames operands = "";
  DataUse operand_use = DataUse::general;
  /// Its lists and tensors are weights, as in a tree ensemble.
  bool fields_are_weights = false;
  /// False if the kind has no `traits`, so that all of the above is unknown.
  bool stated = true;
};

/// A window that needs neither `auto_pad` nor `ceil_mode`. Each list covers every spatial axis.
struct ExplicitWindow {
  Dims kernel;
  Ints strides;
  Ints dilations;
  /// The start of each axis, then the ends. With these, `(size + pads - span) // stride + 1` is the size of
  /// the output. For a transposed convolution, they are what is cut from the full result.
  Dims pads;
  /// How much of each end pad is there only to complete the last window. No average counts it.
  Dims overhang;
};

}  // namespace strata
