#include "strata/layers/slicing.hpp"

#include "strata/graph/rule_tools.hpp"
#include "strata/graph/solving.hpp"
#include "support/arithmetic.hpp"
#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

/// No tensor is this long, so a bound past it means "to the end".
constexpr std::int64_t endless = std::int64_t{1} << 60;

/// The positions `first`, `first + step`, ... of one axis.
struct Run {
  Dim first = 0;
  std::int64_t step = 1;
  Dim count;
};

Dim from_front(Inference& in, const Dim& bound, const Dim& size) {
  const std::int64_t number = bound.constant().value_or(0);
  if (number >= endless) return size;
  if (number <= -endless) return -1;
  return bound + size * (1 - is_at_least(in, bound, 0));
}

Run slice_axis(Inference& in, const Dim& size, const Dim& start, const Dim& end, const Dim& given_step) {
  if (given_step == 0) in.fail(Code::bad_value, "a step is 0");
  // ONNX Runtime reads these two ends as "all the way", whatever the direction.
  const bool all_the_way =
      end == std::numeric_limits<std::int32_t>::max() || end == std::numeric_limits<std::int64_t>::max();
  const Dim first = max(from_front(in, start, size), 0);
  const std::int64_t step = std::clamp(given_step.constant().value_or(0), -endless, endless);
  if (surely_at_least(given_step, 1)) {
    const Dim stop = all_the_way ? size : min(from_front(in, end, size), size);
    const Dim length = in.knows_at_least(stop, first) ? stop - first : max(stop - first, 0);
    return {step == 0 ? Dim{} : first, step, ceil_div(length, step == 0 ? given_step : step)};
  }
  if (step == 0) return {{}, 0, {}};
  const Dim highest = min(first, size - 1);
  const Dim stop = all_the_way ? -1 : max(from_front(in, end, size), -1);
  return {highest, step, ceil_div(max(highest - stop, 0), -step)};
}

/// A part of a table that rises evenly, such as a buffer of positions, runs from its first entry to its last.
Contents slice_even_steps(const Elements& table, const Shape& shape, const std::vector<Run>& runs) {
  const auto along =
      static_cast<std::size_t>(std::ranges::find(shape, Dim{std::ssize(table)}) - shape.begin());
  if (table.size() < 2 || along == shape.rank() || runs[along].step != 1) return {};
  const Dim rise = as_dim(table[1]) - as_dim(table[0]);
  for (std::size_t i = 2; i < table.size(); ++i) {
    if (as_dim(table[i]) - as_dim(table[i - 1]) != rise) return {};
  }
  if (!surely_at_least(rise, 0)) return {};
  const Dim least = as_dim(table[0]) + rise * runs[along].first;
  return std::vector{Extent{least, least + rise * (runs[along].count - 1)}};
}

Contents slice_contents(Inference& in, const std::vector<Run>& runs, const Shape& result) {
  const Contents contents = contents_if_any(in, 0);
  const auto source = contents.elements() ? trackable(in.shape(0)) : std::nullopt;
  if (!source) return bounds_of(contents);
  const auto dims = trackable(result);
  Ints strides = strides_of(*source);
  Dim offset = 0;
  for (std::size_t axis = 0; dims && axis < runs.size(); ++axis) {
    offset = offset + runs[axis].first * strides[axis];
    strides[axis] *= (*dims)[axis] > 1 ? runs[axis].step : 0;
  }
  const auto first = offset.constant();
  if (dims && first) return read_strided(*contents.elements(), *dims, strides, *first);
  const Contents steps = slice_even_steps(*contents.elements(), in.shape(0), runs);
  return steps ? steps : bounds_of(contents);
}

Contents pad_list(Inference& in, const Dim& before, const Shape& result) {
  const Contents contents = contents_if_any(in, 0);
  const auto dims = trackable(result);
  const auto shift = before.constant();
  if (!contents.elements() || !dims || !shift || *shift < -endless || *shift > endless) return {};
  const Element filler = convert(in, in.has_input(2) ? in.element(2) : Dim{0}, in.dtype(0));
  Elements padded;
  for (std::int64_t i = -*shift; i < dims->front() - *shift; ++i) {
    padded.push_back(i >= 0 && i < std::ssize(*contents.elements())
                         ? (*contents.elements())[static_cast<std::size_t>(i)]
                         : filler);
  }
  return padded;
}

Contents padded_bounds(Inference& in, PadMode mode) {
  const Contents contents = is_integer(in.dtype(0)) ? contents_if_any(in, 0) : Contents{};
  const auto extent = contents.extent();
  if (!extent || mode != PadMode::constant) return bounds_of(contents);
  const Dim filler = as_dim(convert(in, in.has_input(2) ? in.element(2) : Dim{0}, in.dtype(0)));
  return bounds_of(std::vector{*extent, Extent{filler, filler}});
}

/// The run of a slice, in its shortest form, and with what it rests on noted.
Run noted_slice(Inference& in, const Dim& size, const Dim& start, const Dim& end, const Dim& step) {
  Run run = slice_axis(in, size, start, end, step);
  if (run.count == size && start == 0) return run;
  run.count = detail::shortened_by_remainders(run.count);
  detail::RuleTools{in}.note_default_ranges(
      run.count, std::array{size, start, end}, [&](std::span<const Dim> dims) {
        return detail::shortened_by_remainders(slice_axis(in, dims[0], dims[1], dims[2], step).count);
      });
  return run;
}

}  // namespace

