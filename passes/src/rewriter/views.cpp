#include "strata/passes/views.hpp"

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/graph/divisibility.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace strata {
namespace {

/// The axes of size 1 that the longer shape has more.
std::optional<Dims> added_ones(std::span<const Dim> shorter, std::span<const Dim> longer) {
  Dims axes;
  for (std::int64_t axis = 0; const Dim& size : longer) {
    if (!shorter.empty() && shorter.front() == size) {
      shorter = shorter.subspan(1);
    } else if (size == 1) {
      axes.emplace_back(axis);
    } else {
      return std::nullopt;
    }
    ++axis;
  }
  return shorter.empty() ? std::optional{axes} : std::nullopt;
}

bool is_among_factors(const Dim& size, const Dims& products) {
  return std::ranges::find(products, size) != products.end() ||
         std::ranges::any_of(products, [&](const Dim& whole) { return detail::is_factor(size, whole); });
}

}  // namespace

bool same_dims(const Shape& a, const Shape& b) {
  const auto is_same = [](const Dim& x, const Dim& y) {
    return x == y || (!(x.is_constant() && y.is_constant()) && surely_equal(x, y));
  };
  return a.has_rank() && b.has_rank() && std::ranges::equal(a, b, is_same);
}

bool is_view(const Layer& layer) {
  if (!layer.as<Transpose>())
    return layer.descriptor().traits().use == DataUse::view && layer.outputs().size() == 1;
  const Shape& shape = layer.input(0)->shape();
  if (std::ranges::find(shape, Dim{1}) == shape.end()) return false;
  Ints moved = normalized_axes(layer).value();
  std::erase_if(moved, [&](std::int64_t axis) { return shape[static_cast<std::size_t>(axis)] == 1; });
  return std::ranges::is_sorted(moved);
}

std::size_t move_cost(Rewriter& r, const Layer& layer) {
  std::size_t cost = 1;
  for (const Value* operand : layer.inputs().subspan(1)) cost += r.cost(operand);
  return cost;
}

void add_nonzero_sizes(const Layer& layer, Dims& nonzero) {
  const Reshape* reshape = layer.as<Reshape>();
  const Shape& to = layer.output()->shape();
  const auto target = reshape && !to.is_static() ? known_integers(layer.input(1)) : std::nullopt;
  if (!target) return;
  const Shape& from = layer.input(0)->shape();
  const bool has_rest = std::ranges::find(*target, Dim{-1}) != target->end();
  for (std::size_t axis = 0; axis < to.rank(); ++axis) {
    const Dim& entry = target->at(axis);
    const bool is_copy = entry == 0 || (axis < from.rank() && from[axis] == entry);
    if (!to[axis].is_constant() && entry != -1 && (has_rest || (!is_copy && !reshape->allow_zero)))
      nonzero.push_back(to[axis]);
  }
}

ViewPlan::ViewPlan(Rewriter& r, const Shape& from, const Dims& to, const Dims& nonzero, Using kinds,
                   std::size_t limit)
    : r_(r) {
  if (kinds == Using::any_view && same_dims(from, to)) {
    cost_ = 0;
    is_fixed_ = true;
  }
  if (!is_fixed_ && kinds == Using::any_view && from.has_rank()) consider_other_views(from, to);
  if (!is_fixed_) consider_reshapes(from, to, nonzero);
  // Planning sizes is slow, so it waits until no way without them is left.
  for (std::size_t next = 0; !is_fixed_ && limit > 1 && next < ways_.size(); ++next) {
    const auto sizes = r.sweep_.materializer().plan({*ways_[next].operand}, limit - 1);
    if (!sizes) continue;
    limit = cost_ = 1 + sizes->cost();
    std::swap(ways_.front(), ways_[next]);
  }
  if (cost_ == Rewriter::impossible) ways_ = {{Reshape{.allow_zero = true}, to}};
}

void ViewPlan::consider(Descriptor layer, std::optional<Dims> operand) {
  if (is_fixed_) return;
  is_fixed_ = !operand || std::ranges::all_of(*operand, &Dim::is_constant);
  if (is_fixed_) {
    cost_ = 1;
    ways_.clear();
  }
  ways_.push_back({std::move(layer), std::move(operand)});
}

void ViewPlan::consider_other_views(const Shape& from, const Dims& to) {
  if (auto added = added_ones(from.dims(), to)) return consider(ExpandDims{}, std::move(added));
  if (auto removed = added_ones(to, from.dims())) return consider(Squeeze{}, std::move(removed));
  if (to.size() != 2 || Shape{to}.is_static() || !r_.sweep_.has(rewriting::SizeOperator::flatten)) return;
  for (std::size_t axis = 0; axis <= from.rank(); ++axis) {
    if (product(from.dims().first(axis)) == to[0] && product(from.dims().subspan(axis)) == to[1])
      consider(Flatten{static_cast<std::int64_t>(axis)}, std::nullopt);
  }
}

/// In a target, 0 copies the input's size, so a size that may be 0 needs `allow_zero`, which ends all
/// copying. One size can be -1, but only beside sizes that are not 0.
void ViewPlan::consider_reshapes(const Shape& from, const Dims& to, const Dims& nonzero) {
  std::vector<bool> is_nonzero;
  for (const Dim& size : to)
    is_nonzero.push_back(size.is_constant() ? size != 0
                                            : size.bounds().low > 0 || is_among_factors(size, nonzero));
  const auto consider_target = [&](const Dims& target) {
    Dims copying = target;
    bool may_copy = true;
    for (std::size_t axis = 0; axis < to.size(); ++axis) {
      if (target[axis].is_constant() && target[axis] != 0) continue;
      if (axis < from.rank() && from[axis] == to[axis]) {
        copying[axis] = 0;
      } else {
        may_copy = may_copy && is_nonzero[axis];
      }
    }
    if (may_copy && Shape{copying}.is_static()) return consider(Reshape{}, copying);
    if (may_copy || r_.sweep_.has(rewriting::SizeOperator::allow_zero))
      consider(Reshape{.allow_zero = !may_copy}, target);
    if (may_copy && copying != target) consider(Reshape{}, copying);
  };
  consider_target(to);
  std::vector<std::size_t> empty;
  for (std::size_t axis = 0; !is_fixed_ && axis < to.size(); ++axis) {
    if (!is_nonzero[axis] && r_.may_be_zero(to[axis])) empty.push_back(axis);
  }
  for (std::size_t rest = 0; !is_fixed_ && rest < to.size(); ++rest) {
    if (to[rest].is_constant() || !(empty.empty() || empty == std::vector{rest})) continue;
    Dims target = to;
    target[rest] = -1;
    consider_target(target);
  }
}

const Value* ViewPlan::add(const Value* data) const {
  if (cost_ == 0) return data;
  const auto& [layer, operand] = ways_.front();
  return operand ? r_.add(layer, {data, r_.integers(*operand)}) : r_.add(layer, {data});
}

const Value* Rewriter::view(const Value* data, const Dims& dims) {
  return ViewPlan{*this, data->shape(), dims}.add(data);
}

const Value* Rewriter::transpose(const Value* data, const Ints& permutation) {
  return std::ranges::is_sorted(permutation) ? data : add(Transpose{permutation}, {data});
}

}  // namespace strata
