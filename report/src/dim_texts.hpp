#pragma once

#include <array>
#include <utility>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The most that a symbol can be: a formula if there is one, else a number, else unknown.
inline Dim upper_bound_of(const Symbol& symbol) {
  return symbol.limit.is_known() || symbol.bounds.high == Bounds::no_high ? symbol.limit : symbol.bounds.high;
}

/// The elements of a scalar or of a short list of integers, which tell more than its name.
inline Contents short_contents(const Value& value) {
  const Shape& shape = value.shape();
  const bool is_short =
      shape.rank() <= 1 && surely_at_least(is_integer(value.dtype()) ? 8 : 1, shape.count());
  return is_short ? value.contents() : Contents{};
}

/// Prints dims, and remembers the last few: a model repeats a handful of formulas throughout.
class DimTexts {
 public:
  /// Valid until the next call.
  const std::string& operator()(const Dim& dim) {
    if (dim.is_constant() || !dim.is_known()) return plain_ = to_string(dim);
    for (const auto& [known, printed] : recent_) {
      if (known == dim) return printed;
    }
    return (recent_[next_++ % recent_.size()] = {dim, to_string(dim)}).second;
  }

  /// The same text as `to_string(type)`.
  std::string operator()(const Type& type) {
    if (type.shape().rank() == 0 || type.dtype() == DataType::undefined) return to_string(type);
    std::string printed{to_string(type.dtype())};
    std::string_view before = "[";
    for (const Dim& dim : type.shape()) printed.append(std::exchange(before, ", ")).append((*this)(dim));
    return printed += ']';
  }

 private:
  std::array<std::pair<Dim, std::string>, 16> recent_;
  std::size_t next_ = 0;
  std::string plain_;
};

}  // namespace strata::report
