#include "transforms/support/arrangement.hpp"

#include <algorithm>
#include <utility>

namespace strata::rewriting {
namespace {

std::optional<Dim> exact_quotient(const Dim& a, const Dim& b) {
  if (surely_equal(a, b)) return 1;
  const Dim quotient = floor_div(a, b);
  return quotient * b == a ? std::optional{quotient} : std::nullopt;
}

/// The product of the first few dims, if that is `size` rounded down to a multiple of their numbers.
std::optional<Dim> rounded_down(const Dim& size, std::span<const Dim> dims) {
  Dim all = 1;
  Dim numbers = 1;
  for (const Dim& dim : dims) {
    all = all * dim;
    if (dim.is_constant()) numbers = numbers * dim;
    if (all != size && surely_equal(all, floor_div(size, numbers) * numbers)) return all;
  }
  return std::nullopt;
}

}  // namespace

Arrangement::Arrangement(const Dims& dims) {
  for (const Dim& dim : dims) {
    if (!surely_at_least(dim, 1)) maybe_empty_.push_back(axes_.size());
    axes_.push_back({{dim, {axes_.size()}}});
  }
}

bool Arrangement::reshape(const Dims& dims, bool divides) {
  std::vector<Digit> left = digits();
  std::ranges::reverse(left);
  axes_.assign(dims.size(), {});
  Dims open = dims;  // What each axis still lacks.
  bool was_rounded = false;
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    while (open[axis] != 1) {
      if (left.empty() || open[axis] == 0) return false;
      Digit& next = left.back();
      if (const auto rest = exact_quotient(open[axis], next.size)) {
        open[axis] = *rest;
        axes_[axis].push_back(std::move(next));
        left.pop_back();
      } else if (const auto minor = exact_quotient(next.size, open[axis])) {
        axes_[axis].push_back({std::exchange(open[axis], 1), next.origin});
        axes_[axis].back().origin.push_back(0);
        next.origin.push_back(1);
        next.size = *minor;
      } else {
        // `h` becomes `[h // 2, 2]`. No digit grows this way, and the reshape kept the count of elements,
        // so unless another is 0, none has shrunk either.
        const auto rounded = rounded_down(next.size, std::span{open}.subspan(axis));
        const bool others_have_elements =
            maybe_empty_.empty() || (next.origin.size() == 1 && maybe_empty_ == next.origin);
        if (!rounded || was_rounded || !(divides || others_have_elements)) return false;
        next.size = *rounded;
        was_rounded = true;
        continue;
      }
      was_rounded = false;
    }
  }
  return left.empty();
}

std::vector<Arrangement::Digit> Arrangement::digits() const {
  std::vector<Digit> all;
  for (const std::vector<Digit>& axis : axes_)
    std::ranges::copy_if(axis, std::back_inserter(all), [](const Digit& digit) { return digit.size != 1; });
  return all;
}

bool Arrangement::is_in_first_order() const { return std::ranges::is_sorted(digits(), {}, &Digit::origin); }

Ints Arrangement::constant_digits() const {
  Ints sizes;
  for (const Digit& digit : digits()) {
    if (const auto size = digit.size.constant()) sizes.push_back(*size);
  }
  return sizes;
}

Arrangement::Move Arrangement::as_move(Grouping grouping) const {
  struct Placed {
    const Digit* digit;
    std::size_t axis;
    std::size_t place;
  };
  std::vector<Placed> placed;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    for (const Digit& digit : axes_[axis]) {
      if (digit.size != 1) placed.push_back({&digit, axis, placed.size()});
    }
  }
  std::ranges::sort(placed, {}, [](const Placed& each) -> const auto& { return each.digit->origin; });
  const auto stay_together = [&](const Placed& a, const Placed& b) {
    if (grouping == Grouping::within_first_axes && a.digit->origin[0] != b.digit->origin[0]) return false;
    return a.place + 1 == b.place && (grouping != Grouping::within_last_axes || a.axis == b.axis);
  };
  Move move;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    if (i == 0 || !stay_together(placed[i - 1], placed[i])) {
      move.permutation.push_back(std::ssize(move.view));
      move.view.emplace_back(1);
      places.push_back(placed[i].place);
    }
    move.view.back() = move.view.back() * placed[i].digit->size;
  }
  std::ranges::sort(move.permutation, {},
                    [&](std::int64_t axis) { return places[static_cast<std::size_t>(axis)]; });
  return move;
}

}  // namespace strata::rewriting
