#include "strata/graph/inference.hpp"

#include <algorithm>
#include <bitset>

#include "rule_loop.hpp"

namespace strata {

void Inference::raise(Code code, std::string_view pattern,
                      std::initializer_list<detail::Argument> arguments) {
  throw Fault(code, "{}", detail::fill(pattern, arguments));
}

Dim Inference::dim(std::size_t slot, std::int64_t axis) const {
  const Shape& found = shape(slot);
  if (!found.has_rank()) return {};
  const auto rank = std::ssize(found.dims());
  if (axis < -rank || axis >= rank) fail(Code::shape_mismatch, "{} has no axis {}", input(slot), axis);
  return found[this->axis(axis, found.rank())];
}

bool Inference::check_rank(std::size_t slot, std::size_t least, std::size_t most) const {
  const Shape& found = shape(slot);
  if (!found.has_rank()) return false;
  if (found.rank() >= least && found.rank() <= most) return true;
  const std::string wanted = least == most          ? text("{}", least)
                             : most == limits::rank ? text("at least {}", least)
                                                    : text("{} to {}", least, most);
  fail(Code::shape_mismatch, "{} has rank {}, but must have rank {}", input(slot), found.rank(), wanted);
}

DataType Inference::common_dtype(std::size_t first, std::size_t last) const {
  std::size_t model = first;
  for (std::size_t slot = first + 1; slot < last; ++slot) {
    if (!has_input(slot) || dtype(slot) == DataType::undefined) continue;
    if (dtype(model) == DataType::undefined) model = slot;
    if (dtype(slot) != dtype(model) && !mixed_dtypes_)
      fail(Code::dtype_mismatch, "{} and {} must have the same dtype", input(model), input(slot));
  }
  return dtype(model);
}

Contents Inference::contents(std::size_t slot) {
  const Value& value = input(slot);
  Contents found = value.contents();
  if (detail::RuleMemo::is_weight(value)) repeatable_ = false;
  if (found && value.role() == Role::input && value.tensor())
    assume(text("the input '{}' keeps its default value", value.name()));
  if (!found.is_complete() && !found.items())
    cause_ = value.deferred().value_or(value.depends_on_data_ ? Cause::data : Cause::gave_up);
  return found;
}

bool Inference::has_contents(std::size_t slot) const {
  const Value& value = input(slot);
  return value.contents_ || (value.tensor_ && !value.ignores_default_ &&
                             static_cast<std::size_t>(value.tensor_->count()) <= limits::contents);
}

std::optional<Dims> Inference::integers(std::size_t slot) {
  if (dtype(slot) != DataType::undefined && !is_integer(dtype(slot)))
    fail(Code::dtype_mismatch, "{} must hold integers", input(slot));
  const Contents found = contents(slot);
  if (const Elements* elements = found.elements()) {
    Dims dims;
    dims.reserve(elements->size());
    std::ranges::transform(*elements, std::back_inserter(dims), as_dim);
    return dims;
  }
  const auto count = static_cast<std::size_t>(shape(slot).count().constant().value_or(-1));
  if (count > limits::contents) return std::nullopt;
  const auto extent = found.extent();
  return Dims(count, extent && extent->least == extent->greatest ? extent->least : Dim{});
}

std::optional<Ints> Inference::constants(std::size_t slot) {
  const auto dims = integers(slot);
  if (!dims || !std::ranges::all_of(*dims, &Dim::is_constant)) return std::nullopt;
  Ints numbers(dims->size());
  std::ranges::transform(*dims, numbers.begin(), [](const Dim& dim) { return dim.bounds().low; });
  return numbers;
}

Element Inference::element(std::size_t slot) {
  if (shape(slot).has_rank()) require(equal(shape(slot).count(), 1), "{} must have one element", input(slot));
  const Contents found = contents(slot);
  return found.elements() && found.elements()->size() == 1 ? found.elements()->front() : Element{};
}

Facts Inference::facts(std::size_t slot) {
  return {type(slot), has_contents(slot) ? contents(slot) : Contents{}};
}

Dim Inference::more_telling(const Dim& a, const Dim& b) {
  if (!a.is_known() || b.is_constant()) return b;
  if (!b.is_known() || a.is_constant()) return a;
  return !a.follows_from_inputs() && b.follows_from_inputs() ? b : a;
}

void Inference::require_shape(std::size_t slot, const Dims& expected) {
  if (!has_input(slot) || !check_rank(slot, expected.size(), expected.size())) return;
  for (std::size_t axis = 0; axis < expected.size(); ++axis) {
    if (expected[axis].is_known())
      require(equal(shape(slot)[axis], expected[axis]), "{} must have shape {}", input(slot), expected);
  }
}

bool Inference::knows_at_least(const Dim& a, const Dim& b) const {
  return surely_at_least(a, b) || loop_.requirements().implies_not_negative(a - b);
}

void Inference::assume(std::string assumption) { loop_.model().assume(std::move(assumption)); }
void Inference::record(const Condition& condition) { loop_.require(condition); }

std::size_t Inference::axis(std::int64_t axis, std::size_t rank) const {
  const auto count = static_cast<std::int64_t>(rank);
  if (rank > limits::rank) fail(Code::limit, "rank {} is past the limit of {}", rank, limits::rank);
  if (axis < -count || axis >= count) fail(Code::bad_axis, "axis {} is out of range for rank {}", axis, rank);
  return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

std::vector<std::size_t> Inference::axes(std::span<const std::int64_t> axes, std::size_t rank) const {
  std::vector<std::size_t> found;
  found.reserve(axes.size());
  std::bitset<limits::rank> seen;
  for (const std::int64_t each : axes) {
    found.push_back(axis(each, rank));
    if (seen[found.back()]) fail(Code::bad_axis, "axes {} name axis {} twice", axes, found.back());
    seen.set(found.back());
  }
  return found;
}

Dim Inference::broadcast(const Dim& a, const Dim& b, const Shape& left, const Shape& right) {
  if (a == b || b == 1) return a;
  if (a == 1) return b;
  const Condition are_equal = equal(a, b);
  if (are_equal.is_true()) return more_telling(a, b);
  const Condition a_is_one = equal(a, 1);
  const Condition b_is_one = equal(b, 1);
  require(are_equal || a_is_one || b_is_one, "shapes {} and {} do not broadcast: {} against {}", left, right,
          a, b);
  if (a_is_one.is_false() && b_is_one.is_false()) return more_telling(a, b);
  if (a_is_one.is_false() || b_is_one.is_true()) return a;
  if (b_is_one.is_false() || a_is_one.is_true()) return b;
  // The larger one, except that 1 against 0 gives 0. A size that is cut off, as `min(n, 512)`, is 0 only with
  // n.
  for (const auto& [whole, part] : {std::tie(a, b), std::tie(b, a)}) {
    if (const auto most = Dim{part.bounds().high}; part == min(whole, most) && surely_at_least(most, 1))
      return whole;
  }
  return knows_at_least(a, 1) && knows_at_least(b, 1) ? max(a, b) : max(a, b) * min(min(a, b), 1);
}

Shape Inference::broadcast(const Shape& a, const Shape& b) {
  if (!a.has_rank() || !b.has_rank()) return {};
  const Shape& longer = a.rank() >= b.rank() ? a : b;
  const std::size_t shared = std::min(a.rank(), b.rank());
  std::optional<Dims> changed;
  for (std::size_t back = 1; back <= shared; ++back) {
    Dim dim = broadcast(a.dims()[a.rank() - back], b.dims()[b.rank() - back], a, b);
    if (dim == longer.dims()[longer.rank() - back]) continue;
    if (!changed) changed = longer.to_dims();
    (*changed)[longer.rank() - back] = std::move(dim);
  }
  return changed ? Shape{*std::move(changed)} : longer;
}

void Inference::require_broadcast(const Shape& from, const Shape& to) {
  if (!from.has_rank() || !to.has_rank()) return;
  require(from.rank() <= to.rank(), "shape {} does not broadcast to {}", from, to);
  for (std::size_t back = 1; back <= from.rank(); ++back) {
    const Dim& have = from[from.rank() - back];
    const Dim& need = to[to.rank() - back];
    if (have != need)
      require(equal(have, need) || equal(have, 1), "shape {} does not broadcast to {}", from, to);
  }
}

void Inference::set_output(std::size_t slot, Type type, Contents contents) {
  const Shape& shape = type.shape();
  if (shape.rank() > limits::rank)
    fail(Code::limit, "rank {} is past the limit of {}", shape.rank(), limits::rank);
  for (const Dim& dim : shape) {
    if (dim.constant().value_or(0) < 0)
      fail(Code::shape_mismatch, "the output would have the negative size {}, in {}", dim, shape);
  }
  // Later rules index elements by the shape, so the two must agree.
  if (const Elements* elements = contents.elements()) {
    if (elements->size() > limits::contents || !shape.is_static() || shape.count() != std::ssize(*elements))
      contents = {};
  }
  loop_.set_output(slot, std::move(type), std::move(contents));
}

void Inference::defer_all(Cause cause) {
  cause_ = cause;
  for (std::size_t slot = 0; slot < output_count(); ++slot) set_output(slot, Type{});
}

Dim Inference::data_size(const Dim& limit) {
  repeatable_ = false;
  return limit == 0 ? limit : loop_.new_size({.cause = Cause::data, .limit = limit});
}

void Inference::on_operands(std::size_t count, const std::function<void(Inference&)>& rule) {
  const std::span all = std::exchange(inputs_, inputs_.first(std::min(count, inputs_.size())));
  const bool were_mixed = std::exchange(mixed_dtypes_, true);
  rule(*this);
  inputs_ = all;
  mixed_dtypes_ = were_mixed;
}

const Type& Inference::output_type(std::size_t slot) const {
  if (!has_output(slot)) fail(Code::arity, "output {} is omitted", slot);
  return layer_.output(slot)->type();
}

}  // namespace strata
