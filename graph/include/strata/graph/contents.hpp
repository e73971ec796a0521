#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "strata/graph/tensor.hpp"
#include "strata/graph/type.hpp"

namespace strata {

namespace detail {

/// A float that depends on sizes.
struct Ratio {
  /// How far the float that a runtime computes can be from the true ratio.
  enum class Accuracy : std::uint8_t { exact, same_floor_and_ceiling, same_floor, near };

  Dim numerator;
  Dim denominator = 1;
  Accuracy accuracy = Accuracy::exact;
  /// If `near`: the float is not negative, and is off by at most this many roundings to float32.
  std::uint8_t roundings = 0;

  friend bool operator==(const Ratio&, const Ratio&) = default;
};

/// The least and the greatest of some integers.
struct Extent {
  Dim least;
  Dim greatest;
  /// Whether both occur, unless there are no integers at all. Otherwise they are only bounds.
  bool is_tight = true;
};

}  // namespace detail

/// One element of a tensor. Integers and booleans are dims, and an unknown element is the unknown dim.
/// Floats are doubles; treat one that is neither as unknown.
using Element = std::variant<Dim, double, detail::Ratio>;
using Elements = std::vector<Element>;

/// What a sequence holds. An optional is a sequence of length 0 or 1.
struct Items {
  Dim length;
  /// The type of each item, or none if they are not known one by one.
  std::vector<Type> types{};
  /// The elements of those items, one after the other. It tells nothing unless it has as many as they do.
  Elements elements{};
};

/// What is known of a value beyond its type. Copies share their data.
class Contents {
 public:
  /// Nothing is known.
  Contents() = default;
  /// Every element of a small tensor, in row-major order.
  Contents(Elements elements) : data_(std::make_shared<const Data>(std::move(elements))) {}

  Contents(Items items) : data_(std::make_shared<const Data>(std::move(items))) {}
  /// The elements of a constant, if it is small, numeric and its data can be read.
  [[nodiscard]] static Contents of(const Tensor& tensor);

  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] const Elements* elements() const { return std::get_if<Elements>(data_.get()); }
  [[nodiscard]] const Items* items() const { return std::get_if<Items>(data_.get()); }

  /// Whether there are elements and each is a number or a formula.
  [[nodiscard]] bool is_complete() const;
  /// Whether they are complete and speak of no made-up symbol, and so are settled before a run.
  [[nodiscard]] bool follows_from_inputs() const;
  /// The same contents with `change` applied to each dim in them.
  [[nodiscard]] Contents map_dims(const std::function<Dim(const Dim&)>& change) const;

  // For the built-in rules.

  /// The extent of an integer tensor: one for all of it, or one for each position on its last axis.
  Contents(std::vector<detail::Extent> extents) : data_(std::make_shared<const Data>(std::move(extents))) {}
  [[nodiscard]] const std::vector<detail::Extent>* extents() const {
    return std::get_if<std::vector<detail::Extent>>(data_.get());
  }
  /// The extent of all elements, if they are integers and it is known.
  [[nodiscard]] std::optional<detail::Extent> extent() const;

 private:
  using Data = std::variant<Elements, std::vector<detail::Extent>, Items>;

  std::shared_ptr<const Data> data_;
};

[[nodiscard]] bool is_known(const Element& element);
/// The element if it is an integer; otherwise unknown.
[[nodiscard]] Dim as_dim(const Element& element);
[[nodiscard]] std::string to_string(const Element& element);

}  // namespace strata
