#include "transforms/fuse/masked_rows.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/numbers.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

struct Interval {
  double low;
  double high;
};

double largest_number(DataType dtype) {
  if (dtype == DataType::float16) return 65504;
  return dtype == DataType::bfloat16 ? 0x1.FEp127 : std::numeric_limits<float>::max();
}

Interval hull(std::span<const double> numbers) {
  const auto [low, high] = std::ranges::minmax(numbers);
  return {low, high};
}

/// Bounds the elements of a mask, by following it back through a few layers.
class MaskBounds {
 public:
  /// Nothing unless all elements are surely finite.
  std::optional<Interval> of(const Value& value) {
    const auto found = ++visited_ > most_visited ? std::nullopt : unchecked(value);
    // Past this, a number rounds to infinity.
    const double limit = largest_number(value.dtype()) * (1 + kernels::spacing_at_one(value.dtype()) / 8);
    return found && found->low >= -limit && found->high <= limit ? found : std::nullopt;
  }

  [[nodiscard]] bool reads_integers() const { return reads_integers_; }

 private:
  static constexpr int most_visited = 48;
  static constexpr std::int64_t most_elements = 1 << 16;

  std::optional<Interval> unchecked(const Value& value) {
    if (const Tensor* tensor = kernels::readable_numbers(&value)) return of_constant(*tensor);
    if (!is_floating(value.dtype())) {
      reads_integers_ = reads_integers_ || value.dtype() != DataType::boolean;
      return Interval{0, 1};
    }
    const Layer* layer = value.producer();
    if (!layer) return std::nullopt;
    if (viewed_value(&value) || layer->as<Cast>() || layer->as<Expand>() || layer->as<Tile>() ||
        layer->as<Transpose>() || layer->as<Slice>() || layer->as<Gather>())
      return of(*layer->input(0));
    if (!layer->as<Where>() && !layer->as<Binary>()) return std::nullopt;
    const auto a = of(*layer->inputs().end()[-2]);
    const auto b = a ? of(*layer->inputs().back()) : std::nullopt;
    if (!b) return std::nullopt;
    if (layer->as<Where>()) return hull(std::array{a->low, a->high, b->low, b->high});
    if (made_by(BinaryOp::add, &value)) return Interval{a->low + b->low, a->high + b->high};
    if (made_by(BinaryOp::sub, &value)) return Interval{a->low - b->high, a->high - b->low};
    if (!made_by(BinaryOp::mul, &value)) return std::nullopt;
    return hull(std::array{a->low * b->low, a->low * b->high, a->high * b->low, a->high * b->high});
  }

  static std::optional<Interval> of_constant(const Tensor& tensor) {
    if (tensor.count() == 0 || tensor.count() > most_elements) return std::nullopt;
    const std::vector<double> numbers = kernels::numbers_of<double>(tensor);
    const bool is_finite = std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
    return is_finite ? std::optional{hull(numbers)} : std::nullopt;
  }

  int visited_ = 0;
  bool reads_integers_ = false;
};

bool has_blocked_row(const Tensor& mask, std::ptrdiff_t keys) {
  const std::vector<double> numbers = kernels::numbers_of<double>(mask);
  for (auto row = numbers.begin(); row != numbers.end(); row += keys) {
    if (std::count(row, row + keys, -HUGE_VAL) == keys) return true;
  }
  return false;
}

}  // namespace

bool may_block_rows(Rewriter& r, const Value& mask) {
  const Value* source = made_by<Expand>(&mask) ? mask.producer()->input(0) : &mask;
  if (const Tensor* tensor = kernels::readable_numbers(source))
    return has_blocked_row(*tensor, dim_from_end(*source, -1).constant().value());
  MaskBounds bounds;
  if (!bounds.of(mask)) return true;
  if (bounds.reads_integers()) r.assume("an attention mask of integers holds only 0 and 1");
  return false;
}

const Value* blocked_rows(Rewriter& r, const Value* mask) {
  const Value* highest =
      r.add(Reduce{ReduceOp::max}, {mask, r.integers({std::ssize(mask->shape().dims()) - 1})});
  return r.add(Binary{BinaryOp::less}, {highest, r.scalar(-largest_number(mask->dtype()), mask->dtype())});
}

}  // namespace strata::fusion