void Slice::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.defer(0, in.dtype(0));
  const auto starts = in.integers(1);
  const auto axes = in.has_input(3) ? in.constants(3)
                    : starts        ? std::optional{first_axes(starts->size())}
                                    : std::nullopt;
  if (!axes) return in.set_output(0, resized(in, 0, Dims(shape.rank())));
  const Dims firsts = starts && starts->size() == axes->size() ? *starts : integers_of(in, 1, axes->size());
  const Dims ends = integers_of(in, 2, axes->size());
  const Dims steps = in.has_input(4) ? integers_of(in, 4, axes->size()) : Dims(axes->size(), 1);

  std::vector<Run> runs(shape.rank());
  Dims dims = shape.to_dims();
  std::size_t entry = 0;
  for (const std::size_t axis : in.axes(*axes, shape.rank())) {
    runs[axis] = noted_slice(in, shape[axis], firsts[entry], ends[entry], steps[entry]);
    dims[axis] = runs[axis].count;
    ++entry;
  }
  for (std::size_t axis = 0; axis < dims.size(); ++axis) runs[axis].count = dims[axis];
  const Type type = resized(in, 0, std::move(dims));
  in.set_output(0, type, slice_contents(in, runs, type.shape()));
}

void Pad::infer(Inference& in) const {
  Shape shape = in.shape(0);
  if (!shape.has_rank()) {
    const auto entries = in.has_input(3) ? std::nullopt : in.integers(1);
    if (!entries) return in.defer(0, in.dtype(0));
    shape = Shape::of_rank(entries->size() / 2);
  }
  const auto axes = in.has_input(3) ? in.constants(3) : first_axes(shape.rank());
  if (!axes) return in.set_output(0, resized(in, 0, Dims(shape.rank())));
  const Dims pads = integers_of(in, 1, 2 * axes->size());
  Dims dims = shape.to_dims();
  std::size_t entry = 0;
  for (const std::size_t axis : in.axes(*axes, shape.rank())) {
    dims[axis] = dims[axis] + pads[entry] + pads[axes->size() + entry];
    in.require(at_least(dims[axis], 0), "the pads {} remove more than axis {} of {} has", pads, axis,
               in.input(0));
    ++entry;
  }
  const Type type = resized(in, 0, std::move(dims));
  const bool is_list = mode == PadMode::constant && shape.rank() == 1 && axes->size() == 1;
  const Contents list = is_list ? pad_list(in, pads.front(), type.shape()) : Contents{};
  in.set_output(0, type, list ? list : padded_bounds(in, mode));
}

void CenterCropPad::infer(Inference& in) const {
  if (!in.shape(0).has_rank()) return in.defer(0, in.dtype(0));
  Dims dims = in.shape(0).to_dims();
  const auto chosen = in.axes(axes.empty() ? first_axes(dims.size()) : axes, dims.size());
  const Dims sizes = integers_of(in, 1, chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) dims[chosen[i]] = sizes[i];
  in.set_output(0, resized(in, 0, std::move(dims)));
}

void Crop::infer(Inference& in) const {
  if (borders.size() != 4 || std::ranges::min(borders) < 0)
    in.fail(Code::bad_attribute, "border is {}, but must be four sizes", borders);
  if (!size.empty() && (size.size() != 2 || std::ranges::min(size) < 0))
    in.fail(Code::bad_attribute, "scale is {}, but must be a height and a width", size);
  auto dims = in.dims<4>(0);
  for (const std::size_t side : {0U, 1U}) {
    Dim& length = dims.at(2 + side);
    const Dim rest = length - borders[1 - side];
    length = size.empty() ? rest - borders[3 - side] : size[side];
    in.require(at_least(rest, size.empty() ? borders[3 - side] : std::max(size[side], borders[3 - side])),
               "border {} leaves too little of axis {} of {}", borders, 2 + side, in.input(0));
  }
  in.set_output(0, Type{in.dtype(0), joined({dims}), Layout::channels_first});
}

void Unfold::infer(Inference& in) const {
  check_positive(in, "size", size);
  check_positive(in, "step", step);
  if (!in.shape(0).has_rank()) return in.defer(0, in.dtype(0));
  Dims dims = in.shape(0).to_dims();
  Dim& length = dims[in.axis(axis, dims.size())];
  in.require(at_least(length, size), "size is {}, but axis {} of {} is shorter", size, axis, in.input(0));
  length = floor_div(length - size, step) + 1;
  dims.emplace_back(size);
  in.set_output(0, in.dtype(0), std::move(dims));
}

void Triangle::infer(Inference& in) const {
  in.check_rank(0, 2);
  in.set_output(0, tensor_like(in, 0));
}

void ReverseSequence::infer(Inference& in) const {
  if (std::minmax(batch_axis, time_axis) != std::minmax<std::int64_t>(0, 1)) {
    in.fail(Code::bad_attribute, "batch_axis and time_axis are {} and {}, but must be 0 and 1 in some order",
            batch_axis, time_axis);
  }
  in.check_rank(0, 2);
  in.require_shape(1, {in.dim(0, batch_axis)});
  in.set_output(0, tensor_like(in, 0));
}

}  // namespace strata
