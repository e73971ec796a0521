#include "transforms/support/views.hpp"

#include "rewriter/sweep.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/size_code.hpp"

namespace strata::rewriting {
namespace {

/// The first opsets in which `Flatten` takes any dtype, and a `Reshape` can mean its zeros.
constexpr std::int64_t any_flatten_opset = 9;
constexpr std::int64_t allow_zero_opset = 14;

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

bool is_among_factors(const Dim& size, const Dims& filled) {
  return std::ranges::any_of(
      filled, [&](const Dim& whole) { return whole == size || floor_div(whole, size) * size == whole; });
}

}  // namespace

bool is_view(const Layer& layer) {
  if (!layer.as<Transpose>())
    return layer.as<Reshape>() || layer.as<ExpandDims>() || layer.as<Squeeze>() || layer.as<Flatten>();
  const Shape& shape = layer.input(0)->shape();
  if (std::ranges::none_of(shape, is_one)) return false;
  Ints moved = normalized_axes(layer).value();
  std::erase_if(moved, [&](std::int64_t axis) { return shape[static_cast<std::size_t>(axis)] == 1; });
  return std::ranges::is_sorted(moved);
}

std::size_t move_cost(Rewriter& r, const Layer& layer) {
  std::size_t cost = 1;
  for (const Value* operand : layer.inputs().subspan(1)) cost += size_cost(r, operand);
  return cost;
}

void add_filled_sizes(const Layer& layer, Dims& filled) {
  const Reshape* reshape = layer.as<Reshape>();
  const Shape& to = layer.output()->shape();
  const auto target = reshape && !to.is_static() ? known_integers(layer.input(1)) : std::nullopt;
  if (!target) return;
  const Shape& from = layer.input(0)->shape();
  const bool has_rest = std::ranges::any_of(*target, [](const Dim& entry) { return entry == -1; });
  for (std::size_t axis = 0; axis < to.rank(); ++axis) {
    const Dim& entry = target->at(axis);
    const bool is_copy = entry == 0 || (axis < from.rank() && from[axis] == entry);
    if (!to[axis].is_constant() && entry != -1 && (has_rest || (!is_copy && !reshape->allow_zero)))
      filled.push_back(to[axis]);
  }
}

ViewPlan::ViewPlan(Rewriter& r, const Shape& from, const Dims& to, const Dims& filled)
    : r_(r), cost_(same_dims(from, to) ? 0 : Recipe::very_many), is_fixed_(cost_ == 0) {
  if (!is_fixed_ && from.has_rank()) consider_ones(from, to);
  if (!is_fixed_ && to.size() == 2 && Sweep::of(r).opset() >= any_flatten_opset && !Shape{to}.is_static()) {
    for (std::size_t axis = 0; from.has_rank() && axis <= from.rank(); ++axis) {
      if (product(from.dims().first(axis)) == to[0] && product(from.dims().subspan(axis)) == to[1])
        consider(Flatten{static_cast<std::int64_t>(axis)}, std::nullopt);
    }
  }
  if (!is_fixed_) consider_reshapes(from, to, filled);
}

void ViewPlan::consider(Descriptor layer, std::optional<Dims> operand) {
  if (is_fixed_) return;
  is_fixed_ = !operand || std::ranges::all_of(*operand, &Dim::is_constant);
  const std::size_t cost = is_fixed_ ? 1 : 1 + size_cost(r_, *operand);
  if (cost >= cost_ && !is_fixed_) return;
  cost_ = cost;
  layer_ = std::move(layer);
  operand_ = std::move(operand);
}

void ViewPlan::consider_ones(const Shape& from, const Dims& to) {
  if (auto added = added_ones(from.dims(), to)) return consider(ExpandDims{}, std::move(added));
  if (auto removed = added_ones(to, from.dims())) consider(Squeeze{}, std::move(removed));
}

/// In a target, 0 copies the input's size, so a size that may be 0 needs `allow_zero`, which ends all
/// copying. One size can be -1, but only beside sizes that are not 0.
void ViewPlan::consider_reshapes(const Shape& from, const Dims& to, const Dims& filled) {
  Sweep& sweep = Sweep::of(r_);
  const auto is_filled = [&](const Dim& size) {
    return size.is_constant() ? size != 0 : surely_at_least(size, 1) || is_among_factors(size, filled);
  };
  const auto consider_target = [&](const Dims& target) {
    Dims copying = target;
    bool may_copy = true;
    for (std::size_t axis = 0; axis < to.size(); ++axis) {
      if (target[axis].is_constant() && target[axis] != 0) continue;
      if (axis < from.rank() && from[axis] == to[axis]) {
        copying[axis] = 0;
      } else {
        may_copy = may_copy && is_filled(to[axis]);
      }
    }
    if (may_copy && Shape{copying}.is_static()) return consider(Reshape{}, copying);
    if (may_copy || sweep.opset() >= allow_zero_opset) consider(Reshape{.allow_zero = !may_copy}, target);
    if (may_copy && copying != target) consider(Reshape{}, copying);
  };
  consider_target(to);
  std::vector<std::size_t> empty;
  for (std::size_t axis = 0; !is_fixed_ && axis < to.size(); ++axis) {
    if (!is_filled(to[axis]) && !sweep.empty_axes().may_refuse_zero(to[axis])) empty.push_back(axis);
  }
  for (std::size_t rest = 0; !is_fixed_ && rest < to.size(); ++rest) {
    if (to[rest].is_constant() || !(empty.empty() || empty == std::vector{rest})) continue;
    Dims target = to;
    target[rest] = -1;
    consider_target(target);
  }
}

const Value* ViewPlan::add(const Value* data) const {
  if (cost_ >= Recipe::very_many) throw Fault(Code::bad_value, "no tensor tells the new shape of {}", *data);
  if (!layer_) return data;
  return operand_ ? r_.add(*layer_, {data, r_.integers(*operand_)}) : r_.add(*layer_, {data});
}

const Value* add_view(Rewriter& r, const Value* data, const Dims& dims) {
  return ViewPlan{r, data->shape(), dims}.add(data);
}

const Value* add_transpose(Rewriter& r, const Value* data, const Ints& permutation) {
  return std::ranges::is_sorted(permutation) ? data : r.add(Transpose{permutation}, {data});
}

}  // namespace strata::rewriting
